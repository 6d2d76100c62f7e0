package site_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/release"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/stack"
	"sdklog/internal/reader"
	"sdklog/internal/render/report"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
	"sdklog/internal/testkit/sitetest"
	"sdklog/internal/testkit/tstest"
)

// The upgrade page selects, folds and sums up in TypeScript what gen diff does in Go. These tests give
// both the same versions and the same questions.

// askPage runs the page's code on a built site's data.
const askPage = `
import { answer } from "./upgrade/answer";
import { loadPackage } from "./upgrade/data";
import { toMarkdown } from "./upgrade/markdown";
import { commonLine, extent, label, outline } from "./upgrade/outline";
import { readStack } from "./upgrade/stack";
import { questionOf } from "./upgrade/usage";

async function run({ chunks, where, questions }) {
  globalThis.document = { getElementById: (id) => ({ textContent: chunks[id.slice("chunk-".length)] }) };
  const pkg = await loadPackage({ folder: "", chunks: "", where });
  return Promise.all(questions.map(async ({ from, to, only, stack, maxBytes }) => {
    const ofStack = stack && questionOf(pkg, await readStack(new File([stack], "stack.json")), to);
    const got = await answer(pkg, { mine: only ? [only] : [], narrowed: true, ...ofStack, from, to });
    if ("offers" in got) return { refused: true };
    const sections = outline(pkg.layout, got.rows);
    const lines = sections.flatMap(({ title, blocks }) => blocks.flatMap((block) => block.folds.map((fold) =>
      [title, block.title, label(fold), commonLine(fold).markdown, fold.length > 1 ? extent(fold) : ""].join(" | "))));
    const { fitted } = toMarkdown({ package: pkg.package, from, to }, got, sections, maxBytes);
    return { lines: [got.verdict, ...lines], markdown: fitted };
  }));
}`

type question struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Only     string `json:"only"`
	Stack    string `json:"stack"`
	MaxBytes int    `json:"maxBytes"`
}

type pageAnswer struct {
	Refused  bool
	Lines    []string
	Markdown string
}

// millAt returns a version of a provider in which there is something for each rule of folding.
func millAt(major int) sdktest.SDK {
	type prop = sdktest.Prop
	sdk := sdktest.SDK{Config: []prop{{Name: "hosts", Type: "Hosts"}}, Types: map[string][]prop{"Hosts": {{Name: "main"}}}}
	for i := range 30 * (major - 1) { // siblings
		sdk.Types["Hosts"] = append(sdk.Types["Hosts"], prop{Name: fmt.Sprint("host", i)})
	}
	for i := range 6 {
		wheel := sdktest.Subject{Name: fmt.Sprint("mill.Wheel", i), Props: []prop{{Name: "speed"}}}
		for j := range 3 { // one change at several paths
			axle := fmt.Sprintf("mill.Axle%d%dV%d", i, j, major/3)
			sdk.Types[axle] = []prop{{Name: "width", Type: []string{"string", "number"}[major/2%2]}}
			wheel.Props = append(wheel.Props, prop{Name: fmt.Sprint("axle", j), Type: axle})
		}
		if major > 1 { // on different sides, and with different defaults
			wheel.Props = append(wheel.Props, prop{Name: "zone", Only: []api.Side{"", api.Input}[i%2], Default: fmt.Sprint(i)})
		}
		if major > 2 {
			wheel.Props = wheel.Props[1:]
		}
		if i == 1 { // a stack reaches only the enum that limits a value
			wheel.Props = append(wheel.Props, prop{Name: "grain", Type: `import("..").Grain`}, prop{Name: "brand", Type: `string | import("..").Brand`})
		}
		if i == 0 && major > 1 {
			wheel.Aliases = []string{wheel.UsualToken()}
			wheel.Name = "mill.Turbine"
		}
		sdk.Resources = append(sdk.Resources, wheel)
	}
	for i := 0; major < 3 && i < changelog.LongList+1; i++ {
		sdk.Resources = append(sdk.Resources, sdktest.Subject{Name: fmt.Sprintf("barn%d.Sack%d", i/150, i)})
	}
	for year := 2020; major < 3 && year < 2025; year++ { // variants of one resource
		sdk.Resources = append(sdk.Resources, sdktest.Subject{Name: fmt.Sprintf("silo.v%d0101.Bin", year)})
	}
	return sdk
}

func millFiles(version string) map[string]string {
	files := millAt(int(version[0]-'0')).Files("acme", version)
	for _, enum := range []string{"Grain", "Brand"} {
		files["index.d.ts"] += fmt.Sprintf("export declare const %[1]s: { readonly V%[2]c: \"%[2]c\" };\n", enum, version[0])
		files["index.d.ts"] += fmt.Sprintf("export type %[1]s = (typeof %[1]s)[keyof typeof %[1]s];\n", enum)
	}
	return files
}

var millVersions = []string{"1.0.0", "2.0.0", "3.0.0", "4.0.0"}

