package tokens_test

import (
	"strings"
	"testing"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/tokens"
)

// cursorOn lists the words of a text. One in quotes is a string, and any other is punctuation.
func cursorOn(text string) (*tokens.Cursor, error) {
	var list tokens.List
	for i, line := range strings.Split(text, "\n") {
		for word := range strings.FieldsSeq(line) {
			token := tokens.Token{Text: strings.Trim(word, "'"), Kind: tokens.Punct, Line: int32(i + 1)}
			if token.Text != word {
				token.Kind = tokens.String
			}
			list.Add(token)
		}
	}
	return list.Cursor(program.NewBuilder("file", program.Python))
}

func mustPair(t *testing.T, text string) *tokens.Cursor {
	t.Helper()
	c, err := cursorOn(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestBracketsMustPair(t *testing.T) {
	for text, want := range map[string]string{
		"( [\n) ]":                 "line 2: unexpected )",
		"a\n}":                     "line 2: unexpected }",
		"( )\n[ { }":               "line 2: [ is never closed",
		strings.Repeat("( ", 1000): "line 1: brackets are nested too deeply",
	} {
		if _, err := cursorOn(text); err == nil || err.Error() != want {
			t.Errorf("%.20q gives %v, want %s", text, err, want)
		}
	}
}

func TestAStringIsNoPunctuation(t *testing.T) {
	c := mustPair(t, "'(' ','")
	if c.Is("(") || c.IsAt(1, ",") || c.After(0) != 1 {
		t.Error("a string was taken for what it spells")
	}
}

func TestWhatIsNotUnderstoodCostsOnlyItsBrackets(t *testing.T) {
	c := mustPair(t, "( a [ b ] , ? c ) d")
	var read []string
	c.Each(func() {
		if !c.Is("?") {
			read = append(read, c.Take().Text)
		}
	})
	read = append(read, c.Take().Text)
	if got := strings.Join(read, " "); got != "a [ c d" || !c.Done() {
		t.Errorf("read %q", got)
	}
}

func TestACursorSeesNothingPastItsBrackets(t *testing.T) {
	c := mustPair(t, "( a b ) c")
	c.Inside(func() {
		if past := c.Peek(2); past.Kind != tokens.End || c.IsAt(3, "c") {
			t.Errorf("it sees %q", past.Text)
		}
	})
	if !c.Is("c") {
		t.Errorf("after the brackets comes %q", c.Peek(0).Text)
	}
}

func TestEndlessRecursionIsAFault(t *testing.T) {
	c := mustPair(t, "a")
	for !c.Done() {
		c.Descend()
	}
	if err := c.Err(); err == nil || !strings.Contains(err.Error(), "nested too deeply") {
		t.Errorf("got %v", err)
	}
}
