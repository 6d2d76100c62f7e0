package locks

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/testkit/savetest"
)

// A fixture is a tree of files. Each file named "want" holds the dependencies of its folder.
func fixtures(t testing.TB) map[string]*txtar.Archive {
	names, _ := filepath.Glob("testdata/*.txtar")
	archives := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		archives[filepath.Base(name)] = archive
	}
	return archives
}

func describe(list []Dependency, err error) string {
	if err != nil {
		return fmt.Sprintln("error:", err)
	}
	var b strings.Builder
	for _, d := range list {
		if err := d.Unlocked(); err != nil {
			fmt.Fprint(&b, err)
		} else {
			fmt.Fprint(&b, d.Package, " ", d.Version, " in ", d.File)
		}
		if d.Indirect {
			b.WriteString(", indirect")
		}
		if !d.Library {
			b.WriteString(", plain")
		}
		b.WriteString("\n")
	}
	return b.String()
}

func checkFolders(t *testing.T, archive *txtar.Archive, read func(dir string) ([]Dependency, error)) {
	t.Helper()
	for _, f := range archive.Files {
		if path.Base(f.Name) != "want" {
			continue
		}
		if got := describe(read(path.Dir(f.Name))); got != string(f.Data) {
			t.Errorf("%s:\n%s\nwant:\n%s", f.Name, got, f.Data)
		}
	}
}

func inMemory(files fstest.MapFS, dir string) project {
	return project{dir: dir, readFile: files.ReadFile}
}

func TestFormats(t *testing.T) {
	for name, archive := range fixtures(t) {
		for form, save := range savetest.Forms {
			t.Run(name+"/"+form, func(t *testing.T) {
				files := fstest.MapFS{}
				for _, f := range archive.Files {
					files[f.Name] = &fstest.MapFile{Data: save(f.Data)}
				}
				checkFolders(t, archive, func(dir string) ([]Dependency, error) { return inMemory(files, dir).dependencies() })
			})
		}
	}
}

