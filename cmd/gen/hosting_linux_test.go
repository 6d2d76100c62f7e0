package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
)

// A starter is a project with the files of `gen init`, whose shell scripts can be run.
type starter struct {
	*project
	netlify struct {
		Build struct {
			Command, Publish string
			Processing       struct {
				HTML struct {
					PrettyURLs bool `toml:"pretty_urls"`
				}
			}
		}
		Headers []struct {
			For    string
			Values map[string]string
		}
	}
	workflow struct {
		Jobs map[string]struct {
			Env, Outputs map[string]string
			Steps        []step
		}
	}
}

type step struct {
	Name, Uses, Run string
	With            map[string]string
}

func newStarter(t *testing.T) starter {
	s := starter{project: newProject(t, "1.0.0", "1.1.0")}
	s.gen("init")
	files := s.read(".")
	check(t, toml.Unmarshal([]byte(files["netlify.toml"]), &s.netlify))
	check(t, yaml.Unmarshal([]byte(files[".github/workflows/rebuild.yml"]), &s.workflow))

	check(t, os.Mkdir(s.path("tools"), 0o777))
	for _, tool := range []string{"curl", "tar", "gzip", "mktemp", "rm", "mkdir", "cat", "sha256sum", "gen"} {
		path, err := exec.LookPath(tool)
		if err != nil {
			t.Skip(err)
		}
		check(t, os.Symlink(path, s.path("tools/"+tool)))
	}
	s.env = append(s.env, "PATH="+s.path("tools"), "TMPDIR="+t.TempDir())
	return s
}

func (s starter) shell(script string, env ...string) *process {
	run := s.command("/bin/bash", "-ec", script)
	run.Env = slices.Concat(s.env, env)
	return run.start()
}

// step finds one by its name or by the action that it uses.
func (s starter) step(job, name string) step {
	steps := s.workflow.Jobs[job].Steps
	i := slices.IndexFunc(steps, func(st step) bool { return st.Name == name || strings.HasPrefix(st.Uses, name+"@") })
	if i < 0 {
		s.Fatalf("the job %s has no step %q", job, name)
	}
	return steps[i]
}

func (s starter) serve(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	s.Cleanup(server.Close)
	return server.URL
}

// onNetlify returns the variables of a production build, with a release of gen to download.
func (s starter) onNetlify() []string {
	check(s, os.Mkdir(s.path("sdklog-1.0.0"), 0o777))
	check(s, os.Symlink(genPath(s), s.path("sdklog-1.0.0/gen")))
	check(s, exec.Command("tar", "-C", s.dir, "-czf", s.path("release.tar.gz"), "sdklog-1.0.0").Run())
	return []string{
		"SDKLOG_ARCHIVE_URL=" + s.serve(http.FileServer(http.Dir(s.dir)).ServeHTTP) + "/release.tar.gz", "NETLIFY_CACHE_DIR=" + s.path("kept"),
		"CONTEXT=production", "URL=https://live.example.com", "DEPLOY_PRIME_URL=https://preview.example.com",
	}
}

func (s starter) needCredentials() {
	s.RequireToken("a-secret-token")
	s.write(".npmrc", strings.TrimSuffix(strings.TrimPrefix(s.URL, "http:"), "/")+"/:_authToken=${NPM_TOKEN}\n")
	s.env = append(s.env, "NPM_TOKEN=a-secret-token")
}

func (s starter) allowPrivate() {
	s.write("content/site.toml", fmt.Sprintf("publish_private = true\n[[package]]\nname = %q\n", acme))
}

func TestStartersNetlifyCommand(t *testing.T) {
	s := newStarter(t)
	build := s.netlify.Build
	s.shell(build.Command, "CONTEXT=production").exits(1, "SDKLOG_ARCHIVE_URL: set it")
	s.env = append(s.env, s.onNetlify()...)
	for context, address := range map[string]string{"production": "https://live.example.com/", "deploy-preview": "https://preview.example.com/"} {
		s.remove(build.Publish)
		s.shell(build.Command, "CONTEXT="+context).exits(0)
		if !strings.Contains(s.read(build.Publish)["sitemap.xml"], address) {
			t.Errorf("%s is not built for %s", context, address)
		}
	}
	large, _ := filepath.Glob(s.path("kept/*/tarballs/*"))
	if large != nil || s.Downloads() != 2 {
		t.Errorf("two builds made %d downloads, and kept %v", s.Downloads(), large)
	}
}

func TestNetlifyPublishesNothingPrivateUnasked(t *testing.T) {
	s := newStarter(t)
	s.env = append(s.env, s.onNetlify()...)
	forge := s.serve(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/acme/open/info/refs", r.Header.Get("Authorization") != "":
			w.Header().Set("Content-Type", "application/x-git-upload-pack-advertisement")
		case r.URL.Path == "/acme/closed/info/refs":
			w.WriteHeader(http.StatusUnauthorized)
		default:
			fmt.Fprint(w, "<html>Please sign in")
		}
	})
	build := func(repository string) *process {
		return s.shell(s.netlify.Build.Command, "REPOSITORY_URL="+repository)
	}
	withToken := strings.Replace(forge, "//", "//user:token@", 1)
	for _, repository := range []string{forge + "/acme/closed", withToken + "/acme/closed", forge + "/acme/behind-a-login"} {
		build(repository).exits(2, "the repository is private", "publish_private")
	}
	build(forge + "/acme/open").exits(0)
	s.needCredentials()
	build(forge+"/acme/open").exits(2, "credentials", "publish_private")
	s.allowPrivate()
	build(forge + "/acme/closed").exits(0)
}

