package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// arguments compares the inputs of a resource or of a provider's function.
func (w *walk) arguments() []*Delta {
	toldAtBase := w.from.InheritsInput && w.to.InheritsInput && slices.EqualFunc(basesOf(w.from), basesOf(w.to), sameType)
	if w.from.Input == nil || w.to.Input == nil || toldAtBase {
		return nil
	}
	w.objects(w.from.Input, w.to.Input)
	w.compareReplaces()
	if w.from.InputName != "" && w.from.InputName != w.to.InputName {
		w.addTypeName(edge{from: w.root()}, w.itself(w.from, api.AnyType), w.itself(w.to, api.AnyType), w.from.InputName, w.to.InputName)
	}
	// A required input implies that the arguments are required, and says more.
	if w.from.RequiredBag == "" && w.to.RequiredBag != "" && !slices.ContainsFunc(w.to.Input.Props, isRequired) {
		was, is := w.itself(w.from, api.AnyType), w.itself(w.to, api.AnyType)
		was.Optional = true
		w.add(nil, w.delta(w.root().edge(w.to.RequiredBag), was, is))
	}
	if was, is := w.from.OptionsAt, w.to.OptionsAt; was != is && was > 0 && is > 0 {
		d := w.aspect(Options, w.root().edge("opts"), w.itself(w.from, nil), w.itself(w.to, nil))
		d.Old.Position = was
		d.New.Position = is
		w.add(nil, d)
	}
	return w.deltas
}

func isRequired(p api.Prop) bool { return !p.Optional }

func basesOf(s *api.Subject) []*api.Type {
	if s.Output == nil {
		return nil
	}
	return s.Output.Bases
}

// results compares the outputs of a resource or of a provider's function.
func (w *walk) results() []*Delta {
	if w.from.Output == nil || w.to.Output == nil {
		return nil
	}
	w.objects(w.from.Output, w.to.Output)
	// A new result without a wrapper is passed over. Generators write that only for one that is both a
	// promise and its value, which fits every use.
	wasObject := len(w.from.Output.Props) > 0 && w.from.Output.Prop(api.Result) == nil
	if wasObject && w.from.Returns != w.to.Returns && w.to.Returns != 0 {
		object := &api.Type{Form: api.ObjectOf}
		d := w.aspect(Arrival, w.root().edge(api.Result), w.itself(w.from, nil), w.itself(w.to, nil))
		d.Old.Value = w.from.Returns.Spell(object)
		d.New.Value = w.to.Returns.Spell(object)
		w.add(nil, d)
	}
	if w.from.CanLookUp && !w.to.CanLookUp && w.to.Output.Prop(api.LookUp) == nil {
		lookUp := w.itself(w.from, &api.Type{Form: api.Named, Name: "(name, id) => " + api.Leaf(w.from.Name)})
		lookUp.Static = true
		w.add(nil, w.delta(w.root().edge(api.LookUp), lookUp, nil))
	}
	return w.deltas
}
