package verdict_test

import (
	"slices"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/verdict"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
)

// widgetWith returns a provider whose one resource has some properties, each an input and an output.
func widgetWith(t *testing.T, names ...string) *api.Package {
	widget := sdktest.Subject{Name: "Widget"}
	for _, name := range names {
		widget.Props = append(widget.Props, sdktest.Prop{Name: name})
	}
	files := sdktest.SDK{Resources: []sdktest.Subject{widget}}.Files("@pulumi/acme", "1.0.0")
	version, err := reader.Read(sdktest.Tree(files, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	return version.API
}

// A touch is a line that one side of a property's removal touches.
type touch struct {
	side      api.Side
	path      string
	line      int
	certainty stack.Certainty
}

// checked returns the outcome of an upgrade that removes size and zone.
func checked(t *testing.T, touches ...touch) *verdict.Package {
	changes := rules.Changes(findings.Deltas(widgetWith(t, "size", "zone"), widgetWith(t)))
	result := &findings.Result{Changes: changes, InPrograms: true}
	for _, c := range changes {
		for _, touch := range touches {
			if c.Side == touch.side && c.Path == touch.path {
				use := findings.Use{Place: program.Place{File: "index.ts", Line: touch.line}, Certainty: touch.certainty}
				result.Findings = append(result.Findings, &findings.Finding{Change: c, Certainty: touch.certainty, Uses: []findings.Use{use}})
			}
		}
	}
	return verdict.NewPackage(&changelog.Release{}, result)
}

func TestAnInputAndItsOutputAreOneItem(t *testing.T) {
	p := checked(t, touch{api.Input, "size", 7, stack.Certain}, touch{api.Output, "size", 3, stack.Certain})
	if len(p.Items) != 1 || len(p.Items[0].Findings) != 2 {
		t.Fatalf("got %d items", len(p.Items))
	}
	if uses := p.Items[0].Uses; len(uses) != 2 || uses[0].Line != 3 || uses[1].Line != 7 {
		t.Errorf("the uses are %v", uses)
	}
}

func TestTheOtherSideOfAFindingIsNotCountedElsewhere(t *testing.T) {
	p := checked(t, touch{api.Input, "size", 1, stack.Certain})
	if got := p.Rest(); got != "Elsewhere: 1 breaking change." {
		t.Errorf("got %q", got)
	}
}

func TestAnswer(t *testing.T) {
	size := touch{api.Input, "size", 1, stack.Certain}
	zone := touch{api.Input, "zone", 2, stack.Possible}
	unused := checked(t)
	unused.Used = false
	accepted := checked(t, size)
	accepted.Items[0].Accepted = true
	harmless := verdict.NewPackage(&changelog.Release{}, &findings.Result{InStacks: true})
	unread := []verdict.Unchecked{{Message: "a file does not parse"}}

	for _, c := range []struct {
		p         *verdict.Package
		unchecked []verdict.Unchecked
		want      string
	}{
		{checked(t), nil, "0 of 2 breaking changes touch this project"},
		{checked(t, size), nil, "1 of 2 breaking changes touches this project"},
		{checked(t, size, zone), nil, "2 of 2 breaking changes touch this project, 1 of them possibly"},
		{accepted, nil, "1 of 2 breaking changes touches this project; 1 accepted"},
		{unused, nil, "no use of this package was found; it has 2 breaking changes"},
		{harmless, nil, "no breaking changes in the SDK"},
		// What was not read takes away an all-clear, and never a finding.
		{checked(t), unread, "no verdict, as not all could be read; the rest is touched by 0 of 2 breaking changes"},
		{harmless, unread, "no verdict, as not all could be read; the rest is touched by 0 of 0 breaking changes"},
		{checked(t, size), unread, "1 of 2 breaking changes touches this project"},
	} {
		report := verdict.Report{Unchecked: c.unchecked}
		if got := report.Answer(c.p); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAReportOpensWithWhatBreaks(t *testing.T) {
	first := checked(t)
	second := checked(t)
	broken := checked(t, touch{api.Input, "size", 1, stack.Certain})
	report := verdict.Report{Packages: []*verdict.Package{first, second, broken}}
	if !slices.Equal(report.TouchedFirst(), []*verdict.Package{broken, first, second}) {
		t.Error("the broken package is not first, or the others have changed places")
	}
}
