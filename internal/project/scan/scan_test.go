package scan_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/project/program"
	"sdklog/internal/project/scan"
)

func write(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		full := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(full), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(full, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func folder(t *testing.T, dir string) *scan.Project {
	project, err := scan.Folder(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return project
}

func wantScanned(t *testing.T, dir string, want ...string) {
	t.Helper()
	project := folder(t, dir)
	var got []string
	for _, file := range project.Files {
		got = append(got, file.Path)
	}
	if !slices.Equal(got, want) || project.Problems != nil {
		t.Errorf("scanned %q, want %q; problems: %v", got, want, project.Problems)
	}
}

func TestSkipsWhatIsIgnoredOrInstalled(t *testing.T) {
	dir := write(t, map[string]string{
		".gitignore": "\uFEFF/bin/\r\n*.js\r\n!kept.js\r\n", "lib/.gitignore": "generated.ts\n",
		"bin/a.ts": "", "lib/bin/b.ts": "", "built.js": "", "kept.js": "", "lib/generated.ts": "", "generated.ts": "",
		"node_modules/a/index.ts": "", "vendor/a/a.go": "", "env/pyvenv.cfg": "", "env/lib/a.py": "", "venv/own.py": "",
		"roles/main.yaml": "{{ not a program", "Main.yaml": "", "Pulumi.dev.yaml": "",
	})
	wantScanned(t, dir, "Main.yaml", "Pulumi.dev.yaml", "generated.ts", "kept.js", "lib/bin/b.ts", "venv/own.py")
}

func TestFollowsTheRepositoryAroundIt(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("no git")
	}
	top := write(t, map[string]string{
		".gitignore": "*.js\n/infra/out\n/scratch\n",
		"infra/a.ts": "", "infra/a.js": "", "infra/forced.js": "", "infra/out/b.ts": "", "scratch/c.ts": "",
	})
	for _, args := range [][]string{{"init", "-q"}, {"add", "-f", "infra/forced.js"}} {
		if output, err := exec.Command("git", append([]string{"-C", top}, args...)...).CombinedOutput(); err != nil {
			t.Fatal(err, string(output))
		}
	}
	wantScanned(t, filepath.Join(top, "infra"), "a.ts", "forced.js")
	wantScanned(t, filepath.Join(top, "scratch"), "c.ts")
}

func TestFollowsLinksOnce(t *testing.T) {
	top := write(t, map[string]string{"infra/own/a.ts": "", "shared/b.ts": ""})
	links := map[string]string{"infra/shared": "../shared", "infra/again": "own", "infra/up": "..", "shared/loop": "."}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(top, name)); err != nil {
			t.Skip(err)
		}
	}
	wantScanned(t, filepath.Join(top, "infra"), "own/a.ts", "shared/b.ts")
}

func TestSaysWhatCannotBeRead(t *testing.T) {
	cases := map[string][2]string{
		"string.ts":   {"a\n'never", "2 a string, comment or regular expression never ends"},
		"Pulumi.yaml": {"resources: [", "0 yaml:"},
		"bare16.py":   {"i\x00m\x00", "0 it is binary, or UTF-16 without a byte-order mark"},
		"large.js":    {strings.Repeat(" ", scan.MaxFileSize+1), "0 it is over the limit of 8 MiB"},
	}
	for name, c := range cases {
		project := folder(t, write(t, map[string]string{name: c[0]}))
		if len(project.Problems) != 1 || project.Files != nil {
			t.Errorf("%s: problems %v", name, project.Problems)
			continue
		}
		if got := fmt.Sprint(project.Problems[0].Line, " ", project.Problems[0].Message); !strings.HasPrefix(got, c[1]) {
			t.Errorf("%s: %q, want %q", name, got, c[1])
		}
	}
}

func TestTellsAProgramFromAHandler(t *testing.T) {
	handler := folder(t, write(t, map[string]string{"Handler.cs": `Console.WriteLine("Hello, Pulumi!");`}))
	stack := folder(t, write(t, map[string]string{"App.java": "import com.pulumi.Pulumi;"}))
	if handler.HasUnscannedProgram || !handler.Unscanned["C#"] || !stack.HasUnscannedProgram {
		t.Errorf("handler %+v, stack %+v", handler, stack)
	}
}

func TestDataKeys(t *testing.T) {
	project := folder(t, write(t, map[string]string{
		"package.json": `{"name": "p"}`, "db.json": "{\n\"dbName\": \"a\"}", "Pulumi.dev.yaml": "config:\n  p:db:\n    size: 1",
	}))
	var got []string
	project.DataKeys(func(key string, at program.Place) { got = append(got, fmt.Sprint(key, at)) })
	for _, want := range []string{"dbName{db.json 2}", "size{Pulumi.dev.yaml 3}"} {
		if !slices.Contains(got, want) || slices.Contains(got, "name{package.json 1}") {
			t.Errorf("got %v, want %s among them", got, want)
		}
	}
}
