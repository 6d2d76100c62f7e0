package site

import (
	"maps"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/project/stack"
	"sdklog/internal/rules"
)

// The types here and in upgraderows.go are described in assets/upgrade/data.ts, which reads them. All
// comparing, grading and wording is done by the build. The browser picks rows and groups them.

// upgradeRecord is the name under which a catalog or a shard lies in its chunks.
const upgradeRecord = "upgrade"

type upgradeCatalog struct {
	Package   string            `json:"package"`
	Dialect   api.Dialect       `json:"dialect"`
	Noun      string            `json:"noun"`
	Providers []string          `json:"providers"`
	Versions  []upgradeVersion  `json:"versions"`
	Others    map[string]string `json:"others"`
	Subjects  []upgradeSubject  `json:"subjects"`
	Aliases   []string          `json:"aliases"`
	Shards    []shardListing    `json:"shards"`
	Layout    upgradeLayout     `json:"layout"`
}

type upgradeVersion struct {
	Version  string        `json:"version"`
	Notes    []upgradeNote `json:"notes,omitempty"`
	Page     string        `json:"page"`
	Problems []string      `json:"problems,omitempty"`
}

type upgradeSubject struct {
	Name    string         `json:"name"`
	Page    string         `json:"page,omitempty"`
	Shard   int            `json:"shard"`
	Stages  []upgradeStage `json:"stages"`
	Aliases [][3]int       `json:"aliases,omitempty"` // token, first and last
	Owner   *int           `json:"owner,omitempty"`
	TooFar  [][4]int       `json:"tooFar,omitempty"`
}

type upgradeStage struct {
	First     int      `json:"first"`
	Last      int      `json:"last"`
	Kind      api.Kind `json:"kind"`
	Token     string   `json:"token,omitempty"`
	Same      string   `json:"same,omitempty"`
	Hidden    bool     `json:"hidden,omitempty"`
	Uses      []int    `json:"uses,omitempty"`
	Suggested []int    `json:"suggested,omitempty"`
}

type upgradeLayout struct {
	Sections     []string   `json:"sections"`
	Kinds        []api.Kind `json:"kinds"`
	ManySubjects int        `json:"manySubjects"`
	ManyPaths    int        `json:"manyPaths"`
	ManySiblings int        `json:"manySiblings"`
	LongList     int        `json:"longList"`
}

// upgradeData is a package's catalog and shards, packed.
type upgradeData struct {
	chunks    []chunk.Chunk
	where     string // the address of the catalog among them
	providers []string
}

func (p *packageSite) upgradeData() (*upgradeData, error) {
	names := p.log.Upgrades.Names
	dialect := p.log.Dialect()
	catalog := upgradeCatalog{
		Package: p.log.Name, Dialect: dialect, Noun: changelog.Noun(dialect), Providers: []string{}, Shards: []shardListing{}, Layout: newUpgradeLayout(),
		Versions: p.upgradeVersions(), Others: p.otherVersions(), Subjects: make([]upgradeSubject, len(names)),
	}
	if dialect == api.Pulumi {
		catalog.Providers = providersOf(names)
	}
	numbers := make(map[string]int, len(names))
	for i := range names {
		numbers[names[i].Name] = i
	}
	var aliases table[string]
	for i := range names {
		catalog.Subjects[i] = p.upgradeSubject(&names[i], numbers, &aliases)
	}
	catalog.Aliases = append([]string{}, aliases.values...)
	shards, err := catalog.addShards(names, numbers)
	if err != nil {
		return nil, err
	}
	own, where := packJSON(upgradeRecord, catalog)
	return &upgradeData{slices.Concat(own, shards), where, catalog.Providers}, nil
}

func newUpgradeLayout() upgradeLayout {
	layout := upgradeLayout{
		Kinds: changelog.Kinds, ManySubjects: changelog.ManySubjects, ManyPaths: changelog.ManyPaths,
		ManySiblings: changelog.ManySiblings, LongList: changelog.LongList,
	}
	for severity := range rules.Docs {
		layout.Sections = append(layout.Sections, (&changelog.Section{Severity: severity}).Title())
	}
	return layout
}

// providersOf returns the Pulumi providers whose resources a package has ever had.
func providersOf(names []ranges.Name) []string {
	providers := map[string]bool{}
	for i := range names {
		for _, stage := range names[i].Stages {
			if stage.Kind == api.Resource && stage.Token != "" {
				providers[stack.ProviderOf(stage.Token)] = true
			}
		}
	}
	return append([]string{}, slices.Sorted(maps.Keys(providers))...)
}

func (p *packageSite) upgradeVersions() []upgradeVersion {
	versions := make([]upgradeVersion, len(p.log.Timeline))
	for i, r := range p.log.Timeline {
		versions[i] = upgradeVersion{Version: r.Version, Page: p.release(r), Notes: upgradeNotes(r.Notes)}
		problems := p.log.Upgrades.Problems[i]
		for _, problem := range problems[:min(len(problems), maxProblems)] {
			versions[i].Problems = append(versions[i].Problems, problem.String())
		}
		if more := len(problems) - maxProblems; more > 0 {
			versions[i].Problems = append(versions[i].Problems, changelog.Plural(more, "more declaration"))
		}
	}
	return versions
}

// maxProblems is how many of a version's problems are named.
const maxProblems = 5

// otherVersions says why each version of the site that is not on the timeline cannot be chosen.
func (p *packageSite) otherVersions() map[string]string {
	reasons := map[string]string{}
	for _, r := range p.log.Releases {
		if r.Gap != "" {
			reasons[r.Version] = "is a gap: " + r.Gap
		} else if !r.Timeline {
			reasons[r.Version] = "is a prerelease, and upgrades are shown between stable versions"
		}
	}
	return reasons
}

func (p *packageSite) upgradeSubject(name *ranges.Name, numbers map[string]int, aliases *table[string]) upgradeSubject {
	subject := upgradeSubject{Name: name.Name}
	var id api.ID
	for _, s := range name.Stages {
		id = api.ID{Kind: s.Kind, Name: name.Name}
		stage := upgradeStage{First: s.First, Last: s.Last, Kind: s.Kind, Token: s.Token, Same: s.Same, Hidden: s.Hidden}
		for _, used := range s.Uses {
			stage.Uses = append(stage.Uses, numbers[used])
		}
		for _, enum := range s.Suggested {
			stage.Suggested = append(stage.Suggested, numbers[enum])
		}
		subject.Stages = append(subject.Stages, stage)
	}
	for _, alias := range name.Aliases {
		last := min(alias.Last, len(p.log.Timeline)-1)
		subject.Aliases = append(subject.Aliases, [3]int{aliases.number(alias.Token), alias.First, last})
	}
	subject.Page = p.subject(id)
	if owner, known := numbers[id.Owner().Name]; known && id.Owner() != id {
		subject.Owner = &owner
	}
	for _, window := range name.TooFar {
		subject.TooFar = append(subject.TooFar, corners(window))
	}
	return subject
}

func corners(w ranges.Window) [4]int {
	return [4]int{w.From.First, w.From.Last, w.To.First, w.To.Last}
}
