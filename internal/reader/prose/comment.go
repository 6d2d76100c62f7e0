// Package prose reads facts out of doc comments: deprecation, defaults, and what replaces a resource.
package prose

import (
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// Read takes a doc comment apart.
func Read(comment string) (notes api.Notes) {
	if comment == "" {
		return notes
	}
	hasTags := strings.IndexByte(comment, '@') >= 0
	notes.Internal = hasTags && strings.Contains(comment, "* @internal")
	notes.Experimental = (hasTags || strings.Contains(comment, "(experimental)")) && isExperimental(comment)
	body := strings.TrimSuffix(strings.TrimPrefix(comment, "/*"), "*/")
	body, message, deprecated := cutDeprecation(body)
	notes.Deprecated = deprecated
	notes.Deprecation = message.Line()
	end := descriptionEnd(body)
	notes.Description = api.Doc(body[:end])
	notes.Examples = api.Doc(body[end:])
	return notes
}

// descriptionEnd returns where the examples begin, or the tags that document something else.
func descriptionEnd(body string) int {
	end := len(body)
	for _, opener := range [...]string{"## Example", "## Import", "{{% examples", "<!--Start PulumiCodeChooser", "```typescript"} {
		if strings.IndexByte(body[:end], opener[0]) < 0 { // far quicker, and most comments are one plain sentence
			continue
		}
		if n := strings.Index(body[:end], opener); n >= 0 && !strings.HasPrefix(body[n:], "## Important") {
			end = len(strings.TrimRight(body[:n], "#"))
		}
	}
	for from := 0; ; from++ {
		n := strings.IndexByte(body[from:end], '@')
		if n < 0 {
			return end
		}
		from += n
		isOther := slices.ContainsFunc(otherTags, func(tag string) bool { return strings.HasPrefix(body[from+1:], tag) })
		if isOther && strings.HasSuffix(body[:from], "* ") {
			return from - len("* ")
		}
	}
}

var otherTags = []string{"param", "return", "throws", "example", "see", "typeParam", "template", "stability", "struct", "cloudformation"}

// cutDeprecation splits a comment's body at its @deprecated tag.
func cutDeprecation(body string) (before string, message api.Doc, found bool) {
	const tag = "@deprecated"
	for from := 0; ; {
		n := strings.Index(body[from:], tag)
		if n < 0 {
			return body, "", false
		}
		before = strings.TrimRight(body[:from+n], "* \t")
		from += n + len(tag)
		// Prose may mention the tag, so it must start a line, or else a comment, or follow a sentence.
		startsLine := before == "" || strings.HasSuffix(before, "\n")
		if startsLine || strings.HasSuffix(body[:from], "/** "+tag) || strings.HasSuffix(body[:from], ". "+tag) {
			text, _, _ := strings.Cut(body[from:], "* @")
			// The tag may stand in a second comment, and even in both.
			before, _, _ = strings.Cut(before, "*/")
			text, _, _ = strings.Cut(text, "*/")
			return before, api.Doc("*" + text), true // with the margin that its first line lacks
		}
	}
}

var experimentalTag = regexp.MustCompile(`(?m)(?:^|\*)\s*(?:@(?:experimental|alpha|beta|stability experimental)\b|\(experimental\))`)

func isExperimental(comment string) bool {
	// Nearly every comment lacks these, and so is spared the pattern.
	hinted := strings.Contains(comment, "xperimental") || strings.Contains(comment, "@alpha") || strings.Contains(comment, "@beta")
	return hinted && experimentalTag.MatchString(comment)
}
