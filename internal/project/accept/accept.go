// Package accept reads a list of changes that someone has reviewed, and that should fail no gate.
package accept

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/ryanuber/go-glob"

	"sdklog/internal/api/match"
	"sdklog/internal/plain"
	"sdklog/internal/rules"
)

// A List is the lines of one file. The nil List accepts nothing.
type List struct {
	file  string
	lines []line
}

// A line is NAME [PATH] CHANGE, in which * stands for anything.
type line struct {
	number           int
	name, path, verb string
	used             bool
}

// comment starts after white space, since a path may have a # in it.
var comment = regexp.MustCompile(`(^|\s)#.*`)

// ReadFile reads a list.
func ReadFile(name string) (*List, error) {
	if name == "" {
		return nil, errors.New("--accept needs a file")
	}
	text, err := plain.ReadFile(name)
	if err != nil {
		return nil, err
	}
	list := &List{file: name}
	for i, written := range strings.Split(string(text), "\n") {
		words := strings.Fields(comment.ReplaceAllString(written, ""))
		last := len(words) - 1
		switch {
		case len(words) == 1:
			return nil, fmt.Errorf("%s:%d: want NAME [PATH] CHANGE, such as \"yard.Crate size removed\"", name, i+1)
		case len(words) > 1:
			path := strings.Join(words[1:last], " ")
			list.lines = append(list.lines, line{number: i + 1, name: words[0], path: path, verb: strings.ToLower(words[last])})
		}
	}
	return list, nil
}

// Accepts reports whether a line names a change to the npm package pkg, and notes each that does.
// Names are not folded as selectors are, because a review of Option is no review of option.
func (l *List) Accepts(pkg string, c rules.Change) bool {
	if l == nil {
		return false
	}
	accepted := false
	for i := range l.lines {
		line := &l.lines[i]
		if glob.Glob(line.verb, string(c.Verb)) && glob.Glob(line.path, c.Path) && line.names(pkg, c.Name) {
			line.used = true
			accepted = true
		}
	}
	return accepted
}

// names reports whether the line is about a subject. It may have the package in front, as in
// aws.Provider, which tells the subjects of several packages apart.
func (l *line) names(pkg, subject string) bool {
	if glob.Glob(l.name, subject) {
		return true
	}
	_, rest, _ := strings.Cut(l.name, ".")
	return glob.Glob(rest, subject) && match.HasPackage(pkg, l.name)
}

// Unused returns a warning for each line that has accepted nothing so far.
func (l *List) Unused() []string {
	if l == nil {
		return nil
	}
	var warnings []string
	for _, line := range l.lines {
		if !line.used {
			warnings = append(warnings, fmt.Sprintf("%s:%d: %q matches no change", l.file, line.number, spell(line.name, line.path, line.verb)))
		}
	}
	return warnings
}

// Line returns the line that accepts a change.
func Line(c rules.Change) string { return spell(c.Name, c.Path, string(c.Verb)) }

func spell(name, path, verb string) string {
	if path == "" {
		return name + " " + verb
	}
	return name + " " + path + " " + verb
}
