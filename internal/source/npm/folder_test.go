package npm

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"sdklog/internal/source"
	"sdklog/internal/testkit/npmtest"
)

func packOf(name, version string) string {
	return string(npmtest.Pack(map[string]string{"a.js": "", "package.json": fmt.Sprintf(`{"name": %q, "version": %q, "description": %[2]q}`, name, version)}))
}

func TestFolder(t *testing.T) {
	w := newWorld(t)
	dir := t.TempDir()
	first := w.write(dir, "anything.TGZ", packOf(widgets, "v9.0.0"))
	w.write(dir, "acme-widgets-10.0.0.tgz", packOf(widgets, "10.0.0"))
	w.write(dir, "copy.tgz", packOf(widgets, "10.0.0"))
	w.write(dir, "acme-widgets-11.0.0.tgz", "broken")
	w.write(dir, "acme-widgets-native-1.0.0.tgz", "broken")
	w.write(dir, "acme-widgets-3.0.0.tgz", packOf("other", "3.0.0"))
	f := NewFolder(w.cache, dir)
	l := w.list(f)
	var numbers []string
	for _, v := range l.Versions {
		numbers = append(numbers, v.Number)
	}
	if !slices.Equal(numbers, []string{"10.0.0", "11.0.0", "9.0.0"}) || l.Description != "10.0.0" || len(l.Tags) != 0 {
		t.Fatalf("got %+v", l)
	}
	for _, v := range []source.Version{l.Versions[2], w.throughJSON(l).Versions[2]} {
		if path, err := f.Fetch(t.Context(), v); path != first || v.Digest != npmtest.Integrity([]byte(packOf(widgets, "v9.0.0"))) {
			t.Errorf("%+v gave %q, %v", v, path, err)
		}
	}
	if _, err := f.List(t.Context(), "absent"); !errors.Is(err, source.ErrNoPackage) {
		t.Errorf("got %v", err)
	}
	w.write(dir, "rival.tgz", packOf(widgets, "9.0.0"))
	_, err := f.List(t.Context(), widgets)
	w.fails(err, "anything.TGZ and rival.tgz")
}

func TestFolderTrustsOnlySettledTimes(t *testing.T) {
	w := newWorld(t)
	dir := t.TempDir()
	listAfter := func(content string, modified time.Time) source.Version {
		w.must(os.Chtimes(w.write(dir, "acme-widgets-1.0.0.tgz", content), modified, modified))
		return w.list(NewFolder(w.cache, dir)).Versions[0]
	}
	recent := time.Now().Add(time.Hour)
	old := time.Now().Add(-time.Hour)
	if listAfter("a", recent) == listAfter("b", recent) {
		t.Error("a rewrite within the clock's tick went unnoticed")
	}
	remembered := listAfter("c", old)
	if listAfter("d", old) != remembered {
		t.Error("a settled file was read again")
	}
	_, err := NewFolder(w.cache, dir).Fetch(t.Context(), remembered)
	w.fails(err, "changed after it was listed")
	if listAfter("d", old) == remembered {
		t.Error("the disproved scan is still used")
	}
}
