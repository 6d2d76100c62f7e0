package typescript

import (
	"maps"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// A linkFinder finds the subjects that one subject mentions, and which way their values flow.
type linkFinder struct {
	links map[string]api.Link
	seen  map[*api.Object]api.Flow
}

func linksOf(s *api.Subject) []api.Link {
	f := linkFinder{map[string]api.Link{}, map[*api.Object]api.Flow{}}
	if s.Same != "" {
		f.add(api.Link{Name: s.Same, Base: true})
	}
	f.object(s.Input, api.Passed)
	f.object(s.Output, api.Returned)
	for _, t := range [...]*api.Type{s.Type, s.Value} {
		if t != nil {
			f.typ(t, api.Returned)
		}
	}
	f.props(s.Generics, api.Passed)
	delete(f.links, s.Name)
	return slices.SortedFunc(maps.Values(f.links), func(a, b api.Link) int { return strings.Compare(a.Name, b.Name) })
}

func (f linkFinder) add(link api.Link) {
	known, isKnown := f.links[link.Name]
	link.Suggested = link.Suggested && (known.Suggested || !isKnown)
	link.Base = link.Base || known.Base
	link.Flow |= known.Flow
	f.links[link.Name] = link
}

func (f linkFinder) object(o *api.Object, flow api.Flow) {
	if o == nil {
		return
	}
	known, met := f.seen[o]
	if met && known|flow == known {
		return
	}
	f.seen[o] = known | flow
	f.props(o.Props, flow)
	for _, base := range o.Bases {
		if base.Form == api.Ref {
			f.add(api.Link{Name: base.Name, Base: true})
			f.typ(base, flow)
		} else {
			f.typ(base, 0) // what another package does with its type arguments is not known
		}
	}
}

func (f linkFinder) props(props []api.Prop, flow api.Flow) {
	for i := range props {
		f.typ(props[i].Type, flow)
	}
}

func (f linkFinder) typ(t *api.Type, flow api.Flow) {
	if t.Form == api.Ref || t.Form == api.Choice {
		f.add(api.Link{Name: t.Name, Flow: flow})
	}
	if t.Form < api.Named {
		return
	}
	takesAnyString := t.Form == api.Union && slices.ContainsFunc(t.Elems, func(m *api.Type) bool { return m.Is("string") })
	for i, elem := range t.Elems {
		if takesAnyString && elem.Form == api.Choice {
			f.add(api.Link{Name: elem.Name, Flow: flow, Suggested: true})
			continue
		}
		f.typ(elem, flowOfPart(t, i, flow))
	}
	f.object(t.Object, flow)
	for _, s := range t.Signatures {
		f.props(s.Generics, flow.Reversed())
		f.props(s.Params, flow.Reversed())
		f.typ(s.Result.Type, flow)
	}
}

// flowOfPart returns the flow of one of the Elems of a type.
func flowOfPart(t *api.Type, i int, flow api.Flow) api.Flow {
	switch {
	case t.Takes(i):
		return flow.Reversed()
	case i == 0 && t.ReadsTable():
		return 0 // unless something else makes or takes one, it counts as a result
	}
	return flow
}
