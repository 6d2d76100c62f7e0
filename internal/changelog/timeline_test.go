package changelog_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/testkit/sdktest"
)

func resource(p *changelog.Package, name string) *changelog.Subject {
	return p.Subject(api.ID{Kind: api.Resource, Name: name})
}

func expectSince(t *testing.T, s *changelog.Subject, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for path, r := range s.Since(s.ID) {
		got[path] = r.Version
	}
	if !maps.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", s.Name, got, want)
	}
}

func widgetWith(own ...sdktest.Prop) sdktest.SDK {
	return sdktest.SDK{Resources: subjects{{Name: "Widget", Props: own}}, Types: map[string][]sdktest.Prop{"shop.Lid": {{Name: "hinge"}}, "shop.Cap": {{Name: "hinge"}}}}
}

func TestSinceCountsEitherSide(t *testing.T) {
	type prop = sdktest.Prop
	p, _ := walk(t,
		widgetWith(prop{Name: "gains", Only: api.Input}, prop{Name: "swaps", Only: api.Input}, prop{Name: "returns"}),
		widgetWith(prop{Name: "gains", Only: api.Input}, prop{Name: "swaps", Only: api.Output}, prop{Name: "loses"}, prop{Name: "late", Only: api.Output}),
		widgetWith(prop{Name: "gains"}, prop{Name: "swaps", Only: api.Output}, prop{Name: "loses", Only: api.Output}, prop{Name: "late"}, prop{Name: "returns"}))
	expectSince(t, resource(p, "Widget"), map[string]string{"loses": "1.1.0", "late": "1.1.0", "returns": "1.2.0"})
}

func TestAPropertyComesWithItsParentOrItsResource(t *testing.T) {
	type prop = sdktest.Prop
	p, _ := walk(t, sdktest.SDK{}, widgetWith(prop{Name: "cap"}),
		widgetWith(prop{Name: "cap"}, prop{Name: "lid", Type: "shop.Lid"}),
		widgetWith(prop{Name: "cap", Type: "shop.Cap"}, prop{Name: "lid", Type: "shop.Lid"}))
	expectSince(t, resource(p, "Widget"), map[string]string{"cap": "1.1.0", "lid": "1.2.0", "lid.hinge": "1.2.0", "cap.hinge": "1.3.0"})
}

func TestSuccessorsLinkBothWays(t *testing.T) {
	const token = "acme:shop/old:Old"
	old := sdktest.Subject{Name: "shop.Old", Props: props{{Name: "a"}}}
	deprecated := func(message string) sdktest.Subject {
		return sdktest.Subject{Name: old.Name, Props: old.Props, Deprecated: message}
	}
	plain, aliased := sdktest.Subject{Name: "shop.Fresh"}, sdktest.Subject{Name: "shop.Fresh", Aliases: []string{token}}
	for name, c := range map[string]struct {
		later []subjects
		want  apidiff.Evidence
	}{
		"renamed at once":        {[]subjects{{aliased}}, apidiff.ByAlias},
		"deprecated for a twin":  {[]subjects{{deprecated("Going."), aliased}}, apidiff.ByAlias},
		"aliased after removal":  {[]subjects{{}, {plain}, {aliased}}, apidiff.ByAlias},
		"named by its token":     {[]subjects{{deprecated("acme.shop/old.Old has been deprecated in favor of acme.shop/fresh.Fresh"), plain}}, apidiff.Inferred},
		"named in its module":    {[]subjects{{deprecated("Use the `Fresh` resource."), plain}}, apidiff.Inferred},
		"named, then removed":    {[]subjects{{deprecated("Replaced by shop/Fresh."), plain}, {plain}}, apidiff.Inferred},
		"a word that is no name": {[]subjects{{deprecated("Use fresh settings."), plain}}, ""},
		"an alias, but no move":  {[]subjects{{old, aliased}}, ""},
	} {
		models := []sdktest.SDK{{Resources: subjects{old}}}
		for _, resources := range c.later {
			models = append(models, sdktest.SDK{Resources: resources})
		}
		p, _ := walk(t, models...)
		from, to := resource(p, old.Name), resource(p, plain.Name)
		linked := c.want != ""
		if from.Evidence != c.want || (from.Successor == to) != linked || slices.Contains(to.Predecessors, from) != linked {
			t.Errorf("%s: the evidence is %q, and there are %d predecessors", name, from.Evidence, len(to.Predecessors))
		}
	}
}

