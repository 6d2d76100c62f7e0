// Package scan finds the source files of a project, and reduces each to a [program.File] with the
// scanner of its language. It runs nothing, and needs no dependency to be installed.
package scan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/plain"
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan/aliases"
	"sdklog/internal/project/scan/golang"
	"sdklog/internal/project/scan/python"
	"sdklog/internal/project/scan/typescript"
	"sdklog/internal/project/scan/yaml"
)

// MaxFileSize is the limit on one source file.
const MaxFileSize = 8 << 20

// A Project is what a folder holds.
type Project struct {
	Dir      string
	Files    []*program.File // by path
	Problems []Problem       // by path
	// Unscanned has the languages that are present and have no scanner, such as C#.
	Unscanned map[string]bool
	// HasUnscannedProgram is set if such a file mentions Pulumi or a CDK, as a function's handler would not.
	HasUnscannedProgram bool

	data []string // JSON and YAML files, which a program may load
}

// A Problem is a file or folder that could not be read.
type Problem struct {
	File    string
	Line    int // 0 if it concerns the whole file
	Message string
}

type scanner func(name, src string) (*program.File, error)

// scannersFor returns the scanners that apply to a file, by its name.
func scannersFor(name string) []scanner {
	base := strings.ToLower(path.Base(name))
	extension := path.Ext(base)
	switch extension {
	case ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs":
		return []scanner{typescript.Scan}
	case ".py":
		return []scanner{python.Scan}
	case ".go":
		return []scanner{golang.Scan}
	case ".yaml", ".yml", ".json":
		switch stem := strings.TrimSuffix(base, extension); {
		case base == "package.json":
			return []scanner{aliases.ScanManifest}
		case extension == ".json" && (strings.HasPrefix(stem, "tsconfig") || stem == "jsconfig"):
			return []scanner{aliases.ScanTSConfig}
		case stem == "pulumi" || stem == "pulumiplugin":
			return []scanner{yaml.Scan, yaml.ScanSettings}
		case strings.HasPrefix(stem, "pulumi."):
			return []scanner{yaml.ScanSettings}
		case strings.HasPrefix(path.Base(name), "Main."): // main.yaml is Ansible's, or a workflow
			return []scanner{yaml.Scan}
		}
	}
	return nil
}

var unscanned = map[string]string{".cs": "C#", ".fs": "F#", ".vb": "Visual Basic", ".java": "Java", ".kt": "Kotlin", ".scala": "Scala"}

// Folder scans a project. A file that cannot be read is a Problem, and not an error.
func Folder(ctx context.Context, dir string) (*Project, error) {
	names, problems, err := list(ctx, dir)
	if err != nil {
		return nil, err
	}
	project := &Project{Dir: dir, Problems: problems, Unscanned: map[string]bool{}}
	files := make([][]*program.File, len(names))
	faults := make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		extension := strings.ToLower(path.Ext(name))
		if extension == ".json" || extension == ".yaml" || extension == ".yml" {
			project.data = append(project.data, name)
		}
		switch {
		case scannersFor(name) != nil:
			group.Go(func() error {
				files[i], faults[i] = project.scanFile(name)
				return ctx.Err()
			})
		case unscanned[extension] != "":
			project.Unscanned[unscanned[extension]] = true
			project.HasUnscannedProgram = project.HasUnscannedProgram || project.mayBeProgram(name)
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, name := range names {
		project.Files = append(project.Files, files[i]...)
		if faults[i] != nil {
			project.Problems = append(project.Problems, problemOf(name, faults[i]))
		}
	}
	return project, nil
}

func problemOf(name string, err error) Problem {
	if syntax, ok := errors.AsType[*program.SyntaxError](err); ok {
		return Problem{File: name, Line: syntax.Line, Message: syntax.Message}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // its path is not relative to the project
	}
	return Problem{File: name, Message: err.Error()}
}

func (p *Project) read(name string) ([]byte, error) {
	full := filepath.Join(p.Dir, name)
	info, err := os.Stat(full)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("it is over the limit of %d MiB", MaxFileSize>>20)
	}
	return os.ReadFile(full)
}

var framework = regexp.MustCompile(`\b(using|open|import|Imports) +(static +)?(Pulumi|com\.pulumi|Amazon\.CDK|software\.amazon\.awscdk|HashiCorp\.Cdktf|com\.hashicorp\.cdktf|[Oo]rg\.[Cc]dk8s)|\bPulumi\.[A-Z]\w+\.[A-Z]`)

func (p *Project) mayBeProgram(name string) bool {
	text, err := p.readText(name)
	return err != nil || framework.Match(text)
}

func (p *Project) readText(name string) ([]byte, error) {
	data, err := p.read(name)
	if err != nil {
		return nil, err
	}
	return plain.Decode(data)
}

func (p *Project) scanFile(name string) ([]*program.File, error) {
	data, err := p.read(name)
	if err != nil {
		return nil, err
	}
	return File(name, data)
}

// File scans the bytes of one file, however they were saved. Pulumi.yaml gives two results: its
// program and its settings.
func File(name string, data []byte) ([]*program.File, error) {
	text, err := plain.Decode(data)
	if err != nil {
		return nil, err
	}
	src := strings.ReplaceAll(string(text), "\r\n", "\n")
	if strings.Contains(src[:min(len(src), 2)], "\x00") {
		return nil, errors.New("it is binary, or UTF-16 without a byte-order mark")
	}
	var files []*program.File
	for _, scan := range scannersFor(name) {
		file, err := scan(name, src)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

var dataKey = regexp.MustCompile(`([A-Za-z_]\w*)["']?[ \t]*:`)

// DataKeys calls visit for each key in the project's JSON and YAML files, other than those of its
// tools. A program may pass on what it loads from them.
func (p *Project) DataKeys(visit func(key string, at program.Place)) {
	for _, name := range p.data {
		if isToolFile(name) {
			continue
		}
		data, err := p.readText(name)
		if err != nil {
			continue // it is no source file, so nothing is claimed about it
		}
		for i, line := range strings.Split(string(data), "\n") {
			for _, found := range dataKey.FindAllStringSubmatch(line, -1) {
				visit(found[1], program.Place{File: name, Line: i + 1})
			}
		}
	}
}

func isToolFile(name string) bool {
	switch base := path.Base(name); base {
	case "package.json", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "Pulumi.yaml":
		return true
	default:
		return strings.HasPrefix(base, "tsconfig") || strings.Contains("/"+name, "/.")
	}
}
