package site

import (
	"html/template"
	"time"

	"sdklog/internal/changelog"
	"sdklog/internal/render/markup"
)

var templateDocs markup.Docs

// funcs are the functions that templates can call.
var funcs = map[string]any{
	"number": changelog.Number,
	"plural": changelog.Plural,
	"date":   date,
	"text":   markup.Text,
	"code":   markup.Code,
	"prose":  func(markdown string) template.HTML { return template.HTML(templateDocs.Render(markdown).HTML) },
}

// date is empty if unknown, as it is for every release in a folder of tarballs.
func date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}
