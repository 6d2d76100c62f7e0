package npm

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sdklog/internal/testkit/npmtest"
)

func TestStrongerLayersWin(t *testing.T) {
	w := newWorld(t)
	w.fakeNpm("")
	w.write(w.home, "npm/npmrc", "prefix=~/prefix\na=builtin\nb=builtin\nc=builtin\nd=builtin\ne-e=builtin")
	w.write(w.home, "prefix/etc/npmrc", "b=global\nc=global\nd=global\ne-e=global")
	w.write(w.home, ".npmrc", "c=user\nd=user\ne-e=user")
	w.npmrc("d=project\ne-e=project")
	w.write(w.project, "package.json", `{"workspaces": ["sites/*"]}`)
	w.write(w.project, "sites/one/package.json", "{}")
	w.write(w.project, "sites/one/.npmrc", "d=member")
	t.Setenv("NPM_CONFIG_E_E", "environment")
	t.Setenv("npm_config_d", "")
	got, err := loadSettings(filepath.Join(w.project, "sites", "one", "content"))
	want := settings{"prefix": "~/prefix", "a": "builtin", "b": "global", "c": "user", "d": "project", "e-e": "environment"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestNpmrcSyntax(t *testing.T) {
	w := newWorld(t)
	t.Setenv("SET", "x")
	w.npmrc("\ufeff# comment\r\n//${SET}:80/:_auth = YQ== ; comment\r\nstray line\n" +
		`a=${SET}-${NOT_SET_HERE}-${NOT_SET_HERE?}-\${SET}` + "\nb=1\nb=2\nb=1\nc='a;b'\nca[]=\"l1\\nl2\"\nca[]=l3\nproxy=null\n")
	got, err := loadSettings(w.project)
	want := settings{"//x:80/:_auth": "YQ==", "a": "x-${NOT_SET_HERE}--${SET}", "b": "1", "c": "a;b", "ca": "l1\nl2\nl3", "proxy": ""}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	w.npmrc("[" + token)
	_, err = loadSettings(w.project)
	w.fails(err, ".npmrc")
}

func TestFindingTheRegistry(t *testing.T) {
	w := newWorld(t)
	empty := npmtest.New(t)
	w.npmrc("registry=" + empty.URL)
	w.fetches() // the option beats the file
	id := w.run().ID(widgets)

	w.options.Registry = empty.URL
	if w.run().ID(widgets) == id {
		t.Error("two registries have one ID")
	}
	w.npmrc("@acme:registry=http://user:password@HOST/")
	w.fetches()
	if w.run().ID(widgets) != id { // the scope beats the option
		t.Error("the ID depends on credentials")
	}

	w.options.Registry = ""
	w.npmrc("registry=${NOT_SET_HERE}")
	w.fetchFails("NOT_SET_HERE")
	w.npmrc("")
	w.fetchFails("--registry")

	w.fakeNpm(`printf . >> "$HOME/calls"; echo ` + w.server.URL)
	w.run()
	w.fetches()
	if calls, _ := os.ReadFile(filepath.Join(w.home, "calls")); len(calls) != 1 {
		t.Errorf("npm ran %d times", len(calls))
	}
}

func TestNpmIsAskedAgainOnlyIfItMayAnswerOtherwise(t *testing.T) {
	w := newWorld(t)
	w.options.Registry = ""
	w.fakeNpm(`printf . >> "$HOME/calls"; echo ` + w.server.URL)
	wantCalls := func(want int) {
		t.Helper()
		w.fetches()
		w.fetches()
		if calls, _ := os.ReadFile(filepath.Join(w.home, "calls")); len(calls) != want {
			t.Errorf("npm has run %d times, want %d", len(calls), want)
		}
	}
	wantCalls(2) // a shim

	script := w.write(w.home, "npm/bin/npm-cli.js", "")
	wantCalls(3)

	w.must(os.Chtimes(script, time.Time{}, time.Unix(1e9, 0)))
	wantCalls(4)
}

func TestReplaceRegistryHost(t *testing.T) {
	w := newWorld(t)
	w.fakeNpm("echo https://public.test/")
	registry, err := parseRegistry("https://u:p@mirror.test/npm/")
	w.must(err)
	const moved = "https://mirror.test/npm/a.tgz"
	for _, c := range [][3]string{
		{"", "https://public.test/a.tgz", moved},
		{"", "https://other.test/a.tgz", "https://other.test/a.tgz"},
		{"never", "https://public.test/a.tgz", "https://public.test/a.tgz"},
		{"always", "http://other.test/npm/a.tgz", moved},
		{"other.test", "https://other.test/a.tgz", moved},
		{"https://other.test/old/", "https://other.test/old/a.tgz", moved},
	} {
		w.npmrc("replace-registry-host=" + c[0])
		if got, err := w.run().tarballURL(registry, c[1]); got != c[2] {
			t.Errorf("%q: got %q, %v", c, got, err)
		}
	}
}
