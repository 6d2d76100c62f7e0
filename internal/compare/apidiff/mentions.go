package apidiff

import (
	"slices"
	"strings"
	"unicode"
)

// mentions returns the names in a deprecation message, with each dotted tail: shop.Widget for
// acme.shop.Widget. A plain lower-case word counts only where it is quoted or recommended, since
// "value" or "name" also occur in prose.
func mentions(message string) (names []string) {
	var before []string // the words so far, in lower case and without "the"
	for word := range strings.FieldsSeq(message) {
		word = strings.Replace(word, "#", ".", 1) // {@link Shop#open}
		name := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		isQuoted := name != strings.TrimRight(word, ".,;:")
		isProse := !isQuoted && !strings.ContainsAny(name, "._:") && name == strings.ToLower(name)
		if !isProse || recommends(before) {
			name = plainName(name)
			names = append(names, name)
			names = append(names, tails(name)...)
		}
		if word != "the" {
			before = append(before, strings.ToLower(word))
		}
	}
	return names
}

// recommends reports whether some words lead up to a replacement: "in favour of" does, but not "version 2 of".
func recommends(words []string) bool {
	last := len(words) - 1
	switch {
	case last < 0:
		return false
	case words[last] == "of":
		return last > 0 && strings.HasPrefix(words[last-1], "favo")
	}
	return slices.Contains([]string{"use", "by", "to", "with", "see", "{@link"}, words[last])
}
