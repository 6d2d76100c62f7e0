package filediff

import (
	"fmt"
	"slices"
	"testing"

	"sdklog/internal/source/tarball"
)

func TestCompare(t *testing.T) {
	shared := &tarball.File{Path: "shared", Text: "x\n"}
	before := tarball.NewTree(shared,
		&tarball.File{Path: "copy", Text: "x\n"},
		&tarball.File{Path: "edited", Text: "a\nb\n"},
		&tarball.File{Path: "gone", Text: "a\nb"},
		&tarball.File{Path: "image", Text: "\x00a\n"},
		&tarball.File{Path: "script", Text: "x\n"},
	)
	after := tarball.NewTree(shared,
		&tarball.File{Path: "copy", Text: "x\n"},
		&tarball.File{Path: "edited", Text: "a\nc\nd\n"},
		&tarball.File{Path: "empty"},
		&tarball.File{Path: "image", Text: "b\n"},
		&tarball.File{Path: "script", Text: "x\n", Executable: true},
	)
	var got []string
	for _, d := range Compare(before, after) {
		got = append(got, fmt.Sprintf("%s %s +%d -%d binary=%t", d.Path, d.Status, d.Added, d.Removed, d.Binary))
	}
	want := []string{
		"edited changed +2 -1 binary=false",
		"empty added +0 -0 binary=false",
		"gone deleted +0 -2 binary=false",
		"image changed +0 -0 binary=true",
		"script changed +0 -0 binary=false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if diffs := Compare(nil, after); len(diffs) != len(after.Files) || diffs[0].Status != Added {
		t.Errorf("against no tree, not every file is added: %v", diffs)
	}
}

func TestFirstChange(t *testing.T) {
	d := Compare(
		tarball.NewTree(&tarball.File{Path: "f", Text: "a\ngone\nb\nc\nold\nd\n"}),
		tarball.NewTree(&tarball.File{Path: "f", Text: "a\nb\nnew 1\nnew 2\nc\nnew 3\nd\n"}),
	)[0]
	for side, changed := range map[Side][]int{OldSide: {2, 5}, NewSide: {3, 4, 6}} {
		for from := range 9 {
			for to := range 9 {
				want := 0
				if i := slices.IndexFunc(changed, func(line int) bool { return from <= line && line <= to }); i >= 0 {
					want = changed[i]
				}
				if got := d.FirstChange(side, from, to); got != want {
					t.Errorf("FirstChange(%d, %d, %d) = %d, want %d", side, from, to, got, want)
				}
			}
		}
	}
}