func TestDiskAndGit(t *testing.T) {
	outside := t.TempDir()
	top := filepath.Join(outside, "repository")
	run := func(args ...string) {
		t.Helper()
		output, err := exec.Command("git", append([]string{"-C", top, "-c", "user.name=A", "-c", "user.email=a@example.com"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
	write := func(name, text string) {
		t.Helper()
		file := txtar.File{Name: name, Data: []byte(text)}
		_ = os.Remove(filepath.Join(outside, name))
		if err := txtar.Write(&txtar.Archive{Files: []txtar.File{file}}, outside); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(got, want string) {
		t.Helper()
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	workspace := fixtures(t)["npm.txtar"]
	if err := txtar.Write(workspace, top); err != nil {
		t.Fatal(err)
	}
	expect(describe(ReadAt(t.Context(), top, "main")), `error: reading "main" needs git and a repository`)
	write("repository/my app/requirements.txt", "pulumi-acme==1.0.0")
	write("requirements.txt", "pulumi-outside==1.0.0")
	run("init", "--quiet", "--initial-branch=main")
	run("add", ".")
	run("commit", "--quiet", "--no-gpg-sign", "--message=First")
	write("repository/my app/requirements.txt", "pulumi-acme==2.0.0")
	write("repository/new/requirements.txt", "pulumi-acme==2.0.0")

	checkFolders(t, workspace, func(dir string) ([]Dependency, error) { return Read(filepath.Join(top, dir)) })
	checkFolders(t, workspace, func(dir string) ([]Dependency, error) { return ReadAt(t.Context(), filepath.Join(top, dir), "main") })
	app := filepath.Join(top, "my app")
	expect(describe(Read(app)), "@pulumi/acme 2.0.0")
	expect(describe(ReadAt(t.Context(), app, "main")), "@pulumi/acme 1.0.0")
	expect(describe(ReadAt(t.Context(), filepath.Join(top, "new"), "HEAD")), "")
	expect(describe(Read(top)), "")
	expect(describe(ReadAt(t.Context(), app, "origin/main")), `error: git does not know "origin/main"`)
	expect(describe(ReadAt(t.Context(), app, "--all")), `error: git does not know "--all"`)
}

func TestFromGo(t *testing.T) {
	for importPath, want := range map[string]string{
		"pulumi/pulumi-acme/sdk/v6":                           "@pulumi/acme ",
		"pulumi/pulumi-acme/sdk/v6/go/acme":                   "@pulumi/acme ",
		"pulumi/pulumi-acme/sdk/v4/go/acme/apps/v1":           "@pulumi/acme apps/v1",
		"pulumi/pulumi-acme-build/sdk/go/acmebuild":           "@pulumi/acme-build ",
		"pulumiverse/pulumi-yard/sdk/go/yard/shop":            "@pulumiverse/yard shop",
		"pulumi/pulumi-azure-native-sdk/v2":                   "@pulumi/azure-native ",
		"pulumi/pulumi-azure-native-sdk/storage/v2":           "@pulumi/azure-native storage",
		"pulumi/pulumi-azure-native-sdk/storage/v2/v20230101": "@pulumi/azure-native storage/v20230101",
		"aws/aws-cdk-go/awscdk/v2/awsyard":                    "aws-cdk-lib awsyard",
		"cdktf/cdktf-provider-yard-go/yard/v11/crate":         "@cdktf/provider-yard crate",
		"aws/aws-cdk-go/awscdkother":                          " ",
		"pulumi/pulumi/sdk/v3/go/pulumi":                      " ",
		"pulumi/pulumi-acme/provider/v6":                      " ",
	} {
		npm, subpackage := FromGo("github.com/" + importPath)
		if got := npm + " " + subpackage; got != want {
			t.Errorf("%s gives %q, want %q", importPath, got, want)
		}
	}
}

// fuzz replaces the named file of a small project, starting from the fixtures that have that name.
func fuzz(f *testing.F, name string) {
	for _, archive := range fixtures(f) {
		for _, file := range archive.Files {
			if path.Base(file.Name) == name {
				f.Add(file.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files := fstest.MapFS{"package.json": {Data: []byte(`{"dependencies": {"@pulumi/acme": "^6.0.0"}}`)}}
		files[name] = &fstest.MapFile{Data: data}
		list, err := inMemory(files, ".").dependencies()
		for _, d := range list {
			if d.Version != exact(d.Version) {
				t.Errorf("%q is no version on npm", d.Version)
			}
		}
		if again, _ := inMemory(files, ".").dependencies(); err == nil && !slices.Equal(list, again) {
			t.Errorf("two readings differ:\n%v\n%v", list, again)
		}
	})
}

func FuzzPackageJSON(f *testing.F)  { fuzz(f, "package.json") }
func FuzzNPM(f *testing.F)          { fuzz(f, "package-lock.json") }
func FuzzPNPM(f *testing.F)         { fuzz(f, "pnpm-lock.yaml") }
func FuzzYarn(f *testing.F)         { fuzz(f, "yarn.lock") }
func FuzzBun(f *testing.F)          { fuzz(f, "bun.lock") }
func FuzzPipenv(f *testing.F)       { fuzz(f, "Pipfile.lock") }
func FuzzGoWork(f *testing.F)       { fuzz(f, "go.work") }
func FuzzRequirements(f *testing.F) { fuzz(f, "requirements.txt") }
func FuzzPyproject(f *testing.F)    { fuzz(f, "pyproject.toml") }
func FuzzUV(f *testing.F)           { fuzz(f, "uv.lock") }
func FuzzPoetry(f *testing.F)       { fuzz(f, "poetry.lock") }
func FuzzGoMod(f *testing.F)        { fuzz(f, "go.mod") }
func FuzzPulumiYAML(f *testing.F)   { fuzz(f, "Pulumi.yaml") }
