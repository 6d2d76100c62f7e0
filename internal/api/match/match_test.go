package match_test

import (
	_ "embed"
	"encoding/json"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/testkit/tstest"
)

//go:embed testdata/cases.json
var cases json.RawMessage

// A fixture is a package, and the names that each selector and each type in a stack should find.
type fixture struct {
	Package          string
	Subjects         []match.Subject
	Selectors, Types map[string]string
}

func fixtures(t *testing.T) []fixture {
	var list []fixture
	if err := json.Unmarshal(cases, &list); err != nil {
		t.Fatal(err)
	}
	return list
}

func check(t *testing.T, want map[string]string, find func(string) string) {
	t.Helper()
	for text, names := range want {
		if got := find(text); got != names {
			t.Errorf("%q finds %q, want %q", text, got, names)
		}
	}
}

func names(ids []api.ID) string {
	var list []string
	for _, id := range ids {
		list = append(list, id.Name)
	}
	return strings.Join(list, " ")
}

func TestIndex(t *testing.T) {
	for _, f := range fixtures(t) {
		index := match.NewIndex(f.Package, f.Subjects)
		check(t, f.Selectors, func(text string) string { return names(index.Select(text)) })
		check(t, f.Types, func(text string) string { return names(index.ByType(text)) })
	}
}

func TestIndexInTheBrowser(t *testing.T) {
	const source = `
		import { Index } from "./lib/match";
		const answer = (questions, find) => Object.fromEntries(
			Object.keys(questions ?? {}).map((text) => [text, find(text).map((s) => s.name).sort().join(" ")]));
		const run = (fixtures) => fixtures.map((f) => {
			const index = new Index(f.package, f.subjects);
			return {
				selectors: answer(f.selectors, (text) => index.select(text)),
				types: answer(f.types, (text) => index.byType(text)),
			};
		});`
	var answers []fixture
	tstest.Run(t, source, cases, &answers)
	for i, f := range fixtures(t) {
		check(t, f.Selectors, func(text string) string { return answers[i].Selectors[text] })
		check(t, f.Types, func(text string) string { return answers[i].Types[text] })
	}
}
