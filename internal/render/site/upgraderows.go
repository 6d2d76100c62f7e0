package site

import (
	"strconv"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/compare/ranges"
	"sdklog/internal/project/stack"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
	"sdklog/internal/rules"
)

// upgradeShardRows is how many rows a shard takes before it ends with the module that it is in.
const upgradeShardRows = 10_000

// A shardListing is what the catalog says of a shard.
type shardListing struct {
	Where string `json:"where"`
	// Each tally is a window and its number of breaking changes, warnings and compatible changes.
	Tallies [][7]int `json:"tallies"`
}

type upgradeShard struct {
	Paths []string      `json:"paths"`
	Lines []upgradeLine `json:"lines"`
	Rows  [][5]int      `json:"rows"` // tally, subject, path, line and release
}

// An upgradeLine is all of an entry but where it is, which many rows share.
type upgradeLine struct {
	Kind           api.Kind       `json:"kind"`
	Kinds          string         `json:"kinds"`
	Severity       rules.Severity `json:"severity"`
	Rule           string         `json:"rule"`
	Parts          [][2]any       `json:"parts"` // style and text
	Markdown       string         `json:"markdown"`
	Notice         string         `json:"notice,omitempty"`
	NoticeMarkdown string         `json:"noticeMarkdown,omitempty"`
	List           string         `json:"list,omitempty"`
	Successor      *int           `json:"successor,omitempty"`
	Removes        bool           `json:"removes,omitempty"`
	Renamed        bool           `json:"renamed,omitempty"`
	Side           api.Side       `json:"side,omitempty"`
	When           stack.When     `json:"when"`
	Key            int            `json:"key"`
	TypeName       bool           `json:"typeName,omitempty"`
	Detail         string         `json:"detail,omitempty"`
	Plain          int            `json:"plain"`
	Both           int            `json:"both"`
	Sides          []int          `json:"sides,omitempty"`
	AlsoAt         []int          `json:"alsoAt,omitempty"`
	Inside         [][2]int       `json:"inside,omitempty"` // path and line
}

// addShards splits the entries into shards, lists those in the catalog, and returns their chunks.
func (c *upgradeCatalog) addShards(names []ranges.Name, numbers map[string]int) ([]chunk.Chunk, error) {
	var keys table[changelog.FoldKey] // for all shards, as a fold may span them
	var chunks []chunk.Chunk
	for next := 0; next < len(names); {
		b := &shardBuilder{subjects: numbers, keys: &keys, lines: map[string]int{}, tallies: [][7]int{}}
		for ; next < len(names) && b.takes(names, next); next++ {
			c.Subjects[next].Shard = len(c.Shards)
			if err := b.addName(next, &names[next]); err != nil {
				return nil, err
			}
		}
		b.shard.Paths = b.paths.values
		packed, where := packJSON(upgradeRecord, b.shard)
		chunks = append(chunks, packed...)
		c.Shards = append(c.Shards, shardListing{where, b.tallies})
	}
	return chunks, nil
}

type shardBuilder struct {
	shard    upgradeShard
	tallies  [][7]int
	subjects map[string]int
	keys     *table[changelog.FoldKey]
	windows  table[ranges.Window]
	paths    table[string]
	lines    map[string]int // by upgradeLine.identity
}

// takes reports whether the name at i still goes into this shard. A package may have one module for everything.
func (b *shardBuilder) takes(names []ranges.Name, i int) bool {
	rows := len(b.shard.Rows)
	return rows < upgradeShardRows || rows < 2*upgradeShardRows && api.Parent(names[i-1].Name) == api.Parent(names[i].Name)
}

func (b *shardBuilder) addName(subject int, name *ranges.Name) error {
	entries, err := changelog.NetEntries(name)
	for i := range entries {
		b.addRow(subject, &entries[i])
	}
	return err
}

func (b *shardBuilder) addRow(subject int, e *changelog.NetEntry) {
	tally, isNew := b.windows.add(e.Window)
	if isNew {
		b.tallies = append(b.tallies, [7]int{e.From.First, e.From.Last, e.To.First, e.To.Last})
	}
	const firstCount = 4
	b.tallies[tally][firstCount+e.Severity]++
	b.shard.Rows = append(b.shard.Rows, [5]int{tally, subject, b.paths.number(e.Path), b.line(e.Entry, e.Sides), e.Release})
}

