package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"sdklog/internal/testkit/npmtest"
)

// TestMain puts this binary on PATH as gen, so that tests run the program as a user does.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gen": main}) }

const acme = "@acme/sdk"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func genPath(t testing.TB) string {
	path, err := exec.LookPath("gen")
	check(t, err)
	return path
}

// isolate returns an environment in which gen finds no npm, .npmrc or cache but those in dir.
func isolate(t testing.TB, dir, registry string) []string {
	// This ends the search for a project's .npmrc.
	check(t, os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o666))
	home := filepath.Join(dir, "home")
	return []string{
		"PATH=" + filepath.Dir(genPath(t)), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), "npm_config_registry=" + registry,
		"HOME=" + home, "USERPROFILE=" + home, "XDG_CACHE_HOME=" + home, "LocalAppData=" + home,
	}
}

// A project is a folder with a site of acme, and a registry of its own.
type project struct {
	*testing.T
	*npmtest.Registry
	dir string
	env []string
}

// newProject publishes the versions, each with one property more than the last.
func newProject(t *testing.T, versions ...string) *project {
	t.Parallel()
	p := &project{T: t, Registry: npmtest.New(t), dir: t.TempDir()}
	p.env = isolate(t, p.dir, p.URL)
	p.write("content/site.toml", fmt.Sprintf("[[package]]\nname = %q\n", acme))
	props := []string{"id"}
	for i, version := range versions {
		props = append(props, fmt.Sprint("p", i))
		p.publish(version, "shop.Widget:"+strings.Join(props, ","), "shop.getWidget:id")
	}
	return p
}

func (p *project) publish(version string, subjects ...string) {
	p.Publish(acme, version, sdkOf(subjects).Files(acme, version))
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, text string) {
	check(p, os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	check(p, os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p *project) remove(names ...string) {
	for _, name := range names {
		check(p, os.RemoveAll(p.path(name)))
	}
}

// A process is a run of gen. Its output can be read once it has ended.
type process struct {
	*exec.Cmd
	t      testing.TB
	output bytes.Buffer
}

// hang is how long a test waits before it takes a process or a condition to be stuck.
const hang = 3 * time.Minute

func (p *project) command(program string, args ...string) *process {
	ctx, cancel := context.WithTimeout(p.Context(), hang)
	p.Cleanup(cancel)
	r := &process{Cmd: exec.CommandContext(ctx, program, args...), t: p}
	r.Dir, r.Env, r.Stdout, r.Stderr = p.dir, p.env, &r.output, &r.output
	return r
}

func (r *process) start() *process {
	check(r.t, r.Start())
	return r
}

func (p *project) start(args ...string) *process { return p.command("gen", args...).start() }

// exits waits for the status, and returns the output, which must hold each of the texts.
func (r *process) exits(status int, texts ...string) string {
	r.t.Helper()
	err := r.Wait()
	output := r.output.String()
	if r.ProcessState.ExitCode() != status {
		r.t.Fatalf("%v: want status %d, got %v:\n%s", r.Args, status, err, output)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			r.t.Fatalf("%v did not say %q:\n%s", r.Args, text, output)
		}
	}
	return output
}

func (p *project) gen(args ...string) string {
	p.Helper()
	return p.start(args...).exits(0)
}

// cold returns the site as a build from nothing makes it.
func (p *project) cold(args ...string) tree {
	p.Helper()
	defer p.remove("cold", "cold-cache")
	p.gen(append(args, "--out=cold", "--cache=cold-cache")...)
	return p.read("cold")
}

func (p *project) read(dir string) tree {
	files, err := readTree(p.path(dir))
	check(p, err)
	return files
}

func (p *project) wantFolder(dir string, want tree, when string) {
	p.Helper()
	if err := p.read(dir).compare(want); err != nil {
		p.Fatalf("%s %s: %v", dir, when, err)
	}
}

// A tree is the files of a folder, by path.
type tree map[string]string

func readTree(dir string) (tree, error) {
	files, folder := tree{}, os.DirFS(dir)
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = string(data)
		return err
	})
}

// compare names the files that differ, with the text around the first difference.
func (got tree) compare(want tree) error {
	all := maps.Clone(got)
	maps.Copy(all, want)
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(all)) {
		a, inGot := got[name]
		b, inWant := want[name]
		if inGot != inWant {
			problems = append(problems, fmt.Errorf("%s: present is %t, want %t", name, inGot, inWant))
		} else if a != b {
			at := 0
			for at < min(len(a), len(b)) && a[at] == b[at] {
				at++
			}
			at = max(at-60, 0)
			problems = append(problems, fmt.Errorf("%s has\n\t%.200q\nwant\n\t%.200q", name, a[at:], b[at:]))
		}
	}
	return errors.Join(problems...)
}
