// Package component scans the single-file components of Vue and Svelte. It copies their scripts and the
// expressions in their markup into one TypeScript text, each on the line that it has, and scans that.
//
// What the markup does with a value is not followed. So each expression becomes the argument of an
// unknown function: `v-for="rule in widget.rules"` loses the rules, and `rule.port` may then be one's port.
package component

import (
	"regexp"
	"strings"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/typescript"
)

// A piece is some code, and its offset in the component.
type piece struct {
	offset int
	code   string
}

// expression returns the piece for an expression of the markup.
func expression(offset int, code string) piece { return piece{offset, "markup(" + code + ")"} }

// A markupReader returns the expressions in a text that has no script, style or comment.
type markupReader func(markup string) []piece

// ScanVue reads a .vue file.
func ScanVue(name, src string) (*program.File, error) { return scan(name, src, vueExpressions) }

// ScanSvelte reads a .svelte file.
func ScanSvelte(name, src string) (*program.File, error) { return scan(name, src, svelteExpressions) }

// attributes matches the rest of a start tag, unless the tag closes itself.
const attributes = `(?:\s(?:"[^"]*"|'[^']*'|[^"'>/])*)?`

var (
	// block matches a comment, a style or a script. Its one group is the script's code. One that never ends
	// takes the rest, as in a browser, so that nothing is searched twice.
	block = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)|<style` + attributes + `>.*?(?:</style\s*>|$)|<script` + attributes + `>(.*?)(?:</script\s*>|$)`)
	isJSX = regexp.MustCompile(`\blang=["']?[jt]sx`)
)

func scan(name, src string, read markupReader) (*program.File, error) {
	var pieces []piece
	addMarkup := func(start, end int) {
		for _, p := range read(src[start:end]) {
			pieces = append(pieces, piece{start + p.offset, p.code})
		}
	}
	extension := ".ts"
	done := 0
	for _, found := range block.FindAllStringSubmatchIndex(src, -1) {
		addMarkup(done, found[0])
		done = found[1]
		codeStart := found[2]
		codeEnd := found[3]
		if codeStart < 0 {
			continue
		}
		if codeEnd == done {
			return nil, &program.SyntaxError{Line: 1 + strings.Count(src[:found[0]], "\n"), Message: "<script> is never closed"}
		}
		if isJSX.MatchString(src[found[0]:codeStart]) {
			extension = ".tsx"
		}
		pieces = append(pieces, piece{codeStart, src[codeStart:codeEnd]})
	}
	addMarkup(done, len(src))

	file, err := typescript.Scan(name+extension, onTheirLines(src, pieces))
	if err != nil {
		return nil, err
	}
	file.Path = name
	return file, nil
}

// onTheirLines joins pieces that are in order, with as many line ends between them as the source has.
func onTheirLines(src string, pieces []piece) string {
	var text strings.Builder
	offset := 0
	linesInLast := 0
	for _, p := range pieces {
		text.WriteString(strings.Repeat("\n", strings.Count(src[offset:p.offset], "\n")-linesInLast))
		text.WriteString(";" + p.code)
		offset = p.offset
		linesInLast = strings.Count(p.code, "\n")
	}
	return text.String()
}
