package prose

import (
	"regexp"
	"strings"

	"sdklog/internal/api"
)

var (
	// A sentence such as "Changing this creates a new cluster", up to its verb.
	changingReplaces = regexp.MustCompile(`^(?:chang(?:ing|es? (?:to|on))|modif(?:ying|ication (?:of|to))|updat(?:ing|es to)|if (?:you |\S+ is |this \w+ is )?chang(?:ed?|ing))\b[^.;]{0,80}?\b` +
		`(?:creates? (?:a )?new|(?:force|trigger)s? (?:a |an |the )?(?:new|replace|creation|(?:\w+ ){0,2}(?:re-?creat|to be re))|re-?creates?|(?:be|being) (?:replaced|re-?created)|replaces? the resource|requires? (?:a )?(?:replacement|re-?creat))`)
	// A remark such as "Forces new resource", which needs no subject.
	forcesReplacement = regexp.MustCompile(`^forces (?:(?:a )?new resource|replacement)`)
	negated           = regexp.MustCompile(`\b(?:not|never|without|no longer|updates the)\b|n't\b`)
	// What is made anew beside a resource, rather than in its place.
	lesserThing = regexp.MustCompile(`^ (?:version|revision)\b`)
	// Docs scraped from a page of bullets may run on into the next: "* `mode` - (Optional, Forces new resource) …".
	nextProperty = regexp.MustCompile("\n\\* `\\w+` [- ]*\\(.*")
)

// SaysReplaces reports whether the prose says that changing the property replaces the resource.
func SaysReplaces(d api.Doc) bool {
	raw := string(d)
	// Nearly every comment lacks these, and so is spared the work below.
	if !strings.Contains(raw, "new") && !strings.Contains(raw, "creat") && !strings.Contains(raw, "replac") &&
		!strings.Contains(raw, "New") && !strings.Contains(raw, "Immutable.") {
		return false
	}
	text := d.Text()
	if strings.Contains(text, "\n* `") {
		text = nextProperty.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "Immutable.") {
		return true
	}
	text = strings.ToLower(strings.Join(strings.Fields(text), " "))
	for _, opener := range [...]string{"forces ", "chang", "modif", "updat", "if "} {
		for from := 0; ; from += len(opener) {
			n := strings.Index(text[from:], opener)
			if n < 0 {
				break
			}
			from += n
			if claimsAt(text, from) {
				return true
			}
		}
	}
	return false
}

func claimsAt(text string, at int) bool {
	const reach = 200
	sentence := text[at:min(at+reach, len(text))]
	if text[at] == 'f' {
		clause := text[max(at-len("no longer "), 0):at]
		return forcesReplacement.MatchString(sentence) && !negated.MatchString(clause)
	}
	claim := changingReplaces.FindString(sentence)
	return claim != "" && !negated.MatchString(claim) && !lesserThing.MatchString(sentence[len(claim):])
}
