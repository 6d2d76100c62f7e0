package npm

import (
	"context"
	"fmt"
	"os"

	"github.com/zeebo/xxh3"

	"sdklog/internal/source"
	"sdklog/internal/source/tarball"
)

// A Local is one version that the user names by its path: a tarball, or a package's folder.
type Local struct {
	source.Version               // named by its package.json; without one, Package and Number are empty
	unpacked       *tarball.Tree // of a folder, which has to be read to learn its digest
}

// OpenLocal identifies the tarball or folder at path.
func OpenLocal(ctx context.Context, path string) (*Local, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return openUnpacked(ctx, path)
	}
	p, err := describe(ctx, path, info)
	if err != nil {
		return nil, err
	}
	return &Local{Version: source.Version{Package: p.Name, Number: asPublished(p.Version), Digest: p.Digest, Location: path}}, nil
}

func openUnpacked(ctx context.Context, dir string) (*Local, error) {
	tree, err := tarball.ReadFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	hash := xxh3.New()
	for _, f := range tree.Files {
		fmt.Fprintf(hash, "%q %t %x\n", f.Path, f.Executable, xxh3.HashString128(f.Text).Bytes())
	}
	m := parseManifest([]byte(tree.File("package.json").Text))
	v := source.Version{Package: m.Name, Number: asPublished(m.Version), Digest: fmt.Sprintf("folder-%x", hash.Sum128().Bytes()), Location: dir}
	return &Local{Version: v, unpacked: tree}, nil
}

// Tree returns the version's files, as [source.Source] does.
func (l *Local) Tree(ctx context.Context, previous *tarball.Tree) (*tarball.Tree, error) {
	if l.unpacked != nil {
		return l.unpacked.Sharing(previous), nil
	}
	return tarball.ReadFile(ctx, l.Location, previous)
}
