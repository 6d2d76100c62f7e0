// Package tokens is what the scanners of TypeScript and Python share: a list of tokens whose brackets
// are paired, and a cursor on it. With the brackets known, a scanner can pass over what it does not
// understand and lose nothing outside the nearest pair.
package tokens

import "sdklog/internal/project/program"

// maxDepth is the limit on the nesting of brackets, expressions and types.
const maxDepth = 500

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	End      Kind = iota // of the file, or of the brackets that the cursor is in
	Word                 // a name or a keyword
	Number               // Text is as written
	String               // Text is the value
	Template             // a string with holes, which follow it as a list in parentheses
	Other                // a value of no interest, such as a regular expression
	Punct                // an operator or a separator
	Open                 // a bracket
	Close                // its partner
)

// A Token is one token.
type Token struct {
	Text    string
	Kind    Kind
	Newline bool // it is the first on its line
	Line    int32
	partner int32 // of an opening bracket
}

// A List collects the tokens of a file.
type List struct {
	Tokens []Token
	Err    error // the first fault
	open   []int32
}

// Fail records a fault, unless there is one already.
func (l *List) Fail(line int32, message string) {
	if l.Err == nil {
		l.Err = &program.SyntaxError{Line: int(line), Message: message}
	}
}

// Depth is the number of brackets that are open.
func (l *List) Depth() int { return len(l.open) }

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// Add appends a token. Punctuation that is a bracket is paired.
func (l *List) Add(t Token) {
	if t.Kind == Punct {
		switch t.Text {
		case "(", "[", "{":
			t.Kind = Open
			l.open = append(l.open, int32(len(l.Tokens)))
			if len(l.open) > maxDepth {
				l.Fail(t.Line, "brackets are nested too deeply")
			}
		case ")", "]", "}":
			t.Kind = Close
			l.pair(t)
		}
	}
	l.Tokens = append(l.Tokens, t)
}

// Punct appends punctuation that the source does not spell out, such as the braces around a block of Python.
func (l *List) Punct(text string, line int32) { l.Add(Token{Text: text, Kind: Punct, Line: line}) }

func (l *List) pair(closer Token) {
	last := len(l.open) - 1
	if last < 0 || closers[l.Tokens[l.open[last]].Text] != closer.Text {
		l.Fail(closer.Line, "unexpected "+closer.Text)
		return
	}
	l.Tokens[l.open[last]].partner = int32(len(l.Tokens))
	l.open = l.open[:last]
}

// Cursor returns a cursor at the first token, which keeps the builder's line at that of the last
// token taken.
func (l *List) Cursor(b *program.Builder) (*Cursor, error) {
	if len(l.open) > 0 {
		opener := l.Tokens[l.open[len(l.open)-1]]
		l.Fail(opener.Line, opener.Text+" is never closed")
	}
	return &Cursor{list: l, end: len(l.Tokens), builder: b}, l.Err
}
