package ranges

import (
	"bytes"
	"slices"
	"strings"

	"github.com/klauspost/compress/s2"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// A Step is what one release did to the shapes of a package. It is what the cache keeps of a version.
type Step struct {
	Shapes   []Shape // those that are new, changed or gone, by name
	Problems []api.Problem
}

// A Shape is a subject without its docs and its place in a file.
type Shape struct {
	Outline
	Keys []string // see [apidiff.Keys]
	Data []byte   // encoded and compressed; nil if the name is gone
}

// An Outline is what can be known of a shape without decoding it.
type Outline struct {
	api.ID
	Token   string
	Aliases []string
	Same    string
	Hidden  bool
	Links   []api.Link
}

// NewStep returns the step from one release to the next. An empty package comes before the first.
func NewStep(base, now *api.Package) Step {
	step := Step{Problems: now.Problems}
	for _, s := range subjectsOf(base) {
		if now.Subject(s.Name) == nil {
			step.Shapes = append(step.Shapes, Shape{Outline: Outline{ID: s.ID}})
		}
	}
	var oldEncoder, newEncoder codec.Encoder
	for _, s := range subjectsOf(now) {
		old := base.Subject(s.Name)
		if old == s {
			continue
		}
		data := newEncoder.Subject(s)
		if old == nil || !bytes.Equal(data, oldEncoder.Subject(old)) {
			outline := Outline{s.ID, s.Token, s.Aliases, s.Same, s.Hidden, s.Links}
			step.Shapes = append(step.Shapes, Shape{outline, apidiff.Keys(s), s2.Encode(nil, data)})
		}
	}
	slices.SortFunc(step.Shapes, func(a, b Shape) int { return strings.Compare(a.Name, b.Name) })
	return step
}

func subjectsOf(p *api.Package) []*api.Subject {
	if p.Manifest == nil {
		return p.Subjects
	}
	return append(slices.Clip(p.Subjects), p.Manifest)
}
