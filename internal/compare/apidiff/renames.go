package apidiff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
)

// A clue gives the keys under which a removed and an added thing would meet if one became the other.
type clue[T any] struct{ removed, added func(T) []string }

func symmetric[T any](keys func(T) []string) clue[T] { return clue[T]{keys, keys} }

// infer pairs removed with added things, strongest clue first, and only where each is the other's
// single candidate. The result maps both ways.
func infer[T comparable](removed, added []T, clues ...clue[T]) map[T]T {
	if len(removed) == 0 || len(added) == 0 {
		return nil
	}
	paired := map[T]T{}
	isPaired := func(item T) bool { _, ok := paired[item]; return ok }
	for _, clue := range clues {
		byKey := map[string][]T{}
		for _, item := range added {
			for _, key := range clue.added(item) {
				// Two are as ambiguous as many.
				if !isPaired(item) && len(byKey[key]) < 2 {
					byKey[key] = append(byKey[key], item)
				}
			}
		}
		candidates, suitors := map[T][]T{}, map[T]int{}
		for _, item := range removed {
			for _, key := range clue.removed(item) {
				for _, candidate := range byKey[key] {
					if !isPaired(item) && !slices.Contains(candidates[item], candidate) {
						candidates[item] = append(candidates[item], candidate)
						suitors[candidate]++
					}
				}
			}
		}
		for _, item := range removed {
			if list := candidates[item]; len(list) == 1 && suitors[list[0]] == 1 {
				paired[item], paired[list[0]] = list[0], item
			}
		}
	}
	return paired
}

// fold makes max_size, maxSize and MaxSize one name.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// mentions returns the names in a deprecation message, with each dotted tail: shop.Widget for
// acme.shop.Widget. A plain lower-case word counts only where it is quoted or recommended, since
// "value" or "name" also occur in prose.
func mentions(doc api.Notes) (names []string) {
	previous := ""
	for word := range strings.FieldsSeq(doc.Deprecation) {
		name := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		prose := name == strings.TrimRight(word, ".,;:") && !strings.ContainsAny(name, "._:") && name == strings.ToLower(name)
		if !prose || slices.Contains([]string{"use", "by", "of", "to", "with", "see"}, previous) {
			for tail, more := fold(name), true; more; _, tail, more = strings.Cut(tail, ".") {
				names = append(names, tail)
			}
		}
		if word != "the" {
			previous = strings.ToLower(word)
		}
	}
	return names
}

func keyIf(condition bool, key string) []string {
	if !condition {
		return nil
	}
	return []string{key}
}

func (w *walk) propRenames(removed, added []*api.Prop) map[*api.Prop]*api.Prop {
	name := func(p *api.Prop) []string { return []string{fold(p.Name)} }
	return infer(removed, added,
		clue[*api.Prop]{func(p *api.Prop) []string { return mentions(p.Notes) }, name},
		symmetric(name),
		symmetric(func(p *api.Prop) []string { // auths: T[] and auth: T
			if p.Type.Form == api.ArrayOf {
				return singulars(fold(p.Name), ":"+p.Type.Elems[0].String(), strings.HasSuffix(p.Name, "s"))
			}
			return []string{fold(p.Name) + ":" + p.Type.String()}
		}),
		symmetric(func(p *api.Prop) []string { // the same shape; a bare string has too little of one
			object, shape := firstObject(p.Type), p.Type.String()+strconv.FormatUint(w.typeDigest(p.Type), 16)
			if w.now.Kind == api.Enum || object != nil && len(object.Object.Props) > 1 {
				return []string{shape}
			}
			docs := p.Notes.Description.Line()
			return keyIf(strings.Count(docs, " ") >= 2, shape+docs) // "Optional." says nothing
		}),
	)
}

// singulars returns what a plural may have been made from, each with a suffix.
func singulars(name, suffix string, plural bool) (forms []string) {
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok && plural {
			forms = append(forms, stem+ending[1]+suffix)
		}
	}
	return forms
}

