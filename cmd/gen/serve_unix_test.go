//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestServeRebuildsOnEdits(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0")
	check(t, os.Mkdir(p.path("temp"), 0o777))
	p.env = append(p.env, "TMPDIR="+p.path("temp"))
	log, err := os.Create(p.path("temp/log"))
	check(t, err)
	defer log.Close()
	run := p.command("gen", "serve")
	run.Stdout = log
	run.Stderr = log
	run.start()
	awaitMessage := func(pattern string) (match []string) {
		p.await(pattern, func() bool {
			said, err := os.ReadFile(log.Name())
			check(t, err)
			match = regexp.MustCompile(pattern).FindStringSubmatch(string(said))
			return match != nil
		})
		return match
	}
	address := awaitMessage(`Serving on (http://127\.0\.0\.1:(\d+)/)`)
	serves := func(path string, status int, text string) bool {
		resp, err := http.Get(address[1] + path)
		check(t, err)
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		check(t, err)
		return resp.StatusCode == status && strings.Contains(string(body), text)
	}
	if !serves("", 200, acme) || !serves("packages/@acme/sdk/releases/1.1.0.json", 200, "p1") || !serves("about.html", 404, "") {
		t.Error("the site is not served as it is built")
	}
	p.start("serve", "--port="+address[2]).exits(2, "address already in use")

	// Edits need no registry.
	p.RequireToken("unknown")
	p.write("content/guides/new.md", "FreshWords")
	p.await("the new page", func() bool { return serves("guides/new.html", 200, "FreshWords") })
	p.write("templates/llms.txt", "{{if}}")
	awaitMessage("llms.txt.*still serving")
	if !serves("guides/new.html", 200, "FreshWords") {
		t.Error("a mistake took the site down")
	}
	p.write("templates/llms.txt", "OwnWords")
	p.await("the new template", func() bool { return serves("llms.txt", 200, "OwnWords") })

	check(t, run.Process.Signal(syscall.SIGINT))
	run.exits(0)
	if p.count("public") > 0 || p.count("temp") > 1 {
		t.Error("the preview left files behind")
	}
}
