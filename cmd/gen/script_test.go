package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/Masterminds/semver/v3"
	"github.com/rogpeppe/go-internal/testscript"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

// TestScripts runs testdata/script. Each script has an empty registry at $REGISTRY, which npm's
// configuration names. Commands act on the package $PKG, at first @acme/sdk.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			r := &scriptRegistry{Registry: npmtest.Start()}
			env.Defer(r.Close)
			env.Values[registryKey{}] = r
			env.Vars = slices.Concat(env.Vars, isolate(t, env.WorkDir, r.URL), []string{"REGISTRY=" + r.URL, "PKG=" + acme})
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scripted(script.exits), "publish": scripted(script.publish), "pack": scripted(script.pack),
			"spoil": scripted(script.spoil), "listing": scripted(script.listing), "downloads": scripted(script.downloads),
			"releases": scripted(script.releases), "changes": scripted(script.changes), "same": scripted(script.same),
			"expand": scripted(script.expand), "cat": scripted(script.cat), "unpack": scripted(script.unpack),
		},
	})
}

type registryKey struct{}

type scriptRegistry struct {
	*npmtest.Registry
	counted int // downloads
}

type script struct {
	*testscript.TestScript
	*scriptRegistry
	pkg string
}

func scripted(command func(script, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		command(script{ts, ts.Value(registryKey{}).(*scriptRegistry), ts.Getenv("PKG")}, args)
	}
}

// sdkOf makes an SDK of subjects such as "shop.Widget:size,color!,shape~", where ! marks a required
// property and ~ a deprecated one. A name such as shop.getWidget is a function.
func sdkOf(subjects []string) (sdk sdktest.SDK) {
	for _, text := range subjects {
		name, props, _ := strings.Cut(text, ":")
		subject := sdktest.Subject{Name: name}
		for prop := range strings.FieldsFuncSeq(props, func(r rune) bool { return r == ',' }) {
			p := sdktest.Prop{Name: strings.TrimRight(prop, "!~"), Required: strings.Contains(prop, "!")}
			if strings.Contains(prop, "~") {
				p.Deprecated = "It will go."
			}
			subject.Props = append(subject.Props, p)
		}
		if strings.Contains(name, ".get") {
			sdk.Functions = append(sdk.Functions, subject)
		} else {
			sdk.Resources = append(sdk.Resources, subject)
		}
	}
	return sdk
}

// tarballOf packs an SDK, or without subjects a package that is none.
func tarballOf(name, version string, subjects []string) []byte {
	files := sdkOf(subjects).Files(name, version)
	if len(subjects) == 0 {
		files = map[string]string{"package.json": files["package.json"], "index.js": "// " + version + "\n"}
	}
	return npmtest.Pack(files)
}

// exits STATUS PROGRAM ARG... is exec with an exact status.
func (s script) exits(args []string) {
	status := 0
	err := s.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	if s.Check(err); strconv.Itoa(status) != args[0] {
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

// spoil VERSION junk|STATUS publishes a version that is no archive, or whose download gets that status.
func (s script) spoil(args []string) {
	s.PublishTarball(s.pkg, args[0], []byte("junk"))
	if status, err := strconv.Atoi(args[1]); err == nil {
		refuse(s.Registry, npmtest.TarballPath(s.pkg, args[0]), status)
	}
}

func refuse(r *npmtest.Registry, path string, status int) (undo func()) {
	return r.Wrap(func(w http.ResponseWriter, req *http.Request, next http.Handler) {
		if req.URL.Path == path {
			w.WriteHeader(status)
		} else {
			next.ServeHTTP(w, req)
		}
	})
}

// listing JSON merges an object into the package's listing. The value "-" deletes a member.
func (s script) listing(args []string) {
	var merge func(into, from map[string]any)
	merge = func(into, from map[string]any) {
		for key, value := range from {
			inner, isObject := value.(map[string]any)
			if existing, ok := into[key].(map[string]any); ok && isObject {
				merge(existing, inner)
			} else if into[key] = value; value == "-" {
				delete(into, key)
			}
		}
	}
	var patch map[string]any
	s.Check(json.Unmarshal([]byte(args[0]), &patch))
	s.Edit(s.pkg, func(document map[string]any) { merge(document, patch) })
}

// downloads N checks how many tarballs were served since it last did.
func (s script) downloads(args []string) {
	got := s.Downloads() - s.counted
	if s.counted += got; strconv.Itoa(got) != args[0] {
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
		versions, lines[version] = append(versions, version), line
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
