package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/testkit/npmtest"
)

// This file has the commands that scripts can use, besides those of testscript.

// exits STATUS PROGRAM ARG... is exec with an exact status.
func (s script) exits(args []string) {
	status := 0
	err := s.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		s.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		s.Fatalf("the exit status is %d", status)
	}
}

// publish VERSION [SUBJECT...] adds a version, a day after the last.
func (s script) publish(args []string) {
	s.PublishTarball(s.pkg, args[0], tarballOf(s.pkg, args[0], args[1:]))
}

// pack FILE VERSION [SUBJECT...] writes a tarball.
func (s script) pack(args []string) {
	s.Check(os.WriteFile(s.MkAbs(args[0]), tarballOf(s.pkg, args[1], args[2:]), 0o666))
}

// unpack DIR VERSION [SUBJECT...] writes an SDK as a folder, over what is there.
func (s script) unpack(args []string) {
	for name, text := range sdkOf(args[2:]).Files(s.pkg, args[1]) {
		file := filepath.Join(s.MkAbs(args[0]), name)
		s.Check(os.MkdirAll(filepath.Dir(file), 0o777))
		s.Check(os.WriteFile(file, []byte(text), 0o666))
	}
}

// spoil VERSION junk|STATUS publishes a version that is no archive, or whose download gets that status.
func (s script) spoil(args []string) {
	s.PublishTarball(s.pkg, args[0], []byte("junk"))
	if status, err := strconv.Atoi(args[1]); err == nil {
		refuse(s.Registry, npmtest.TarballPath(s.pkg, args[0]), status)
	}
}

// listing JSON merges an object into the package's listing. The value "-" deletes a member.
func (s script) listing(args []string) {
	var patch map[string]any
	s.Check(json.Unmarshal([]byte(args[0]), &patch))
	s.Edit(s.pkg, func(document map[string]any) { merge(document, patch) })
}

func merge(into, from map[string]any) {
	for key, value := range from {
		inner, isObject := value.(map[string]any)
		existing, hasObject := into[key].(map[string]any)
		switch {
		case isObject && hasObject:
			merge(existing, inner)
		case value == "-":
			delete(into, key)
		default:
			into[key] = value
		}
	}
}

// downloads N checks how many tarballs were served since it last did.
func (s script) downloads(args []string) {
	got := s.Downloads() - s.counted
	s.counted += got
	if strconv.Itoa(got) != args[0] {
		s.Fatalf("%d tarballs were downloaded", got)
	}
}

// same DIR DIR checks that two folders hold the same bytes.
func (s script) same(args []string) {
	got, err1 := readTree(s.MkAbs(args[0]))
	want, err2 := readTree(s.MkAbs(args[1]))
	s.Check(errors.Join(err1, err2, got.compare(want)))
}

// expand FILE fills in the variables in a file.
func (s script) expand(args []string) {
	s.Check(os.WriteFile(s.MkAbs(args[0]), []byte(os.Expand(s.ReadFile(args[0]), s.Getenv)), 0o666))
}

// cat PATTERN prints the files that match.
func (s script) cat(args []string) {
	for _, name := range s.glob(args[0]) {
		fmt.Fprint(s.Stdout(), s.ReadFile(name))
	}
}

func (s script) glob(pattern string) []string {
	names, err := filepath.Glob(s.MkAbs(pattern))
	if len(names) == 0 {
		s.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return names
}

// changes prints the last command's JSON as one line.
func (s script) changes([]string) {
	_, line := s.summarise(s.ReadFile("stdout"))
	fmt.Fprintln(s.Stdout(), line)
}

// releases prints a line for each release in public/, in order.
func (s script) releases([]string) {
	var versions semver.Collection
	lines := map[*semver.Version]string{}
	for _, name := range s.glob("public/packages/" + s.pkg + "/releases/*.json") {
		version, line := s.summarise(s.ReadFile(name))
		versions = append(versions, version)
		lines[version] = line
	}
	slices.SortFunc(versions, (*semver.Version).Compare)
	for _, version := range versions {
		fmt.Fprintln(s.Stdout(), lines[version])
	}
}

// summarise gives a line such as "1.1.0 from 1.0.0, added shop.Widget.size". It leaves out what
// happens to outputs, which echoes the inputs in these SDKs.
func (s script) summarise(text string) (*semver.Version, string) {
	var release struct {
		From, To, Gap string
		Changes       []struct{ Name, Side, Path, Change string }
	}
	s.Check(json.Unmarshal([]byte(text), &release))
	line := release.To + " baseline"
	if release.Gap != "" {
		line = release.To + " gap"
	} else if release.From != "" {
		line = release.To + " from " + release.From
	}
	for _, c := range release.Changes {
		if c.Side != "output" {
			line += strings.TrimSuffix(fmt.Sprintf(", %s %s.%s", c.Change, c.Name, c.Path), ".")
		}
	}
	return semver.MustParse(release.To), line
}
