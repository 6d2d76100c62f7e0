package npm

import (
	"context"
	"fmt"
	"os"

	"github.com/zeebo/xxh3"

	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

// ReadLocal reads the version that the user names by its path: a tarball, or a package's folder.
// Its Package and Number are those in its package.json, and empty without one.
func ReadLocal(ctx context.Context, path string, o tarball.Options) (source.Version, *tarball.Tree, error) {
	tree, err := readPath(ctx, path, o)
	if err != nil {
		return source.Version{}, nil, err
	}
	m := manifestOf(tree)
	return source.Version{Package: m.Name, Number: asPublished(m.Version), Digest: digestOfTree(tree), Location: path}, tree, nil
}

func readPath(ctx context.Context, path string, o tarball.Options) (*tarball.Tree, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return o.ReadFolder(ctx, path)
	}
	return o.ReadFile(ctx, path)
}

func digestOfTree(tree *tarball.Tree) string {
	hash := xxh3.New()
	for _, f := range tree.Files {
		fmt.Fprintf(hash, "%s\x00%t%d\x00", f.Path, f.Executable, len(f.Text))
		_, _ = hash.WriteString(f.Text) // a hash never fails
	}
	return fmt.Sprintf("files-%x", hash.Sum128().Bytes())
}
