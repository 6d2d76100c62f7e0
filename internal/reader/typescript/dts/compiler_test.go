package dts_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/source/tarball"
	"sdklog/internal/testkit/sdktest"
)

func TestAgreesWithTheTypeScriptCompiler(t *testing.T) {
	files := []*tarball.File{{Path: "syntax.d.ts", Text: syntax}}
	for _, p := range [][2]string{{"random", "4.20.0"}, {"openstack", "3.15.2"}, {"docker", "3.6.1"}, {"awsx", "3.8.0"}, {"kubernetes", "4.34.2"}, {"aws", "7.48.0"}} {
		tree, err := tarball.Options{}.ReadFile(t.Context(), sdktest.Published(t, p[0], p[1]))
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range tree.Files {
			if strings.HasSuffix(f.Path, ".d.ts") {
				files = append(files, &tarball.File{Path: p[0] + "/" + f.Path, Text: f.Text})
			}
		}
	}
	agree(t, files)
}

func agree(t *testing.T, files []*tarball.File) {
	texts := make([]string, len(files))
	for i, f := range files {
		texts[i] = f.Text
	}
	input, _ := json.Marshal(texts)
	var stderr bytes.Buffer
	node := exec.CommandContext(t.Context(), "node", "testdata/outline.mjs")
	node.Stdin = bytes.NewReader(input)
	node.Stderr = &stderr
	output, err := node.Output()
	var outlines [][]string
	if err != nil || json.Unmarshal(output, &outlines) != nil || len(outlines) != len(files) {
		t.Fatalf("this needs Node.js, and `npm ci` in assets/: %v\n%s", err, &stderr)
	}

	count := 0
	for i, f := range files {
		parsed := dts.Parse("a.d.ts", f.Text, nil)
		got, want := outline(&parsed.Scope, ""), outlines[i]
		count += len(want)
		if parsed.Errors != nil || !slices.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			t.Errorf("%s: errors %v\n got %q\nwant %q", f.Path, parsed.Errors, append(got, "")[at], append(want, "")[at])
		}
	}
	t.Logf("compared %d declarations in %d files", count, len(files))
}

// outline spells each declaration as testdata/outline.mjs does.
func outline(scope *dts.Scope, prefix string) (lines []string) {
	for _, d := range scope.Decls {
		name := prefix + d.Name
		switch d.Kind {
		case dts.Class:
			lines = append(lines, "class "+name+"("+each(d.Extends, spell)+")"+members(d.Members))
		case dts.Interface:
			lines = append(lines, "interface "+name+"("+each(d.Extends, spell)+")"+members(d.Members))
		case dts.Alias:
			lines = append(lines, "type "+name+":"+spell(d.Type))
		case dts.Function:
			lines = append(lines, "function "+name+members(d.Type.Params)+":"+spell(d.Type.Result))
		case dts.Enum:
			lines = append(lines, "enum "+name+"{"+each(d.Members, func(m dts.Member) string { return m.Name })+"}")
		case dts.Variable:
			lines = append(lines, "var "+name+":"+spell(d.Type))
		}
		if d.Body != nil {
			lines = append(lines, outline(d.Body, name+".")...)
		}
	}
	return lines
}

func each[T any](list []T, spell func(T) string) string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = spell(item)
	}
	return strings.Join(parts, ",")
}

func members(list []dts.Member) string {
	return "{" + each(list, func(m dts.Member) string {
		text := m.Name
		if m.Kind == dts.Call || strings.HasPrefix(text, "[") {
			text = ""
		}
		for i, marked := range []bool{m.Static, m.Hidden, m.Optional} {
			if marked {
				text += "+-?"[i : i+1]
			}
		}
		if m.Kind == dts.Method || m.Kind == dts.Constructor || m.Kind == dts.Call {
			return text + members(m.Type.Params) + ":" + spell(m.Type.Result)
		}
		return text + ":" + spell(m.Type)
	}) + "}"
}

func spell(t *dts.Type) string {
	switch {
	case t == nil:
		return ""
	case t.Kind == dts.Computed || t.Kind == dts.Typeof || t.Kind == dts.Func:
		return "computed"
	case t.Kind == dts.Object:
		return members(t.Members)
	case t.Args == nil:
		return t.Name
	}
	return t.Name + map[dts.TypeKind]string{dts.Array: "array", dts.Union: "or", dts.Intersection: "and"}[t.Kind] + "(" + each(t.Args, spell) + ")"
}