func askMill(t *testing.T, questions []question) (answers []pageAnswer) {
	t.Helper()
	registry := npmtest.New(t)
	for _, version := range millVersions {
		registry.Publish("acme", version, millFiles(version))
	}
	o := options(t, nil)
	o.Packages = []string{"acme"}
	b := build(t, o, sitetest.LoadFrom(t, registry, "acme"))
	chunks := map[string]string{}
	for name, text := range b.files {
		if id := regexp.MustCompile(`/data/(\w+)\.js$`).FindStringSubmatch(name); id != nil {
			chunks[id[1]] = strings.Split(text, `"`)[1]
		}
	}
	where := sitetest.HTML(b.files["packages/acme/upgrade.html"]).Values("data-where")[0]
	tstest.Run(t, askPage, map[string]any{"chunks": chunks, "where": where, "questions": questions}, &answers)
	return answers
}

// askDiff answers as gen diff does, less the changes to docs.
func askDiff(t *testing.T, q question, old, now *reader.Version) pageAnswer {
	diff, _ := release.Compare(old, now)
	r := &changelog.Release{Base: &changelog.Release{}}
	r.SetDiff(diff)
	selection := gate.NewSelection(gate.OutlinesOf(old.API, now.API))
	if q.Only != "" {
		selection.AddNamed(q.Only)
	}
	if q.Stack != "" {
		deployed, err := stack.Read(strings.NewReader(q.Stack))
		check(t, err)
		selection.AddStack("the stack", deployed)
	}
	if selection.Misses != nil {
		return pageAnswer{Refused: true}
	}
	if q.Only+q.Stack != "" {
		selection.Narrow(r)
	}
	r.SetEntries(slices.DeleteFunc(r.Entries, func(e changelog.Entry) bool { return e.Severity == rules.Docs }))
	lines := []string{r.Sentence()}
	for _, section := range changelog.Sections(r.Entries) {
		for _, block := range section.Blocks {
			for _, f := range block.Folds {
				line := f.Line(block.Subject)
				words := report.Markdown{}.Phrase(f.Entry())
				if len(line.Phrase) > len(f.Entry().Phrase()) {
					words = line.Phrase[0].Text + " " + words
				}
				lines = append(lines, strings.Join([]string{section.Title(), block.Title, line.Label, words, line.Extent}, " | "))
			}
		}
	}
	return pageAnswer{Lines: lines}
}

func TestTheUpgradePageAnswersAsDiffDoes(t *testing.T) {
	const deployed = `{"deployment": {"resources": [
		{"urn": "a::default", "type": "pulumi:providers:acme", "custom": true, "inputs": {}},
		{"type": "acme:mill/wheel0:Wheel0", "custom": true, "inputs": {"speed": "slow"}},
		{"type": "acme:mill/wheel1:Wheel1", "custom": true, "inputs": {"axle1": {"width": "7"}}}]}}`
	read := map[string]*reader.Version{}
	var questions []question
	for i, to := range millVersions {
		version, err := reader.Read(sdktest.Tree(millFiles(to), nil), nil)
		check(t, err)
		read[to] = version
		for _, from := range millVersions[:i] {
			for _, only := range []string{"", "mill.*", "mill.Wheel0", "acme.mill.turbine", "Provider", "barn0.Sack1"} {
				questions = append(questions, question{From: from, To: to, Only: only})
			}
			questions = append(questions, question{From: from, To: to, Stack: deployed})
		}
	}
	for i, got := range askMill(t, questions) {
		q := questions[i]
		want := askDiff(t, q, read[q.From], read[q.To])
		if got.Refused != want.Refused || !slices.Equal(got.Lines, want.Lines) {
			t.Errorf("%+v: the page has\n%s\nand gen diff has\n%s", q, strings.Join(got.Lines, "\n"), strings.Join(want.Lines, "\n"))
		}
	}
}

func TestCopiedMarkdownFitsAndKeepsEveryBreakingName(t *testing.T) {
	var questions []question
	for _, maxBytes := range []int{1 << 20, 7000, 6200, 2000} {
		questions = append(questions, question{From: "1.0.0", To: "3.0.0", MaxBytes: maxBytes})
	}
	for i, got := range askMill(t, questions) {
		maxBytes := questions[i].MaxBytes
		if len(got.Markdown) > maxBytes || strings.Contains(got.Markdown, "Left out to fit") != (i > 0) {
			t.Errorf("within %d bytes, it has %d:\n%s", maxBytes, len(got.Markdown), got.Markdown)
		}
		names := regexp.MustCompile(`Sack\d+`).FindAllString(got.Markdown, -1)
		allFit := maxBytes > 2000
		if (len(names) == changelog.LongList+1) != allFit || !allFit && !strings.Contains(got.Markdown, " more\n") {
			t.Errorf("within %d bytes, it names %d removed resources:\n%s", maxBytes, len(names), got.Markdown)
		}
	}
}

func TestThePageForAStackGivesWayToTheOwners(t *testing.T) {
	b := build(t, options(t, map[string]string{"upgrade.md": "# How we upgrade\n"}), sitetest.Load(t, sitetest.ShopVersions))
	contains(t, "the owner's page", b.files["upgrade.html"], "How we upgrade")
	contains(t, "the home page", b.files["index.html"], `href="packages/upgrade.html"`)
	packages := sitetest.HTML(b.files["packages/upgrade.html"]).Values("data-packages")
	contains(t, "the list of packages", strings.Join(packages, ""), `"folder":"../`+shop+`"`, `"providers":["acme"]`)
}