func TestWorkflowPublishesNothingPrivateUnasked(t *testing.T) {
	s := newStarter(t)
	s.env = append(s.env, "SHARD=1/1")
	scripts := []string{s.step("analyze", "Analyse this shard").Run, s.step("build", "Build the site").Run}
	for _, script := range scripts {
		s.shell(script, "VISIBILITY=private").exits(2, "the repository is private", "publish_private")
	}
	s.needCredentials()
	for _, script := range scripts {
		s.shell(script, "VISIBILITY=public").exits(2, "credentials", "publish_private")
	}
	if s.Downloads() != 0 {
		t.Error("something was downloaded, which the run would then have cached")
	}
	s.allowPrivate()
	for _, script := range scripts {
		s.shell(script, "VISIBILITY=private").exits(0)
	}
}

func TestNetlifyIsAskedOnlyWhenTheSiteChanged(t *testing.T) {
	s := newStarter(t)
	var calls, status atomic.Int32
	hook := s.serve(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.WriteHeader(int(status.Load()))
	})
	script := s.step("build", "Build the site").Run + s.step("build", "Start a build on Netlify").Run
	run := func(event string, answer, wantCalls int32) {
		t.Helper()
		s.remove("public", "site.zip")
		calls.Store(0)
		status.Store(answer)
		process := s.shell(script, "VISIBILITY=public", "HOOK="+hook, "GITHUB_EVENT_NAME="+event)
		failed := process.Wait() != nil
		if calls.Load() != wantCalls || failed != (answer != http.StatusOK) {
			t.Fatalf("%s called the hook %d times, want %d; failed: %t\n%s", event, calls.Load(), wantCalls, failed, &process.output)
		}
	}
	run("schedule", http.StatusOK, 1)
	run("schedule", http.StatusOK, 0)
	run("workflow_dispatch", http.StatusOK, 1)
	s.publish("1.2.0", "shop.Widget:id")
	run("schedule", http.StatusNotFound, 1)
	run("schedule", http.StatusOK, 1)
	s.write("content/index.md", "Edited")
	run("push", http.StatusOK, 0)
	run("schedule", http.StatusOK, 0)
}

func TestPagesDeploysTheArtifactOfTheLastAttempt(t *testing.T) {
	s := newStarter(t)
	build := s.workflow.Jobs["build"]
	uploaded := s.step("build", "actions/upload-pages-artifact").With["name"]
	deployed := s.step("deploy", "actions/deploy-pages").With["artifact_name"]
	if !strings.Contains(build.Env["ARTIFACT"], "github.run_attempt") || uploaded != "${{ env.ARTIFACT }}" ||
		build.Outputs["artifact"] != uploaded || deployed != "${{ needs.build.outputs.artifact }}" {
		t.Errorf("the build uploads %q, and the deploy takes %q", uploaded, deployed)
	}
}

// netlifyPattern reads a rule's path as Netlify does: "/*" needs no slash, and ":name" is one segment.
func netlifyPattern(rule string) *regexp.Regexp {
	pattern := regexp.MustCompile(`:\w+`).ReplaceAllString(regexp.QuoteMeta(rule), "[^/]+")
	pattern = regexp.MustCompile(`/\\\*(/|$)`).ReplaceAllString(pattern, "/?.*$1")
	return regexp.MustCompile("^" + strings.ReplaceAll(pattern, `\*`, ".*") + "$")
}

func TestNetlifyCachesForEverOnlyWhatNeverChanges(t *testing.T) {
	s := newStarter(t)
	var settings strings.Builder
	for _, name := range []string{"@acme/data", "plain"} {
		s.Publish(name, "1.0.0", sdkOf([]string{"shop.Widget"}).Files(name, "1.0.0"))
		fmt.Fprintf(&settings, "[[package]]\nname = %q\n", name)
	}
	s.write("content/site.toml", settings.String())
	s.write("content/assets-guide.md", "![](assets/logo.png)")
	s.write("content/assets/logo.png", "")
	s.gen()
	hashed := regexp.MustCompile(`^(assets|packages/(@acme/data|plain)/data)/`)
	for name := range s.read("public") {
		forEver := false
		for _, rule := range s.netlify.Headers {
			if strings.Contains(rule.Values["Cache-Control"], "immutable") && netlifyPattern(rule.For).MatchString("/"+name) {
				forEver = true
			}
		}
		if forEver != hashed.MatchString(name) {
			t.Errorf("%s is cached for ever: %t", name, forEver)
		}
	}
	if !s.netlify.Build.Processing.HTML.PrettyURLs {
		t.Error("without pretty URLs, Netlify serves /folder as it is, and relative links resolve one level too high")
	}
}
