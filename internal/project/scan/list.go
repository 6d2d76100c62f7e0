package scan

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"sdklog/internal/plain"
	"sdklog/internal/project/checkout"
)

// installed names the folders that hold other people's code, or a tool's output.
var installed = map[string]bool{
	".git": true, "node_modules": true, "vendor": true, "site-packages": true, "__pycache__": true,
	".venv": true, ".yarn": true, "cdk.out": true,
}

// A lister lists the files of a project.
type lister struct {
	dir      string
	above    []string // the way to dir from the top of its repository, where ignore rules start
	names    []string
	problems []Problem
	skipped  bool            // whether git ignores anything
	entered  map[string]bool // by real path, since links may form a circle
}

// list returns the files below dir in order, without those that git ignores or that are installed.
func list(ctx context.Context, dir string) ([]string, []Problem, error) {
	folder, err := checkout.Locate(dir)
	if err != nil {
		return nil, nil, err
	}
	if _, err := os.ReadDir(folder.Path); err != nil {
		return nil, nil, err
	}
	l := &lister{dir: folder.Path, entered: map[string]bool{folder.Path: true}}
	var rules []gitignore.Pattern
	l.above, rules = rulesAbove(folder)
	l.walk(".", rules)
	if l.skipped {
		l.addTracked(ctx)
	}
	slices.Sort(l.names)
	return slices.Compact(l.names), l.problems, nil
}

// rulesAbove returns the way to the project from the top of its repository, and the ignore rules of the
// folders on that way. Outside a repository there are none.
func rulesAbove(folder checkout.Folder) (way []string, rules []gitignore.Pattern) {
	if !folder.InRepository {
		return nil, nil
	}
	if folder.FromTop != "." {
		way = strings.Split(folder.FromTop, "/")
	}
	rules = readRules(filepath.Join(folder.Top, ".git", "info", "exclude"), nil)
	for depth := range way {
		file := filepath.Join(folder.Top, filepath.Join(way[:depth]...), ".gitignore")
		rules = append(rules, readRules(file, way[:depth])...)
	}
	if len(way) > 0 && gitignore.NewMatcher(rules).Match(way, true) {
		return nil, nil // the project itself is ignored, and yet it was asked for
	}
	return way, rules
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func readRules(file string, folder []string) []gitignore.Pattern {
	text, err := plain.ReadFile(file)
	if err != nil {
		return nil // then more is scanned, never less
	}
	var rules []gitignore.Pattern
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			rules = append(rules, gitignore.ParsePattern(line, folder))
		}
	}
	return rules
}

// segments returns the path of a file from the top of the repository.
func (l *lister) segments(name string) []string {
	if name == "." {
		return l.above
	}
	return slices.Concat(l.above, strings.Split(name, "/"))
}

func (l *lister) walk(folder string, rules []gitignore.Pattern) {
	full := filepath.Join(l.dir, folder)
	entries, err := os.ReadDir(full)
	if err != nil {
		l.problems = append(l.problems, problemOf(folder, err))
		return
	}
	if folder != "." && slices.ContainsFunc(entries, marksEnvironment) {
		return
	}
	rules = slices.Concat(rules, readRules(filepath.Join(full, ".gitignore"), l.segments(folder)))
	ignored := gitignore.NewMatcher(rules)
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case installed[entry.Name()] || strings.HasPrefix(entry.Name(), ".pnp."):
		case ignored.Match(l.segments(name), entry.IsDir()):
			l.skipped = true
		case entry.IsDir():
			l.walk(name, rules)
		case entry.Type()&fs.ModeSymlink != 0:
			l.follow(name, rules)
		default:
			l.names = append(l.names, name)
		}
	}
}

// marksEnvironment reports whether a folder with this entry is a Python environment, whatever its name.
func marksEnvironment(entry fs.DirEntry) bool {
	return entry.Name() == "pyvenv.cfg" || entry.Name() == "conda-meta"
}

// follow lists what a link leads to, since programs share code that way. A folder inside the project
// is listed under its own name, and one around it is no part of it.
func (l *lister) follow(name string, rules []gitignore.Pattern) {
	target, err := filepath.EvalSymlinks(filepath.Join(l.dir, name))
	if err != nil || !isFolder(target) {
		l.names = append(l.names, name) // if it is a source file that leads nowhere, reading it says so
		return
	}
	if l.entered[target] || holds(l.dir, target) || holds(target, l.dir) {
		return
	}
	l.entered[target] = true
	l.walk(name, rules)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// holds reports whether a folder is another, or has it below it.
func holds(outer, inner string) bool {
	relative, err := filepath.Rel(outer, inner)
	return err == nil && filepath.IsLocal(relative)
}

// addTracked adds the files that are committed although a rule matches them: git does not ignore those.
func (l *lister) addTracked(ctx context.Context) {
	git := exec.CommandContext(ctx, "git", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
	git.Dir = l.dir
	output, err := git.Output()
	if err != nil {
		return // there is no repository, or no git
	}
	for name := range strings.SplitSeq(string(output), "\x00") {
		isInstalled := slices.ContainsFunc(strings.Split(name, "/"), func(segment string) bool { return installed[segment] })
		if name != "" && !isInstalled && exists(filepath.Join(l.dir, name)) {
			l.names = append(l.names, name)
		}
	}
}
