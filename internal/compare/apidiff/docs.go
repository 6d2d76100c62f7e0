package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/compare/textdiff"
)

// How much of a comment a changelog entry repeats, in bytes or words. The file diff has the rest.
const (
	summaryBytes = 400
	changedBytes = 600
	contextWords = 8
	maxSpans     = 24
)

// Summary returns the first paragraph of a description, on one line and cut to a readable length.
func Summary(description api.Doc) string {
	for paragraph := range strings.SplitSeq(description.Text(), "\n\n") {
		// Headings and notes often come before what the thing is.
		if !strings.HasPrefix(paragraph, "#") && !strings.HasPrefix(paragraph, ">") && !strings.HasPrefix(paragraph, "!>") {
			return clip(strings.Join(strings.Fields(paragraph), " "), summaryBytes)
		}
	}
	return ""
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if space := strings.LastIndexByte(text[:limit], ' '); space > 0 {
		limit = space
	}
	return strings.ToValidUTF8(text[:limit], "") + " …"
}

// compareDocs returns nil if two comments say the same. A tag that comes or goes is a deprecation,
// and not also a change of the docs.
func compareDocs(old, now api.Notes) *DocChange {
	if old.Deprecated && now.Deprecated {
		old.Description += "\nDeprecated: " + api.Doc(old.Deprecation)
		now.Description += "\nDeprecated: " + api.Doc(now.Deprecation)
	}
	change := DocChange{Examples: !old.Examples.SameWords(now.Examples)}
	if !old.Description.SameWords(now.Description) {
		change.Spans = excerpt(textdiff.Words(old.Description.Text(), now.Description.Text()))
	}
	if !change.Examples && change.Spans == nil {
		return nil
	}
	return &change
}

// excerpt shortens the unchanged stretches of a word diff. It returns nil if nothing changed.
func excerpt(spans []textdiff.Span) []textdiff.Span {
	if len(spans) == 0 || len(spans) == 1 && spans[0].Op == textdiff.Equal {
		return nil
	}
	if len(spans) > maxSpans {
		spans = append(spans[:maxSpans], textdiff.Span{Op: textdiff.Equal, Text: "…"})
	}
	for i := range spans {
		span := &spans[i]
		if span.Op != textdiff.Equal {
			span.Text = clip(span.Text, changedBytes)
		} else if words := strings.Fields(span.Text); len(words) > 2*contextWords {
			kept := []string{"…"}
			if i > 0 {
				kept = slices.Concat(words[:contextWords], kept)
			}
			if i < len(spans)-1 {
				kept = append(kept, words[len(words)-contextWords:]...)
			}
			span.Text = strings.Join(kept, " ")
		}
	}
	return spans
}
