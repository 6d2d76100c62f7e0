// Package config turns site.toml, or a list of package names, into validated settings.
// Each mistake in a file is reported with its line, and all of them at once.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history"
	"sdklog/internal/plain"
	"sdklog/internal/source/npm"
)

const (
	defaultTitle = "Provider changelogs"
	// defaultPrereleases keeps a package that publishes one for every commit from swamping a site.
	defaultPrereleases = 50
)

// NotesFromGitHub is the value of [Package.Notes] that names no file.
const NotesFromGitHub = "github"

// A Site is the settings of one site.
type Site struct {
	Title    string
	BaseURL  string // empty, or ending in a slash
	Registry string // may hold credentials
	Dir      string // the folder of the file; empty without one
	Packages []Package

	PublishPrivate bool // what is private may go to a public host
}

// A Package is the settings of one package.
type Package struct {
	history.Spec        // without its Source
	Line         int    // of its name in the file; 0 without one
	Tarballs     string // a folder to read in place of the registry, resolved against Site.Dir
	Notes        string // empty for the changelog that it ships, NotesFromGitHub, or a file resolved against Site.Dir
}

// NotesFile returns the file that the package's notes come from, if they come from one.
func (p Package) NotesFile() string {
	if p.Notes == NotesFromGitHub {
		return ""
	}
	return p.Notes
}

// Names returns those of the packages, in the order of the file.
func (s *Site) Names() (names []string) {
	for _, p := range s.Packages {
		names = append(names, p.Name)
	}
	return names
}

// Package returns the settings of a package. They are zero if the site does not have it.
func (s *Site) Package(name string) Package {
	for _, p := range s.Packages {
		if p.Name == name {
			return p
		}
	}
	return Package{}
}

// Load reads a site.toml. If there is none, the error matches [fs.ErrNotExist].
func Load(path string) (*Site, error) {
	text, err := plain.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; run `gen init` to start a site, or name the packages: gen build @pulumi/random", path, fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	top, err := parse(path, text)
	if err != nil {
		return nil, err
	}
	site := &Site{Title: defaultTitle, Dir: filepath.Dir(path)}
	top.text("title", func(title string) error {
		site.Title = title
		return nil
	})
	top.text("base_url", func(raw string) (err error) {
		site.BaseURL, err = BaseURL(raw)
		return err
	})
	top.text("registry", func(raw string) error {
		site.Registry = raw
		return npm.ValidRegistry(raw)
	})
	top.boolean("publish_private", func(allowed bool) { site.PublishPrivate = allowed })
	for _, t := range top.tables("package") {
		site.readPackage(t)
	}
	top.refuseUnknownKeys()
	if err := top.err(); err != nil {
		return nil, err
	}
	if len(site.Packages) == 0 {
		return nil, fmt.Errorf("%s:1: no packages are listed; add a [[package]] table with a name", path)
	}
	return site, nil
}

func (s *Site) readPackage(t *table) {
	p := newPackage("")
	p.Line = t.line("name")
	t.text("name", func(name string) error {
		p.Name = name
		return s.checkName(name)
	})
	t.text("versions", func(raw string) (err error) {
		p.Versions, err = semver.NewConstraint(raw)
		if err != nil {
			return fmt.Errorf(`%q is not a range such as ">=3.0.0" or "^4 || ^5"`, raw)
		}
		p.Versions.IncludePrerelease = true
		return nil
	})
	t.boolean("prereleases", func(all bool) {
		p.Prereleases = all
		p.MaxPrereleases = 0
	})
	t.texts("exclude", func(raw string) error {
		number := strings.TrimPrefix(raw, "v")
		if _, err := semver.StrictNewVersion(number); err != nil {
			return fmt.Errorf(`%q is not one exact version such as "3.7.1"; a range belongs in versions`, raw)
		}
		p.Exclude = append(p.Exclude, number)
		return nil
	})
	t.text("tarballs", func(dir string) error {
		p.Tarballs = s.resolve(dir)
		return nil
	})
	t.text("sources", func(which string) error {
		p.Browse = history.Browse(which)
		if p.Browse != history.BrowseLatest && p.Browse != history.BrowseAll && p.Browse != history.BrowseNone {
			return fmt.Errorf("%q is not %q, %q or %q", which, history.BrowseLatest, history.BrowseAll, history.BrowseNone)
		}
		return nil
	})
	t.text("notes", func(from string) error {
		p.Notes = s.resolve(from)
		if strings.EqualFold(from, NotesFromGitHub) {
			p.Notes = NotesFromGitHub
		}
		return nil
	})
	// An unknown key may be the name misspelt, and one mistake gets one message.
	allKnown := t.refuseUnknownKeys()
	if _, named := t.values["name"]; allKnown && !named {
		t.fail("name", "this package has no name")
	}
	s.Packages = append(s.Packages, p)
}

// resolve takes a path in the file to be relative to the file's folder.
func (s *Site) resolve(path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, path)
}

func newPackage(name string) Package {
	return Package{Spec: history.Spec{Name: name, Prereleases: true, MaxPrereleases: defaultPrereleases, Browse: history.BrowseLatest}}
}

// checkName ignores case when it looks for a duplicate, because the site's paths do.
func (s *Site) checkName(name string) error {
	for _, other := range s.Packages {
		if !strings.EqualFold(other.Name, name) {
			continue
		}
		if other.Line == 0 {
			return fmt.Errorf("%s is named twice", other.Name)
		}
		return fmt.Errorf("%s is already listed on line %d", other.Name, other.Line)
	}
	return npm.ValidName(name)
}

// ForPackages returns the default settings for the packages.
func ForPackages(names []string) (*Site, error) {
	if len(names) == 0 {
		return nil, errors.New("no packages are named")
	}
	site := &Site{Title: defaultTitle}
	for _, name := range names {
		if err := site.checkName(name); err != nil {
			return nil, err
		}
		site.Packages = append(site.Packages, newPackage(name))
	}
	return site, nil
}

// BaseURL checks the address at which a site is published, and ends it with a slash.
func BaseURL(raw string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(raw))
	switch {
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.Hostname() == "":
		return "", errors.New("the base URL must be a whole address, such as https://changes.example.com/")
	case u.User != nil:
		return "", errors.New("the base URL is published, so it must not hold a user or password")
	case strings.ContainsAny(raw, "?#"):
		return "", errors.New("the base URL must not have a query or a fragment")
	}
	return strings.TrimRight(u.String(), "/") + "/", nil
}
