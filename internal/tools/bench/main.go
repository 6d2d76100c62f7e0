//go:build unix

// Bench times gen beside tar + git diff and beside merely inflating the tarballs, all in one run and
// on loopback. docs/performance.md has the method and the current figures.
//
//	go run ./internal/tools/bench [PACKAGE]   a real package, downloaded once; @pulumi/aws by default
//	go run ./internal/tools/bench --scale     made-up packages of growing size
package main

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"sdklog/internal/testkit/npmtest"
)

type bench struct {
	ctx      context.Context
	dir      string // holds gen, its sites and their caches
	jobs     int
	registry *npmtest.Registry
	table    *tabwriter.Writer
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	scale := pflag.Bool("scale", false, "time made-up packages of growing size")
	tarballs := pflag.String("tarballs", "", "take the package from this `folder` rather than download it")
	jobs := pflag.Int("jobs", 2, "how many cores each contender may use")
	pflag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "sdklog-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{ctx: ctx, dir: dir, jobs: *jobs, registry: npmtest.Start(), table: tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)}
	defer b.registry.Close()
	defer b.table.Flush()
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", filepath.Join(dir, "gen"), "sdklog/cmd/gen").CombinedOutput(); err != nil {
		return fmt.Errorf("building gen: %w\n%s", err, out)
	}
	if *scale {
		return b.scale()
	}
	return b.real(cmp.Or(pflag.Arg(0), "@pulumi/aws"), *tarballs)
}

// A cost is what one run took.
type cost struct {
	time.Duration
	peak int64 // bytes of memory; zero if not measured
}

func (b *bench) row(name string, c cost, format string, args ...any) {
	memory := ""
	if c.peak > 0 {
		memory = fmt.Sprintf("%d MiB", c.peak>>20)
	}
	fmt.Fprintf(b.table, "%s\t%.2f s\t%s\t%s\n", name, c.Seconds(), memory, fmt.Sprintf(format, args...))
}

func ratio(a, b cost) float64 { return a.Seconds() / b.Seconds() }

func timed(work func() error) (cost, error) {
	syscall.Sync() // so that no run pays for writing out the last one's files
	start := time.Now()
	err := work()
	return cost{Duration: time.Since(start)}, err
}

// fastest returns the best of a few runs, for those too short to time once.
func fastest(run func() (cost, error)) (best cost, err error) {
	for i := 0; i < 5 && err == nil; i++ {
		var c cost
		if c, err = run(); i == 0 || c.Duration < best.Duration {
			best = c
		}
	}
	return best, err
}

// gen runs the program in a site's folder.
func (b *bench) gen(site string, args ...string) (cost, error) {
	cmd := exec.CommandContext(b.ctx, filepath.Join(b.dir, "gen"), append(args, "--quiet", "--cache", "cache", "--jobs", strconv.Itoa(b.jobs))...)
	cmd.Dir, cmd.Stderr = filepath.Join(b.dir, site), os.Stderr
	// The user's own .npmrc could send a scope to another registry.
	cmd.Env = []string{"GOMAXPROCS=" + strconv.Itoa(b.jobs), "HOME=" + b.dir}
	c, err := timed(cmd.Run)
	if err != nil {
		return c, fmt.Errorf("gen %s: %w", strings.Join(args, " "), err)
	}
	if c.peak = int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss); runtime.GOOS != "darwin" { //nolint:unconvert // it is 32 bits on some systems
		c.peak <<= 10
	}
	return c, nil
}

// configure writes a site's settings, with feeds and the sitemap on. extra goes after the last package.
func (b *bench) configure(site string, packages []string, extra string) error {
	text := fmt.Appendf(nil, "base_url = \"https://changes.example/\"\nregistry = %q\n", b.registry.URL)
	for _, name := range packages {
		text = fmt.Appendf(text, "[[package]]\nname = %q\n", name)
	}
	dir := filepath.Join(b.dir, site, "content")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "site.toml"), append(text, extra...), 0o666)
}

// A size is what a built site holds.
type size struct {
	files, written       int
	bytes, data, largest int64
}

// measure counts a site's files, and among them those written after a time.
func (b *bench) measure(site string, after time.Time) (s size, err error) {
	err = filepath.WalkDir(filepath.Join(b.dir, site, "public"), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		s.files, s.bytes, s.largest = s.files+1, s.bytes+info.Size(), max(s.largest, info.Size())
		if info.ModTime().After(after) {
			s.written++
		}
		if filepath.Base(filepath.Dir(name)) == "data" {
			s.data += info.Size()
		}
		return nil
	})
	return s, err
}
