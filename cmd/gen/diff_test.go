package main

import (
	"os"
	"path/filepath"
)

// unpack DIR VERSION [SUBJECT...] writes an SDK as a folder, over what is there.
func (s script) unpack(args []string) {
	for name, text := range sdkOf(args[2:]).Files(s.pkg, args[1]) {
		file := filepath.Join(s.MkAbs(args[0]), name)
		s.Check(os.MkdirAll(filepath.Dir(file), 0o777))
		s.Check(os.WriteFile(file, []byte(text), 0o666))
	}
}
