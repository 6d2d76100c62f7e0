package typescript

import (
	"strings"

	"sdklog/internal/project/scan/tokens"
	"sdklog/internal/reader/typescript/lex"
)

// A splitter lists the tokens of a file, with those in the holes of templates and in JSX.
type splitter struct {
	tokens.List
	src   string
	lines lex.Lines
	jsx   bool
}

func split(src string, jsx bool) *tokens.List {
	s := &splitter{src: src, lines: lex.Lines{Src: src}, jsx: jsx}
	s.Tokens = make([]tokens.Token, 0, len(src)/6)
	start := 0
	if strings.HasPrefix(src, "#!") {
		start = s.past(0, "\n")
	}
	s.code(start, false)
	return &s.List
}

func (s *splitter) line(offset int) int32 { return int32(s.lines.At(min(offset, len(s.src)))) }

// past returns the offset after the next occurrence of a text, or the end of the source.
func (s *splitter) past(offset int, text string) int {
	i := strings.Index(s.src[offset:], text)
	if i < 0 {
		return len(s.src)
	}
	return offset + i + len(text)
}

// code lists tokens from an offset. In a hole it stops at the closing brace, and returns the offset after it.
func (s *splitter) code(offset int, hole bool) int {
	l := lex.Script("") // given the source, it would read the file's first token again for every hole
	l.Src = s.src
	l.Seek(offset)
	depth := s.Depth()
	for l.Kind != lex.EOF && s.Err == nil {
		if hole && l.Text == "}" && s.Depth() == depth {
			return l.Pos + 1
		}
		s.token(&l)
	}
	return len(s.src)
}

// token lists the lexer's token and moves on.
func (s *splitter) token(l *lex.Lexer) {
	t := tokens.Token{Text: l.Text, Kind: tokens.Punct, Newline: l.Newline, Line: s.line(l.Pos)}
	rest := s.src[l.Pos:]
	switch {
	case rest[0] == '/' && l.Kind != lex.Punct && s.afterAssertion() && !strings.HasPrefix(rest, "/*"):
		t.Text = "/" // `size! / 2`, which the lexer took for the start of a regular expression
		l.Text = "/"
		l.Kind = lex.Punct
	case rest[0] == '`' && strings.Contains(l.Text, "${"):
		// The lexer only guesses where it ends, as it does not read the code in the holes.
		end := s.template(t, l.Pos)
		l.Text = s.src[l.Pos:end]
		l.Kind = lex.Template
		l.Next()
		return
	case l.Kind == lex.Invalid:
		s.Fail(t.Line, "a string, comment or regular expression never ends")
	case l.Kind == lex.Word:
		t.Kind = tokens.Word
	case l.Kind == lex.Number:
		t.Kind = tokens.Number
	case l.Kind == lex.Regexp:
		t.Kind = tokens.Other
		afterFlags := strings.TrimLeft(rest[len(l.Text):], "dgimsuvy")
		l.Text = rest[:len(rest)-len(afterFlags)]
	case l.Kind == lex.String || l.Kind == lex.Template:
		t.Kind = tokens.String
		t.Text = l.Value()
	case l.Text == "#": // a private name is a name like any other
		l.Next()
		l.Newline = t.Newline
		return
	case l.Text == "<" && s.jsx && s.startsElement(rest):
		l.Seek(s.element(l.Pos))
		return
	case strings.HasPrefix(rest, "++"), strings.HasPrefix(rest, "--"), strings.HasPrefix(rest, "?."):
		t.Text = rest[:2]
		l.Next()
	}
	s.Add(t)
	l.Next()
}

// endsValue reports whether the token n from the end of the list can be the last of a value.
func (s *splitter) endsValue(n int) bool {
	if len(s.Tokens) < n {
		return false
	}
	switch t := s.Tokens[len(s.Tokens)-n]; t.Kind {
	case tokens.Word:
		return t.Text != "return" && t.Text != "default" && t.Text != "yield"
	case tokens.Punct:
		return t.Text == "++" || t.Text == "--" || t.Text == "<"
	default:
		return t.Kind != tokens.Open
	}
}

// afterAssertion reports whether the last token is the ! of `value!`.
func (s *splitter) afterAssertion() bool {
	if !s.endsValue(2) {
		return false
	}
	last := s.Tokens[len(s.Tokens)-1]
	return last.Text == "!" && last.Kind == tokens.Punct && !last.Newline
}

// template lists a template and the code in its holes, and returns the offset after it.
func (s *splitter) template(t tokens.Token, start int) int {
	s.Add(tokens.Token{Kind: tokens.Template, Newline: t.Newline, Line: t.Line})
	s.Punct("(", t.Line)
	for i := start + 1; i < len(s.src) && s.Err == nil; {
		switch {
		case s.src[i] == '`':
			s.Punct(")", s.line(i))
			return i + 1
		case s.src[i] == '\\':
			i += 2
		case strings.HasPrefix(s.src[i:], "${"):
			i = s.hole(i + 2)
		default:
			i++
		}
	}
	s.Fail(t.Line, "a template never ends")
	return len(s.src)
}

// hole lists the code up to a closing brace as one item of a list.
func (s *splitter) hole(offset int) int {
	end := s.code(offset, true)
	s.Punct(",", s.line(end))
	return end
}
