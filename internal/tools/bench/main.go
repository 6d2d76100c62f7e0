//go:build unix

// Bench times gen beside tar + git diff and beside merely inflating the tarballs, all in one run and
// on loopback. docs/performance.md has the method and the current figures.
//
//	go run ./internal/tools/bench [PACKAGE]                 the site of a real package; @pulumi/aws by default
//	go run ./internal/tools/bench PACKAGE --pair FROM..TO   gen diff and gen check of two of its versions
//	go run ./internal/tools/bench --scale                   made-up packages of growing size
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"text/tabwriter"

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
	versions := pflag.String("versions", "*", "take only this `range` of versions")
	pair := pflag.String("pair", "", "time only gen diff and gen check, of the versions `FROM..TO`")
	beside := pflag.String("beside", "", "with --pair, also time this shell `command`, such as another tool's diff")
	browser := pflag.String("browser", "", "also time the site's largest pages in this Chromium `program`")
	profile := pflag.String("profile", "", "time nothing, and write a CPU profile of a cold build to this `file`")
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
	out, err := exec.CommandContext(ctx, "go", "build", "-o", filepath.Join(dir, "gen"), "sdklog/cmd/gen").CombinedOutput()
	if err != nil {
		return fmt.Errorf("building gen: %w\n%s", err, out)
	}
	if *scale {
		return b.scale()
	}

	from, to, isPair := strings.Cut(*pair, "..")
	if isPair {
		*versions = from + " || " + to
	} else if *pair != "" {
		return errors.New("--pair needs FROM..TO")
	}
	p, err := b.serve(cmp.Or(pflag.Arg(0), "@pulumi/aws"), *tarballs, *versions)
	if err != nil {
		return err
	}
	if err := b.configure(realSite, []string{p.name}, ""); err != nil {
		return err
	}
	fmt.Printf("%s: %d stable versions, %d jobs\n\n", p.name, len(p.versions), b.jobs)
	switch {
	case *profile != "":
		return b.profile(*profile)
	case isPair:
		return b.pair(p, *beside)
	}
	if err := b.site(p); err != nil || *browser == "" {
		return err
	}
	return b.pages(p, *browser)
}
