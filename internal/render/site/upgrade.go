package site

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
	"sdklog/internal/rules"
)

// upgradeData is what assets/upgrade/data.ts reads. All grading and wording is done here; the
// browser picks the rows whose window holds the chosen versions, and groups them by the given keys.
type upgradeData struct {
	Package      string            `json:"package"`
	Versions     []upgradeVersion  `json:"versions"` // the timeline, oldest first
	Others       map[string]string `json:"others"`   // why a version of the site cannot be chosen
	Subjects     []upgradeSubject  `json:"subjects"`
	Paths        []string          `json:"paths"`
	Lines        []upgradeLine     `json:"lines"`
	Rows         []int             `json:"rows"`   // see upgradeBuilder.row
	Inside       map[int][][2]int  `json:"inside"` // by row: the path and line of how a successor differs
	AlsoAt       map[int][]int     `json:"alsoAt"` // by row: other paths
	Sections     []string          `json:"sections"`
	Kinds        []api.Kind        `json:"kinds"` // in the order shown
	ManySubjects int               `json:"manySubjects"`
	ManyPaths    int               `json:"manyPaths"`
}

type upgradeVersion struct {
	Version  string `json:"version"`
	Page     string `json:"page"`
	Problems bool   `json:"problems,omitempty"`
}

type upgradeSubject struct {
	api.ID
	Tokens []string `json:"tokens,omitempty"`
	Page   string   `json:"page,omitempty"`
	// For are the other subjects whose readers should see this one's changes: a method's resource,
	// the users of an enum, and what a subject was renamed to.
	For []int `json:"for,omitempty"`
}

// An upgradeLine is the wording of a change, which many rows share.
type upgradeLine struct {
	Severity       rules.Severity `json:"severity"`
	Rule           string         `json:"rule"`
	Parts          [][2]any       `json:"parts"` // style and text
	Markdown       string         `json:"markdown"`
	Notice         string         `json:"notice,omitempty"`
	NoticeMarkdown string         `json:"noticeMarkdown,omitempty"`
	List           string         `json:"list,omitempty"`
	Successor      string         `json:"successor,omitempty"` // the page of the subject that it names
	Side           api.Side       `json:"side,omitempty"`      // empty if both or neither
	Both           int            `json:"both"`                // the line for the same change to an input and an output
}

type upgradeBuilder struct {
	*section
	data     upgradeData
	subjects table[api.ID]
	paths    table[string]
	lines    table[lineKey]
	folds    table[changelog.FoldKey]
}

// A lineKey is equal for entries that are worded the same.
type lineKey struct {
	apidiff.Fact
	rule     *rules.Rule
	side     api.Side
	both     bool
	severity rules.Severity
	list     string
	rename   *apidiff.Delta
}

func (p *section) upgradeData() upgradeData {
	b := upgradeBuilder{section: p, paths: table[string]{values: []string{}}, data: upgradeData{
		Package: p.log.Name, Others: map[string]string{}, Inside: map[int][][2]int{}, AlsoAt: map[int][]int{},
		Versions: []upgradeVersion{}, Subjects: []upgradeSubject{}, Lines: []upgradeLine{}, Rows: []int{},
		Kinds: []api.Kind{api.Resource, api.Method, api.Function, api.Enum, api.Manifest}, ManySubjects: changelog.ManySubjects, ManyPaths: changelog.ManyPaths,
	}}
	for severity := range rules.Docs {
		b.data.Sections = append(b.data.Sections, (&changelog.Section{Severity: severity}).Title())
	}
	for _, r := range p.log.Releases {
		switch {
		case r.Gap != "":
			b.data.Others[r.Version] = "is a gap: " + r.Gap
		case !r.Timeline:
			b.data.Others[r.Version] = "is a prerelease, and upgrades are shown between stable versions"
		default:
			b.data.Versions = append(b.data.Versions, upgradeVersion{r.Version, p.release(r), r.Problems != nil})
		}
	}
	for _, s := range p.log.Subjects {
		b.subjectNumber(s.ID)
	}
	p.log.NetEntries(b.row)
	for i := range b.data.Subjects {
		s := &b.data.Subjects[i]
		slices.Sort(s.For)
		s.For = slices.Compact(s.For)
	}
	b.data.Paths = b.paths.values
	return b.data
}

func (b *upgradeBuilder) subjectNumber(id api.ID) int {
	number, isNew := b.subjects.add(id)
	if isNew {
		s := upgradeSubject{ID: id, Page: b.subject(id)}
		if owner := b.log.Subject(id); owner != nil && owner.ID == id {
			s.Tokens = owner.Tokens
		}
		b.data.Subjects = append(b.data.Subjects, s)
	}
	return number
}

// row adds ten numbers: subject, path, line, release, the first and last "from", the first and last
// "to", and the keys that fold it across subjects and across paths.
func (b *upgradeBuilder) row(e *changelog.NetEntry) {
	const width = 10
	index, subject := len(b.data.Rows)/width, b.subjectNumber(e.ID)
	b.data.Rows = append(b.data.Rows, subject, b.paths.number(e.Path), b.line(&e.Entry), e.Release,
		e.From.First, e.From.Last, e.To.First, e.To.Last, b.folds.number(e.SharedKey()), b.folds.number(e.PathKey()))
	for _, f := range changelog.FoldAll(withoutDocs(e.Inside)) {
		b.data.Inside[index] = append(b.data.Inside[index], [2]int{b.paths.number(f.Label()), b.line(f.Entry())})
	}
	for _, path := range e.AlsoAt[:min(len(e.AlsoAt), maxPaths)] {
		b.data.AlsoAt[index] = append(b.data.AlsoAt[index], b.paths.number(path))
	}

	related := slices.Concat(e.UsedBy, []api.ID{e.Owner()})
	if e.Path == "" && e.Successor != "" && e.Became != nil {
		related = append(related, api.ID{Kind: e.Kind, Name: e.Successor})
	}
	for _, id := range related {
		if number, known := b.subjects.index[id.Owner()]; known && number != subject {
			b.data.Subjects[subject].For = append(b.data.Subjects[subject].For, number)
		}
	}
}

func (b *upgradeBuilder) line(e *changelog.Entry) int {
	key := lineKey{Fact: e.Fact, rule: e.Rule, side: e.Side, both: e.Both, severity: e.Severity, list: e.ListTitle()}
	if e.Successor != "" {
		key.rename = e.Delta
	}
	number, isNew := b.lines.add(key)
	if isNew {
		line := upgradeLine{Severity: e.Severity, Rule: e.Rule.ID, Markdown: report.Markdown{}.Phrase(e), Notice: e.Notice(), NoticeMarkdown: markup.Text(e.Notice()), List: key.list}
		for _, part := range e.Phrase() {
			line.Parts = append(line.Parts, [2]any{part.Style, part.Text})
			if part.Style == rules.Name {
				line.Successor = b.subject(api.ID{Kind: e.Kind, Name: part.Text})
			}
		}
		line.Both = number
		b.data.Lines = append(b.data.Lines, line)
		if e.Side != "" && !e.Both {
			b.data.Lines[number].Side = e.Side
			twin := *e
			twin.Both = true
			both := b.line(&twin) // this may move Lines
			b.data.Lines[number].Both = both
		}
	}
	return number
}
