package typescript

import (
	"strings"

	"sdklog/internal/project/scan/tokens"
)

// startsElement tells `<div>` from a comparison and from the type parameters of `<T,>(x) => x`.
func (s *splitter) startsElement(rest string) bool {
	if s.endsValue(1) {
		return false
	}
	name, after := cutTagName(rest[1:])
	if name == "" {
		return strings.HasPrefix(after, ">")
	}
	isTypeParameter := len(name) == 1 && name[0] <= 'Z' && strings.HasPrefix(after, ">(")
	return !isTypeParameter && !strings.HasPrefix(after, ",") && !strings.HasPrefix(after, " extends ")
}

func cutTagName(text string) (name, rest string) {
	end := strings.IndexAny(text, " \t\r\n/>{},<=()[]\"'`")
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

// element lists a JSX element as an array of its tag and of the code in its braces, and returns
// the offset after it.
func (s *splitter) element(start int) int {
	s.Punct("[", s.line(start))
	name, _ := cutTagName(s.src[start+1:])
	for part := range strings.SplitSeq(name, ".") {
		s.Add(tokens.Token{Text: part, Kind: tokens.Word, Line: s.line(start)})
		s.Punct(".", s.line(start))
	}
	s.Tokens[len(s.Tokens)-1].Text = "," // in place of the last dot

	inTag := true
	for i := start + 1 + len(name); i < len(s.src) && s.Err == nil; {
		rest := s.src[i:]
		switch {
		case rest[0] == '{':
			i = s.hole(i + 1)
		case inTag && (rest[0] == '"' || rest[0] == '\''):
			i = s.past(i+1, rest[:1])
		case inTag && strings.HasPrefix(rest, "//"):
			i = s.past(i, "\n")
		case inTag && strings.HasPrefix(rest, "/>"), !inTag && strings.HasPrefix(rest, "</"):
			s.Punct("]", s.line(i))
			return s.past(i, ">")
		case !inTag && rest[0] == '<':
			i = s.element(i)
		case inTag && rest[0] == '<': // type arguments
			i = s.past(i, ">")
		default:
			inTag = inTag && rest[0] != '>'
			i++
		}
	}
	s.Fail(s.line(start), "the element <"+name+"> is never closed")
	return len(s.src)
}
