package locks

import (
	"regexp"
	"slices"
	"strings"
)

// A translation gives the npm name for the names that fit a pattern. The names are fixed by how
// Pulumi and jsii publish one library to several registries, always at the same version.
type translation struct {
	pattern *regexp.Regexp
	npm     string // a template of the pattern's groups
}

var pythonNames = []translation{
	{regexp.MustCompile(`^(pulumi|pulumiverse)-(.+)$`), "@$1/$2"},
	{regexp.MustCompile(`^aws-cdk(-lib)?$`), "aws-cdk-lib"},
	{regexp.MustCompile(`^aws-cdk-(.+-alpha)$`), "@aws-cdk/$1"},
	{regexp.MustCompile(`^cdktf-cdktf-(provider-.+)$`), "@cdktf/$1"},
	{regexp.MustCompile(`^(cdktf|cdk8s|cdk8s-plus-\d+)$`), "$1"},
}

// goNames match the start of an import path, up to the folder of the library's root package.
var goNames = []translation{
	{goPath(`pulumi/pulumi-azure-native-sdk`), "@pulumi/azure-native"},
	{goPath(`([^/]+)/pulumi-([^/]+)/sdk(?:/v\d+)?(?:/go/[^/]+)?`), "@$1/$2"},
	{goPath(`aws/aws-cdk-go/awscdk`), "aws-cdk-lib"},
	{goPath(`cdktf/cdktf-(provider-[^/]+)-go/[^/]+`), "@cdktf/$1"},
	{goPath(`hashicorp/terraform-cdk-go/cdktf`), "cdktf"},
	{goPath(`cdk8s-team/cdk8s-core-go/cdk8s`), "cdk8s"},
	{goPath(`cdk8s-team/cdk8s-plus-go/cdk8splus(\d+)`), "cdk8s-plus-$1"},
}

func goPath(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^github\.com/` + pattern + `(?:/|$)`)
}

// translate returns the npm name, or "", and the part of name that the pattern left.
func translate(table []translation, name string) (npm, rest string) {
	for _, t := range table {
		if groups := t.pattern.FindStringSubmatchIndex(name); groups != nil {
			npm = strings.ToLower(string(t.pattern.ExpandString(nil, t.npm, name, groups)))
			if !pulumiTools.MatchString(npm) {
				return npm, name[groups[1]:]
			}
		}
	}
	return "", ""
}

var (
	libraries        = regexp.MustCompile(`^(@pulumi(verse)?/.+|(@.+/)?pulumi-.+|@.+/.+-pulumi|aws-cdk-lib|@aws-cdk/.+-alpha|cdktf|@cdktf/provider-.+|cdk8s|cdk8s-plus-\d+)$`)
	pulumiTools      = regexp.MustCompile(`^@pulumi/(pulumi|policy|query|esc-sdk)$`)
	pythonSeparators = regexp.MustCompile(`[-_.]+`)
	goMajorVersion   = regexp.MustCompile(`^v\d+$`)
)

// isLibrary reports whether an npm package is named like a Pulumi provider or a CDK library.
func isLibrary(npm string) bool { return libraries.MatchString(npm) && !pulumiTools.MatchString(npm) }

// FromNode returns the library that an import such as "@pulumi/aws/s3" names, or "" for any other package.
func FromNode(importPath string) string {
	segments := strings.Split(importPath, "/")
	name := segments[0]
	if strings.HasPrefix(name, "@") && len(segments) > 1 {
		name += "/" + segments[1]
	}
	if !isLibrary(name) {
		return ""
	}
	return name
}

// FromPython returns the npm name for a distribution or a top-level module, such as pulumi-aws or
// pulumi_aws. It returns "" for one that is no Pulumi provider or CDK library.
func FromPython(name string) string {
	npm, _ := translate(pythonNames, pythonSeparators.ReplaceAllString(strings.ToLower(name), "-"))
	return npm
}

// FromGo returns the npm name for a module or an import path, or "", and the path of the package
// inside the library: github.com/pulumi/pulumi-aws/sdk/v6/go/aws/s3 gives @pulumi/aws and s3.
func FromGo(importPath string) (npm, subpackage string) {
	npm, rest := translate(goNames, importPath)
	folders := strings.Split(rest, "/")
	// The major version follows the module's path. In Azure Native each service is a module.
	at := 0
	if npm == "@pulumi/azure-native" && len(folders) > 1 {
		at = 1
	}
	if goMajorVersion.MatchString(folders[at]) {
		folders = slices.Delete(folders, at, at+1)
	}
	return npm, strings.Join(folders, "/")
}

// FromProvider returns the npm name for a provider as a stack or a token names it, or "" for the
// engine's own.
func FromProvider(name string) string {
	if name == "" || name == "pulumi" {
		return ""
	}
	return "@pulumi/" + strings.ToLower(name)
}
