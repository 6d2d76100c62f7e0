// Package lex splits JavaScript and TypeScript into tokens. It accepts any bytes, always makes
// progress, and allocates nothing: a token's text is a slice of the source.
package lex

import "strings"

// Kind is the class of a token.
type Kind uint8

// The kinds of token. Keywords are words.
const (
	EOF Kind = iota
	Word
	Number
	String
	Template
	Regexp
	Punct
	Invalid // a string, template or comment that never ends
)

// A Token is one token with the comment that documents it.
type Token struct {
	Text    string
	Doc     string // the last /** comment */ since the previous token
	Pos     int    // offset of Text
	DocPos  int    // offset of Doc, or Pos without one
	Kind    Kind
	Newline bool // a line ended since the previous token
}

// A Lexer is a position in a source. Copy it to look ahead.
type Lexer struct {
	Token
	Src     string
	PrevEnd int // offset after the previous token
	regexps bool
}

// Declarations starts on a .d.ts text, where a slash never opens a regular expression.
func Declarations(src string) Lexer {
	l := Lexer{Src: src}
	l.Next()
	return l
}

// Script starts on JavaScript.
func Script(src string) Lexer {
	l := Lexer{Src: src, regexps: true}
	l.Next()
	return l
}

// Seek continues at an offset, as if a token had just ended there.
func (l *Lexer) Seek(offset int) {
	l.Pos = offset
	l.Text = ""
	l.Next()
}

var wordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

// Next moves to the next token.
func (l *Lexer) Next() {
	src := l.Src
	l.PrevEnd = l.Pos + len(l.Text)
	l.Doc = ""
	l.Newline = false
	start, ok := l.skipBlank(l.PrevEnd)
	var end int
	kind := Punct
	switch {
	case !ok:
		end, kind = len(src), Invalid
	case start == len(src):
		end, kind = start, EOF
	case wordByte[src[start]]:
		end, kind = word(src, start)
	case src[start] == '"' || src[start] == '\'':
		end, kind = quoted(src, start)
	case src[start] == '`':
		end, kind = template(src, start)
	case src[start] == '/' && l.regexps && l.expectsOperand():
		end, kind = regexp(src, start)
	default:
		end = start + punctLen(src[start:])
	}
	l.Pos = start
	l.Text = src[start:end]
	l.Kind = kind
	if l.Doc == "" {
		l.DocPos = start
	}
}

// skipBlank passes white space and comments. It fails on a comment that never ends.
func (l *Lexer) skipBlank(i int) (int, bool) {
	src := l.Src
	for i < len(src) {
		switch c := src[i]; {
		case c == '\n':
			l.Newline = true
			i++
		case c <= ' ':
			i++
		case c == 0xEF && strings.HasPrefix(src[i:], "\uFEFF"):
			i += len("\uFEFF")
		case c != '/':
			return i, true
		case strings.HasPrefix(src[i:], "//"):
			n := strings.IndexByte(src[i:], '\n')
			if n < 0 {
				return len(src), true
			}
			i += n
		case strings.HasPrefix(src[i:], "/*"):
			n := commentLen(src[i:])
			if n < 0 {
				return i, false
			}
			comment := src[i : i+n]
			if l.Doc != "" && strings.HasPrefix(comment, "/** @deprecated") {
				l.Doc = src[l.DocPos : i+n] // generators put this tag in a comment of its own, below the docs
			} else if n > 4 && comment[2] == '*' {
				l.Doc = comment
				l.DocPos = i
			}
			l.Newline = l.Newline || strings.IndexByte(comment, '\n') >= 0
			i += n
		default:
			return i, true
		}
	}
	return i, true
}

// commentLen looks for the slash rather than the star, which starts every line of a doc comment.
func commentLen(s string) int {
	for i := 3; i < len(s); i++ {
		n := strings.IndexByte(s[i:], '/')
		if n < 0 {
			break
		}
		i += n
		if s[i-1] == '*' {
			return i + 1
		}
	}
	return -1
}

func word(src string, start int) (int, Kind) {
	number := src[start]-'0' < 10
	i := start + 1
	for i < len(src) && (wordByte[src[i]] || number && continuesNumber(src[i-1], src[i])) {
		i++
	}
	if number {
		return i, Number
	}
	return i, Word
}

// continuesNumber is true of the dot and the sign in 1.5e-3.
func continuesNumber(previous, c byte) bool {
	return c == '.' || previous == 'e' && (c == '-' || c == '+')
}

func quoted(src string, start int) (int, Kind) {
	for i := start + 1; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case '\n':
			return i, Invalid
		case src[start]:
			return i + 1, String
		}
	}
	return len(src), Invalid
}

// template takes a whole template literal, with those nested in its ${holes}, as one token.
func template(src string, start int) (int, Kind) {
	open := append(make([]byte, 0, 16), '`')
	for i := start + 1; i < len(src); i++ {
		inText := open[len(open)-1] == '`'
		switch c := src[i]; {
		case c == '\\':
			i++
		case c == '`' && inText, c == '}' && !inText:
			open = open[:len(open)-1]
			if len(open) == 0 {
				return i + 1, Template
			}
		case c == '`', c == '{' && (!inText || src[i-1] == '$' && src[i-2] != '\\'):
			open = append(open, c)
		case !inText && (c == '"' || c == '\''):
			end, _ := quoted(src, i)
			i = end - 1
		}
	}
	return len(src), Invalid
}

func regexp(src string, start int) (int, Kind) {
	inClass := false
	for i := start + 1; i < len(src); i++ {
		switch c := src[i]; {
		case c == '\n':
			return i, Invalid
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1, Regexp
		}
	}
	return len(src), Invalid
}

// expectsOperand tells a regular expression from a division by the token before the slash.
func (l *Lexer) expectsOperand() bool {
	if l.Kind == Punct {
		return l.Text != ")" && l.Text != "]" && l.Text != "+" && l.Text != "-"
	}
	return l.Text == "" || l.Text == "return" || l.Text == "typeof" || l.Text == "case"
}

// punctLen joins only the operators that readers of tokens need. A > always stands alone,
// because it also closes type arguments.
func punctLen(s string) int {
	switch s[0] {
	case '=', '!', '.', '?', '|', '&':
		for _, op := range [...]string{"===", "!==", "...", "=>", "==", "!=", "??", "||", "&&"} {
			if len(s) >= len(op) && s[1] == op[1] && s[:len(op)] == op {
				return len(op)
			}
		}
	}
	return 1
}
