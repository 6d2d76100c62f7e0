package python

import (
	"strings"

	"sdklog/internal/project/scan/tokens"
)

// A splitter lists the tokens of a file. It ends each logical line with a semicolon and puts braces
// around each indented block, so that blocks pair up as brackets do.
type splitter struct {
	tokens.List
	src     string
	at      int
	line    int32
	indents []int
}

func split(src string) *tokens.List {
	s := &splitter{src: src, line: 1}
	s.Tokens = make([]tokens.Token, 0, len(src)/6)
	s.indent()
	for s.at < len(src) && s.Err == nil {
		inBrackets := s.Depth() > len(s.indents) // each indented block is an open brace too
		if src[s.at] != '\n' || inBrackets {
			s.token()
			continue
		}
		s.Punct(";", s.line)
		s.advance(1)
		s.indent()
	}
	if s.Depth() == len(s.indents) {
		s.dedent(0)
	}
	return &s.List
}

func (s *splitter) advance(n int) {
	end := min(s.at+n, len(s.src))
	s.line += int32(strings.Count(s.src[s.at:end], "\n"))
	s.at = end
}

func (s *splitter) add(kind tokens.Kind, length int) {
	s.Add(tokens.Token{Text: s.src[s.at : s.at+length], Kind: kind, Line: s.line})
	s.at += length
}

// indent opens or closes blocks at the start of a line, unless the line is blank.
func (s *splitter) indent() {
	rest := strings.TrimLeft(s.src[s.at:], " \t\f")
	width := len(s.src) - s.at - len(rest)
	if rest == "" || strings.ContainsRune("#\r\n", rune(rest[0])) {
		return
	}
	s.dedent(width)
	if width > 0 && (len(s.indents) == 0 || width > s.indents[len(s.indents)-1]) {
		s.indents = append(s.indents, width)
		s.Add(tokens.Token{Text: "{", Kind: tokens.Punct, Line: s.line, Newline: true})
	}
}

func (s *splitter) dedent(width int) {
	for len(s.indents) > 0 && width < s.indents[len(s.indents)-1] {
		s.indents = s.indents[:len(s.indents)-1]
		s.Punct("}", s.line)
		s.Punct(";", s.line)
	}
}

func isWordByte(c byte) bool {
	return c >= 0x80 || c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// startsWithLongOperator reports whether a text starts with **, -> or an operator such as == and +=.
func startsWithLongOperator(text string) bool {
	if len(text) < 2 {
		return false
	}
	return text[:2] == "**" || text[:2] == "->" || text[1] == '=' && strings.ContainsRune("=!<>:+-*/%&|^", rune(text[0]))
}

// token lists the next token, or passes a blank or a comment.
func (s *splitter) token() {
	rest := s.src[s.at:]
	switch c := rest[0]; {
	case c == ' ':
		s.at++
	case c < ' ':
		s.advance(1)
	case c == '#':
		comment, _, _ := strings.Cut(rest, "\n")
		s.at += len(comment)
	case strings.HasPrefix(rest, "\\\r\n"):
		s.advance(3)
	case c == '\\':
		s.advance(2)
	case c == '"' || c == '\'':
		s.quoted("")
	case isWordByte(c):
		s.word(rest)
	case startsWithLongOperator(rest):
		s.add(tokens.Punct, 2)
	default:
		s.add(tokens.Punct, 1)
	}
}

func (s *splitter) word(rest string) {
	isNumber := '0' <= rest[0] && rest[0] <= '9'
	n := 1
	for n < len(rest) && (isWordByte(rest[n]) || isNumber && rest[n] == '.') {
		n++
	}
	beforeQuote := n < len(rest) && (rest[n] == '"' || rest[n] == '\'')
	switch {
	case isNumber:
		s.add(tokens.Number, n)
	case beforeQuote && n <= 2 && strings.Trim(rest[:n], "rRbBuUfFtT") == "":
		s.at += n
		s.quoted(rest[:n])
	default:
		s.add(tokens.Word, n)
	}
}

// quoted lists a string, and the code in its holes if its prefix makes it an f-string.
func (s *splitter) quoted(prefix string) {
	quote := s.src[s.at : s.at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.src[s.at:], triple) {
		quote = triple
	}
	line := s.line
	s.at += len(quote)
	start := s.at
	hasHoles := strings.ContainsAny(prefix, "fFtT")
	if hasHoles {
		s.Add(tokens.Token{Kind: tokens.Template, Line: line})
		s.Punct("(", line)
	}
	for !strings.HasPrefix(s.src[s.at:], quote) {
		rest := s.src[s.at:]
		switch {
		case rest == "" || s.Err != nil || rest[0] == '\n' && len(quote) == 1:
			s.Fail(line, "a string never ends")
			return
		case strings.HasPrefix(rest, "\\\r\n"):
			s.advance(3)
		case rest[0] == '\\' && !strings.HasPrefix(rest, `\{`), hasHoles && strings.HasPrefix(rest, "{{"):
			s.advance(2)
		case hasHoles && rest[0] == '{':
			s.at++
			s.hole()
		default:
			s.advance(1)
		}
	}
	if hasHoles {
		s.Punct(")", s.line)
	} else {
		s.Add(tokens.Token{Text: s.src[start:s.at], Kind: tokens.String, Line: line})
	}
	s.at += len(quote)
}

// hole lists the code in an f-string's braces. The format after ! or : is left as text.
func (s *splitter) hole() {
	depth := s.Depth()
	for s.at < len(s.src) && s.Err == nil {
		c := s.src[s.at]
		endsCode := c == '}' || c == ':' || c == '!' && !strings.HasPrefix(s.src[s.at:], "!=")
		if endsCode && s.Depth() == depth {
			break
		}
		s.token()
	}
	s.Punct(",", s.line)
}
