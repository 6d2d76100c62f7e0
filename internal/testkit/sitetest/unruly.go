package sitetest

import (
	"encoding/json"
	"slices"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

// Markup is in every kind of string that Unruly has, and must be read as it stands.
const Markup = `</script><img src=x onerror=alert(1)> Input<string> a|b`

// nasty adds what matters to Markdown and to terminals.
const nasty = Markup + " [run](javascript:alert(1)) <javascript:alert(1)> ![seen](https://elsewhere.invalid/p.png) " +
	"https://elsewhere.invalid/`<iframe>` ``` \x1b[31m \u009b31m \u202e ]]>"

// UnrulyFile is the path of a file that Unruly's second version adds.
const UnrulyFile = "lib/<img src=x onerror=alert(1)> \"a|b` #?%41\x1b[31m.js"

func publishUnruly(registry *npmtest.Registry) {
	for i, version := range []string{"1.0.0", "1.1.0+build.5"} {
		later := i > 0
		props := slices.Concat(
			[]prop{{Name: "kept", Doc: "Words. " + either(later, nasty, "More."), Deprecated: either(later, nasty, "")}},
			when(later, prop{Name: Markup + "`", Doc: nasty + "\n\n<div onclick=alert(1)>\n\n# Heading\n\n| a |\n|---|", Type: `"<iframe>" | "a|b"`, Default: `"<iframe>\u001b"`}),
		)
		files := sdktest.SDK{Resources: append(
			[]subject{{Name: "odd.Thing", Doc: nasty, Props: props, Deprecated: either(later, nasty, "")}},
			when(later, subject{Name: "<iframe> a|b`\x1b.Other", Token: "acme:<iframe>:Other", Doc: nasty})...,
		)}.Files(Unruly, version)
		manifest, _ := json.Marshal(map[string]any{ // strings always marshal
			"name": Unruly, "version": version, "description": nasty, "repository": "javascript:alert(1)",
			"license": either(later, nasty, "MIT"), "dependencies": map[string]string{nasty: version},
		})
		files["package.json"] = string(manifest)
		if later {
			files[UnrulyFile] = "// " + nasty + "\n"
			files["<iframe>.d.ts"] = "export declare class {{{ <iframe>"
			files["index.d.ts"] += "export * from \"./<iframe>\";\n"
		}
		registry.Publish(Unruly, version, files)
		registry.EditVersion(Unruly, version, func(manifest, _ map[string]any) { manifest["deprecated"] = nasty })
	}
	registry.Edit(Unruly, func(packument map[string]any) {
		packument["description"] = nasty
		versions := packument["versions"].(map[string]any)
		versions[Markup] = versions["1.0.0"]
	})
}
