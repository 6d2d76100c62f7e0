package locks

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"strconv"
	"strings"
)

// inGit returns the project in dir as it is at ref. The caller calls done when it has read it.
func inGit(ctx context.Context, dir, ref string) (p project, done func(), err error) {
	prefix, err := git(ctx, dir, "rev-parse", "--show-prefix")
	if err != nil {
		return project{}, nil, fmt.Errorf("reading %q needs git and a repository: %w", ref, err)
	}
	tree, err := git(ctx, dir, "rev-parse", "--verify", "--end-of-options", ref+"^{tree}")
	if err != nil {
		return project{}, nil, fmt.Errorf("git does not know %q; in a shallow checkout, fetch it first", ref)
	}

	batch := exec.CommandContext(ctx, "git", "-C", dir, "cat-file", "--batch", "--follow-symlinks")
	questions, err := batch.StdinPipe()
	if err != nil {
		return project{}, nil, err
	}
	output, err := batch.StdoutPipe()
	if err != nil {
		return project{}, nil, err
	}
	if err := batch.Start(); err != nil {
		return project{}, nil, err
	}
	answers := bufio.NewReader(output)
	readFile := func(name string) ([]byte, error) {
		if !fs.ValidPath(name) || strings.Contains(name, "\n") {
			return nil, fs.ErrNotExist
		}
		if _, err := fmt.Fprintf(questions, "%s:%s\n", tree, name); err != nil {
			return nil, err
		}
		return readAnswer(answers)
	}
	done = func() {
		questions.Close()
		_ = batch.Wait() // any failure has shown in a read
	}
	return project{dir: path.Clean(prefix), readFile: readFile}, done, nil
}

// readAnswer reads "ID blob SIZE" and the file, or "NAME missing". For a folder or a link that
// leads nowhere, git sends another header that ends in the size of what follows.
func readAnswer(answers *bufio.Reader) ([]byte, error) {
	header, err := answers.ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	lastWord := strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:])
	size, err := strconv.Atoi(lastWord)
	if err != nil {
		return nil, fs.ErrNotExist
	}
	data := make([]byte, size+len("\n"))
	if _, err := io.ReadFull(answers, data); err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	if !strings.Contains(header, " blob ") {
		return nil, fs.ErrNotExist
	}
	return data[:size], nil
}

// git returns the one line that a command prints.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}
