// Package typescript turns the declarations of a package into its API: every name that a program can
// import. It knows no framework; a [Dialect] adds one.
//
// It reads in three steps. It lists the public names (names.go), converts what each stands for
// (subjects.go, types.go, objects.go), and works out how the subjects are used (usage.go). Given the
// previous version it keeps every conversion whose inputs are unchanged (units.go), and the result is
// the same either way.
package typescript

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
	"sdklog/internal/source/tarball"
)

// MaxNesting is the limit on how deeply types may nest.
const MaxNesting = 200

// A Reading is the API of one version, with what the next can reuse. It never changes once made.
type Reading struct {
	Subjects []*api.Subject // by name
	Problems []api.Problem

	program  *program.Program
	units    map[dts.Unit]*unit
	finished map[finishKey]*api.Subject
}

// A linker is the work on one version.
type linker struct {
	*program.Program
	dialect   Dialect
	names     map[*dts.Decl]string // the usual name of each symbol that is a subject, by its key
	units     map[dts.Unit]*unit
	sessions  map[dts.Unit]*session
	members   map[memoKey]members
	takenBits map[*dts.Decl]uint8

	queue    []unfilled
	level    int       // of the object being filled
	chain    int       // of the aliases and bases being followed
	cutShort int       // how often a chain was given up, for the present property
	current  *dts.Span // the property being read
	overflow *dts.Span // where types first nested past the limit
	dangling []api.Problem
	// writtenInside collects the notes of [Context.NoteInside] for the present subject.
	writtenInside []api.Link
}

// Read reads a program. previous, which must be of the same dialect, may be nil. The one error is a
// [tarball.UnreadableError], for types that nest past the limit.
func Read(p *program.Program, dialect Dialect, previous *Reading) (*Reading, error) {
	previous = cmp.Or(previous, &Reading{})
	problems, err := syntaxProblems(p)
	if err != nil {
		return nil, err
	}
	l := &linker{Program: p, dialect: dialect, sessions: map[dts.Unit]*session{}, members: map[memoKey]members{}, takenBits: map[*dts.Decl]uint8{}}
	names, unfollowed := l.listNames(len(previous.Subjects) * 21 / 20) // with room to grow
	l.keepUnits(previous)

	drafts := make([]draft, 0, len(names))
	for i := range names {
		drafts = l.draft(drafts, &names[i])
		if l.overflow != nil {
			return nil, tooDeep(l.overflow.File(), Locator(p).Lines(l.overflow).First)
		}
	}
	l.closeSessions()

	r := &Reading{program: p, units: l.units, Problems: joinProblems(problems, unfollowed, l.dangling)}
	r.finish(drafts, previous)
	return r, nil
}

func syntaxProblems(p *program.Program) (problems []api.Problem, err error) {
	for _, f := range p.Files {
		for _, e := range f.Errors {
			problems = append(problems, api.Problem{File: f.Path, Line: e.Line, Message: e.Message})
		}
	}
	slices.SortStableFunc(problems, byPlace)
	for _, problem := range problems {
		if e := p.Files[problem.File].Errors; e[len(e)-1].TooDeep {
			return nil, tooDeep(problem.File, e[len(e)-1].Line)
		}
	}
	return problems, nil
}

func byPlace(a, b api.Problem) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Message, b.Message))
}

// joinProblems tells each problem once, and each undeclared name at its first use.
func joinProblems(syntax, unfollowed, dangling []api.Problem) []api.Problem {
	type place struct {
		file string
		line int
	}
	problems := syntax
	at := map[place]int{}
	for i, p := range syntax {
		at[place{p.File, p.Line}] = i
	}
	for _, p := range unfollowed {
		if i, known := at[place{p.File, p.Line}]; known && i < len(syntax) {
			problems[i].Module = cmp.Or(problems[i].Module, p.Module)
		} else {
			problems = append(problems, p)
		}
	}
	slices.SortFunc(dangling, byPlace)
	byName := map[string]api.Problem{}
	for _, p := range slices.Backward(dangling) {
		byName[p.Message] = p
	}
	problems = slices.AppendSeq(problems, maps.Values(byName))
	slices.SortStableFunc(problems, byPlace)
	return problems
}

func tooDeep(file string, line int) error {
	return &tarball.UnreadableError{Cause: fmt.Sprintf("%s:%d: types are over the limit of %d levels of nesting", file, line, MaxNesting)}
}

// Locator returns what finds the origins of a program's subjects and properties.
func Locator(p *program.Program) api.Locator {
	offsets := offsets{}
	for _, f := range p.Files {
		for name, block := range f.Blocks {
			offsets[dts.Unit{File: f.Path, Block: name}] = block.Offset
		}
	}
	return offsets
}

// offsets are the lines before each block.
type offsets map[dts.Unit]int

func (o offsets) Lines(origin api.Origin) api.Lines {
	span := origin.(*dts.Span)
	offset := o[*span.Unit]
	return api.Lines{File: span.File(), First: offset + int(span.First), Name: offset + int(span.Name), Last: offset + int(span.Last)}
}
