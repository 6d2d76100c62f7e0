package site

import (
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
	Resources         int
	Strip             template.HTML
}

type homePage struct {
	textPage
	Heading  string
	Packages []card
}

func (s *Site) homeData() homePage {
	data := homePage{Heading: s.Title, Packages: s.cards}
	data.frame = s.frame(homePath, "", "What each release changed, by resource, and what it breaks.")
	data.Formats = s.formats(link{"Feed", feedPath})
	if intro := s.Content.Page("index.md"); intro != nil {
		if data.Body = s.ownHTML(intro, homePath); intro.Heading != "" {
			data.Heading = intro.Heading
		}
	}
	return data
}

func (s *Site) homePage() output.File {
	return s.page(homePath, "", "home.html", func() any { return s.homeData() })
}

func (s *Site) llms() output.File {
	return s.page(llmsPath, "", "llms.txt", func() any {
		data := s.homeData()
		data.Root = s.BaseURL
		return data
	})
}

type rulesPage struct {
	frame
	Sections []ruleSection
}

type ruleSection struct {
	changelog.Section
	Rules []rules.Rule
}

func ruleSections() []ruleSection {
	sections := make([]ruleSection, rules.Severities)
	for _, rule := range rules.Table {
		section := &sections[rule.Severity]
		section.Severity, section.Rules = rule.Severity, append(section.Rules, rule)
	}
	return sections
}

func (s *Site) rulesPage() output.File {
	return s.page(rulesPath, "", "rules.html", func() any {
		return rulesPage{s.frame(rulesPath, "How changes are graded", "What counts as breaking, as a warning and as compatible."), ruleSections()}
	})
}
