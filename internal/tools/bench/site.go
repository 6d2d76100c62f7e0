//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"time"

	"sdklog/internal/app"
	"sdklog/internal/progress"
)

// realSite is the folder of the site of a real package.
const realSite = "site"

// site times cold builds and rebuilds.
func (b *bench) site(p served) error {
	floor, err := timed(func() error { return b.inflate(p.tarballs) })
	if err != nil {
		return err
	}
	b.row("inflating only", floor, "")
	peer, err := timed(func() error { return b.tarAndGit(p.tarballs) })
	if err != nil {
		return err
	}
	b.row("tar + git diff", peer, "")
	cold, err := b.gen(realSite)
	if err != nil {
		return err
	}
	b.row("cold build", cold, "%.1f times as fast as tar + git diff; %.1f times inflating only", ratio(peer, cold), ratio(cold, floor))
	files, err := b.builtFiles()
	if err != nil {
		return err
	}
	b.describe(files)

	same, err := fastest(func() (cost, error) { return b.gen(realSite) })
	if err != nil {
		return err
	}
	b.row("rebuild, nothing new", same, "%.1f%% of the cold build", 100*ratio(same, cold))
	return b.oneNewRelease(p, cold)
}

func (b *bench) oneNewRelease(p served, cold cost) error {
	// Take the site and its cache back to before the newest release.
	if err := b.configure(realSite, []string{p.name}, fmt.Sprintf("exclude = [%q]\n", p.versions[len(p.versions)-1])); err != nil {
		return err
	}
	for _, command := range []string{"build", "prune"} {
		if _, err := b.gen(realSite, command); err != nil {
			return err
		}
	}
	if err := b.configure(realSite, []string{p.name}, ""); err != nil {
		return err
	}
	start := time.Now()
	one, err := b.gen(realSite)
	if err != nil {
		return err
	}
	files, err := b.builtFiles()
	if err != nil {
		return err
	}
	written := slices.DeleteFunc(files, func(f builtFile) bool { return f.ModTime().Before(start) })
	b.row("rebuild, one new release", one, "%.1f%% of the cold build; %d files written", 100*ratio(one, cold), len(written))
	return nil
}

type builtFile struct {
	path string // below the site's root
	fs.FileInfo
}

// builtFiles lists the site, largest first.
func (b *bench) builtFiles() (files []builtFile, err error) {
	err = fs.WalkDir(os.DirFS(filepath.Join(b.dir, realSite, "public")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		files = append(files, builtFile{name, info})
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(files, func(a, b builtFile) int { return cmp.Compare(b.Size(), a.Size()) })
	return files, nil
}

// describe prints what hosts put limits on.
func (b *bench) describe(files []builtFile) {
	var total int64
	inFolder := map[string]int{}
	for _, f := range files {
		total += f.Size()
		inFolder[path.Dir(f.path)]++
	}
	fullest := slices.Max(slices.Collect(maps.Values(inFolder)))
	fmt.Fprintf(b.table, "the site\t\t%d MiB\t%d files, at most %d in one folder\n", total>>20, len(files), fullest)
	page := files[slices.IndexFunc(files, func(f builtFile) bool { return path.Ext(f.path) == ".html" })]
	fmt.Fprintf(b.table, "its largest file\t\t%.1f MiB\t%s\n", float64(files[0].Size())/(1<<20), files[0].path)
	fmt.Fprintf(b.table, "its largest page\t\t%.1f MiB\t%s\n", float64(page.Size())/(1<<20), page.path)
}

// profile builds the site in this process, and records where the time goes.
func (b *bench) profile(name string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	defer file.Close()
	debug.SetGCPercent(200) // as gen does within its budget
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	dir := filepath.Join(b.dir, realSite)
	env := app.Env{
		Progress: progress.New(os.Stderr, false), Jobs: b.jobs,
		Config: filepath.Join(dir, "content", "site.toml"), Cache: filepath.Join(dir, "cache"),
	}
	return app.Build(b.ctx, env, app.BuildOptions{Out: filepath.Join(dir, "public")})
}
