package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

const releases = "public/packages/" + acme + "/releases/"

// publishWith publishes a version that names a repository and ships a changelog.
func (p *project) publishWith(version, changelog string, subjects ...string) {
	files := sdkOf(subjects).Files(acme, version)
	files["package.json"] = strings.Replace(files["package.json"], "{", `{"repository": "github:acme/sdk",`, 1)
	files["History.md"] = changelog
	p.Publish(acme, version, files)
	p.EditVersion(acme, version, func(manifest, _ map[string]any) { delete(manifest, "repository") }) // as some mirrors do
}

// wantInOrder also checks that no text which starts with "!" is there.
func wantInOrder(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		if unwanted, ok := strings.CutPrefix(part, "!"); ok {
			if strings.Contains(text, unwanted) {
				t.Errorf("%s has %q:\n%s", what, unwanted, text)
			}
			continue
		}
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Errorf("%s lacks %q, or has it too early:\n%s", what, part, text)
			return
		}
	}
}

const (
	notesOf100 = "## 1.0.0\n\nFirstWords\n"
	notesOf110 = "## 1.1.0\n\nLateWords by @octo in #12\n"
	notesOf200 = "## 2.0.0\n\n### Security\n\n- MajorWords, see the [guide](docs/v2.md) <script>alert(1)</script> <img src=//a.invalid/i onerror=alert(1)> [x](javascript:alert(1))\n"
)

func projectWithNotes(t *testing.T) *project {
	p := newProject(t)
	p.publishWith("1.0.0", notesOf100, "shop.Widget:size")
	p.publishWith("1.1.0", "## Unreleased\n\nSoon\n\n"+notesOf100, "shop.Widget:size,color")
	p.publishWith("2.0.0", notesOf200+notesOf110+notesOf100, "shop.Widget:color")
	p.publishWith("1.1.1", "## 1.1.1\n\nBackportWords\n", "shop.Widget:size,color")
	p.Tag(acme, "latest", "2.0.0")
	p.write("content/packages/"+acme+"/1.1.0.md", "# OwnerWords\n\n<!-- PrivateWords -->\nRefresh first.\n")
	return p
}

func TestShippedNotesAreOnTheSite(t *testing.T) {
	p := projectWithNotes(t)
	p.gen("--base-url=https://changes.example.com/")
	for _, ext := range []string{".html", ".md", ".json"} {
		wantInOrder(t, "1.1.0"+ext, p.text(releases+"1.1.0"+ext), "OwnerWords", "LateWords", "!PrivateWords", "!FirstWords", "!Soon")
		wantInOrder(t, "1.1.1"+ext, p.text(releases+"1.1.1"+ext), "BackportWords", "!LateWords")
		wantInOrder(t, "2.0.0"+ext, p.text(releases+"2.0.0"+ext), "https://github.com/acme/sdk/releases/tag/v2.0.0", "https://github.com/acme/sdk/compare/v1.1.1...v2.0.0")
	}
	for _, page := range []sitetest.Document{sitetest.HTML(p.text(releases + "2.0.0.html")), sitetest.Markdown(p.text(releases + "2.0.0.md"))} {
		if page.Active() != nil || !slices.Contains(page.Values("href"), "https://github.com/acme/sdk/blob/HEAD/docs/v2.md") {
			t.Errorf("the page runs %q and links to %q", page.Active(), page.Values("href"))
		}
	}
	for _, name := range []string{"public/feed.xml", "public/packages/" + acme + "/index.json"} {
		wantInOrder(t, name, p.text(name), "OwnerWords", "LateWords", "!PrivateWords")
	}

	// With only results/, the notes need no download.
	built := p.read("public")
	p.remove("public", "home/sdklog/tarballs")
	p.gen("prune")
	p.gen("--base-url=https://changes.example.com/", "--offline")
	p.wantFolder("public", built, "from results alone")
}

