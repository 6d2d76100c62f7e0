package lex_test

import (
	"strings"
	"testing"

	"sdklog/internal/reader/typescript/lex"
)

func TestTokens(t *testing.T) {
	for src, want := range map[string]string{
		"\uFEFFa\r\n/* b */ c // d":     "a c",
		`a ?? "b\"c" !== 'd' => ...e`:   `a ?? "b\"c" !== 'd' => ... e`,
		"A<B<C>>=1.5e-3":                "A < B < C > > = 1.5e-3",
		"x=a/b/c":                       "x = a / b / c",
		`x=/["/]/.test(y)`:              `x = /["/]/ . test ( y )`,
		"f(`a${g(`}`,{b:'`'})}c`,$ref)": "f ( `a${g(`}`,{b:'`'})}c` , $ref )",
		"'open\nnext":                   "'open next",
	} {
		var got []string
		for l := lex.Script(src); l.Kind != lex.EOF; l.Next() {
			got = append(got, l.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", src, got, want)
		}
	}
}

func TestValue(t *testing.T) {
	for src, want := range map[string]string{`"a\tb"`: "a\tb", `'it\'s'`: "it's", `"\u00e9\/\é"`: "é/é", "word": "word"} {
		if l := lex.Script(src); l.Value() != want {
			t.Errorf("%s gave %q, want %q", src, l.Value(), want)
		}
	}
}

func TestDocIsTheNearestComment(t *testing.T) {
	for src, want := range map[string]string{
		"/** a */ /** b */ x":             "/** b */",
		"/** a */ /* b */ // c\nx":        "/** a */",
		"/**/ x":                          "",
		"/** a */\n/** @deprecated b */x": "/** a */\n/** @deprecated b */",
	} {
		if got := lex.Declarations(src).Doc; got != want {
			t.Errorf("%q gave %q, want %q", src, got, want)
		}
	}
}

func TestSameCode(t *testing.T) {
	if !lex.SameCode("f(a) // b", "/** c */ f( a )") || lex.SameCode(`f("// a")`, `f("// b")`) || lex.SameCode("f()", "f();g()") {
		t.Error("only comments and spacing may differ")
	}
}
