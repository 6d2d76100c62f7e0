package component

import (
	"regexp"
	"strings"
)

// vueCode matches {{ code }}, and an attribute such as :size="code", @click="code" or v-if="code".
var vueCode = regexp.MustCompile(`(?s)\{\{(.*?)(?:\}\}|$)|\s(?:v-|[:@#])[^\s=<>"']*=(?:"([^"]*)"|'([^']*)')`)

// vueLoop turns the `rule in rules` of v-for into two arguments. As a comparison, it would not lose the rules.
var vueLoop = strings.NewReplacer(" in ", ", ", " of ", ", ")

func vueExpressions(markup string) []piece {
	var pieces []piece
	for _, found := range vueCode.FindAllStringSubmatchIndex(markup, -1) {
		group := found[2:] // the start and end of each, of which one has matched
		for group[0] < 0 {
			group = group[2:]
		}
		code := markup[group[0]:group[1]]
		if strings.HasSuffix(markup[:group[0]-1], "v-for=") {
			code = vueLoop.Replace(code)
		}
		pieces = append(pieces, expression(group[0], code))
	}
	return pieces
}

// svelteKeyword matches the start of {#if code}, {:else}, {/if} or {@html code}.
var svelteKeyword = regexp.MustCompile(`^[#:/@]\w+`)

// svelteExpressions returns what stands in braces, whether in text or in a tag.
func svelteExpressions(markup string) []piece {
	var pieces []piece
	for at := 0; at < len(markup); at++ {
		if markup[at] != '{' {
			continue
		}
		length := closingBrace(markup[at:])
		if length < 0 {
			return append(pieces, piece{at, "{"}) // the scanner says that it is never closed
		}
		code := svelteKeyword.ReplaceAllString(markup[at+1:at+length], "")
		pieces = append(pieces, expression(at, code))
		at += length
	}
	return pieces
}

var braceOrString = regexp.MustCompile(`[{}]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`)

// closingBrace returns the offset of the brace that closes the one with which a text starts, or -1.
func closingBrace(text string) int {
	depth := 0
	for at := 0; ; {
		found := braceOrString.FindStringIndex(text[at:])
		if found == nil {
			return -1
		}
		switch text[at+found[0]] {
		case '{':
			depth++
		case '}':
			depth--
		}
		at += found[1]
		if depth == 0 {
			return at - 1
		}
	}
}
