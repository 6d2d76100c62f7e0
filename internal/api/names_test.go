package api_test

import (
	"slices"
	"testing"

	"sdklog/internal/api"
)

func TestANameSplitsIntoWhatWasJoined(t *testing.T) {
	for _, declared := range []string{"plain", "app.example/name", `say "a.b"`, "[0].x", "ends]", ""} {
		segment := api.Segment(declared)
		parent := api.Join("labels", segment)
		path := api.Join(parent, segment)
		if got := api.Segments(path); !slices.Equal(got, []string{"labels", segment, segment}) {
			t.Errorf("%s has the segments %q", path, got)
		}
		if api.Parent(path) != parent || api.Leaf(path) != segment {
			t.Errorf("%s has the parent %s and the leaf %s", path, api.Parent(path), api.Leaf(path))
		}
	}
}

func TestAKeyInBracketsIsOneSegment(t *testing.T) {
	const path = "Queue.[Symbol.iterator]"
	if api.Parent(path) != "Queue" || api.Leaf(path) != "[Symbol.iterator]" {
		t.Errorf("it has the parent %s and the leaf %s", api.Parent(path), api.Leaf(path))
	}
}
