package stack_test

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"sdklog/internal/project/stack"
	"sdklog/internal/testkit/tstest"
)

//go:embed testdata/cases.json
var cases []byte

type fixture struct {
	About    string
	Export   json.RawMessage
	Invalid  bool
	Types    []string
	Versions map[string][]string
	Touches  []touch
}

type touch struct {
	Resource int `json:"resource"`
	stack.Condition
	Want string `json:"want"`
}

// A reading is what either implementation makes of a fixture.
type reading struct {
	Error    string
	Types    []string
	Versions map[string][]string
	Touches  []bool
}

func fixtures(t testing.TB) []fixture {
	var list []fixture
	if err := json.Unmarshal(cases, &list); err != nil {
		t.Fatal(err)
	}
	return list
}

// savedForms returns the ways in which a file may be stored.
func savedForms(text []byte) map[string][]byte {
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write(text)
	_ = z.Close()
	windows := bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
	return map[string][]byte{
		"plain": text, "gzip": zipped.Bytes(), "zstd": zstd.EncodeTo(nil, text),
		"bom": append([]byte("\ufeff"), windows...), "utf-16": utf16,
	}
}

func (f fixture) check(t *testing.T, form string, got reading) {
	t.Helper()
	if f.Invalid != strings.Contains(got.Error, "is not the JSON that") || strings.Contains(got.Error, "hunter2") {
		t.Errorf("%s, %s: error %q", f.About, form, got.Error)
		return
	}
	if !slices.Equal(got.Types, f.Types) || !maps.EqualFunc(got.Versions, f.Versions, slices.Equal) {
		t.Errorf("%s, %s: types %q and versions %q", f.About, form, got.Types, got.Versions)
		return
	}
	for i, c := range f.Touches {
		if got.Touches[i] != (c.Want != "no") {
			t.Errorf("%s, %s: %+v gives %v", f.About, form, c, got.Touches[i])
		}
	}
}

func TestRead(t *testing.T) {
	for _, f := range fixtures(t) {
		for form, data := range savedForms(f.Export) {
			s, err := stack.Read(bytes.NewReader(data))
			if err != nil {
				f.check(t, form, reading{Error: err.Error()})
				continue
			}
			got := reading{Versions: map[string][]string{}}
			for _, r := range s.Resources {
				got.Types = append(got.Types, r.Type)
			}
			for _, provider := range s.Providers() {
				got.Versions[provider] = s.Versions(provider)
			}
			for _, c := range f.Touches {
				certainty := s.Resources[c.Resource].Meets(c.Condition)
				got.Touches = append(got.Touches, certainty != stack.No)
				if name := []string{"no", "possible", "certain"}[certainty]; name != c.Want {
					t.Errorf("%s, %s: %+v is %s", f.About, form, c, name)
				}
			}
			f.check(t, form, got)
		}
	}
}

func TestReadInTheBrowser(t *testing.T) {
	const source = `
		import { providerOf, readStack } from "./upgrade/stack";
		import { meets } from "./upgrade/touch";
		const run = (jobs) => Promise.all(jobs.map(({ Data, Touches }) =>
			readStack(new File([Buffer.from(Data, "base64")], "stack.json")).then(
				({ resources, versions }) => ({
					types: resources.map((r) => r.type),
					versions: Object.fromEntries([...versions].map(([token, list]) => [providerOf(token), list])),
					touches: Touches?.map((touch) => meets(resources[touch.resource], touch)),
				}),
				(error) => ({ error: error.message }))));`
	type job struct {
		Data    []byte
		Touches []touch
		fixture fixture
		form    string
	}
	var jobs []job
	for _, f := range fixtures(t) {
		for form, data := range savedForms(f.Export) {
			jobs = append(jobs, job{data, f.Touches, f, form})
		}
	}
	var readings []reading
	tstest.Run(t, source, jobs, &readings)
	for i, j := range jobs {
		if j.form != "zstd" {
			j.fixture.check(t, j.form, readings[i])
		} else if !strings.Contains(readings[i].Error, "zstd -d") {
			t.Errorf("zstd gives %+v, and no advice", readings[i])
		}
	}
}

func TestPlace(t *testing.T) {
	for fields, want := range map[string]string{
		`"sourcePosition": "project:///infra/my%20site.ts#12,14"`: "infra/my site.ts:12",
		`"sourcePosition": "project:///../lib/server.go#326"`:     ":0",
		`"sourcePosition": "file:///home/me/index.ts#3"`:          ":0",
		`"sourcePosition": "project:///node_modules/kit/site.js#7", "stackTrace": [
			{"sourcePosition": "project:///venv/lib/site-packages/kit.py#2"}, {"sourcePosition": "project:///main.py#9"}]`: "main.py:9",
	} {
		s, err := stack.Read(strings.NewReader(`{"deployment": {"resources": [{"type": "a:b:C", ` + fields + `}]}}`))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%s:%d", s.Resources[0].File, s.Resources[0].Line); got != want {
			t.Errorf("%s gives %s, want %s", fields, got, want)
		}
	}
}

func TestCutFilesAreErrors(t *testing.T) {
	for form, data := range savedForms([]byte(`{"deployment": {"resources": [{"type": "a:b:C"}]}}`)) {
		for size := range data {
			if _, err := stack.Read(bytes.NewReader(data[:size])); err == nil {
				t.Errorf("%s cut to %d bytes was read", form, size)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range fixtures(f) {
		f.Add([]byte(c.Export), "rule.not.path")
	}
	f.Fuzz(func(t *testing.T, data []byte, path string) {
		s, err := stack.Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		for _, r := range s.Resources {
			unset := r.Meets(stack.Condition{When: stack.Unset, Paths: []string{"a." + path}})
			defaulted := r.Meets(stack.Condition{When: stack.Defaulted, Paths: []string{"a." + path}})
			if defaulted < unset {
				t.Errorf("a default of the SDK makes %s less sure", path)
			}
		}
	})
}
