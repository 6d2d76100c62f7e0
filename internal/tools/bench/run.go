//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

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
func fastest(run func() (cost, error)) (cost, error) {
	const runs = 3
	var best cost
	for i := range runs {
		c, err := run()
		if err != nil {
			return c, err
		}
		if i == 0 || c.Duration < best.Duration {
			best = c
		}
	}
	return best, nil
}

// command prepares a run of the program in a site's folder.
func (b *bench) command(site string, args ...string) *exec.Cmd {
	args = append(args, "--quiet", "--cache", "cache", "--jobs", strconv.Itoa(b.jobs))
	cmd := exec.CommandContext(b.ctx, filepath.Join(b.dir, "gen"), args...)
	cmd.Dir = filepath.Join(b.dir, site)
	cmd.Stderr = os.Stderr
	// The user's own .npmrc could send a scope to another registry.
	cmd.Env = []string{"GOMAXPROCS=" + strconv.Itoa(b.jobs), "HOME=" + b.dir}
	return cmd
}

// gen times one run of the program.
func (b *bench) gen(site string, args ...string) (cost, error) {
	cmd := b.command(site, args...)
	c, err := timed(cmd.Run)
	if err != nil {
		return c, fmt.Errorf("gen %s: %w", strings.Join(args, " "), err)
	}
	c.peak = int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is 32 bits on some systems
	if runtime.GOOS != "darwin" {                                        // the others count in KiB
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
	return b.write(site+"/content/site.toml", string(text)+extra)
}

func (b *bench) write(name, text string) error {
	name = filepath.Join(b.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o666)
}
