package theme_test

import (
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/render/theme"
	"sdklog/internal/testkit/savetest"
	"sdklog/internal/testkit/sitetest"
)

type files = map[string]string

// funcs stand in for the site's, which the built-in templates must find in order to parse.
var funcs = map[string]any{
	"number": strings.Clone, "plural": strings.Clone, "date": strings.Clone, "text": strings.Clone,
	"code": strings.Clone, "prose": strings.Clone,
}

func tryLoad(t *testing.T, own files) (*theme.Theme, error) {
	t.Helper()
	dir := t.TempDir()
	if err := sitetest.WriteFiles(dir, own); err != nil {
		t.Fatal(err)
	}
	return theme.Load(dir, funcs)
}

func load(t *testing.T, own files) *theme.Theme {
	t.Helper()
	loaded, err := tryLoad(t, own)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func execute(t *testing.T, loaded *theme.Theme, name string, data any) string {
	t.Helper()
	var out strings.Builder
	if err := loaded.Execute(&out, name, data); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWithoutAFolderNothingIsReadFromTheDisk(t *testing.T) {
	want := load(t, nil).Key
	t.Chdir(t.TempDir())
	if err := sitetest.WriteFiles(".", files{"assets/custom.css": "a { top: 0 }", "templates/llms.txt": "", "templates/odd.html": ""}); err != nil {
		t.Fatal(err)
	}
	got, err := theme.Load("", funcs)
	if err != nil {
		t.Fatal(err)
	}
	if got.Key != want || got.Unused != nil {
		t.Errorf("the working folder was read: %q are unused", got.Unused)
	}
}

func TestAssetsAreNamedByTheirContent(t *testing.T) {
	builtIn := load(t, nil)
	styled := load(t, files{"assets/custom.css": ".mine { top: 0 }"})
	hashed := regexp.MustCompile(`^\w+-[0-9a-f]{8}\.(css|js|svg)$`)
	for _, source := range []string{"site.css", "site.ts", "files.ts", "source.ts", "upgrade.ts", "icon.svg"} {
		asset := styled.Assets[source]
		renamed := asset.Name != builtIn.Assets[source].Name
		if !hashed.MatchString(asset.Name) || asset.Text == "" || renamed != (source == "site.css") {
			t.Errorf("%s is %q, and was %q", source, asset.Name, builtIn.Assets[source].Name)
		}
	}
	if css := styled.Assets["site.css"].Text; !strings.Contains(css, ".masthead") || !strings.HasSuffix(css, ".mine{top:0}\n") {
		t.Errorf("the owner's rules do not follow the built-in ones: …%s", css[len(css)-100:])
	}
}

func TestTheKeyFollowsEveryFileThatIsUsed(t *testing.T) {
	builtIn := load(t, nil).Key
	for file, isUsed := range map[string]bool{
		"assets/icon.svg": true, "assets/site/print.css": true, "templates/files.html": true, "templates/llms.txt": true,
		"assets/other.css": false, "templates/other.html": false,
	} {
		if changed := load(t, files{file: "a { top: 0 }"}).Key != builtIn; changed != isUsed {
			t.Errorf("%s changes the key: %t", file, changed)
		}
	}
}

func TestPagesAreFramedAndEscaped(t *testing.T) {
	loaded := load(t, files{
		"templates/layout.html": `{{define "layout"}}[{{template "main" .}}]{{end}}`,
		"templates/home.html":   `{{template "layout" .}}{{define "main"}}home {{.}}{{end}}`,
		"templates/404.html":    `{{template "layout" .}}{{define "main"}}lost {{.}}{{end}}`,
		"templates/llms.txt":    `{{text .}}`,
	})
	for name, want := range map[string]string{"home.html": "[home &lt;b&gt;]", "404.html": "[lost &lt;b&gt;]", "llms.txt": "<b>"} {
		if got := execute(t, loaded, name, "<b>"); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

func TestHowAFileIsSavedDoesNotMatter(t *testing.T) {
	clean := files{"templates/llms.txt": "Über\nuns\n", "assets/custom.css": "a::after {\n  content: \"é\";\n}\n"}
	want := load(t, clean).Key
	for form, save := range savetest.Forms {
		saved := maps.Clone(clean)
		for name, text := range saved {
			saved[name] = string(save([]byte(text)))
		}
		if load(t, saved).Key != want {
			t.Errorf("%s gives another theme", form)
		}
	}
}

func TestAddressesInAStyleSheet(t *testing.T) {
	const binary = "\xff\xfe\r\n\x00" // which must not be read as text
	for address, want := range map[string]string{
		"img/logo.png":            "data:image/png;base64,//4NCgA=",
		"Photo.JPEG":              "data:image/jpeg;base64,//4NCgA=",
		"font.woff?v=4":           "data:font/woff;base64,//4NCgA=",
		"icons.svg#star":          "data:image/svg+xml,<svg/>#star",
		"#glow":                   "#glow",
		"//a.invalid/b.png":       "//a.invalid/b.png",
		"https://a.invalid/b.png": "https://a.invalid/b.png",
	} {
		loaded, err := tryLoad(t, files{
			"assets/custom.css":   `.mine { mask: url("` + address + `") }`,
			"assets/img/logo.png": binary, "assets/Photo.JPEG": binary, "assets/font.woff": binary, "assets/icons.svg": "<svg/>",
		})
		if err != nil {
			t.Errorf("%s: %v", address, err)
			continue
		}
		if _, rule, _ := strings.Cut(loaded.Assets["site.css"].Text, ".mine"); !strings.Contains(rule, want) {
			t.Errorf("%s gives %s, want %s", address, rule, want)
		}
	}
}

func TestMisnamedTemplatesAreListed(t *testing.T) {
	loaded := load(t, files{"templates/relase.html": "", "templates/LLMS.txt": "", "templates/README.md": "", "templates/404.html": ""})
	var got []string
	for _, file := range loaded.Unused {
		got = append(got, filepath.Base(file))
	}
	if want := []string{"LLMS.txt", "relase.html"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMistakesAreLocated(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"templates/layout.html", "\n{{if}}", "layout.html:2"},
		{"templates/home.html", "\n\n{{shout .}}", `home.html:3: function "shout" not defined`},
		{"templates/home.html", "\n{{.Nothing}}", "home.html:2"},
		{"templates/llms.txt", "{{end}}", "llms.txt:1"},
		{"assets/site.ts", "\nlet = = 1", "site.ts:2"},
		{"assets/custom.css", `@import "./missing.css";`, "missing.css"},
		{"assets/custom.css", `@import "../outside.css";`, "outside.css"},
		{"assets/custom.css", `a { mask: url("logo.bmp") }`, "logo.bmp is not a script, a style sheet or one of .svg"},
	} {
		loaded, err := tryLoad(t, files{c.file: c.text, "outside.css": "a { top: 0 }", "assets/logo.bmp": "BM"})
		if err == nil {
			err = loaded.Execute(io.Discard, "home.html", struct{}{})
		}
		folder := string(filepath.Separator) + filepath.Dir(c.file) + ": "
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), folder) {
			t.Errorf("%s with %q: got %v, want its folder and %q", c.file, c.text, err, c.want)
		}
	}
}
