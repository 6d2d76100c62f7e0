package app

import (
	"bufio"
	"bytes"
	"errors"

	"sdklog/internal/app/content"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
	"sdklog/internal/render/site"
)

// DiffFormats are the values of [DiffOptions.Format].
var DiffFormats = []string{"text", "markdown", "json", "patch", "html"}

func (o DiffOptions) needsLines() bool { return o.Format == "patch" || o.Format == "html" }

// write prints the report. An error leaves the output empty.
func (o DiffOptions) write(env Env, c *comparison) error {
	if o.Format == "patch" { // it may be far larger than the rest, so it is not gathered first
		w := bufio.NewWriter(env.Stdout)
		return errors.Join(filediff.WritePatch(w, c.release.Keep(c.lines)), w.Flush())
	}
	var out bytes.Buffer
	if err := o.render(&out, c); err != nil {
		return err
	}
	_, err := env.Stdout.Write(out.Bytes())
	return err
}

func (o DiffOptions) render(out *bytes.Buffer, c *comparison) error {
	r := c.release
	switch o.Format {
	case "json":
		return report.JSON(out, r)
	case "markdown":
		text, err := report.Markdown{Docs: &markup.Docs{}}.Comment(r, o.MaxBytes)
		out.WriteString(text)
		return err
	case "html":
		pages, err := site.New(site.Options{Content: &content.Content{}})
		if err != nil {
			return err
		}
		return pages.Diff(out, r, r.Pack(r.Keep(c.lines)))
	}
	report.Text(out, r)
	return nil
}
