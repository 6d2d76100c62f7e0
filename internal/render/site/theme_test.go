package site_test

import (
	"strings"
	"testing"

	"sdklog/internal/changelog"
	"sdklog/internal/testkit/sitetest"
)

func themed(t *testing.T, logs []*changelog.Package, files map[string]string) (built, error) {
	t.Helper()
	o := options(t, nil)
	o.ThemeDir = t.TempDir()
	check(t, sitetest.WriteFiles(o.ThemeDir, files))
	return render(o, logs)
}

// The templates here use all that docs/customizing.md promises.
func TestOverrides(t *testing.T) {
	logs := sitetest.Load(t, sitetest.ShopVersions)
	b, err := themed(t, logs, map[string]string{
		"templates/layout.html": "\ufeff" + `{{define "layout"}}{{.SiteTitle}}|{{.Title}}|{{.Description}}|{{.Root}}|{{.Path}}|{{.Canonical}}|{{.Base}}|{{.Wide}}|{{.Script}}|{{.Package}} {{.Dialect}}|` +
			`{{range .Nav}}{{.URL}}{{end}}|{{range .Crumbs}}{{.Label}}{{end}}|{{len .Formats}}|{{len .Feeds}}|{{.Asset "site.css"}}|{{template "main" .}}{{end}}`,
		"templates/home.html": `{{template "layout" .}}{{define "main"}}{{.Heading}}{{.Body}}{{.StackPage}}{{range .Packages}}[{{.Name}} {{.Description}} {{.Folder}}]{{end}}{{end}}`,
		"templates/404.html":  `{{template "layout" .}}{{define "main"}}Lost{{.Body}}{{end}}`,
		"templates/llms.txt":  "{{range .Packages}}{{text .Name}} {{code .Folder}}\r\n{{end}}",
		"assets/theme.css":    ":root { --link: hotpink }",
		"assets/custom.css":   `.brand { background: url("img/logo.svg") }`,
		"assets/img/logo.svg": "<svg id='logo'/>",
		"assets/icon.svg":     "<svg id='icon'/>",
	})
	check(t, err)
	const page = shop + "files/1.1.0.html"
	contains(t, page, b.files[page], "Acme|@acme/shop 1.0.0 → 1.1.0|", "|../../../../|"+page+"|"+baseURL+page+"||true|files.ts|@acme/shop pulumi|change-rules.html|@acme/shop1.1.0|0|0|", "shop/widget.d.ts")
	contains(t, "index.html", b.files["index.html"], "[toolbox  packages/toolbox/]")
	contains(t, "404.html", b.files["404.html"], "|/changes/|", "Lost")
	contains(t, "llms.txt", b.files["llms.txt"], "toolbox `packages/toolbox/`\n")

	var assets strings.Builder
	for name, text := range b.files {
		if strings.HasPrefix(name, "assets/") {
			assets.WriteString(text)
		}
	}
	contains(t, "assets/", assets.String(), "hotpink", "data:image/svg+xml,<svg id='logo'/>", "<svg id='icon'/>", ".masthead")

	plain := build(t, options(t, nil), logs)
	for _, file := range []string{"assets/custom.css", "templates/files.html"} {
		b, err := themed(t, logs, map[string]string{file: "a { top: 0 }"})
		check(t, err)
		if b.keys[page] == plain.keys[page] {
			t.Errorf("%s is not in the key of %s", file, page)
		}
	}
}

func TestATemplateThatNamesNoAssetIsAnError(t *testing.T) {
	_, err := themed(t, nil, map[string]string{"templates/home.html": `{{.Asset "extra.css"}}`})
	if err == nil || !strings.Contains(err.Error(), `there is no asset "extra.css"`) {
		t.Errorf("got %v", err)
	}
}
