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
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/plain"
	"sdklog/internal/project/program"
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
	// HasUnscannedProgram is set if such a file uses Pulumi or a CDK. The C# code of a cloud function,
	// which the project only deploys, does not.
	HasUnscannedProgram bool

	data []string // JSON and YAML files, which a program may load
}

// A Problem is a file or folder that could not be read.
type Problem struct {
	File    string
	Line    int // 0 if it concerns the whole file
	Message string
}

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
		if isData(extension) {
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
	firstTwoBytes := src[:min(len(src), 2)]
	if strings.Contains(firstTwoBytes, "\x00") {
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
