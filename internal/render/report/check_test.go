package report_test

import (
	"bytes"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/verdict"
	"sdklog/internal/reader"
	"sdklog/internal/render/report"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
)

// deprecationAt returns a check in which the deprecation of one input touches some places.
func deprecationAt(t *testing.T, message string, uses ...findings.Use) *verdict.Report {
	widget := func(deprecated string) *api.Package {
		size := sdktest.Prop{Name: "size", Only: api.Input, Deprecated: deprecated}
		sdk := sdktest.SDK{Resources: []sdktest.Subject{{Name: "Widget", Props: []sdktest.Prop{size}}}}
		version, err := reader.Read(sdktest.Tree(sdk.Files("acme", "1.0.0"), nil), nil)
		if err != nil {
			t.Fatal(err)
		}
		return version.API
	}
	changes := rules.Changes(findings.Deltas(widget(""), widget(message)))
	result := &findings.Result{Changes: changes, InPrograms: true, Findings: []*findings.Finding{{Change: changes[0], Uses: uses}}}
	r := &changelog.Release{Package: "acme", Version: "2.0.0", Base: &changelog.Release{Version: "1.0.0"}}
	return &verdict.Report{Packages: []*verdict.Package{verdict.NewPackage(r, result)}}
}

func useAt(file string, line int) findings.Use {
	return findings.Use{Place: program.Place{File: file, Line: line}, Certainty: stack.Certain}
}

func TestACheckCountsThePlacesThatItDoesNotList(t *testing.T) {
	var uses []findings.Use
	for line := range 30 {
		uses = append(uses, useAt("index.ts", line+1))
	}
	var out bytes.Buffer
	report.CheckText(&out, deprecationAt(t, "It will go.", uses...))
	text := out.String()
	if strings.Count(text, "index.ts:") != 25 || strings.Count(text, "It will go.") != 1 || !strings.Contains(text, "and at 5 more places") {
		t.Errorf("got:\n%s", text)
	}
}

func TestACheckShowsTheCodeInADeprecation(t *testing.T) {
	text, err := report.CheckMarkdown(deprecationAt(t, "Use `width`.", useAt("index.ts", 1)), 0)
	if err != nil || !strings.Contains(text, "\n  - Use `width`.\n") {
		t.Errorf("got %v:\n%s", err, text)
	}
}

func TestAFilesNameCannotEndAnAnnotation(t *testing.T) {
	var out bytes.Buffer
	report.CheckGitHub(&out, deprecationAt(t, "100% gone", useAt("a,b\n::error::c.ts", 3)), "infra")
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	const start = "::warning file=infra/a%2Cb %3A%3Aerror%3A%3Ac.ts,line=3,"
	if len(lines) != 2 || !strings.HasPrefix(lines[1], start) || !strings.HasSuffix(lines[1], "%0A100%25 gone") {
		t.Errorf("got %q", lines)
	}
}
