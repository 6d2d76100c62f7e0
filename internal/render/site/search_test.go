package site

import (
	"slices"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
)

func TestSearchShards(t *testing.T) {
	for _, c := range []struct {
		about string
		want  []string // each shard's names
	}{
		{"a package without subjects still needs a shard for its releases", []string{""}},
		{"small modules share one", []string{"a.A b.A", "c.A"}},
		{"a shard ends with its module", []string{"a.A a.B a.C", "b.A"}},
		{"a huge module is cut", []string{"A B C D", "E"}},
	} {
		var subjects []*changelog.Subject
		for name := range strings.FieldsSeq(strings.Join(c.want, " ")) {
			subjects = append(subjects, &changelog.Subject{ID: api.ID{Kind: api.Resource, Name: name}})
		}
		var got []string
		for _, shard := range searchShards(subjects, 2*subjectRows) {
			var names []string
			for _, s := range shard {
				names = append(names, s.Name)
			}
			got = append(got, strings.Join(names, " "))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}
