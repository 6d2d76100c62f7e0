package output

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

const (
	reservedPrefix = ".sdklog-"
	manifestName   = reservedPrefix + "files"
	stagingName    = reservedPrefix + "staging"
	manifestFormat = "sdklog files 1"
)

// A manifest names the files in a folder that we wrote.
type manifest struct {
	text   string
	paths  []string          // sorted
	folded map[string]string // by fold(path)
}

func formatManifest(sorted []string) string {
	return strings.Join(slices.Concat([]string{manifestFormat}, sorted), "\n") + "\n"
}

// readManifestText returns "" if the folder has no manifest.
func readManifestText(d *disk) (string, error) {
	found, err := d.lookup(manifestName)
	if err != nil || found.info == nil {
		return "", err
	}
	if !found.isFile() {
		return "", fmt.Errorf("%s is not a regular file; remove it", d.path(manifestName))
	}
	data, err := os.ReadFile(d.path(manifestName))
	return string(data), err
}

// readManifest drops any line that we could not have written, so an edited one can do no harm
// outside the site.
func readManifest(d *disk) (m manifest, err error) {
	m.text, err = readManifestText(d)
	if err != nil || m.text == "" {
		return m, err
	}
	// Git may have checked the folder out with CRLF.
	lines := strings.Split(strings.ReplaceAll(m.text, "\r\n", "\n"), "\n")
	if lines[0] != manifestFormat {
		return m, fmt.Errorf("%s is damaged or from a newer sdklog; empty the folder, or choose another with --out", d.path(manifestName))
	}
	m.paths = slices.DeleteFunc(lines[1:], func(name string) bool { return CheckPath(name) != nil })
	slices.Sort(m.paths)
	m.paths = slices.Compact(m.paths)
	m.folded = make(map[string]string, len(m.paths))
	for _, name := range m.paths {
		m.folded[fold(name)] = name
	}
	return m, nil
}

func (m manifest) has(name string) bool {
	_, ok := slices.BinarySearch(m.paths, name)
	return ok
}

func (m manifest) hasBelow(dir string) bool {
	i, _ := slices.BinarySearch(m.paths, dir+"/")
	return i < len(m.paths) && strings.HasPrefix(m.paths[i], dir+"/")
}

// respelled reports whether the file found at name is one that we wrote under another spelling.
func (m manifest) respelled(d *disk, name string, f found) bool {
	other := m.folded[fold(name)]
	if !f.isFile() || other == "" || other == name {
		return false
	}
	old, err := d.lookup(other)
	return err == nil && old.isFile() && os.SameFile(old.info, f.info)
}

// HoldsSite reports whether a site was built into dir before.
func HoldsSite(dir string) bool {
	text, err := readManifestText(&disk{dir: dir})
	return err == nil && text != ""
}
