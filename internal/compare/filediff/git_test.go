package filediff

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/source/tarball"
	"sdklog/internal/testkit/sdktest"
)

// Every run tries the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

func needGit(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed, so there is nothing to compare with")
	}
}

// git runs outside any repository and without the user's settings.
func git(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
	return cmd
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// unpack writes the two sides of the diffs to the folders a and b in dir.
func unpack(t rapid.TB, dir string, diffs []*Diff) {
	t.Helper()
	for _, d := range diffs {
		for side, f := range map[string]*tarball.File{"a": d.Old, "b": d.New} {
			must(t, os.MkdirAll(filepath.Join(dir, side), 0o755))
			if f == nil {
				continue
			}
			name := filepath.Join(dir, side, f.Path)
			perm := fs.FileMode(0o644)
			if f.Executable {
				perm = 0o755
			}
			must(t, os.MkdirAll(filepath.Dir(name), 0o755))
			must(t, os.WriteFile(name, []byte(f.Text), perm))
		}
	}
}

// checkCounts fails if the diffs unpacked in dir change 5% more lines than git's.
func checkCounts(t rapid.TB, dir string, diffs []*Diff) {
	t.Helper()
	out, err := git(dir, "diff", "--no-index", "--histogram", "--no-renames", "--numstat", "a", "b").Output()
	var exit *exec.ExitError
	if !errors.As(err, &exit) || exit.ExitCode() != 1 {
		t.Fatalf("git diff found no difference: %v", err)
	}
	ours, theirs := 0, 0
	for line := range strings.Lines(string(out)) {
		var added, removed int
		if _, err := fmt.Sscan(line, &added, &removed); err == nil { // a binary file has dashes
			theirs += added + removed
		}
	}
	for _, d := range diffs {
		ours += d.Added + d.Removed
	}
	if ours*100 > theirs*105 {
		t.Fatalf("%d changed lines, where git has %d", ours, theirs)
	}
}

// checkPatch fails unless git apply turns the folder a in dir into b.
func checkPatch(t rapid.TB, dir string, diffs []*Diff) {
	t.Helper()
	var patch bytes.Buffer
	must(t, WritePatch(&patch, diffs))
	apply := git(filepath.Join(dir, "a"), "apply", "--whitespace=nowarn")
	apply.Stdin = bytes.NewReader(patch.Bytes())
	if out, err := apply.CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("git apply: %v: %s\n%.2000s", err, out, &patch)
	}
	if out, err := git(dir, "diff", "--no-index", "a", "b").CombinedOutput(); err != nil {
		t.Fatalf("the patched tree differs: %.2000s", out)
	}
}

func TestGitAppliesOurPatch(t *testing.T) {
	needGit(t)
	// A tree takes one name from each group, so that files and folders replace each other.
	names := [][]string{
		{"lib", "lib/index.js", "lib/index.js/deep"}, {"with space.txt"}, {"ends in space "}, {"a b/c"}, {"-dash"},
		{"tab\there"}, {"new\nline"}, {`quo"te\d`}, {"naïve café.md"}, {"dev/null"},
	}
	pieces := rapid.SampledFrom([]string{
		"a\n", "b\n", "c\n", "a\r\n", "\n", "x", "-- a/x\n", "\\ y\n", "\xff\n", "\x00", numbers(40),
	})
	tree := rapid.Custom(func(t *rapid.T) *tarball.Tree {
		var files []*tarball.File
		for _, group := range names {
			if rapid.Bool().Draw(t, "present") {
				files = append(files, &tarball.File{
					Path:       rapid.SampledFrom(group).Draw(t, "path"),
					Text:       strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "text"), ""),
					Executable: rapid.Bool().Draw(t, "executable"),
				})
			}
		}
		return tarball.NewTree(files...)
	})
	rapid.Check(t, func(rt *rapid.T) {
		diffs := Compare(tree.Draw(rt, "before"), tree.Draw(rt, "after"))
		if len(diffs) == 0 {
			rt.Skip("equal trees have no patch")
		}
		dir := t.TempDir()
		unpack(rt, dir, diffs)
		checkPatch(rt, dir, diffs)
	})
}

func numbers(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintln(&b, i*i)
	}
	return b.String()
}

// randomEdit returns a text of so many lines, and the same after runs of lines were added, removed,
// copied and moved.
func randomEdit(r *rand.Rand, size, edits int) (before, after string) {
	variety := []int{5, 200, 1 << 30}[r.IntN(3)]
	fresh := func(n int) []string {
		lines := make([]string, n)
		for i := range lines {
			lines[i] = []string{"}\n", fmt.Sprintf("    property%d: string;\n", r.IntN(variety))}[min(r.IntN(4), 1)]
		}
		return lines
	}
	lines := fresh(size)
	before = strings.Join(lines, "")
	for range edits {
		from := r.IntN(len(lines) + 1)
		to := min(from+1+r.IntN(1<<r.IntN(8)), len(lines))
		run := slices.Clone(lines[from:to])
		switch r.IntN(4) {
		case 0: // added
			run = fresh(len(run))
		case 1: // removed
			lines = slices.Delete(lines, from, to)
			run = nil
		case 2: // moved; otherwise it is copied
			lines = slices.Delete(lines, from, to)
		}
		lines = slices.Insert(lines, r.IntN(len(lines)+1), run...)
	}
	return before, strings.Join(lines, "") + "the end\n"
}

func TestRandomEditsAreAsSmallAsGits(t *testing.T) {
	needGit(t)
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			before, after := randomEdit(r, 20<<r.IntN(10), 1<<r.IntN(8))
			diffs := Compare(
				tarball.NewTree(&tarball.File{Path: "f", Text: before}),
				tarball.NewTree(&tarball.File{Path: "f", Text: after}),
			)
			dir := t.TempDir()
			unpack(t, dir, diffs)
			checkCounts(t, dir, diffs)
			checkPatch(t, dir, diffs)
		})
	}
}

func TestPublishedReleases(t *testing.T) {
	needGit(t)
	for _, c := range []struct{ provider, from, to string }{
		{"random", "4.19.2", "4.20.0"},
		{"openstack", "3.14.0", "3.15.2"},
		{"aws", "7.47.0", "7.48.0"},
	} {
		t.Run(c.provider, func(t *testing.T) {
			read := func(version string) *tarball.Tree {
				tree, err := tarball.Options{}.ReadFile(t.Context(), sdktest.Published(t, c.provider, version))
				must(t, err)
				return tree
			}
			diffs := Compare(read(c.from), read(c.to))
			dir := t.TempDir()
			unpack(t, dir, diffs)
			checkCounts(t, dir, diffs)
			checkPatch(t, dir, diffs)
		})
	}
}
