package notes

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// A mention is a version as a heading or a tag names it.
type mention struct {
	version string
	short   bool   // it was written as 1.2
	subject string // what comes before it, less words such as "release": "acme sdk" for "@acme/sdk@1.2.3"
}

var (
	// number also takes the prereleases 1.0.0rc1 and "1.0.0 beta 2".
	number     = regexp.MustCompile(`(?i)(\d+\.\d+)(\.(?:\d+|x))?(?:-([0-9a-z]+(?:[.-][0-9a-z]+)*)|[ .]?((?:alpha|beta|rc)(?:[ .]?\d+)?)\b)?`)
	dottedDate = regexp.MustCompile(`^(\d{4}\.\d\d?\.\d\d?|\d\d?\.\d\d?\.\d{4})$`)
	dashedDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	word       = regexp.MustCompile(`\pL[\pL\d]*`)
	// fillers are the words that may lead up to a version without being about something else.
	fillers = regexp.MustCompile(`^(v|ver|version|rel|released?|releases|tag|notes|change(s|log)|what|s|new|in|for|of|patch|hotfix|st|nd|rd|th|` +
		`jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)$`)
)

// findVersion returns the first version in a text, passing over a date such as 2024.01.31 if another
// number follows. A series such as 1.2.x is no version.
func findVersion(text string) (m mention, found bool) {
	matches := number.FindAllStringSubmatchIndex(text, 2)
	if len(matches) == 2 && dottedDate.MatchString(text[matches[0][0]:matches[0][1]]) {
		matches = matches[1:]
	}
	if len(matches) == 0 {
		return m, false
	}
	match := matches[0]
	group := func(i int) string {
		if match[2*i] < 0 {
			return ""
		}
		return text[match[2*i]:match[2*i+1]]
	}
	majorMinor := group(1)
	patch := group(2)
	afterDash := group(3) // a prerelease, or the date in 1.2.0-2024-01-31
	informal := group(4)
	m = mention{version: majorMinor + patch, short: patch == "", subject: subjectOf(text[:match[0]])}
	if strings.ContainsAny(m.version, "xX") {
		return m, false
	}
	if m.short {
		m.version += ".0"
	}
	switch {
	case afterDash != "" && !dashedDate.MatchString(afterDash):
		m.version += "-" + afterDash
	case informal != "":
		m.version += "-" + strings.ToLower(strings.ReplaceAll(informal, " ", "."))
	}
	return m, true
}

func subjectOf(text string) string {
	words := word.FindAllString(strings.ToLower(text), -1)
	return strings.Join(slices.DeleteFunc(words, fillers.MatchString), " ")
}

// names reports whether the mention has the package's name in it, with or without its scope.
func (m mention) names(pkg string) bool {
	return m.subject != "" && (m.subject == subjectOf(pkg) || m.subject == subjectOf(path.Base(pkg)))
}

// isOf reports whether the version is the package's, unlike that in "Migrating from 1.2.0".
func (m mention) isOf(pkg string) bool { return m.subject == "" || m.names(pkg) }
