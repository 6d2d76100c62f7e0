// Package theme loads the templates and bundles the assets. A file in the owner's templates/ or
// assets/ folder takes the place of the built-in one of the same name.
package theme

import (
	"fmt"
	html "html/template"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	text "text/template"

	"sdklog/assets"
	"sdklog/internal/render/fingerprint"
	"sdklog/templates"
)

// A Theme is ready to render pages, from several goroutines at once.
type Theme struct {
	Assets map[string]Asset // by the name of the source, such as "site.css"
	Unused []string         // templates of the owner's that replace nothing, and may be misnamed
	Key    string           // identifies all of it

	dir       string
	templates map[string]executor
}

type executor interface {
	ExecuteTemplate(w io.Writer, name string, data any) error
}

// frames are the HTML templates that every page's own is parsed with.
var frames = []string{"layout.html", "parts.html"}

// Load reads the theme. dir holds the owner's templates/ and assets/; if empty, there are none.
// funcs are given to every template.
func Load(dir string, funcs map[string]any) (*Theme, error) {
	t := &Theme{dir: dir, templates: map[string]executor{}}
	var err error
	t.Assets, err = bundle(overlay(assets.FS, dir, "assets"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, "assets"), err)
	}
	sources, err := readTemplates(dir)
	if err != nil {
		return nil, err
	}
	if err := t.parse(sources, funcs); err != nil {
		return nil, t.locate(err)
	}
	t.Unused = unused(dir, sources)
	t.Key = fingerprint.New().Of(t.Assets, sources)
	return t, nil
}

// readTemplates returns the text of each template, by name.
func readTemplates(dir string) (map[string]string, error) {
	read := overlay(templates.FS, dir, "templates")
	names, _ := fs.Glob(templates.FS, "*") // the pattern is valid
	sources := map[string]string{}
	for _, name := range names {
		source, err := read(name)
		if err != nil {
			return nil, err
		}
		sources[name] = source
	}
	return sources, nil
}

func (t *Theme) parse(sources map[string]string, funcs map[string]any) (err error) {
	frame := html.New("").Funcs(funcs)
	for _, name := range frames {
		if _, err := frame.New(name).Parse(sources[name]); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if path.Ext(name) == ".html" {
			t.templates[name], err = html.Must(frame.Clone()).New(name).Parse(sources[name])
		} else {
			t.templates[name], err = text.New(name).Funcs(funcs).Parse(sources[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unused returns the owner's files that look meant as templates, but have the name of none.
func unused(dir string, known map[string]string) (files []string) {
	if dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(dir, "templates")) // without the folder there are none
	for _, entry := range entries {
		_, used := known[entry.Name()]
		_, differsInCase := known[strings.ToLower(entry.Name())]
		if !used && (differsInCase || strings.EqualFold(path.Ext(entry.Name()), ".html")) {
			files = append(files, filepath.Join(dir, "templates", entry.Name()))
		}
	}
	return files
}

// Execute renders the named template.
func (t *Theme) Execute(w io.Writer, name string, data any) error {
	if err := t.templates[name].ExecuteTemplate(w, name, data); err != nil {
		return t.locate(err)
	}
	return nil
}

// locate adds the folder to an error that names a template and a line.
func (t *Theme) locate(err error) error {
	return fmt.Errorf("%s: %w", filepath.Join(t.dir, "templates"), err)
}
