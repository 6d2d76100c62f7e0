package checkout_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"sdklog/internal/project/checkout"
)

func TestALinkIsLocatedWhereItLeads(t *testing.T) {
	outside := t.TempDir()
	infra := filepath.Join(outside, "repository", "apps", "infra")
	link := filepath.Join(outside, "link")
	err := errors.Join(
		os.MkdirAll(infra, 0o755),
		os.WriteFile(filepath.Join(outside, "repository", ".git"), []byte("gitdir: elsewhere"), 0o644),
		os.Symlink(infra, link),
	)
	if err != nil {
		t.Fatal(err)
	}
	folder, err := checkout.Locate(link)
	if err != nil || !folder.InRepository || folder.FromTop != "apps/infra" || filepath.Base(folder.Top) != "repository" {
		t.Errorf("got %+v, %v", folder, err)
	}
	if _, err := checkout.Locate(filepath.Join(outside, "nowhere")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a folder that is not there gives %v", err)
	}
}
