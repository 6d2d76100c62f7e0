package tarball_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/source/tarball"
)

const everyFolderHas = `index.js index.d.ts README.md lib/a.js lib/a.js.map lib/deep/b.js src/a.ts src/keep.ts
	.npmrc .git/config node_modules/dep/index.js package-lock.json lib/.DS_Store`

var folders = map[string]struct {
	manifest string
	ignores  map[string]string
	want     string // besides package.json and README.md
}{
	"everything": {want: "index.js index.d.ts lib/a.js lib/a.js.map lib/deep/b.js src/a.ts src/keep.ts"},
	"files": {
		manifest: `, "main": "index.js", "files": ["lib/", "*.d.ts", "!**/*.map"]`,
		ignores:  map[string]string{".gitignore": "lib\n"},
		want:     "index.js index.d.ts lib/a.js lib/deep/b.js",
	},
	"an ignore file below files": {
		manifest: `, "files": ["./lib", "src/keep.ts"]`,
		ignores:  map[string]string{"lib/.npmignore": "deep/\n"},
		want:     "lib/a.js lib/a.js.map src/keep.ts",
	},
	"npmignore replaces gitignore": {
		ignores: map[string]string{".gitignore": "lib\n", ".npmignore": "# sources\r\n*.ts\r\n!*.d.ts\r\n!keep.ts\r\n/deep\r\n*.MAP\r\n"},
		want:    "index.js index.d.ts lib/a.js lib/deep/b.js src/keep.ts",
	},
	"main in an ignored folder": {
		manifest: `, "main": "lib/a.js"`,
		ignores:  map[string]string{".gitignore": "lib/\nsrc\n*.md\n"},
		want:     "index.js index.d.ts lib/a.js lib/a.js.map lib/deep/b.js",
	},
}

func writeFolder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestFolderGivesWhatNpmWouldPack(t *testing.T) {
	for name, folder := range folders {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"package.json": `{"name": "widgets", "version": "1.0.0"` + folder.manifest + "}"}
			for name := range strings.FieldsSeq(everyFolderHas) {
				files[name] = ""
			}
			maps.Copy(files, folder.ignores)
			dir := writeFolder(t, files)
			tree, err := new(tarball.Options).ReadFolder(t.Context(), dir)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, f := range tree.Files {
				got = append(got, f.Path)
			}
			want := slices.Sorted(strings.FieldsSeq(folder.want + " package.json README.md"))
			if !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
			if packed := packedByNpm(t, dir); !slices.Equal(packed, want) {
				t.Errorf("npm packs %v, not %v", packed, want)
			}
		})
	}
}

func packedByNpm(t *testing.T, dir string) (paths []string) {
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("npm is not there to confirm the list")
	}
	pack := exec.CommandContext(t.Context(), "npm", "pack", "--dry-run", "--json", "--offline", "--no-update-notifier")
	pack.Dir = dir
	out, err := pack.Output()
	if err != nil {
		t.Fatal(err)
	}
	var packs []struct{ Files []struct{ Path string } }
	if err := json.Unmarshal(out, &packs); err != nil {
		t.Fatal(err)
	}
	for _, f := range packs[0].Files {
		paths = append(paths, f.Path)
	}
	slices.Sort(paths)
	return paths
}

func TestFolderThatIsNoPackage(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"has no package.json":         {"index.js": ""},
		"package.json cannot be read": {"package.json": "{"},
	} {
		_, err := new(tarball.Options).ReadFolder(t.Context(), writeFolder(t, files))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
