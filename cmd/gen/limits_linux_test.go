package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// inflating returns a tarball of files of zeros. Gzip streams may be joined, so one MiB is
// compressed once and repeated.
func inflating(t *testing.T, files, mebibytes int) (tgz []byte) {
	compress := func(data []byte) []byte {
		var out bytes.Buffer
		zipped := gzip.NewWriter(&out)
		_, err := zipped.Write(data)
		check(t, err)
		check(t, zipped.Close())
		return out.Bytes()
	}
	body := bytes.Repeat(compress(make([]byte, 1<<20)), mebibytes)
	for i := range files {
		var header bytes.Buffer
		check(t, tar.NewWriter(&header).WriteHeader(&tar.Header{Name: fmt.Sprint("package/", i), Size: int64(mebibytes) << 20}))
		tgz = slices.Concat(tgz, compress(header.Bytes()), body)
	}
	return tgz
}

func TestTarballsOverALimitAreGaps(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector cannot run under a memory cap")
	}
	p := newProject(t, "1.0.0")
	p.PublishTarball(acme, "1.1.0", inflating(t, 1, 129))
	p.PublishTarball(acme, "1.2.0", inflating(t, 40, 100))
	deep := sdkOf([]string{"shop.Widget:id"})
	deep.Resources[0].Props[0].Type = strings.Repeat("{ a: ", 201) + "string" + strings.Repeat(" }", 201)
	p.Publish(acme, "1.3.0", deep.Files(acme, "1.3.0"))

	const halfAGibibyte = "ulimit -d 524288 && exec gen --jobs=2"
	p.command("/bin/sh", "-c", halfAGibibyte).start().exits(0, "3 gaps", "128 MiB", "1 GiB", "200 levels")
}

// smallDisk mounts a file system, and returns a function that resizes it.
func (p *project) smallDisk(dir, size string) (resize func(size string)) {
	check(p, os.Mkdir(p.path(dir), 0o777))
	if err := syscall.Mount("tmpfs", p.path(dir), "tmpfs", 0, "size="+size); err != nil {
		p.Skip("cannot mount a small disk: ", err)
	}
	p.Cleanup(func() { check(p, syscall.Unmount(p.path(dir), syscall.MNT_DETACH)) })
	return func(size string) { check(p, syscall.Mount("", p.path(dir), "", syscall.MS_REMOUNT, "size="+size)) }
}

func TestFullCacheDisk(t *testing.T) {
	p := newProject(t, someVersions...)
	resize := p.smallDisk("cache", "4k")
	// The disk fills at the listing, at the tarballs, and at the results. None is a hole to publish.
	for _, size := range []string{"4k", "12k", "64k"} {
		resize(size)
		if size == "4k" {
			p.write("cache/filler", "x")
		}
		said := p.start("--cache=cache", "--keep-going").exits(2, "--cache")
		if strings.Count(said, "is full") != 1 || p.count("public") > 0 {
			t.Errorf("with %s, want one error and no site:\n%s", size, said)
		}
	}
	resize("16m")
	p.gen("--cache=cache")
	p.wantFolder("public", p.cold(), "once there is room")
}

func TestFullOutputDisk(t *testing.T) {
	p := newProject(t, someVersions...)
	resize := p.smallDisk("public", "16m")
	p.gen()
	before := p.read("public")
	var disk syscall.Statfs_t
	check(t, syscall.Statfs(p.path("public"), &disk))
	resize(fmt.Sprint((disk.Blocks - disk.Bfree + 3) * uint64(disk.Bsize)))

	p.start("--bundle=public/site.zip").exits(2, "site.zip", "no space left")
	p.publish("2.1.0", "shop.Gadget")
	p.start().exits(2, "the disk that holds public is full")
	p.wantFolder("public", before, "on a full disk")
	resize("16m")
	p.gen()
	p.wantFolder("public", p.cold(), "once there is room")
}

// fill uses up the rest of a small disk.
func (p *project) fill(dir string) {
	if err := os.WriteFile(p.path(dir+"/filler"), make([]byte, 4<<20), 0o666); !errors.Is(err, syscall.ENOSPC) {
		p.Fatalf("filling the disk gave %v", err)
	}
}

func TestUnwritableCacheStillServes(t *testing.T) {
	p := newProject(t, "1.0.0", "1.1.0")
	p.smallDisk("cache", "2m")
	p.gen("--cache=cache")
	p.remove("cache/tarballs", "cache/listings")
	p.fill("cache")
	p.write("content/about.md", "Edited on a full disk.")
	p.start("--cache=cache", "--offline").exits(0, "warning: the next build will be slower")
	p.wantFolder("public", p.cold(), "with a full cache")

	p.remove("cache/lock")
	check(t, syscall.Mount("", p.path("cache"), "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	p.write("content/about.md", "Edited with a read-only cache.")
	p.gen("--cache=cache", "--offline")
	p.wantFolder("public", p.cold(), "with a read-only cache")
}

func TestPruneWorksOnAFullDisk(t *testing.T) {
	p := newProject(t, "1.0.0")
	p.Publish("other", "1.0.0", nil)
	p.smallDisk("cache", "2m")
	p.gen("analyze", "other", "--cache=cache")
	p.fill("cache")
	p.start("--cache=cache").exits(2, "gen prune")
	if said := p.gen("prune", "--cache=cache"); strings.Contains(said, "Removed 0 files") {
		t.Error(said)
	}
}
