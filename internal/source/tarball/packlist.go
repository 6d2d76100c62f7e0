package tarball

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sdklog/internal/plain"
)

// What npm leaves out, and what it takes, whatever the package says.
var (
	neverPacked = parseRules(".", `.git .svn .hg CVS .npmrc .npmignore .gitignore .DS_Store ._* .*.swp *.orig npm-debug.log
		/node_modules /package-lock.json /yarn.lock /pnpm-lock.yaml /bun.lockb`, strings.Fields)
	alwaysPacked = regexp.MustCompile(`(?i)^(package\.json|(readme|copying|licen[cs]e)(\.[^/]*[^~$/])?)$`)
)

// A packlist decides which files of a folder go into its package, by npm's rules. It leaves out
// bundled dependencies, which are no part of the package's own API.
type packlist struct {
	folder   fs.FS
	named    []string         // files that package.json names one by one; no ignore file overrules it
	included rules            // package.json's "files"; nil takes everything
	ignored  map[string]rules // by folder: those of its ignore file, after those of the folders above
}

func newPacklist(folder fs.FS) (*packlist, error) {
	text, err := readText(folder, "package.json")
	if err != nil {
		return nil, err
	}
	var manifest struct {
		Files              []string
		Main, Browser, Bin any
	}
	if err := json.Unmarshal([]byte(text), &manifest); err != nil {
		return nil, &UnreadableError{"its package.json cannot be read: " + err.Error()}
	}
	list := &packlist{folder: folder, ignored: map[string]rules{}}
	named := []any{manifest.Main, manifest.Browser, manifest.Bin}
	if programs, ok := manifest.Bin.(map[string]any); ok {
		for _, program := range programs {
			named = append(named, path.Join(".", fmt.Sprint(program)))
		}
	}
	if manifest.Files != nil {
		list.included = rules{}
	}
	for _, entry := range manifest.Files {
		pattern, negated := strings.CutPrefix(entry, "!")
		if !negated {
			named = append(named, path.Join(".", entry))
			pattern = "/" + pattern // unlike in an ignore file, *.js means only those at the top
		}
		r := parseRule(".", strings.TrimSuffix(pattern, "/"))
		list.included = append(list.included, rule{pattern: r.pattern + "{,/**}", negated: negated})
	}
	for _, name := range named {
		if name, ok := name.(string); ok {
			list.named = append(list.named, name) // as written: npm does not find ./index.js either
		}
	}
	return list, nil
}

// enter reports whether a folder may hold files to take. Call it for the folders above first.
func (l *packlist) enter(dir string) bool {
	above := l.ignored[path.Dir(dir)]
	if neverPacked.match(dir, true) {
		return false
	}
	holdsNamed := slices.ContainsFunc(l.named, func(name string) bool { return strings.HasPrefix(name, dir+"/") })
	if above.match(dir, true) && !holdsNamed {
		return false
	}
	l.ignored[dir] = above
	if dir == "." && l.included != nil {
		return true // "files" replaces the ignore file at the top
	}
	for _, name := range []string{".npmignore", ".gitignore"} {
		if text, err := readText(l.folder, path.Join(dir, name)); err == nil {
			l.ignored[dir] = slices.Concat(above, parseRules(dir, text, splitLines))
			break
		}
	}
	return true
}

func (l *packlist) takes(name string) bool {
	switch {
	case neverPacked.match(name, false):
		return false
	case alwaysPacked.MatchString(name), slices.Contains(l.named, name):
		return true
	case l.included != nil && !l.included.match(name, false):
		return false
	}
	return !l.ignored[path.Dir(name)].match(name, false)
}

func readText(folder fs.FS, name string) (string, error) {
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return "", err
	}
	text, err := plain.Decode(data)
	return string(text), err
}

func splitLines(text string) []string { return strings.Split(text, "\n") }

// A rule is one line of an ignore file. Like npm, it takes no account of letter case.
type rule struct {
	pattern     string // for the whole path, in lower case
	negated     bool
	foldersOnly bool
}

type rules []rule

func parseRules(dir, text string, split func(string) []string) (all rules) {
	for _, line := range split(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			all = append(all, parseRule(dir, line))
		}
	}
	return all
}

func parseRule(dir, line string) (r rule) {
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.foldersOnly = strings.CutSuffix(line, "/")
	if !strings.Contains(line, "/") {
		line = "**/" + line
	}
	r.pattern = strings.ToLower(path.Join(dir, line))
	return r
}

// match lets the last rule that fits decide.
func (all rules) match(name string, isFolder bool) bool {
	name = strings.ToLower(name)
	for _, r := range slices.Backward(all) {
		if (isFolder || !r.foldersOnly) && doublestar.MatchUnvalidated(r.pattern, name) {
			return !r.negated
		}
	}
	return false
}