// line returns the number of an entry's line.
func (b *shardBuilder) line(e *changelog.Entry, sides []changelog.Entry) int {
	phrase := e.Phrase()
	line := upgradeLine{
		Kind: e.Kind, Kinds: changelog.Nouns(e.Kind), Severity: e.Severity, Rule: e.Rule.ID, Notice: e.Notice(), List: e.ListTitle(),
		When: stack.ConditionOf(e.Change).When, Detail: detailOf(e), Key: b.keys.number(e.ChangeKey()), TypeName: e.Verb == apidiff.TypeRenamed,
	}
	line.Removes = e.Path == "" && e.Verb == apidiff.Removed
	if !e.Both {
		line.Side = e.Side
	}
	if successor, known := b.subjects[e.Successor]; known && e.Path == "" {
		line.Successor = &successor
		line.Renamed = e.Became != nil
	}
	for i := range sides {
		line.Sides = append(line.Sides, b.line(&sides[i], nil))
	}
	for _, path := range e.AlsoAt {
		line.AlsoAt = append(line.AlsoAt, b.paths.number(path))
	}
	for _, f := range changelog.FoldAll(e.Inside) {
		for _, inside := range f {
			line.Inside = append(line.Inside, [2]int{b.paths.number(inside.Path), b.line(inside, nil)})
		}
	}

	identity := line.identity(phrase)
	number, known := b.lines[identity]
	if known {
		return number
	}
	number = len(b.shard.Lines)
	b.lines[identity] = number
	line.Markdown = report.Markdown{}.Phrase(e)
	line.NoticeMarkdown = markup.Message(line.Notice).Markdown
	line.Plain = number
	line.Both = number
	for _, part := range phrase {
		line.Parts = append(line.Parts, [2]any{part.Style, part.Text})
	}
	b.shard.Lines = append(b.shard.Lines, line)
	b.addFoldLines(number, e)
	return number
}

// addFoldLines gives a new line those that may stand for it in a fold.
func (b *shardBuilder) addFoldLines(number int, e *changelog.Entry) {
	if detailOf(e) != "" {
		plain := b.line(withoutDetail(e), nil) // this may move the lines
		b.shard.Lines[number].Plain = plain
	}
	if e.Side != "" && !e.Both {
		both := b.line(&changelog.Entry{Change: e.Change, Both: true}, nil)
		b.shard.Lines[number].Both = both
	}
}

// detailOf returns what an entry says that others in its fold may not: see [changelog.Fold.Entry].
func detailOf(e *changelog.Entry) string {
	switch {
	case e.Verb == apidiff.TypeRenamed:
		return e.Was + e.Is
	case e.ListTitle() != "" && e.Successor != "":
		return e.Successor
	}
	return e.AddedDefault()
}

func withoutDetail(e *changelog.Entry) *changelog.Entry {
	plain := changelog.Entry{Change: e.Change, Both: e.Both}
	plain.Delta = new(*e.Delta)
	plain.Rename = apidiff.Rename{}
	switch e.Verb {
	case apidiff.TypeRenamed:
		plain.Was = ""
		plain.Is = ""
	case apidiff.Added:
		plain.New = new(*e.New)
		plain.New.Value = ""
		plain.New.StatedDefault = ""
	}
	return &plain
}

// identity is equal for lines that are the same. The fields that it leaves out follow from the others.
func (l *upgradeLine) identity(phrase []rules.Part) string {
	words := []string{l.Notice, l.Detail, l.List, string(l.Side), string(l.When), strconv.Itoa(l.Key), strconv.Itoa(int(l.Severity))}
	for _, part := range phrase {
		words = append(words, part.Text)
	}
	for _, numbers := range [][]int{l.Sides, l.AlsoAt} {
		words = append(words, "")
		for _, n := range numbers {
			words = append(words, strconv.Itoa(n))
		}
	}
	for _, inside := range l.Inside {
		words = append(words, strconv.Itoa(inside[0])+" "+strconv.Itoa(inside[1]))
	}
	return strings.Join(words, "\x00")
}
