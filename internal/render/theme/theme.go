// Package theme loads the templates and bundles the assets. A file in the owner's templates/ or
// assets/ folder takes the place of the built-in one of the same name.
package theme

import (
	"errors"
	"fmt"
	html "html/template"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	text "text/template"

	"github.com/zeebo/xxh3"

	"sdklog/assets"
	"sdklog/internal/plain"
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
	hash := xxh3.New()
	var err error
	if t.Assets, err = bundle(overlay(assets.FS, dir, "assets"), hash); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, "assets"), err)
	}

	read, sources := overlay(templates.FS, dir, "templates"), map[string]string{}
	names, _ := fs.Glob(templates.FS, "*") // the pattern is valid
	for _, name := range names {
		if sources[name], err = read(name); err != nil {
			return nil, err
		}
		fmt.Fprintln(hash, len(sources[name]), sources[name])
	}
	frame := html.New("").Funcs(funcs)
	for _, name := range frames {
		if _, err := frame.New(name).Parse(sources[name]); err != nil {
			return nil, t.locate(err)
		}
	}
	for _, name := range names {
		if path.Ext(name) == ".html" {
			t.templates[name], err = html.Must(frame.Clone()).New(name).Parse(sources[name])
		} else {
			t.templates[name], err = text.New(name).Funcs(funcs).Parse(sources[name])
		}
		if err != nil {
			return nil, t.locate(err)
		}
	}
	t.Unused = unused(dir, sources)
	t.Key = fmt.Sprint(hash.Sum128())
	return t, nil
}

func unused(dir string, known map[string]string) (files []string) {
	if dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(dir, "templates")) // without the folder there are none
	for _, entry := range entries {
		if _, used := known[entry.Name()]; !used && strings.EqualFold(path.Ext(entry.Name()), ".html") {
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

// A reader returns the content of a file by its name within a folder.
type reader func(name string) (string, error)

func overlay(builtin fs.FS, dir, folder string) reader {
	return func(name string) (string, error) {
		data, err := []byte(nil), fs.ErrNotExist
		if dir != "" && fs.ValidPath(name) {
			data, err = os.ReadFile(filepath.Join(dir, folder, name))
		}
		if errors.Is(err, fs.ErrNotExist) {
			data, err = fs.ReadFile(builtin, name)
		}
		if _, binary := embeddable[path.Ext(name)]; err != nil || binary {
			return string(data), err
		}
		data, err = plain.Decode(data)
		return strings.ReplaceAll(string(data), "\r\n", "\n"), err
	}
}