func TestDiffListsTheNotesOfItsRange(t *testing.T) {
	p := projectWithNotes(t)
	for _, format := range []string{"text", "markdown", "html"} {
		report := p.gen("diff", acme, "1.0.0", "2.0.0", "--format="+format)
		wantInOrder(t, format, report, "1 breaking", "size", "Release notes", "1.1.0, upgrade notes", "OwnerWords: Refresh first.",
			"2.0.0", "Security: MajorWords", "1.1.0", "LateWords", "!FirstWords", "!PrivateWords")
	}
	markdown := p.gen("diff", acme, "1.0.0", "2.0.0", "--format=markdown")
	wantInOrder(t, "markdown", markdown, "by `@octo` in `#12`", "!<script")
	short := p.gen("diff", acme, "1.0.0", "2.0.0", "--format=markdown", fmt.Sprint("--max-bytes=", len(markdown)-1))
	wantInOrder(t, "shortened markdown", short, "size", "Left out to fit", "release notes")

	var report struct {
		Notes []struct{ Version, Author, Text string }
	}
	check(t, json.Unmarshal([]byte(p.gen("diff", acme, "1.1.0", "2.0.0", "--format=json", "--quiet")), &report))
	if n := report.Notes; len(n) != 1 || n[0].Version != "2.0.0" || n[0].Author != "maintainers" || !strings.HasPrefix(n[0].Text, "### Security\n") {
		t.Errorf("got %+v", n)
	}
}

func TestNotesFromAFile(t *testing.T) {
	p := projectWithNotes(t)
	p.write("content/site.toml", fmt.Sprintf("[[package]]\nname = %q\nnotes = 'NEWS.md'\n", acme))
	p.start().exits(2, "NEWS.md")
	for _, words := range []string{"FileWords", "EditedWords"} {
		p.write("content/NEWS.md", "\uFEFF# v2.0.0\r\n\r\n"+words+" <!-- PrivateWords -->\r\n")
		p.gen()
		wantInOrder(t, "the release", p.text(releases+"2.0.0.json"), words, "!MajorWords", "!PrivateWords")
		wantInOrder(t, "the home page", p.text("public/index.html"), "!news.html")
		wantInOrder(t, "the diff", p.gen("diff", acme, "1.0.0", "2.0.0"), words, "!MajorWords")
	}
}

func TestNotesFromGitHub(t *testing.T) {
	p := projectWithNotes(t)
	var down atomic.Bool
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() || r.URL.Path != "/repos/acme/sdk/releases" || r.Header.Get("Authorization") != "Bearer a-secret-token" {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		fmt.Fprint(w, `[{"tag_name": "sdk-v2.0.0", "body": "HubWords"}]`)
	}))
	defer api.Close()
	p.Wrap(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the registry was sent the token")
		}
		next.ServeHTTP(w, r)
	})
	p.env = append(p.env, "GITHUB_API_URL="+api.URL, "GITHUB_TOKEN=a-secret-token")
	p.write("content/site.toml", fmt.Sprintf("[[package]]\nname = %q\nnotes = 'github'\n", acme))
	p.gen()
	wantInOrder(t, "the release", p.text(releases+"2.0.0.html"), "/releases/tag/sdk-v2.0.0", "HubWords", "!MajorWords")
	built := p.read("public")

	down.Store(true)
	p.remove("public")
	p.gen("prune")
	p.start().exits(0, "warning: "+acme+": the notes on GitHub were not fetched", "502")
	p.wantFolder("public", built, "while GitHub is down")
	wantInOrder(t, "the diff", p.gen("diff", acme, "1.0.0", "2.0.0"), "HubWords")
	for name, text := range p.read("home") {
		wantInOrder(t, name, text, "!a-secret-token")
	}
}

func TestCheckListsTheNotesOfItsRange(t *testing.T) {
	p := projectWithNotes(t)
	p.write("app/index.ts", "import * as sdk from \"@acme/sdk\";\nnew sdk.shop.Widget(\"a\", { size: \"1\" });\n")
	for _, format := range []string{"text", "markdown", "json"} {
		report := p.gen("check", "app", "--upgrade="+acme+"@1.0.0..2.0.0", "--format="+format)
		wantInOrder(t, format, report, "index.ts", "OwnerWords", "MajorWords", "LateWords", "!FirstWords", "!PrivateWords")
	}
}

func TestAPackagesTextKeepsItsWordsAndNotifiesNobody(t *testing.T) {
	p := newProject(t, "1.0.0")
	files := sdkOf([]string{"shop.Widget:id,p0~", "shop.getWidget:id"}).Files(acme, "1.1.0")
	for name, text := range files {
		files[name] = strings.ReplaceAll(text, "It will go.", "**NOTE**: Ask @octo about #12, or use `id`.")
	}
	p.Publish(acme, "1.1.0", files)
	wantInOrder(t, "text", p.gen("diff", acme, "1.0.0", "1.1.0"), "**NOTE**: Ask @octo about #12, or use `id`.")
	wantInOrder(t, "markdown", p.gen("diff", acme, "1.0.0", "1.1.0", "--format=markdown"), "NOTE: Ask `@octo` about `#12`, or use `id`.")
}
