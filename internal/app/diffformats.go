package app

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"sdklog/internal/app/content"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
	"sdklog/internal/render/site"
)

// A diffFormat is one way to print a comparison.
type diffFormat struct {
	name       string
	needsLines bool // it shows the changed lines of files
	write      func(w io.Writer, c *comparison, o DiffOptions) error
}

// diffFormats has a row for each value of --format, in the order of the help.
var diffFormats = []diffFormat{
	{name: "text", write: gathered(diffText)},
	{name: "markdown", write: gathered(diffMarkdown)},
	{name: "json", write: gathered(diffJSON)},
	{name: "patch", needsLines: true, write: diffPatch},
	{name: "html", needsLines: true, write: gathered(diffHTML)},
}

// DiffFormats are the values of [DiffOptions.Format].
var DiffFormats = namesOfFormats()

func namesOfFormats() (names []string) {
	for _, format := range diffFormats {
		names = append(names, format.name)
	}
	return names
}

// format returns the row for o.Format, which must be valid.
func (o DiffOptions) format() diffFormat { return diffFormats[slices.Index(DiffFormats, o.Format)] }

func (o DiffOptions) needsLines() bool { return o.format().needsLines }

func (o DiffOptions) write(env Env, c *comparison) error { return o.format().write(env.Stdout, c, o) }

// gathered writes nothing until the whole report is rendered, so that an error leaves the output empty.
func gathered(render func(*bytes.Buffer, *comparison, DiffOptions) error) func(io.Writer, *comparison, DiffOptions) error {
	return func(w io.Writer, c *comparison, o DiffOptions) error {
		var out bytes.Buffer
		if err := render(&out, c, o); err != nil {
			return err
		}
		_, err := w.Write(out.Bytes())
		return err
	}
}

func diffText(out *bytes.Buffer, c *comparison, _ DiffOptions) error {
	report.Text(out, c.release)
	return nil
}

func diffMarkdown(out *bytes.Buffer, c *comparison, o DiffOptions) error {
	text, err := report.Markdown{Docs: &markup.Docs{}}.Comment(c.release, o.MaxBytes)
	out.WriteString(text)
	return err
}

func diffJSON(out *bytes.Buffer, c *comparison, _ DiffOptions) error {
	return report.JSON(out, c.release)
}

// diffPatch is not gathered, as a patch may be far larger than the other formats.
func diffPatch(w io.Writer, c *comparison, _ DiffOptions) error {
	buffered := bufio.NewWriter(w)
	err := filediff.WritePatch(buffered, c.release.Keep(c.lines))
	return errors.Join(err, buffered.Flush())
}

func diffHTML(out *bytes.Buffer, c *comparison, _ DiffOptions) error {
	pages, err := site.New(site.Options{Content: &content.Content{}})
	if err != nil {
		return err
	}
	r := c.release
	return pages.Diff(out, r, r.Pack(r.Keep(c.lines)))
}
