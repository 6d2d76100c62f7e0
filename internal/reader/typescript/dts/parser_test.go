package dts_test

import (
	_ "embed"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/reader/typescript/dts"
)

//go:embed testdata/syntax.d.ts
var syntax string

func TestGetsPastAllDeclarationSyntax(t *testing.T) {
	f := dts.Parse("a.d.ts", syntax, nil)
	got := each(f.Decls, func(d *dts.Decl) string { return d.Name })
	want := "def,all,B,C,legacy,Short,e,F,Shape,Callable,Mapped,Conditional,Mixed,Patterns,overloaded,overloaded,one,two,id,Flags,outer,./h,untyped,global,default,default"
	if f.Errors != nil || got != want || !slices.Equal(f.Stars, []string{"./d"}) {
		t.Fatalf("got %s with stars %q and errors %v", got, f.Stars, f.Errors)
	}
	if d := f.Lookup("Shape")[0]; d.Doc != "/** A class. */" || d.Lines != (dts.Span{Unit: f.Unit, First: 11, Name: 12, Last: 27}) || !d.Abstract || !d.Exported {
		t.Errorf("got %+v", d)
	}
}

func TestAnErrorCostsOneDeclaration(t *testing.T) {
	for broken, line := range map[string]int{
		"interface B {\n    a: ;\n    b: string;\n}":         3,
		"interface B {\n    a: Input<string;\n}":             3,
		"interface B {\n    a: 'open;\n    type: string;\n}": 3,
		"declare class B {\n    a: { b: string;\n    ) \n}":  4,
		"declare namespace N {\n    interface B { a: ? }\n}": 3,
		"<<<<<<< HEAD": 2,
		"}":            2,
	} {
		f := dts.Parse("a.d.ts", "interface A {}\n"+broken+"\nexport interface C {}\n", nil)
		if got := outline(&f.Scope, ""); len(f.Errors) != 1 || f.Errors[0].Line != line || !slices.Equal(got, []string{"interface A(){}", "interface C(){}"}) {
			t.Errorf("%q gave %q with %v, want one error on line %d", broken, got, f.Errors, line)
		}
	}
}

func TestWhatIsNeverClosedIsAnError(t *testing.T) {
	for _, open := range []string{"declare const a = (", "declare const a = `", "/* comment", "declare namespace N {", "export default {", "enum E { A = ["} {
		if f := dts.Parse("a.d.ts", open+"\nexport interface C {}\n", nil); f.Errors == nil {
			t.Errorf("%q swallowed the rest of the file in silence", open)
		}
	}
}

func TestUnchangedNamespacesAreShared(t *testing.T) {
	const rest = "declare namespace b {\n interface B { x: ; }\n}\n"
	old := dts.Parse("a.d.ts", "declare namespace a { }\n"+rest, nil)
	now := dts.Parse("a.d.ts", "declare namespace a {\n\n}\n"+rest, old)
	if now.Blocks["b"].Body != old.Blocks["b"].Body || now.Blocks["a"].Body == old.Blocks["a"].Body || now.Errors[0].Line != 5 {
		t.Errorf("got %+v", now)
	}
}

func FuzzParse(f *testing.F) {
	for part := range strings.SplitSeq(syntax, "\nexport ") {
		f.Add(part, uint(len(part)/2))
	}
	f.Add("namespace a { type A = ; }\nnamespace b { interface B { x: 1 } }", uint(14))
	f.Fuzz(func(t *testing.T, src string, cut uint) {
		alone := dts.Parse("a.d.ts", src, nil)
		for _, e := range alone.Errors {
			if e.Line < 1 || e.Line > 1+strings.Count(src, "\n") {
				t.Errorf("%+v lies outside the file", e)
			}
		}
		cut %= uint(len(src) + 1)
		if after := dts.Parse("a.d.ts", src, dts.Parse("a.d.ts", src[:cut]+"\n"+src[cut:], nil)); !reflect.DeepEqual(alone, after) {
			t.Error("the previous version changed the result")
		}
	})
}
