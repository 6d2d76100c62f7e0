package changelog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/release"
	"sdklog/internal/reader"
	"sdklog/internal/testkit/sdktest"
)

type (
	subjects = []sdktest.Subject
	props    = []sdktest.Prop
)

// walk returns the changelog of versions 1.0.0, 1.1.0 and so on, and each as it was read.
func walk(t *testing.T, models ...sdktest.SDK) (*changelog.Package, []*reader.Version) {
	p := &changelog.Package{Name: "acme"}
	var versions []*reader.Version
	for i, model := range models {
		r := &changelog.Release{Version: fmt.Sprintf("1.%d.0", i), Timeline: true}
		version, err := reader.Read(sdktest.Tree(model.Files("acme", r.Version), nil), nil)
		if err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			r.Inventory = release.Inventory(version.API).Subjects
		} else {
			diff, _ := release.Compare(versions[i-1], version)
			r.Base = p.Releases[i-1]
			r.SetDiff(diff)
		}
		p.Releases = append(p.Releases, r)
		versions = append(versions, version)
	}
	p.Link(release.Describe(versions[len(versions)-1].API))
	return p, versions
}

func expectLines(t *testing.T, entries []changelog.Entry, want ...string) {
	t.Helper()
	var got []string
	for _, s := range changelog.Sections(entries) {
		for _, f := range s.Folds() {
			words := []string{s.Severity.String(), f[0].Name, f.Label()}
			for _, part := range f.Entry().Phrase() {
				words = append(words, part.Text)
			}
			if len(f) > 1 {
				words = append(words, f.Extent())
			}
			got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestRepeatedChangesFold(t *testing.T) {
	old := sdktest.SDK{Config: props{{Name: "urls", Type: "shop.Urls"}}, Types: map[string][]sdktest.Prop{"shop.A": nil, "shop.B": nil, "shop.C": nil}}
	now := sdktest.SDK{Config: old.Config, Types: map[string][]sdktest.Prop{"shop.Urls": nil}}
	for i := range 30 {
		old.Types["shop.Urls"] = append(old.Types["shop.Urls"], sdktest.Prop{Name: fmt.Sprint("service", i)})
	}
	var nested props
	for _, name := range []string{"A", "B", "C"} {
		now.Types["shop."+name] = props{{Name: "port", Required: true}}
		nested = append(nested, sdktest.Prop{Name: strings.ToLower(name), Type: "shop." + name})
	}
	for i, own := range []props{nested, nil, nil, nil} {
		old.Resources = append(old.Resources, sdktest.Subject{Name: fmt.Sprint("R", i), Props: own})
		now.Resources = append(now.Resources, sdktest.Subject{Name: fmt.Sprint("R", i), Props: append(own, sdktest.Prop{Name: "zone"})})
	}
	p, _ := walk(t, old, now)
	expectLines(t, p.Latest().Entries,
		"breaking Provider urls.* removed, was string (input and output) at 30 paths",
		"breaking R0 …port added as a required string (input and output) at 3 paths",
		"compatible R0 zone added as string (input and output) in 4 resources")
}

func TestALongListFoldsByModule(t *testing.T) {
	old := sdktest.SDK{Resources: subjects{{Name: "shop.Widget"}}}
	for i := range 300 {
		old.Resources = append(old.Resources, sdktest.Subject{Name: fmt.Sprintf("farm.v%d.Barn", i)})
	}
	p, _ := walk(t, old, sdktest.SDK{})
	expectLines(t, p.Latest().Entries, "breaking farm.v0.Barn farm.* removed (300 resources)", "breaking shop.Widget removed")
}

func TestARenameSaysWhenItsInputBecomesRequired(t *testing.T) {
	p, _ := walk(t, sdktest.SDK{Config: props{{Name: "zone"}}}, sdktest.SDK{Config: props{{Name: "zones", Type: "string[]", Required: true}}})
	expectLines(t, p.Latest().Entries, "breaking Provider zone renamed to zones string → string[] (inferred, now required, input and output)")
}

func TestChangesPointAtTheirLines(t *testing.T) {
	p, versions := walk(t,
		sdktest.SDK{Config: props{{Name: "gone"}, {Name: "key"}}},
		sdktest.SDK{Config: props{{Name: "key", Default: "7"}, {Name: "zone", Doc: "The zone."}}})
	want := map[string]string{"gone": "gone?:", "key": "?? 7", "zone": "zone?:"}
	for _, e := range p.Latest().Entries {
		at := e.Proof()
		version := versions[1]
		if at.Old {
			version = versions[0]
		}
		if line := strings.Split(version.Tree.File(at.File).Text, "\n")[at.Line-1]; strings.Contains(line, want[e.Path]) {
			delete(want, e.Path)
		}
	}
	if len(want) > 0 {
		t.Errorf("no proof shows %q", want)
	}
}

func TestUnannouncedBreaks(t *testing.T) {
	for versions, want := range map[[2]string]bool{
		{"1.2.0", "1.3.0"}: true, {"1.2.0", "2.0.0"}: false, {"0.2.0", "0.2.1"}: true, {"0.2.0", "0.3.0"}: false,
		{"2.0.0-beta.1", "2.0.0-beta.2"}: false, {"2.1.0-beta.1", "2.1.0-beta.2"}: true, {"1.3.0", "1.2.0"}: false,
	} {
		r := changelog.Release{Base: &changelog.Release{Version: versions[0]}, Version: versions[1], Counts: changelog.Counts{1}}
		if r.Unannounced() != want {
			t.Errorf("%v: want %t", versions, want)
		}
	}
}
