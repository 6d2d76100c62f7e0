package surface_test

import (
	"reflect"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/project/surface"
)

func TestSubjectsComeBackAsTheyWere(t *testing.T) {
	rule := &api.Type{Form: api.ObjectOf, Name: "Rule", Object: &api.Object{}}
	rule.Object.Props = []api.Prop{{Name: "rules", Type: &api.Type{Form: api.ArrayOf, Elems: []*api.Type{rule}}, Optional: true}}
	inputs := func() *api.Object {
		return &api.Object{Props: []api.Prop{{Name: "rule", Type: rule, Wrappers: api.AsInput}}, Bases: []*api.Type{{Form: api.Ref, Name: "Base"}}}
	}
	open := &api.Signature{
		Params: []api.Prop{{Name: "paths", Type: api.String, Position: 1, Rest: true, Explicit: true}},
		Result: api.Prop{Name: api.Result, Type: &api.Type{Form: api.Variable, Name: "T", Index: 1}, Static: true, Method: true},
	}
	subjects := []*api.Subject{
		{ID: api.ID{Kind: api.Resource, Name: "Gadget"}, Input: inputs(), Token: "acme:index:Gadget"},
		{ID: api.ID{Kind: api.Resource, Name: "Widget"}, Output: inputs()},
		{ID: api.ID{Kind: api.Function, Name: "open"}, Value: &api.Type{Form: api.Func, Signatures: []*api.Signature{open}}},
	}
	opened := surface.Pack(&api.Package{Subjects: subjects}).Open()
	for _, want := range subjects {
		if got := opened.Subject(want.Name); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if opened.Subject("Gadget").Input.Props[0].Type != opened.Subject("Widget").Output.Props[0].Type {
		t.Error("a shared type was built twice")
	}
	if want := []surface.Nested{{Name: "Rule", Subject: "Gadget", Side: api.Input}}; !reflect.DeepEqual(opened.Nested, want) {
		t.Errorf("nested types: %v", opened.Nested)
	}
	if opened.Subject("Gizmo") != nil {
		t.Error("found a subject that is not there")
	}
}
