package history

import (
	"testing"

	"github.com/Masterminds/semver/v3"
)

func TestRangeAdmitsAPrereleaseWithItsRelease(t *testing.T) {
	for _, c := range []struct {
		versions, number string
		want             bool
	}{
		{"<7", "7.0.0-alpha.1", false},
		{"<7.0.0", "7.0.0-alpha.1", false},
		{"^6", "7.0.0-alpha.1", false},
		{">=6, <7.1", "7.1.0-rc.1", false},
		{">=7", "7.0.0-alpha.1", false},
		{"<7", "6.9.0-alpha.1", true},
		{"<=7.0.0", "7.0.0-alpha.1", true},
		{"<7.0.0-beta", "7.0.0-alpha.1", true},
		{">=7.0.0-0", "7.0.0-alpha.1", true},
	} {
		versions, err := semver.NewConstraint(c.versions)
		if err != nil {
			t.Fatal(err)
		}
		versions.IncludePrerelease = true
		if got := (Spec{Versions: versions, Prereleases: true}).admits(semver.MustParse(c.number)); got != c.want {
			t.Errorf("%s admits %s: %t", c.versions, c.number, got)
		}
	}
}
