package program_test

import (
	"slices"
	"strings"
	"testing"

	"sdklog/internal/reader/manifest"
	"sdklog/internal/reader/typescript/program"
	"sdklog/internal/testkit/sdktest"
)

func TestEntryPoints(t *testing.T) {
	// Each file exports one name, by which the result shows what was read.
	files := map[string]string{
		"index.d.ts":           "export const root: 1;",
		"dist/main.d.ts":       "export const main: 1;",
		"dist/main.d.mts":      "export const esm: 1;",
		"dist/main.d.cts":      "export const cjs: 1;",
		"ts5/dist/main.d.ts":   "export const modern: 1;",
		"parts/lid.d.ts":       "export const lid: 1;",
		"parts/own/hinge.d.ts": "export const hinge: 1;",
	}
	const dual = `"exports": {"import": "./dist/main.mjs", "require": "./dist/main.cjs"}`
	for _, c := range []struct{ fields, want string }{
		{``, "root"},
		{`"main": "dist/main.js"`, "main"},
		{`"main": "index.js", "typings": "./dist/main.d.ts"`, "main"},
		{`"types": "missing.d.ts"`, "root"},
		{`"types": "dist/main.d.ts", "typesVersions": {"<4": {"*": ["ts3/*"]}, ">=5": {"*": ["ts5/*"]}}`, "modern"},
		{dual, "cjs"},
		{dual + `, "type": "module"`, "esm"},
		{`"exports": {".": "./index.js", "./a/b": {"types": "./parts/lid.d.ts"}}`, "a.b a.b.lid root"},
		{`"exports": {".": "./index.js", "./internal/lid": "./parts/lid.js"}`, "root"},
		{`"exports": {".": "./index.js", "./p/*": "./parts/*.js"}`, "p.lid p.lid.lid p.own.hinge p.own.hinge.hinge root"},
		{`"exports": {".": "./index.js", "./p/*": "./parts/*.js", "./p/own/*": null}`, "p.lid p.lid.lid root"},
	} {
		files[manifest.Path] = "{" + c.fields + "}"
		tree := sdktest.Tree(files, nil)
		m, _ := manifest.Parse(tree.File(manifest.Path))
		var names []string
		problems := program.Load(tree, m, nil).Exports(func(e program.Export) bool {
			names = append(names, e.Name)
			return true
		})
		slices.Sort(names)
		if got := strings.Join(names, " "); got != c.want || problems != nil {
			t.Errorf("{%s} exports %q with the problems %v; want %q", c.fields, got, problems, c.want)
		}
	}
}
