package browsertest

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"sdklog/internal/api"
	"sdklog/internal/testkit/sitetest"
)

// A proofLink is a "diff" link of a release page, with what its entry says.
type proofLink struct {
	rule    string
	subject string
	path    string // of the property; empty for the subject itself
	href    string // empty where an entry has none
}

// TestDiffLinksLandOnTheirProof follows every link of every release page. With SDKLOG_SITE it checks a
// real site, and with -v it prints how many links of each rule it followed.
func TestDiffLinksLandOnTheirProof(t *testing.T) {
	site := siteFolder(t)
	t.Parallel()
	followed := map[string]int{}
	faults := map[string][]string{} // by rule and what is wrong
	for _, page := range inPackages(site, "releases/*.html") {
		folder := filepath.Dir(filepath.Dir(page))
		files := newDiffs(t, folder)
		for _, link := range proofLinks(readPage(t, page)) {
			followed[link.rule]++
			if fault, line := link.check(files); fault != "" {
				kind := link.rule + ": " + fault
				example := fmt.Sprintf("%s %s %s %s\n\t%.160s", filepath.Base(folder), link.subject, link.path, link.href, line)
				faults[kind] = append(faults[kind], example)
			}
		}
	}
	if len(followed) == 0 {
		t.Fatal("the site has no entries")
	}
	t.Log(followed)
	for _, kind := range slices.Sorted(maps.Keys(faults)) {
		examples := faults[kind]
		t.Errorf("%s (%d), such as\n%s\n%s", kind, len(examples), examples[0], examples[len(examples)-1])
	}
}

var (
	lineAddress = regexp.MustCompile(`(?s)^(.*):([LR]\d+)$`)
	aboutAType  = regexp.MustCompile(`^(type-|wrapper-|output-|input-widened)`)
	comment     = regexp.MustCompile(`^.\s*(/\*|\*|//)`)
	tagAndCode  = regexp.MustCompile(`\*/\s*\w`) // as in /** @internal */ size: number
)

// check returns what is wrong with the link, if anything, and the line that it lands on.
func (l proofLink) check(files *diffs) (fault string, line diffLine) {
	if l.href == "" {
		return "there is no link", ""
	}
	address, _ := url.Parse(l.href)
	parts := lineAddress.FindStringSubmatch(address.Fragment)
	if parts == nil {
		return "it names no line", ""
	}
	lines := files.of(path.Base(address.Path), parts[1])
	line = lines[parts[2]]
	switch {
	case lines == nil:
		return "the page does not list the file", ""
	case line == "":
		return "the diff does not show the line", ""
	case !line.isChanged():
		return "the line did not change", line
	case !l.isProvedBy(string(line)):
		return "the line does not show the change", line
	}
	return "", line
}

func (l proofLink) isProvedBy(line string) bool {
	inComment := comment.MatchString(line) && !tagAndCode.MatchString(line)
	lower := strings.ToLower(line)
	// A change inside an object may come from its parent taking another type.
	names := api.Segments(strings.Trim(cmp.Or(l.path, l.subject), "….*"))
	namesIt := !inComment && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(line, bare(name)) })
	namesParent := namesIt && !strings.Contains(line, bare(names[len(names)-1]))
	switch {
	case namesParent:
		return true
	case strings.HasSuffix(l.rule, "deprecated"):
		return strings.Contains(line, "@deprecated")
	case strings.HasSuffix(l.rule, "secret"): // or a line of the list of secrets
		return strings.Contains(lower, "secret") && !inComment || strings.Contains(line, `"`+l.path+`",`)
	case strings.HasPrefix(l.rule, "alias"):
		return strings.Contains(lower, "alias") || strings.Contains(line, "type:")
	case aboutAType.MatchString(l.rule): // which may span lines, and change on any of them
		return !inComment
	case l.rule == "build-settings": // it names no one field
		return true
	case l.rule == "optional-inputs":
		return strings.Contains(line, "Input<")
	case strings.Contains(l.rule, "token"):
		return strings.Contains(line, ":") && !inComment
	case l.rule == "docs-changed": // the declaration shows it if it came without a comment
		return inComment || namesIt
	case strings.HasSuffix(l.rule, "replaces"), l.rule == "default-changed": // either may be from the docs
		return inComment || namesIt
	}
	// A member also comes or goes when its subject is declared anew, as with another base.
	return namesIt || !inComment && strings.Contains(line, " "+api.Leaf(l.subject))
}

// bare returns a segment as its declaration spells it: M for the type parameter <M>, ( for a call's ().
func bare(segment string) string {
	return strings.Trim(strings.TrimPrefix(segment, "static "), `"<>[])`)
}

// proofLinks returns one for each entry of a page, or for each place that a folded entry lists.
func proofLinks(page sitetest.Document) (links []proofLink) {
	for _, block := range page.Elements("section") {
		if attribute(block, "class") != "block" {
			continue
		}
		heading := strings.Fields(block.Elements("h3")[0].Text())[0]
		for _, list := range children(block, "ul") {
			if attribute(list, "class") == "entries" {
				links = append(links, linksOfEntries(list, heading)...)
			}
		}
	}
	return links
}

func linksOfEntries(list sitetest.Document, subject string) (links []proofLink) {
	for _, item := range children(list, "li") {
		labels := children(item, "a")
		if labels == nil { // "and 12 more"
			continue
		}
		_, rule, _ := strings.Cut(attribute(labels[0], "href"), "#")
		body := children(item, "div")[0]
		entry := proofLink{rule: rule, subject: subject}.within(body)
		var places []proofLink
		for _, details := range children(body, "details") {
			inner := children(details, "ul")[0]
			if attribute(inner, "class") == "entries" {
				links = append(links, linksOfEntries(inner, entry.subject)...)
				continue
			}
			for _, place := range children(inner, "li") {
				if link := entry.within(place); link.href != entry.href {
					places = append(places, link)
				}
			}
		}
		// A module that came or went as a whole leaves the links to its subjects' own pages.
		if places == nil && !strings.HasSuffix(entry.path, ".*") {
			places = []proofLink{entry}
		}
		links = append(links, places...)
	}
	return links
}

// within returns the link with what an element says more exactly. A name and a path come first in it.
func (l proofLink) within(element sitetest.Document) proofLink {
	for n := element.FirstChild; n != nil; n = n.NextSibling {
		part := sitetest.Document{Node: n}
		if n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" || attribute(part, "class") == "proof" {
			break
		}
		switch n.Data {
		case "a", "b":
			l.subject = part.Text()
		case "code":
			l.path = part.Text()
		}
	}
	for _, a := range children(element, "a") {
		if attribute(a, "class") == "proof" {
			l.href = attribute(a, "href")
		}
	}
	return l
}

func children(parent sitetest.Document, tag string) (found []sitetest.Document) {
	for n := range parent.ChildNodes() {
		if n.Type == html.ElementNode && n.Data == tag {
			found = append(found, sitetest.Document{Node: n})
		}
	}
	return found
}
