package match

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"sdklog/internal/api"
)

// Fold drops what differs between languages' spellings of a name: db_name, DbName and dbName all
// give "dbname", and lambda_ gives "lambda".
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Spellings returns the folded ways to write a subject without its package. Its own name is first.
func Spellings(s Subject) []string {
	var spellings []string
	module := api.Parent(s.Name)
	for _, leaf := range leafSpellings(s.Kind, Fold(api.Leaf(s.Name))) {
		spellings = append(spellings, api.Join(Fold(module), leaf))
		// Programs import the CDK's aws_s3 as s3.
		if service, ok := strings.CutPrefix(module, "aws_"); ok {
			spellings = append(spellings, api.Join(Fold(service), leaf))
		}
	}
	if s.Token != "" {
		spellings = append(spellings, tokenSpellings(Fold(s.Token))...)
	}
	return spellings
}

// leafSpellings adds Go's NewBucket and LookupAmi, and every language's getAmiOutput.
func leafSpellings(kind api.Kind, leaf string) []string {
	switch kind {
	case api.Resource:
		return []string{leaf, "new" + leaf}
	case api.Function:
		if what, ok := strings.CutPrefix(leaf, "get"); ok {
			return []string{leaf, leaf + "output", "lookup" + what, "lookup" + what + "output"}
		}
		return []string{leaf, leaf + "output"}
	}
	return []string{leaf}
}

// tokenSpellings adds the short forms of Pulumi YAML: aws:s3:Bucket for aws:s3/bucket:Bucket, and
// random:RandomId for random:index/randomId:RandomId.
func tokenSpellings(token string) []string {
	spellings := []string{token}
	parts := strings.Split(token, ":")
	if len(parts) != 3 {
		return spellings
	}
	provider, name := parts[0], parts[2]
	module, hasFile := strings.CutSuffix(parts[1], "/"+name)
	if hasFile {
		spellings = append(spellings, provider+":"+module+":"+name)
	}
	if module == "index" {
		spellings = append(spellings, provider+":"+name)
	}
	return spellings
}

// Readings returns a selector folded, and also without its first segment if that names the npm
// package pkg, as in aws.s3.Bucket.
func Readings(pkg, selector string) []string {
	folded := Fold(strings.TrimSpace(selector))
	if !HasPackage(pkg, folded) {
		return []string{folded}
	}
	_, rest, _ := strings.Cut(folded, ".")
	return []string{folded, rest}
}

// HasPackage reports whether a name starts with the npm package pkg, as programs import it.
func HasPackage(pkg, name string) bool {
	first, rest, _ := strings.Cut(name, ".")
	return rest != "" && slices.Contains(importNames(pkg), Fold(first))
}

// importNames returns the folded names under which programs import a package. They are the runs of
// words in its name: @pulumi/azure-native is azure, azure_native or pulumi_azure_native.
func importNames(pkg string) []string {
	names := []string{Fold(pkg)}
	words := strings.FieldsFunc(strings.ToLower(pkg), func(r rune) bool { return strings.ContainsRune("@/-_.", r) })
	for start := range words {
		for end := start + 1; end <= len(words); end++ {
			names = append(names, strings.Join(words[start:end], ""))
		}
	}
	if path.Base(pkg) == "kubernetes" {
		names = append(names, "k8s")
	}
	return names
}