// successors finds what each removed subject became. Those that the SDK declares come first; their
// successor may have stood beside them for some time.
func (c *comparer) successors(removed, added []*api.Subject) (declared, inferred map[*api.Subject]*api.Subject) {
	if len(removed) == 0 {
		return nil, nil
	}
	heirs := map[string][]*api.Subject{}
	for _, s := range c.now.Subjects {
		for _, alias := range s.Aliases {
			heirs[alias] = append(heirs[alias], s)
		}
	}
	// Of several heirs, such as v1 and v1beta2 of one kind, the one to move to is current and stable.
	rank := func(s *api.Subject) int {
		if s.Notes.Deprecated {
			return len(s.Name) + 1000
		}
		return len(s.Name)
	}
	declared = map[*api.Subject]*api.Subject{}
	taken := map[*api.Subject]bool{}
	for _, s := range removed {
		if list := heirs[s.Token]; list != nil {
			declared[s] = slices.MinFunc(list, func(a, b *api.Subject) int { return cmp.Compare(rank(a), rank(b)) })
			taken[s], taken[declared[s]] = true, true
		}
	}

	free := func(list []*api.Subject) []*api.Subject {
		return slices.DeleteFunc(slices.Clone(list), func(s *api.Subject) bool { return taken[s] })
	}
	ofKind := func(keys func(*api.Subject) []string) func(*api.Subject) []string {
		return func(s *api.Subject) (tagged []string) {
			for _, key := range keys(s) {
				tagged = append(tagged, string(s.Kind)+" "+key)
			}
			return tagged
		}
	}
	return declared, infer(free(removed), free(added),
		symmetric(ofKind(func(s *api.Subject) []string { return append(keyIf(s.Token != "", s.Token), fold(s.Name)) })),
		clue[*api.Subject]{
			ofKind(func(s *api.Subject) []string { return mentions(s.Notes) }),
			ofKind(func(s *api.Subject) []string { return []string{fold(s.Name), fold(s.Token)} }),
		},
		clue[*api.Subject]{
			ofKind(func(s *api.Subject) []string { return mentions(s.Notes) }),
			ofKind(func(s *api.Subject) []string { return []string{fold(api.Leaf(s.Name))} }),
		},
		symmetric(ofKind(func(s *api.Subject) []string {
			return keyIf(isDistinctive(s), strconv.FormatUint(c.subjectDigest(s), 16))
		})),
	)
}

// isDistinctive reports whether a subject's shape says anything about what it is. Many unrelated
// resources are just a name and tags.
func isDistinctive(s *api.Subject) bool {
	if s.Input == nil || s.Output == nil && s.Kind != api.Enum {
		return false
	}
	own := map[string]bool{}
	for _, side := range []*api.Object{s.Input, cmp.Or(s.Output, s.Input)} {
		for _, p := range side.Props {
			own[p.Name] = true
		}
	}
	for _, common := range [...]string{"id", "name", "tags", "description"} {
		delete(own, common)
	}
	if s.Kind == api.Enum {
		return len(own) > 2 // not just on and off
	}
	return len(own) > 1
}

func (c *comparer) subjectDigest(s *api.Subject) uint64 {
	return 31*c.digest(s.Input) + c.digest(s.Output)
}

// comeAndGone returns the deltas of removed and added subjects, with renames joined.
func (c *comparer) comeAndGone(removed, added []*api.Subject) (deltas []Delta) {
	declared, inferred := c.successors(removed, added)
	predecessors := map[*api.Subject]string{}
	state := func(p *api.Package, s *api.Subject) *State {
		c.files[s.File] = true
		state := subjectState(s, s.Notes)
		state.Digest = c.subjectDigest(s)
		first, _ := slices.BinarySearchFunc(p.Subjects, s.Name+".", func(s *api.Subject, name string) int { return strings.Compare(s.Name, name) })
		for _, method := range p.Subjects[first:] {
			if method.Owner() != s.ID {
				break
			}
			state.Digest += xxh3.HashStringSeed(method.Name, c.subjectDigest(method))
		}
		return state
	}
	for _, s := range removed {
		d := Delta{Place: Place{ID: s.ID, Token: s.Token}, Old: state(c.old, s), Proof: Proof{Origins: &Origins{Home: s.File, Before: s.Origin}}}
		heir, evidence := declared[s], ByAlias
		if heir == nil {
			heir, evidence = inferred[s], Inferred
		}
		if heir != nil {
			d.Successor, d.Evidence, predecessors[heir] = heir.Name, evidence, s.Name
			if c.old.Subject(heir.Name) == nil {
				d.Became = &State{Token: heir.Token}
			}
			d.Inside = ofSuccessor(c.sides(s, heir))
		}
		deltas = append(deltas, d)
	}
	for _, s := range added {
		d := Delta{Place: Place{ID: s.ID, Token: s.Token}, New: state(c.now, s), Proof: Proof{Origins: &Origins{Home: s.File, After: s.Origin}}}
		d.Predecessor = predecessors[s]
		d.New.Summary = Summary(s.Notes.Description)
		deltas = append(deltas, d)
	}
	return deltas
}

// ofSuccessor puts in order the deltas that show how a successor differs. Its docs are new anyway.
func ofSuccessor(deltas []Delta) []Delta {
	deltas = slices.DeleteFunc(deltas, func(d Delta) bool { return d.OnlyDocs() })
	for i := range deltas {
		deltas[i].Docs = nil
	}
	slices.SortStableFunc(deltas, func(a, b Delta) int { return strings.Compare(a.Path, b.Path) })
	return deltas
}
