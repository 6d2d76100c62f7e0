package preview

import (
	"os"
	"testing"
	"time"
)

func TestARenamedFolderIsStillWatched(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("content/old/deep", 0o777); err != nil {
		t.Fatal(err)
	}
	changes, err := Watch(t.Context(), []string{"content", "NEWS.md"}, "")
	if err != nil {
		t.Fatal(err)
	}
	isSeen := func(what string, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		select {
		case <-changes:
		case <-time.After(time.Minute):
			t.Fatalf("%s was not seen", what)
		}
	}
	isSeen("the rename", os.Rename("content/old", "content/new"))
	isSeen("a page in the renamed folder", os.WriteFile("content/new/a.md", nil, 0o666))
	isSeen("a page below it", os.WriteFile("content/new/deep/a.md", nil, 0o666))
	isSeen("moving the whole folder away", os.Rename("content", "away"))
	isSeen("moving it back", os.Rename("away", "content"))
	isSeen("a page after that", os.WriteFile("content/new/b.md", nil, 0o666))
	isSeen("a file that is watched by itself", os.WriteFile("NEWS.md", nil, 0o666))
}
