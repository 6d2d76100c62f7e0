package textdiff

import (
	"slices"
	"testing"
)

func TestWords(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          []Span
	}{
		{"", " \n", nil},
		{"", "new words", []Span{{Insert, "new words"}}},
		{" wrapped\n  anew ", "wrapped anew", []Span{{Equal, "wrapped anew"}}},
		{"The size in GB. Optional.", "The size in whole GiB. Optional.",
			[]Span{{Equal, "The size in"}, {Delete, "GB."}, {Insert, "whole GiB."}, {Equal, "Optional."}}},
	} {
		if got := Words(c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("Words(%q, %q) = %v, want %v", c.before, c.after, got, c.want)
		}
	}
}
