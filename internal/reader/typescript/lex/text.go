package lex

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Value returns the token's text, without quotes and escapes if it is a string.
func (t *Token) Value() string {
	if t.Kind != String && t.Kind != Template {
		return t.Text
	}
	body := t.Text[1 : len(t.Text)-1]
	if !strings.Contains(body, `\`) {
		return body
	}
	var value []byte
	for body != "" {
		r, _, rest, err := strconv.UnquoteChar(body, 0)
		if err != nil { // an escape that Go lacks, such as \' or \/, stands for its character
			var size int
			r, size = utf8.DecodeRuneInString(body[1:])
			rest = body[1+size:]
		}
		value = append(value, string(r)...)
		body = rest
	}
	return string(value)
}

// Depth is how the token changes the nesting of brackets: 1, 0 or -1.
func (t *Token) Depth() int {
	if t.Kind == Punct {
		switch t.Text[0] {
		case '(', '[', '{':
			return 1
		case ')', ']', '}':
			return -1
		}
	}
	return 0
}

// SameCode reports whether two scripts or declaration files differ only in comments and spacing.
func SameCode(a, b string) bool {
	x, y := Script(a), Script(b)
	for x.Text == y.Text && x.Kind != EOF {
		x.Next()
		y.Next()
	}
	return x.Text == y.Text
}

// Lines turns offsets into line numbers. It is quick when successive offsets are close.
type Lines struct {
	Src          string
	offset, line int
}

// At returns the line, counted from 1, that holds an offset.
func (l *Lines) At(offset int) int {
	if offset >= l.offset {
		l.line += strings.Count(l.Src[l.offset:offset], "\n")
	} else {
		l.line -= strings.Count(l.Src[offset:l.offset], "\n")
	}
	l.offset = offset
	return l.line + 1
}
