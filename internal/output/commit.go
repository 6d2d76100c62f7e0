package output

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

// Commit makes the folder hold exactly the files that were added, besides those we did not write.
// Other runs are kept out until Close, so a [Zip] in between sees this site.
func (f *Folder) Commit() (Stats, Memo, error) {
	stats, err := f.commit()
	if err != nil {
		f.failed = f.explain(err)
		return Stats{}, Memo{}, f.failed
	}
	f.failed = errors.New("the output folder is already committed")
	return stats, f.memo, nil
}

func (f *Folder) commit() (Stats, error) {
	if err := f.begin(context.Background()); err != nil {
		return Stats{}, err
	}
	stats := Stats{Written: f.staged, Unchanged: len(f.memo.files) - f.staged, Bytes: f.memo.size()}
	current := f.memo.paths()
	stale := slices.DeleteFunc(slices.Clone(f.owned.paths), func(name string) bool {
		_, kept := f.memo.files[name]
		return kept
	})

	// From here to the last step the manifest names both sites, so a kill orphans no file of either.
	if err := f.writeManifest(slices.Sorted(slices.Values(slices.Concat(current, stale)))); err != nil {
		return stats, err
	}
	// Stale files go first, since one may be where a folder is now needed.
	var err error
	stats.Removed, err = f.remove(stale)
	if err != nil {
		return stats, err
	}
	if f.staged > 0 {
		if err := f.publish("."); err != nil {
			return stats, err
		}
	}
	if err := f.writeManifest(current); err != nil {
		return stats, err
	}
	return stats, f.claim.root.RemoveAll(stagingName)
}

func (f *Folder) writeManifest(paths []string) error {
	text := formatManifest(paths)
	if text == f.owned.text {
		return nil
	}
	if err := f.stage(manifestName, []byte(text)); err != nil {
		return err
	}
	f.owned.text = text
	return f.claim.root.Rename(stagingName+"/"+manifestName, manifestName)
}

// remove deletes the files, and then the folders above them that are empty.
func (f *Folder) remove(stale []string) (removed int, err error) {
	above := map[string]bool{}
	for _, name := range stale {
		found, err := f.disk.lookup(name)
		if err != nil {
			return removed, err
		}
		if found.isFile() {
			if err := f.claim.root.Remove(name); err != nil {
				return removed, err
			}
			removed++
		}
		// Also when the file is gone already: a killed run may have left its folder.
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			above[dir] = true
		}
	}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(above))) {
		if found, err := f.disk.lookupFolder(dir); err == nil && found.isFolder() {
			_ = f.claim.root.Remove(dir) // fails, as it should, if anything is left in it
		}
	}
	return removed, nil
}

// publish moves what is staged below dir into place, whole folders at a time where they are new.
func (f *Folder) publish(dir string) error {
	entries, err := os.ReadDir(f.disk.path(path.Join(stagingName, dir)))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() && f.hasFolder(name) {
			err = f.publish(name)
		} else {
			err = f.claim.root.Rename(stagingName+"/"+name, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) hasFolder(name string) bool {
	info, err := f.claim.root.Lstat(name)
	return err == nil && info.Mode().Type() == fs.ModeDir
}
