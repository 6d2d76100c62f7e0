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
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err == nil {
		_, err = os.ReadDir(root)
	}
	if err != nil {
		return nil, nil, err
	}
	l := &lister{dir: root, entered: map[string]bool{root: true}}
	l.walk(".", l.rulesAbove())
	if l.skipped {
		l.addTracked(ctx)
	}
	slices.Sort(l.names)
	return slices.Compact(l.names), l.problems, nil
}

// rulesAbove returns the ignore rules of the folders above the project, if it is in a repository.
func (l *lister) rulesAbove() []gitignore.Pattern {
	top := l.dir
	var above []string
	for !exists(filepath.Join(top, ".git")) {
		if filepath.Dir(top) == top {
			return nil
		}
		above = slices.Insert(above, 0, filepath.Base(top))
		top = filepath.Dir(top)
	}
	rules := readRules(filepath.Join(top, ".git", "info", "exclude"), nil)
	for i := range above {
		rules = append(rules, readRules(filepath.Join(top, filepath.Join(above[:i]...), ".gitignore"), above[:i])...)
	}
	if len(above) > 0 && gitignore.NewMatcher(rules).Match(above, true) {
		return nil // the project itself is ignored, and yet it was asked for
	}
	l.above = above
	return rules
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
	info, _ := os.Stat(target)
	if err != nil || info == nil || !info.IsDir() {
		l.names = append(l.names, name)
		return
	}
	if l.entered[target] || holds(l.dir, target) || holds(target, l.dir) {
		return
	}
	l.entered[target] = true
	l.walk(name, rules)
}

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
