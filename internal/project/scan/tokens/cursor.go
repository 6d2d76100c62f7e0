package tokens

import "sdklog/internal/project/program"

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

// After takes the distance n to a token, and returns the distance to the one that follows. Brackets count
// as a whole: in `(a, b) => c`, After(0) is the distance to `=>`.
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

// Rest calls read until no token is left. It passes over separators, and over a token at which read takes nothing.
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
	if c.depth > 4*maxDepth {
		c.list.Fail(c.builder.Line, "expressions are nested too deeply")
		c.at = c.end
	}
}

// Ascend ends a recursive step.
func (c *Cursor) Ascend() { c.depth-- }
