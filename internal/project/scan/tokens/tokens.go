// Package tokens is what the scanners of TypeScript and Python share: a list of tokens whose brackets
// are paired, and a cursor on it. With the brackets known, a scanner can pass over what it does not
// understand and lose nothing outside the nearest pair.
package tokens

import "sdklog/internal/project/program"

// MaxDepth is the limit on the nesting of brackets, expressions and types.
const MaxDepth = 500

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
			if len(l.open) > MaxDepth {
				l.Fail(t.Line, "brackets are nested too deeply")
			}
		case ")", "]", "}":
			t.Kind = Close
			l.pair(t)
		}
	}
	l.Tokens = append(l.Tokens, t)
}

// Punct appends punctuation that the source does not have in so many words.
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

// A Cursor is a position in a list. It sees no further than the end of the brackets that it is in.
type Cursor struct {
	list    *List
	at, end int
	depth   int
	builder *program.Builder
}

// Err returns the first fault.
func (c *Cursor) Err() error { return c.list.Err }

// Peek returns the token n ahead.
func (c *Cursor) Peek(n int) Token {
	if c.at+n >= c.end {
		return Token{}
	}
	return c.list.Tokens[c.at+n]
}

// After returns how far ahead the token is that follows the one n ahead, or its brackets.
func (c *Cursor) After(n int) int {
	if t := c.Peek(n); t.Kind == Open {
		return int(t.partner) + 1 - c.at
	}
	return n + 1
}

// Done reports whether no token is left.
func (c *Cursor) Done() bool { return c.at >= c.end }

// Is reports whether the next token is a word or punctuation with this text.
func (c *Cursor) Is(text string) bool { return c.IsAt(0, text) }

// IsAt is like Is for the token n ahead.
func (c *Cursor) IsAt(n int, text string) bool {
	if c.at+n >= c.end {
		return false
	}
	t := &c.list.Tokens[c.at+n]
	return t.Text == text && t.Kind != String
}

// Take returns the next token and moves past it, or past all of its brackets.
func (c *Cursor) Take() Token {
	t := c.Peek(0)
	if t.Kind != End {
		c.builder.Line = t.Line
		c.at += c.After(0)
	}
	return t
}

// Accept takes the next token if it has this text.
func (c *Cursor) Accept(text string) bool {
	if !c.Is(text) {
		return false
	}
	c.Take()
	return true
}

// Inside calls read once within the brackets that open here, and then moves past them.
func (c *Cursor) Inside(read func()) {
	opener := c.Peek(0)
	if opener.Kind != Open {
		return
	}
	outerEnd := c.end
	c.builder.Line = opener.Line
	c.at++
	c.end = int(opener.partner)
	read()
	c.at = c.end + 1
	c.end = outerEnd
}

// Each calls read for each item within the brackets that open here.
func (c *Cursor) Each(read func()) { c.Inside(func() { c.Rest(read) }) }

// Rest calls read until no token is left. It passes over separators, and tokens that read refuses.
func (c *Cursor) Rest(read func()) {
	for !c.Done() {
		if c.Accept(",") || c.Accept(";") {
			continue
		}
		before := c.at
		read()
		if c.at == before {
			c.Take()
		}
	}
}

// Descend guards a recursive step, which must end with Ascend. Past the limit it records a fault
// and leaves no token to read.
func (c *Cursor) Descend() {
	c.depth++
	if c.depth > 4*MaxDepth {
		c.list.Fail(c.builder.Line, "expressions are nested too deeply")
		c.at = c.end
	}
}

// Ascend ends a recursive step.
func (c *Cursor) Ascend() { c.depth-- }
