package site

import (
	"cmp"
	"html/template"

	"sdklog/internal/changelog"
	"sdklog/internal/output"
	"sdklog/internal/rules"
)

// A card is a package on the home page. Its paths start at the site's root.
type card struct {
	Name, Description string
	Folder            string
	Latest            *releaseRow // nil if no version could be read
	Releases          int
	Size              string // such as "12 resources", or empty
	Strip             template.HTML
}

type homePage struct {
	textPage
	Heading   string
	Packages  []card
	StackPage string // empty if no package can be part of a stack
}

func (s *Site) homeData() homePage {
	data := homePage{Heading: s.Title, Packages: s.cards}
	data.frame = s.frame(homePath, "", "What each release changed, and what it breaks.")
	data.Formats = s.formats(link{"Feed", feedPath})
	if len(s.upgradables) > 0 {
		data.StackPage = s.stackPagePath()
	}
	if intro := s.Content.Page("index.md"); intro != nil {
		data.Body = s.ownHTML(intro, homePath)
		data.Heading = cmp.Or(intro.Heading, s.Title)
	}
	return data
}

func (s *Site) homePage() output.File {
	return s.page(homePath, "home.html", s.homeData())
}

func (s *Site) llms() output.File {
	data := s.homeData()
	data.Root = s.BaseURL
	return s.page(llmsPath, "llms.txt", data)
}

type rulesPage struct {
	frame
	Sections []ruleSection
}

type ruleSection struct {
	changelog.Section
	Rules []ruleRow
}

type ruleRow struct {
	ID, Title, Why string
	Severity       rules.Severity
}

func (s *Site) rulesPage() output.File {
	sections := make([]ruleSection, rules.Severities)
	for _, rule := range rules.Table {
		section := &sections[rule.Severity]
		section.Severity = rule.Severity
		section.Rules = append(section.Rules, ruleRow{rule.ID, rule.Title, rule.Why, rule.Severity})
	}
	frame := s.frame(rulesPath, "How changes are graded", "What counts as breaking, as a warning and as compatible.")
	return s.page(rulesPath, "rules.html", rulesPage{frame, sections})
}
