package ranges

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/ranges/codec"
)

// A Step is what one release did to the shapes of a package. It is what the cache keeps of a version.
type Step struct {
	Shapes   []Shape     // those that are new, changed or gone, by name
	Keys     []KeyChange // sorted
	Problems []api.Problem
}

// A Shape is a subject without its docs and its lines.
type Shape struct {
	apidiff.Outline
	Links []api.Link
	Data  []byte // encoded and compressed; nil if the name is gone
}

// A KeyChange says which of a step's shapes, by number, gained or lost a key. See [apidiff.Keys].
type KeyChange struct {
	apidiff.Key
	Gained, Lost []int
}

// A Release is one end of a step. It keeps the digests from the step that led to it, so that the next
// step need not encode its subjects again.
type Release struct {
	API     *api.Package
	digests map[*api.Subject]xxh3.Uint128 // of the shapes of those subjects that were encoded
}

// encoders outlive a step, as their buffers grow to the size of the largest subject.
var encoders = sync.Pool{New: func() any { return new(codec.Encoder) }}

// NewStep returns the step from one release to the next. The base of the first is nil.
func NewStep(base, now *Release) Step {
	base = cmp.Or(base, &Release{API: &api.Package{}})
	type change struct {
		old, now *api.Subject
		shape    Shape
	}
	var changes []change
	for _, s := range subjectsOf(base.API) {
		if now.API.Subject(s.Name) == nil {
			changes = append(changes, change{old: s, shape: Shape{Outline: apidiff.Outline{ID: s.ID}}})
		}
	}
	now.digests = make(map[*api.Subject]xxh3.Uint128, len(base.digests))
	encoder := encoders.Get().(*codec.Encoder)
	defer encoders.Put(encoder)
	var compressed []byte
	for _, s := range subjectsOf(now.API) {
		old := base.API.Subject(s.Name)
		oldDigest, known := base.digests[old]
		if old == s {
			if known {
				now.digests[s] = oldDigest
			}
			continue
		}
		if old != nil && !known {
			oldDigest = xxh3.Hash128(encoder.Subject(old))
		}
		data := encoder.Subject(s)
		now.digests[s] = xxh3.Hash128(data)
		if now.digests[s] != oldDigest {
			compressed = s2.Encode(compressed[:cap(compressed)], data)
			changes = append(changes, change{old, s, Shape{apidiff.OutlineOf(s), s.Links, bytes.Clone(compressed)}})
		}
	}

	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.shape.Name, b.shape.Name) })
	step := Step{Problems: now.API.Problems}
	keys := keyChanges{}
	for i, c := range changes {
		step.Shapes = append(step.Shapes, c.shape)
		keys.add(i, c.old, c.now)
	}
	step.Keys = keys.sorted()
	return step
}

func subjectsOf(p *api.Package) []*api.Subject {
	if p.Manifest == nil {
		return p.Subjects
	}
	return append(slices.Clip(p.Subjects), p.Manifest)
}

type keyChanges map[apidiff.Key]*KeyChange

// add notes the keys by which two versions of a subject differ. Either may be nil.
func (changes keyChanges) add(shape int, old, now *api.Subject) {
	for kind := range apidiff.KeyKinds {
		was, is := apidiff.Keys(old, kind), apidiff.Keys(now, kind)
		for _, text := range apidiff.Without(is, was) {
			change := changes.of(apidiff.Key{Kind: kind, Text: text})
			change.Gained = append(change.Gained, shape)
		}
		for _, text := range apidiff.Without(was, is) {
			change := changes.of(apidiff.Key{Kind: kind, Text: text})
			change.Lost = append(change.Lost, shape)
		}
	}
}

func (changes keyChanges) of(key apidiff.Key) *KeyChange {
	if changes[key] == nil {
		changes[key] = &KeyChange{Key: key}
	}
	return changes[key]
}

func (changes keyChanges) sorted() []KeyChange {
	list := make([]KeyChange, 0, len(changes))
	for _, change := range changes {
		list = append(list, *change)
	}
	slices.SortFunc(list, func(a, b KeyChange) int { return a.Compare(b.Key) })
	return list
}
