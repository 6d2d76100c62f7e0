package prose

import (
	"regexp"
	"strings"

	"sdklog/internal/api"
)

// statement is what follows the word "default" where a value is stated: "Defaults to `3`.", "@default true".
// Free text is left out, since a rewording could not be told from a change.
var statement = regexp.MustCompile("^(?:s(?: value)? to|s? is| value is|s? values?:|s?:|Value|\\*\\*:|:\\*\\*)?(?: set to)? +(?:- +)?" +
	"(?:`([^`]{1,60})`|\"([^\"]{1,60})\"|'([^']{1,60})'|((?i:true|false)\\b|-?\\d+(?:\\.\\d+)?\\w*|[A-Z]\\w+\\.\\w+(?:\\(\\d*\\))?|[A-Z][A-Z\\d_]{2,}\\b))" +
	`( +(?:milliseconds|seconds|minutes|hours|days|ms|[KMGT]i?B)\b)?(?:\s*(?:$|[.,;)(@]|-\s)| if (?:not|un|omitted|absent)| when (?:not|un|omitted))`)

// StatedDefault returns the default that a description states, unless it states several.
func StatedDefault(description api.Doc) (value string) {
	const word, reach = "efault", 140
	text := string(description)
	for {
		at := strings.Index(text, word)
		if at < 0 {
			return value
		}
		tagged := strings.HasSuffix(text[:at], "@d")
		text = text[at+len(word):]
		sentence := " " + api.Doc(text[:min(len(text), reach)]).Line()
		if text != "" && text[0] != ' ' {
			sentence = sentence[1:]
		}
		match := statement.FindStringSubmatch(sentence)
		if match == nil || !tagged && !isStated(match[0]) {
			continue
		}
		found := strings.Trim(match[1]+match[2]+match[3]+match[4], `"'`) + match[5]
		if value != "" && !strings.EqualFold(found, value) {
			return ""
		}
		value = found
	}
}

// isStated tells "default is `a`" from "the default `a`".
func isStated(rest string) bool {
	return rest[0] != ' ' || strings.HasPrefix(rest, " is") || strings.HasPrefix(rest, " value") || strings.HasPrefix(rest, " set to")
}