func TestHistoryContinuesAcrossARename(t *testing.T) {
	p, _ := walk(t,
		sdktest.SDK{Resources: subjects{{Name: "Widget"}, {Name: "Other"}}},
		sdktest.SDK{Resources: subjects{{Name: "Widget", Props: props{{Name: "size"}}}, {Name: "Other"}}},
		sdktest.SDK{Resources: subjects{{Name: "Gadget", Aliases: []string{"acme:index/widget:Widget"}, Props: props{{Name: "size"}}}, {Name: "Other", Props: props{{Name: "a"}}}}})
	widget, gadget := resource(p, "Widget"), resource(p, "Gadget")
	if widget.Removed != p.Latest() || widget.Successor != gadget || widget.Current != nil || gadget.Current == nil {
		t.Errorf("got %+v and %+v", widget, gadget)
	}
	if since := gadget.Since(gadget.ID); len(since) != 1 || since["size"] != p.Timeline[1] {
		t.Errorf("got %v, want size since 1.1.0", since)
	}
}

func TestASeriesOfRenamesIsToldOnce(t *testing.T) {
	const renames = 30
	var models []sdktest.SDK
	for i := range renames + 1 {
		alias := fmt.Sprintf("acme:index/r%d:R%[1]d", i-1)
		models = append(models, sdktest.SDK{Resources: subjects{{Name: fmt.Sprint("R", i), Aliases: []string{alias}}}})
	}
	p, _ := walk(t, models...)
	events := 0
	for _, s := range p.Subjects {
		events += len(s.Earlier) + len(s.Events)
	}
	last := resource(p, fmt.Sprint("R", renames))
	if len(last.Earlier)+len(last.Events) != renames || events > 3*renames {
		t.Errorf("the last name has %d earlier events, and all names have %d", len(last.Earlier), events)
	}
}

func TestDatedVariantsShareTheUndatedHistory(t *testing.T) {
	with := func(names ...string) (sdk sdktest.SDK) {
		for _, name := range names {
			sdk.Resources = append(sdk.Resources, sdktest.Subject{Name: name})
		}
		return sdk
	}
	p, _ := walk(t, with("farm.Barn", "farm.v20200101.Barn", "farm.v1.Barn"), with("farm.Barn", "farm.v20210101preview.Barn", "farm.v1.Barn"))
	barn := resource(p, "farm.Barn")
	if resource(p, "farm.v20200101.Barn") != barn || resource(p, "farm.v1.Barn") == barn {
		t.Error("only dated modules hold variants")
	}
	if barn.Removed != nil || len(barn.Events) != 1 || !slices.Equal(barn.Variants, []string{"farm.v20210101preview.Barn"}) {
		t.Errorf("got %+v", barn)
	}
}

func TestOneChangeToSeveralVariantsIsOneLine(t *testing.T) {
	old := sdktest.SDK{Resources: subjects{{Name: "farm.Barn"}, {Name: "farm.v20200101.Barn"}, {Name: "farm.v20210101.Barn"}}}
	p, _ := walk(t, old, sdktest.SDK{Resources: old.Resources[:1]})
	folds, _ := resource(p, "farm.Barn").Events[0].Folds()
	if len(folds) != 1 || folds[0].Label() != "farm.v*.Barn" {
		t.Errorf("got %d lines, the first about %s", len(folds), folds[0].Label())
	}
}
