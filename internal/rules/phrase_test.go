package rules_test

import (
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

func TestPhrases(t *testing.T) {
	type state = apidiff.State
	input := apidiff.Place{ID: api.ID{Kind: api.Resource, Name: "Crate"}, Side: api.Input, Path: "size"}
	whole := apidiff.Place{ID: input.ID}
	foreign := &api.Type{Form: api.Foreign, Name: "units.Size"}
	for want, d := range map[string]apidiff.Delta{
		"added as a required number (input)": {Place: input, New: &state{Type: api.Number}},
		"added as number with default 3 (input, from the docs)": {
			Place: input, New: &state{Type: api.Number, Optional: true, StatedDefault: "3"},
		},
		"removed, was number (input, experimental)": {Place: input, Old: &state{Type: api.Number, Experimental: true}},
		"changed type units.Size → number (input, only the compiler can tell)": {
			Place: input, Old: &state{Type: foreign}, New: &state{Type: api.Number}, Fit: apidiff.Unsure,
		},
		"changed default none → 3 (input)": {Place: input, Old: &state{Type: api.Number}, New: &state{Type: api.Number, Value: "3"}},
		"removed in favour of Box (inferred)": {
			Place: whole, Old: &state{}, Rename: apidiff.Rename{Successor: "Box", Evidence: apidiff.Inferred},
		},
		"renamed to Box (with an alias)": {
			Place: whole, Old: &state{}, Rename: apidiff.Rename{Successor: "Box", Evidence: apidiff.ByAlias, Became: &state{}},
		},
	} {
		var words []string
		for _, change := range rules.Grade(&d) {
			for _, part := range change.Phrase(false) {
				words = append(words, part.Text)
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
