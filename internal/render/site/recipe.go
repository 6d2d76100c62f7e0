package site

import (
	"bytes"
	"reflect"
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/output"
	"sdklog/internal/render/fingerprint"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/theme"
)

// A recipe is all that one file is made from. Its fingerprint is the file's key, which lets the
// output skip a file whose recipe is what it was in the last build. So a recipe holds plain values
// and no more than the file shows, and leaves the costly work to methods that run when it is written.
type recipe interface {
	write(*bytes.Buffer) error
}

// newHasher names the values that many files are given, or that are large and given to two.
func newHasher() *fingerprint.Hasher {
	return fingerprint.New(reflect.TypeFor[*everyPage](), reflect.TypeFor[*changelog.Release](),
		reflect.TypeFor[*linkedRelease](), reflect.TypeFor[*subjectPage]())
}

func (s *Site) file(path string, from recipe) output.File {
	return output.File{Path: path, Key: s.hasher.Of(s.Program, from), Render: from.write}
}

// page returns a file that a template renders from data.
func (s *Site) page(path, template string, data any) output.File {
	if strings.HasSuffix(path, ".html") && path != notFoundPath {
		s.urls = append(s.urls, path)
	}
	return s.file(path, s.templated(template, data))
}

type templated struct {
	theme    *theme.Theme `fingerprint:"-"`
	themeKey string
	name     string
	data     any
}

func (s *Site) templated(name string, data any) templated {
	return templated{s.theme, s.theme.Key, name, data}
}

func (t templated) write(out *bytes.Buffer) error {
	err := t.theme.Execute(out, t.name, t.data)
	if strings.HasSuffix(t.name, ".html") { // Markdown is escaped a string at a time
		markup.ShowControls(out)
	}
	return err
}

// fixed returns a file that is so quick to write that it needs no key.
func fixed(path, text string) output.File {
	return output.File{Path: path, Render: func(out *bytes.Buffer) error {
		out.WriteString(text)
		return nil
	}}
}
