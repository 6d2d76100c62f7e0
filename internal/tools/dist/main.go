// Dist builds the release archives and their checksums into dist/. From the repository's root:
//
//	go run ./internal/tools/dist 1.2.0
//
// The same source, version and Go toolchain give the same bytes on any machine.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/Masterminds/semver/v3"
)

type target struct{ os, arch string }

var targets = []target{{"darwin", "amd64"}, {"darwin", "arm64"}, {"linux", "amd64"}, {"linux", "arm64"}, {"windows", "amd64"}}

// A form is how a system's users expect a program to come.
type form struct {
	executable, extension string
	pack                  func(w io.Writer, folder string, files []file) error
}

func (t target) form() form {
	if t.os == "windows" {
		return form{"gen.exe", ".zip", packZip}
	}
	return form{"gen", ".tar.gz", packTar}
}

// documents are the patterns of what ships beside the program.
var documents = []string{"LICENSE*", "README.md", "CHANGELOG.md", "docs/*.md", "docs/*.png"}

func main() {
	if err := release(os.Args[1:], compile); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(2)
	}
}

func release(args []string, compile func(t target, version string) ([]byte, error)) error {
	if len(args) != 1 {
		return errors.New("usage: go run ./internal/tools/dist VERSION")
	}
	version := strings.TrimPrefix(args[0], "v")
	if _, err := semver.StrictNewVersion(version); err != nil {
		return fmt.Errorf("%q is not a version such as 1.2.0", args[0])
	}
	shared, err := readDocuments()
	if err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, t := range targets {
		program, err := compile(t, version)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.os, t.arch, err)
		}
		form := t.form()
		folder := strings.Join([]string{"sdklog", version, t.os, t.arch}, "-")
		var archive bytes.Buffer
		if err := form.pack(&archive, folder, append([]file{{form.executable, 0o755, program}}, shared...)); err != nil {
			return err
		}
		if err := save(folder+form.extension, archive.Bytes()); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), folder+form.extension)
	}
	return save("sdklog-"+version+"-sha256sums.txt", sums.Bytes())
}

func readDocuments() (files []file, err error) {
	for _, pattern := range documents {
		names, _ := filepath.Glob(pattern) // the patterns are valid
		for _, name := range names {
			data, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			files = append(files, file{filepath.ToSlash(name), 0o644, data})
		}
	}
	return files, nil
}

// compile leaves out all that differs between machines: paths, the state of the work tree, and the
// caller's own build flags.
func compile(t target, version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "sdklog-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "gen")
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+version, "-o", program, "./cmd/gen")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch, "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

func save(name string, data []byte) error {
	if err := os.MkdirAll("dist", 0o777); err != nil {
		return err
	}
	name = filepath.Join("dist", name)
	fmt.Println(name)
	return os.WriteFile(name, data, 0o666)
}
