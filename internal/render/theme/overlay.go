package theme

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"sdklog/internal/plain"
)

// A reader returns the content of a file by its name within a folder.
type reader func(name string) (string, error)

// overlay reads the owner's file in dir's folder if there is one, and otherwise the built-in file.
// Text is returned as UTF-8 with line feeds, however it was saved.
func overlay(builtin fs.FS, dir, folder string) reader {
	load := func(name string) ([]byte, error) {
		if dir != "" && fs.ValidPath(name) {
			data, err := os.ReadFile(filepath.Join(dir, folder, name))
			if !errors.Is(err, fs.ErrNotExist) {
				return data, err
			}
		}
		return fs.ReadFile(builtin, name)
	}
	return func(name string) (string, error) {
		data, err := load(name)
		if err != nil || isEmbeddable(name) {
			return string(data), err
		}
		data, err = plain.Decode(data)
		return plain.LineFeeds(string(data)), err
	}
}
