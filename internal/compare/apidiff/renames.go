package apidiff

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sdklog/internal/api"
)

// A clue gives the keys under which a removed and an added thing would meet if one became the other.
type clue[T comparable] struct{ removed, added func(T) []string }

func symmetric[T comparable](keys func(T) []string) clue[T] { return clue[T]{keys, keys} }

// infer pairs removed with added things, strongest clue first, and only where each is the other's
// single candidate. The result maps both ways.
func infer[T comparable](removed, added []T, clues ...clue[T]) map[T]T {
	if len(removed) == 0 || len(added) == 0 {
		return nil
	}
	paired := map[T]T{}
	isPaired := func(item T) bool {
		_, found := paired[item]
		return found
	}
	removed, added = slices.Clone(removed), slices.Clone(added)
	for _, clue := range clues {
		candidates := clue.candidates(removed, added)
		suitors := map[T]int{}
		for _, list := range candidates {
			for _, candidate := range list {
				suitors[candidate]++
			}
		}
		for item, list := range candidates {
			if len(list) == 1 && suitors[list[0]] == 1 {
				paired[item] = list[0]
				paired[list[0]] = item
			}
		}
		removed, added = slices.DeleteFunc(removed, isPaired), slices.DeleteFunc(added, isPaired)
	}
	return paired
}

// candidates returns the added things that each removed one meets.
func (c clue[T]) candidates(removed, added []T) map[T][]T {
	// Far more comes than goes, so the keys of what went are the ones to keep.
	byKey := map[string][]T{}
	for _, item := range removed {
		for _, key := range c.removed(item) {
			byKey[key] = append(byKey[key], item)
		}
	}
	if len(byKey) == 0 {
		return nil
	}
	found := map[T][]T{}
	met := map[string]int{}
	for _, candidate := range added {
		for _, key := range c.added(candidate) {
			if byKey[key] == nil || met[key] == 2 { // two are as ambiguous as many
				continue
			}
			met[key]++
			for _, item := range byKey[key] {
				if !slices.Contains(found[item], candidate) {
					found[item] = append(found[item], candidate)
				}
			}
		}
	}
	return found
}

// comeAndGone tells of the properties that only one version of n has, with renames joined.
func (w *walk) comeAndGone(n *node, removed, added []*api.Prop) {
	var renamed map[*api.Prop]*api.Prop
	if n.old != nil { // parameters have no names that programs use
		renamed = w.propRenames(removed, added)
	}
	mayBeInOld, mayBeInNew := w.doubts(n)
	for _, p := range removed {
		d := w.delta(n.edge(p.Name), p, nil)
		if to := renamed[p]; to != nil {
			d.Rename = Rename{Successor: n.edge(to.Name).path(), Evidence: Inferred}
			d.Became = &State{Type: to.Type.Detached(), Optional: to.Optional}
			d.Inside = w.inside(n.side, p, to, d.Successor)
		} else if to := namedSuccessor(p, n.now); to != nil {
			d.Rename = Rename{Successor: n.edge(to.Name).path(), Evidence: Inferred}
		} else if mayBeInNew(p) {
			d.Fit = Unsure
		}
		w.add(n, d)
	}
	for _, p := range added {
		d := w.delta(n.edge(p.Name), nil, p)
		if from := renamed[p]; from != nil {
			d.Predecessor = n.edge(from.Name).path()
		} else if mayBeInOld(p) {
			d.Fit = Unsure
		}
		w.add(n, d)
	}
}

// namedSuccessor returns the one property of now that a removed one's deprecation names, or nil.
func namedSuccessor(removed *api.Prop, now *api.Object) (found *api.Prop) {
	mentioned := mentions(removed.Deprecation)
	for i := 0; mentioned != nil && now != nil && i < len(now.Props); i++ {
		if p := &now.Props[i]; slices.Contains(mentioned, plainName(p.Name)) {
			if found != nil {
				return nil
			}
			found = p
		}
	}
	return found
}

// inside compares the objects of a renamed property, under its new path.
func (w *walk) inside(side api.Side, old, now *api.Prop, path string) []Delta {
	was, is := firstShape(old.Type), firstShape(now.Type)
	if was == nil || is == nil || w.inRename {
		return nil
	}
	// What replaces the resource is listed by path, and these objects stand apart from theirs.
	from, to := *w.from, *w.to
	from.Replaces, to.Replaces = nil, nil
	inner := &walk{comparison: w.comparison, id: w.id, from: &from, to: &to, side: side, inRename: true}
	deltas := inner.objects(was.Object, is.Object)
	for _, d := range deltas {
		d.Path = strings.TrimSuffix(api.Join(path, d.Path), ".")
		d.AlsoAt = nil
		if d.Successor != "" {
			d.Successor = api.Join(path, d.Successor)
		}
	}
	return ofSuccessor(deltas)
}

func (w *walk) propRenames(removed, added []*api.Prop) map[*api.Prop]*api.Prop {
	name := func(p *api.Prop) []string { return []string{plainName(p.Name)} }
	return infer(removed, added,
		clue[*api.Prop]{func(p *api.Prop) []string { return mentions(p.Deprecation) }, name},
		symmetric(name),
		symmetric(func(p *api.Prop) []string { // auths: T[] and auth: T
			if p.Type.Form == api.ArrayOf {
				return singulars(plainName(p.Name), ":"+p.Type.Elems[0].String(), strings.HasSuffix(p.Name, "s"))
			}
			return []string{plainName(p.Name) + ":" + p.Type.String()}
		}),
		symmetric(func(p *api.Prop) []string { // the same shape; a bare string has too little of one
			shape := firstShape(p.Type)
			if w.id.Kind != api.Enum && (shape == nil || shape.Object == nil || len(shape.Object.Props) < 2) {
				return nil
			}
			return []string{p.Type.String() + strconv.FormatUint(w.typeDigest(p.Type), 16)}
		}),
		clue[*api.Prop]{typedName, shortenedNames},
		clue[*api.Prop]{shortenedNames, typedName},
	)
}

func typedName(p *api.Prop) []string { return []string{plainName(p.Name) + ":" + p.Type.String()} }

// shortenedNames returns typedName for the name without its first word, and without its last: name and db for dbName.
func shortenedNames(p *api.Prop) []string {
	first, last := strings.IndexFunc(p.Name, unicode.IsUpper), strings.LastIndexFunc(p.Name, unicode.IsUpper)
	if first <= 0 || p.Method {
		return nil
	}
	suffix := ":" + p.Type.String()
	return []string{plainName(p.Name[first:]) + suffix, plainName(p.Name[:last]) + suffix}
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
