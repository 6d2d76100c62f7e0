// Package starter writes the files with which a new site begins: its settings, its home page, and
// what Netlify and GitHub need to keep it up to date. It never replaces a file.
package starter

import (
	"bytes"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"text/template"
)

// Settings is the path of the file that lists the packages.
const Settings = "content/site.toml"

var (
	//go:embed files/site.toml
	settings string
	//go:embed files/index.md
	home string
	//go:embed files/netlify.toml
	netlify string
	//go:embed files/gitignore
	gitignore string
	//go:embed files/rebuild.yml
	workflow string
)

var settingsTemplate = template.Must(template.New(Settings).Parse(settings))

// A File is one file of the starter.
type File struct {
	Path string // with forward slashes
	Kept bool   // something was there already, and stays
}

// Write starts a site of the packages in dir. After an error it returns the files so far.
func Write(dir string, packages []string) (files []File, err error) {
	var filled bytes.Buffer
	if err := settingsTemplate.Execute(&filled, packages); err != nil {
		return nil, err
	}
	for _, f := range []struct{ path, text string }{
		{Settings, filled.String()},
		{"content/index.md", home},
		{"netlify.toml", netlify},
		{".gitignore", gitignore},
		{".github/workflows/rebuild.yml", workflow},
	} {
		err := create(filepath.Join(dir, filepath.FromSlash(f.path)), f.text)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return files, err
		}
		files = append(files, File{Path: f.path, Kept: err != nil})
	}
	return files, nil
}

func create(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	err = errors.Join(err, f.Close())
	if err != nil {
		os.Remove(name) // the next run would keep half a file
	}
	return err
}
