package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sdklog/internal/testkit/npmtest"
)

var someVersions = []string{"1.0.0", "1.1.0-rc.1", "1.1.0", "1.2.0", "1.3.0", "2.0.0"}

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
	r.Dir = p.dir
	r.Env = p.env
	r.Stdout = &r.output
	r.Stderr = &r.output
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

func (p *project) text(name string) string {
	p.Helper()
	dir, _, _ := strings.Cut(name, "/")
	text, ok := p.read(dir)[strings.TrimPrefix(name, dir+"/")]
	if !ok {
		p.Fatalf("there is no %s", name)
	}
	return text
}
