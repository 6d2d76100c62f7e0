package changelog_test

import (
	"fmt"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
)

func TestRenamedTypesFoldWhateverTheirNames(t *testing.T) {
	var deltas []apidiff.Delta
	for i := range 5 {
		deltas = append(deltas, apidiff.Delta{
			Place:  apidiff.Place{ID: api.ID{Kind: api.Resource, Name: fmt.Sprint("R", i)}, Side: api.Input, Path: fmt.Sprint("part", i)},
			Aspect: apidiff.TypeName, Old: &apidiff.State{Value: fmt.Sprint("Old", i)}, New: &apidiff.State{Value: fmt.Sprint("New", i)},
		})
	}
	entries := changelog.Entries(deltas)
	expectLines(t, entries, "warning R0 changed the name of its type (input) in 5 resources")
	place := changelog.Sections(entries)[0].Folds()[0].Line(api.ID{}).Places[4]
	if place.Path != "part4" || place.Was != "Old4" || place.Is != "New4" {
		t.Errorf("the last place is %+v", place)
	}
}

func TestALabelKeepsAQuotedSegmentWhole(t *testing.T) {
	var fold changelog.Fold
	for _, path := range []string{`labels."a.example"`, `labels."b.example"`} {
		entries := changelog.Entries([]apidiff.Delta{{Place: apidiff.Place{Side: api.Input, Path: path}, Old: &apidiff.State{}}})
		fold = append(fold, &entries[0])
	}
	if label := fold.Label(); label != "labels.*" {
		t.Errorf("got %s", label)
	}
}

func TestAFoldClaimsOnlyWhatAllItsEntriesShare(t *testing.T) {
	var deltas []apidiff.Delta
	for i := range 5 {
		id := api.ID{Kind: api.Resource, Name: fmt.Sprint("R", i)}
		deltas = append(deltas,
			apidiff.Delta{Place: apidiff.Place{ID: id, Side: api.Input, Path: "gone"}, Old: &apidiff.State{Experimental: i == 0}},
			apidiff.Delta{Place: apidiff.Place{ID: id, Side: api.Input, Path: "size"}, New: &apidiff.State{Type: &api.Type{Form: api.Named, Name: "number"}, Optional: true, Value: fmt.Sprint(i)}})
	}
	expectLines(t, changelog.Entries(deltas),
		"breaking R1 gone removed (input) in 4 resources",
		"breaking R0 gone removed (input, experimental)",
		"compatible R0 size added as number (input) in 5 resources")
}
