//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"sdklog/internal/app"
)

// pair times gen diff and gen check of a package's two served versions.
func (b *bench) pair(p served, beside string) error {
	peer, err := fastest(func() (cost, error) { return timed(func() error { return b.tarAndGit(p.tarballs) }) })
	if err != nil {
		return err
	}
	b.row(fmt.Sprintf("tar + git diff, %s to %s", p.versions[0], p.versions[1]), peer, "")
	if beside != "" {
		// Tools that compare exit with 1 if they find a difference.
		other, err := fastest(func() (cost, error) {
			return timed(exec.CommandContext(b.ctx, "sh", "-c", "("+beside+"); test $? -le 1").Run)
		})
		if err != nil {
			return fmt.Errorf("--beside: %w", err)
		}
		b.row("the other command", other, "")
	}
	for _, format := range app.DiffFormats {
		c, err := fastest(func() (cost, error) {
			if err := os.RemoveAll(filepath.Join(b.dir, realSite, "cache")); err != nil {
				return cost{}, err
			}
			return b.gen(realSite, "diff", p.tarballs[0], p.tarballs[1], "--format", format)
		})
		if err != nil {
			return err
		}
		b.row("gen diff, "+format, c, "%.1f times as fast as tar + git diff", ratio(peer, c))
	}
	if err := b.coldAndCached("gen diff by version", "diff", p.name, p.versions[0], p.versions[1]); err != nil {
		return err
	}
	return b.check(p)
}

// coldAndCached times a command with an empty cache, downloads included, and then with what it left there.
func (b *bench) coldAndCached(label string, args ...string) error {
	if err := os.RemoveAll(filepath.Join(b.dir, realSite, "cache")); err != nil {
		return err
	}
	cold, err := b.gen(realSite, args...)
	if err != nil {
		return err
	}
	b.row(label+", cold", cold, "")
	cached, err := fastest(func() (cost, error) { return b.gen(realSite, args...) })
	b.row(label+", cached", cached, "")
	return err
}

const oneResource = `const r%[1]d = new sdk.%[2]s("r%[1]d", {
  name: "n",
  tags: { team: "t" },
});
export const id%[1]d = r%[1]d.id;
`

// check times made-up programs that use the resources that the pair changes.
func (b *bench) check(p served) error {
	resources, err := b.changedResources(p)
	if err != nil || len(resources) == 0 {
		return err
	}
	const resourcesPerFile = 10
	for _, files := range []int{3, 5000} {
		project := fmt.Sprint("project", files)
		for i := range files {
			program := fmt.Appendf(nil, "import * as sdk from %q;\n", p.name)
			for j := range resourcesPerFile {
				resource := resources[(i*resourcesPerFile+j)%len(resources)]
				program = fmt.Appendf(program, oneResource, j, resource)
			}
			if err := b.write(fmt.Sprintf("%s/part%d/file%d.ts", project, i/50, i), string(program)); err != nil {
				return err
			}
		}
		upgrade := fmt.Sprintf("%s@%s..%s", p.name, p.versions[0], p.versions[1])
		if err := b.coldAndCached(fmt.Sprintf("gen check, %d files", files), "check", filepath.Join(b.dir, project), "--upgrade", upgrade); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) changedResources(p served) (names []string, err error) {
	out, err := b.command(realSite, "diff", p.name, p.versions[0], p.versions[1], "--format", "json").Output()
	if err != nil {
		return nil, err
	}
	var diff struct {
		Changes []struct{ Kind, Name, Path string }
	}
	if err := json.Unmarshal(out, &diff); err != nil {
		return nil, err
	}
	for _, c := range diff.Changes {
		if c.Kind == "resource" && c.Path != "" {
			names = append(names, c.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
