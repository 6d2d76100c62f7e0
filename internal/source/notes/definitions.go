package notes

import (
	"regexp"
	"strings"
)

// definitions are a file's lines such as "[#12]: https://…", which sections far above them use.
type definitions struct {
	byLabel map[string]string
	budget  int // how many more bytes may be copied, so that the sections do not outgrow the file many times
}

var (
	definition = regexp.MustCompile(`^ {0,3}\[([^\]^]+)\]:\s*\S+(\s+["'(].*)?\s*$`)
	label      = regexp.MustCompile(`\[([^\[\]]+)\]`)
)

// cutDefinitions collects them, and blanks their lines.
func cutDefinitions(lines []string, prose []bool) *definitions {
	d := &definitions{byLabel: map[string]string{}, budget: MaxFile}
	for i, line := range lines {
		if match := definition.FindStringSubmatch(line); match != nil && prose[i] {
			d.byLabel[strings.ToLower(match[1])] = strings.TrimSpace(line)
			lines[i] = ""
		}
	}
	return d
}

// addTo returns a text with the definitions that it uses.
func (d *definitions) addTo(text string) string {
	var used []string
	seen := map[string]bool{}
	for _, match := range label.FindAllStringSubmatch(text, -1) {
		name := strings.ToLower(match[1])
		line := d.byLabel[name]
		if line != "" && !seen[name] && len(line) <= d.budget {
			used = append(used, line)
			seen[name] = true
			d.budget -= len(line)
		}
	}
	if used == nil {
		return text
	}
	return text + "\n\n" + shorten(strings.Join(used, "\n"), maxSection)
}
