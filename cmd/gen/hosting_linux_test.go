package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestStartersNetlifyCommand(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0")
	p.gen("init")
	var file struct {
		Build struct{ Command, Publish string }
	}
	check(t, toml.Unmarshal([]byte(p.read(".")["netlify.toml"]), &file))

	for _, tool := range []string{"curl", "tar", "gzip", "mktemp", "rm"} {
		path, err := exec.LookPath(tool)
		if err != nil {
			t.Skip(err)
		}
		check(t, os.MkdirAll(p.path("tools"), 0o777))
		check(t, os.Symlink(path, p.path("tools/"+tool)))
	}
	check(t, os.Mkdir(p.path("sdklog-1.0.0"), 0o777))
	check(t, os.Symlink(genPath(t), p.path("sdklog-1.0.0/gen")))
	check(t, exec.Command("tar", "-C", p.dir, "-czf", p.path("release.tar.gz"), "sdklog-1.0.0").Run())
	releases := httptest.NewServer(http.FileServer(http.Dir(p.dir)))
	defer releases.Close()

	p.env = append(p.env, "PATH="+p.path("tools"), "TMPDIR="+t.TempDir(), "NETLIFY_CACHE_DIR="+p.path("kept"),
		"URL=https://live.example.com", "DEPLOY_PRIME_URL=https://preview.example.com")
	build := func(env ...string) *process {
		run := p.command("/bin/bash", "-c", file.Build.Command)
		run.Env = slices.Concat(p.env, env)
		return run.start()
	}
	if run := build("CONTEXT=production"); run.Wait() == nil || !strings.Contains(run.output.String(), "SDKLOG_ARCHIVE_URL: set it") {
		t.Errorf("without the archive's address: %s", &run.output)
	}
	for context, address := range map[string]string{"production": "https://live.example.com/", "deploy-preview": "https://preview.example.com/"} {
		p.remove(file.Build.Publish)
		build("CONTEXT="+context, "SDKLOG_ARCHIVE_URL="+releases.URL+"/release.tar.gz").exits(0)
		if !strings.Contains(p.read(file.Build.Publish)["sitemap.xml"], address) {
			t.Errorf("%s is not built for %s", context, address)
		}
	}
	if large, _ := filepath.Glob(p.path("kept/*/tarballs/*")); large != nil || p.Downloads() != 2 {
		t.Errorf("two builds made %d downloads, and kept %v", p.Downloads(), large)
	}
}
