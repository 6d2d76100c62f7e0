package release_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/release"
	"sdklog/internal/reader"
	"sdklog/internal/source/tarball"
	"sdklog/internal/testkit/changetest"
	"sdklog/internal/testkit/sdktest"
)

// widget declares a resource whose one input has the type T0.
const widget = "export declare class Widget extends pulumi.CustomResource { constructor(name: string, args: { a: T0 }) }\n"

// series repeats a text, with # for the count so far and @ for one more.
func series(n int, text string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "@", fmt.Sprint(i+1)))
	}
	return out.String()
}

func chain(n int, link string) string {
	return series(n, link+"\n") + fmt.Sprintf("type T%d = END;", n)
}

func nest(n int, opener, closer string) string {
	return "type T0 = " + strings.Repeat(opener, n) + "END" + strings.Repeat(closer, n)
}

// analyse does all that a build does with two versions of a declaration file.
func analyse(old, now string) ([]changelog.Entry, error) {
	var versions [2]*reader.Version
	for i, text := range []string{old, now} {
		var err error
		versions[i], err = reader.Read(sdktest.Tree(map[string]string{"widget.d.ts": text}, nil), nil)
		if err != nil {
			return nil, err
		}
	}
	release.Describe(versions[1].API)
	entries := changelog.Entries(changetest.Compare(versions[0], versions[1]).Deltas)
	changelog.Sections(entries)
	for i := range entries {
		entries[i].Phrase()
	}
	return entries, nil
}

// analyseEnd changes END from string to number.
func analyseEnd(text string) ([]changelog.Entry, error) {
	return analyse(widget+strings.ReplaceAll(text, "END", "string"), widget+strings.ReplaceAll(text, "END", "number"))
}

func TestNestingLimit(t *testing.T) {
	for name, text := range map[string]func(int) string{
		"objects": func(n int) string { return nest(n, "{ a?: pulumi.Input<pulumi.Input<", "> | undefined> }") },
		"lists":   func(n int) string { return nest(n, "pulumi.Input<{ a: pulumi.Input<", "> }>[]") },
		"arrays":  func(n int) string { return nest(n, "", "[]") },
		"maps":    func(n int) string { return nest(n, "{ [key: string]: ", "}") },
		"named":   func(n int) string { return chain(n, "interface T# { a: T@ }") },
	} {
		if entries, err := analyseEnd(text(reader.MaxNesting)); err != nil || len(entries) != 1 {
			t.Errorf("%s at the limit gave %d entries and %v", name, len(entries), err)
		}
		for _, levels := range []int{reader.MaxNesting + 1, 20_000} {
			_, err := analyseEnd(text(levels))
			if _, ok := errors.AsType[*tarball.UnreadableError](err); !ok || !strings.Contains(err.Error(), "widget.d.ts:") {
				t.Errorf("%s with %d levels gave %v", name, levels, err)
			}
		}
	}
}

// hostile makes declarations that would be slow if anything were done for each path or each pair.
var hostile = map[string]func(n int) string{
	"alias chain":       func(n int) string { return chain(n, "type T# = T@;") },
	"import chain":      func(n int) string { return chain(n, "import T# = T@;") },
	"base chain":        func(n int) string { return chain(n, "interface T# extends T@ {}") },
	"doubling aliases":  func(n int) string { return chain(n/200, "type T# = T@[] | Record<string, T@>;") },
	"doubling bases":    func(n int) string { return chain(n/200, "type T# = T@ & T@;") },
	"doubling objects":  func(n int) string { return chain(n/200, "interface T# { a: T@; b: T@ }") },
	"union of literals": func(n int) string { return inline(series(n, `"v#" | `) + "END[]") },
	"union of arrays":   func(n int) string { return inline(series(n, `"v#"[] | `) + "END") },
	"union of named": func(n int) string {
		return inline(series(n, "U# | ")+"END") + series(n, "interface U# { a#: string }\n")
	},
	"union of inline":   func(n int) string { return inline(series(n, "{ a#: END } | ") + "null") },
	"wide object":       func(n int) string { return "type T0 = {" + series(n, "END#: { a: 1, b#: 2 };") + "}" },
	"overloads":         func(n int) string { return series(n, "declare function f(a: END): void;\n") },
	"errors":            func(n int) string { return series(n, "declare ? END;\n") },
	"unclosed patterns": func(n int) string { return series(n, "type A = ({ END\ntype B;\n") },
	"unclosed blocks":   func(n int) string { return series(n, "namespace N# {\n  type A = (;\n}\n") },
}

// inline keeps a large type out of an alias, which would be known by its name alone.
func inline(typ string) string { return "interface T0 { a: " + typ + " }\n" }

// Memory stands in for work here. BenchmarkHostileDeclarations shows the time.
func TestHostileDeclarationsCostLinearMemory(t *testing.T) {
	for name, text := range hostile {
		const size = 10_000
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := analyseEnd(text(size))
		runtime.ReadMemStats(&after)
		if each := (after.TotalAlloc - before.TotalAlloc) / size; err != nil || each > 40_000 {
			t.Errorf("%s took %d bytes for each part, and gave %v", name, each, err)
		}
	}
}

func BenchmarkHostileDeclarations(b *testing.B) {
	for name, text := range hostile {
		for _, size := range []int{10_000, 40_000} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				for src := text(size); b.Loop(); {
					if _, err := analyseEnd(src); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func FuzzCompare(f *testing.F) {
	for _, fixture := range changetest.All(f) {
		var texts [2]string
		for i := range texts {
			for _, file := range fixture.Versions[i].Tree.Files {
				if strings.HasSuffix(file.Path, ".d.ts") {
					texts[i] += file.Text
				}
			}
		}
		f.Add(texts[0], texts[1])
	}
	f.Fuzz(func(t *testing.T, old, now string) {
		if _, err := analyse(old, now); err != nil {
			return
		}
		if entries, _ := analyse(now, now); len(entries) > 0 {
			t.Errorf("it differs from itself: %s", changetest.Spell(entries[0].Change))
		}
	})
}
