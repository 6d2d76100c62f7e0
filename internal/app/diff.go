package app

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"sdklog/internal/api"
	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/filediff"
	"sdklog/internal/compare/release"
	"sdklog/internal/history"
	"sdklog/internal/project/stack"
	"sdklog/internal/reader"
	"sdklog/internal/render/markup"
	"sdklog/internal/render/report"
	"sdklog/internal/render/site"
	"sdklog/internal/rules"
	"sdklog/internal/source/tarball"
)

// DiffFormats are the values of [DiffOptions.Format].
var DiffFormats = []string{"text", "markdown", "json", "patch", "html"}

var errDiffUsage = errors.New("diff needs PACKAGE FROM TO, or OLD.tgz NEW.tgz")

// DiffOptions are those of [Diff].
type DiffOptions struct {
	Ends      []string // a package and two versions, or two tarballs
	Format    string
	Resources []string
	Stack     string
	FailOn    string
	MaxBytes  int
}

// An end is one of the two versions that are compared.
type end struct {
	label   string // for messages
	tree    func(context.Context) (*tarball.Tree, error)
	release changelog.Release
	sdk     *reader.Version
}

// Diff compares two versions and prints the report.
func Diff(ctx context.Context, env Env, o DiffOptions) error {
	switch {
	case !slices.Contains(DiffFormats, o.Format):
		return fmt.Errorf("--format must be one of %s, not %q", strings.Join(DiffFormats, ", "), o.Format)
	case o.FailOn != "" && o.FailOn != "breaking" && o.FailOn != "warning":
		return fmt.Errorf("--fail-on must be breaking or warning, not %q", o.FailOn)
	case o.MaxBytes < 0 || o.MaxBytes > 0 && o.Format != "markdown":
		return errors.New("--max-bytes needs a size above zero, and --format markdown")
	}
	selection, err := o.selection(env)
	if err != nil {
		return err
	}
	var ends [2]end
	switch len(o.Ends) {
	case 2:
		for i, name := range o.Ends {
			ends[i] = end{label: name, tree: func(ctx context.Context) (*tarball.Tree, error) { return tarball.ReadFile(ctx, name, nil) }}
		}
		if err = readEnds(ctx, &ends); errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w; %w", err, errDiffUsage)
		}
	case 3:
		err = readVersions(ctx, env, o.Ends[0], [2]string(o.Ends[1:]), &ends)
	default:
		err = errDiffUsage
	}
	if err != nil {
		return err
	}

	old, now := ends[0].sdk, ends[1].sdk
	diff, lines := release.Compare(old, now)
	if err := o.checkEnds(env, old.API, now.API, selection); err != nil {
		return err
	}
	if selection != nil {
		diff = selection.Narrow(diff, old.API, now.API)
		lines = diff.Keep(lines)
	}
	r := &ends[1].release
	r.Base = &ends[0].release
	r.SetDiff(diff)
	r.Hollow = old.API.IsSDK() && !now.API.IsSDK()
	if err := o.writeDiff(env, r, lines); err != nil {
		return err
	}
	if o.FailOn != "" && r.Breaks() || o.FailOn == "warning" && r.Counts[rules.Warning] > 0 {
		env.Progress.Notef("gen: --fail-on %s matched", o.FailOn)
		return ErrMatched
	}
	return nil
}

// selection returns nil if the flags ask for everything.
func (o DiffOptions) selection(env Env) (*changelog.Selection, error) {
	if o.Resources == nil && o.Stack == "" {
		return nil, nil
	}
	selection := &changelog.Selection{Globs: o.Resources}
	if o.Stack == "" {
		return selection, nil
	}
	file := env.Stdin
	if o.Stack != "-" {
		opened, err := os.Open(o.Stack)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		file = opened
	}
	var err error
	if selection.Tokens, err = stack.Tokens(file); err != nil {
		return nil, fmt.Errorf("%s: %w", o.Stack, err)
	}
	return selection, nil
}

// readVersions reads two versions from where the site would: the config, if there is one, may name
// a registry or a folder for the package.
func readVersions(ctx context.Context, env Env, name string, wanted [2]string, ends *[2]end) error {
	c, err := env.openCatalog()
	if err != nil {
		return err
	}
	defer c.Close()
	listing, err := c.list(ctx, name)
	if err != nil {
		return err
	}
	for i := range ends {
		v, err := history.Find(listing, wanted[i])
		if err != nil {
			return err
		}
		ends[i] = end{
			label:   name + " " + v.Number,
			tree:    func(ctx context.Context) (*tarball.Tree, error) { return c.tree(ctx, v, nil) },
			release: changelog.Release{Package: name, Version: v.Number, Published: v.Published, Deprecated: v.Deprecated},
		}
	}
	return readEnds(ctx, ends)
}

func readEnds(ctx context.Context, ends *[2]end) error {
	g, ctx := errgroup.WithContext(ctx)
	for i := range ends {
		g.Go(func() error {
			e := &ends[i]
			tree, err := e.tree(ctx)
			if err == nil {
				e.sdk, err = reader.Read(tree, nil)
			}
			if _, named := errors.AsType[*fs.PathError](err); named {
				return err
			} else if err != nil {
				return fmt.Errorf("%s: %w", e.label, err)
			}
			e.release.Package = cmp.Or(e.release.Package, e.sdk.API.Name)
			e.release.Version = cmp.Or(e.release.Version, e.sdk.API.Version, filepath.Base(e.label))
			return nil
		})
	}
	return g.Wait()
}

// checkEnds points out what would make a reader misjudge the result.
func (o DiffOptions) checkEnds(env Env, old, now *api.Package, selection *changelog.Selection) error {
	if old.Name != now.Name && old.Name != "" && now.Name != "" {
		env.Progress.Warnf("warning: these are different packages: %s and %s", old.Name, now.Name)
	}
	if old.IsSDK() != now.IsSDK() {
		env.Progress.Warnf("warning: one of the versions holds no resources or functions; it may be a broken publish")
	}
	if selection == nil {
		return nil
	}
	if o.FailOn != "" && selection.Tokens == nil && len(selection.Choose(old, now)) == 0 {
		return fmt.Errorf("--resource %s matches nothing in either version, so --fail-on could never fail", strings.Join(selection.Globs, ", "))
	}
	for _, glob := range selection.Globs {
		if len((changelog.Selection{Globs: []string{glob}}).Choose(old, now)) == 0 {
			env.Progress.Warnf("warning: --resource %s matches nothing in either version", glob)
		}
	}
	if selection.Tokens != nil && len((changelog.Selection{Tokens: selection.Tokens}).Choose(old, now)) == 0 {
		env.Progress.Warnf("warning: %s has no resource of this package", o.Stack)
	}
	return nil
}

func (o DiffOptions) writeDiff(env Env, r *changelog.Release, lines []*filediff.Diff) (err error) {
	var out bytes.Buffer
	switch o.Format {
	case "text":
		report.Text(&out, r)
	case "json":
		err = report.JSON(&out, r)
	case "markdown":
		var text string
		text, err = report.Markdown{Docs: &markup.Docs{}}.Comment(r, o.MaxBytes)
		out.WriteString(text)
	case "html":
		var pages *site.Site
		if pages, err = site.New(site.Options{Content: &content.Content{}}); err == nil {
			err = pages.Diff(&out, r, r.Pack(lines))
		}
	case "patch": // may be far larger than the rest, so it is not gathered first
		w := bufio.NewWriter(env.Stdout)
		return errors.Join(filediff.WritePatch(w, lines), w.Flush())
	}
	if err == nil {
		_, err = env.Stdout.Write(out.Bytes())
	}
	return err
}
