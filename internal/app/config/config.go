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

	"sdklog/internal/plain"
	"sdklog/internal/source/npm"
)

const defaultTitle = "Provider changelogs"

// The values of [Package.Sources].
const (
	SourcesLatest = "latest"
	SourcesAll    = "all"
	SourcesNone   = "none"
)

// A Site is the settings of one site.
type Site struct {
	Title    string
	BaseURL  string // empty, or ending in a slash
	Registry string // may hold credentials
	Dir      string // the folder of the file; empty without one
	Packages []Package
}

// A Package is the settings of one package.
type Package struct {
	Name        string
	Line        int                 // of its name in the file; 0 without one
	Versions    *semver.Constraints // nil admits all; prereleases inside the range count
	Prereleases bool
	Exclude     []string
	Tarballs    string // a folder to read in place of the registry, resolved against Site.Dir
	Sources     string // whose files can be browsed
}

// Load reads a site.toml. If there is none, the error matches [fs.ErrNotExist].
func Load(path string) (*Site, error) {
	text, err := plain.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; run `gen init` to start a site, or name the packages: gen build @pulumi/random", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	top, err := parse(path, text)
	if err != nil {
		return nil, err
	}
	site := &Site{Title: defaultTitle, Dir: filepath.Dir(path)}
	top.text("title", func(title string) error { site.Title = title; return nil })
	top.text("base_url", func(raw string) (err error) { site.BaseURL, err = BaseURL(raw); return err })
	top.text("registry", func(raw string) error { site.Registry = raw; return npm.ValidRegistry(raw) })
	for _, t := range top.tables("package") {
		site.readPackage(t)
	}
	top.finish()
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
	t.text("name", func(name string) error { p.Name = name; return s.checkName(name) })
	t.text("versions", func(raw string) (err error) {
		if p.Versions, err = semver.NewConstraint(raw); err != nil {
			return fmt.Errorf(`%q is not a range such as ">=3.0.0" or "^4 || ^5"`, raw)
		}
		p.Versions.IncludePrerelease = true
		return nil
	})
	t.boolean("prereleases", &p.Prereleases)
	t.texts("exclude", func(raw string) error {
		number := strings.TrimPrefix(raw, "v")
		if _, err := semver.StrictNewVersion(number); err != nil {
			return fmt.Errorf(`%q is not one exact version such as "3.7.1"; a range belongs in versions`, raw)
		}
		p.Exclude = append(p.Exclude, number)
		return nil
	})
	t.text("tarballs", func(dir string) error {
		if p.Tarballs = filepath.FromSlash(dir); !filepath.IsAbs(p.Tarballs) {
			p.Tarballs = filepath.Join(s.Dir, p.Tarballs)
		}
		return nil
	})
	t.text("sources", func(which string) error {
		if p.Sources = which; which != SourcesLatest && which != SourcesAll && which != SourcesNone {
			return fmt.Errorf("%q is not %q, %q or %q", which, SourcesLatest, SourcesAll, SourcesNone)
		}
		return nil
	})
	if _, named := t.values["name"]; t.finish() && !named {
		t.fail("name", "this package has no name")
	}
	s.Packages = append(s.Packages, p)
}

func newPackage(name string) Package {
	return Package{Name: name, Prereleases: true, Sources: SourcesLatest}
}

// checkName ignores case when it looks for a duplicate, because the site's paths do.
func (s *Site) checkName(name string) error {
	for _, other := range s.Packages {
		switch {
		case !strings.EqualFold(other.Name, name):
		case other.Line > 0:
			return fmt.Errorf("%s is already listed on line %d", other.Name, other.Line)
		default:
			return fmt.Errorf("%s is named twice", other.Name)
		}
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
