package reader

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/cdk"
	"sdklog/internal/reader/pulumi"
	"sdklog/internal/reader/pulumi/script"
	"sdklog/internal/reader/typescript/lex"
	"sdklog/internal/reader/typescript/program"
)

// Stem returns what the paths of a declaration file, its script and their maps have in common.
func Stem(path string) string { return program.Stem(strings.TrimSuffix(path, ".map")) }

// IsCode reports whether a path is that of a script or of declarations.
func IsCode(path string) bool { return program.Stem(path) != path }

// SameCode reports whether two scripts or declaration files differ only in comments and spacing.
func SameCode(a, b string) bool { return lex.SameCode(a, b) }

// Generated reports whether a generator wrote the script or the declarations with a stem.
func (v *Version) Generated(stem string) bool {
	switch v.dialect {
	case api.Pulumi:
		js := v.Tree.File(stem + ".js")
		return js != nil && script.Generated(js.Text)
	case api.CDK:
		declarations := v.program.Files[stem+".d.ts"]
		return strings.Contains(stem, ".generated") || declarations != nil && cdk.IsGenerated(declarations)
	}
	return false
}

// Companions returns the stems of the files that repeat a subject's declaration, apart from indexes.
func (v *Version) Companions(name string) []string {
	if v.dialect == api.Pulumi && name == "Provider" {
		return []string{v.program.Root() + "config/vars"}
	}
	return nil
}

// Exporters returns where a module's export statements name a subject, or the file that declares it.
func (v *Version) Exporters(s *api.Subject) []api.Lines {
	return v.program.Exporters(api.Leaf(s.Name), s.File)
}

// A Script knows where the script beside a declaration file makes its claims.
type Script struct {
	Path  string
	text  string
	marks map[script.Mark][]int
}

// Script reads the script beside a declaration file. Without one, it knows of no claim.
func (v *Version) Script(declarations string) *Script {
	s := &Script{Path: program.ScriptOf(declarations)}
	if js := v.Tree.File(s.Path); js != nil && v.dialect == api.Pulumi {
		s.text = js.Text
		s.marks = map[script.Mark][]int{}
		for mark, offsets := range script.Marks(js.Text) {
			if mark.Claim == api.ReplacesClaim {
				mark.Value = pulumi.PathOf(mark.Value)
			}
			s.marks[mark] = append(s.marks[mark], offsets...)
			slices.Sort(s.marks[mark])
		}
	}
	return s
}

// Lines returns those that make a claim about a value.
func (s *Script) Lines(claim api.Claim, value string) (lines []int) {
	counter := lex.Lines{Src: s.text}
	for _, offset := range s.marks[script.Mark{Claim: claim, Value: value}] {
		lines = append(lines, counter.At(offset))
	}
	return lines
}
