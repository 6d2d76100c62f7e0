package main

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

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"sdklog/internal/api"
	"sdklog/internal/app/config"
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

var formats = []string{"text", "markdown", "json", "patch", "html"}

var errDiffUsage = errors.New("diff needs PACKAGE FROM TO, or OLD.tgz NEW.tgz")

func (o *options) diffFlags(f *pflag.FlagSet) {
	f.StringVarP(&o.format, "format", "f", "text", "the `format`: "+strings.Join(formats, ", "))
	f.StringArrayVarP(&o.resources, "resource", "r", nil, "show only this `name` or token; may be repeated, and * stands for anything")
	f.StringVar(&o.stack, "stack", "", "show only the resource types in this `file` from \"pulumi stack export\"; - reads standard input")
	f.StringVar(&o.failOn, "fail-on", "", "exit with 1 if a change shown has this `severity` or worse: breaking or warning")
	f.IntVar(&o.maxBytes, "max-bytes", 0, "cut Markdown to this size, breaking changes last")
	o.siteFlags(f)
}

// An end is one of the two versions that are compared.
type end struct {
	label   string // for messages
	fetch   func(context.Context) (path string, err error)
	release changelog.Release
	sdk     *reader.Version
}

func runDiff(ctx context.Context, o *options, args []string) error {
	switch {
	case !slices.Contains(formats, o.format):
		return fmt.Errorf("--format must be one of %s, not %q", strings.Join(formats, ", "), o.format)
	case o.failOn != "" && o.failOn != "breaking" && o.failOn != "warning":
		return fmt.Errorf("--fail-on must be breaking or warning, not %q", o.failOn)
	case o.maxBytes < 0 || o.maxBytes > 0 && o.format != "markdown":
		return errors.New("--max-bytes needs a size above zero, and --format markdown")
	}
	selection, err := o.selection()
	if err != nil {
		return err
	}
	var ends [2]end
	switch len(args) {
	case 2:
		for i, name := range args {
			ends[i] = end{label: name, fetch: func(context.Context) (string, error) { return name, nil }}
		}
		if err = readEnds(ctx, &ends); errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w; %w", err, errDiffUsage)
		}
	case 3:
		err = o.readVersions(ctx, args[0], [2]string(args[1:]), &ends)
	default:
		err = errDiffUsage
	}
	if err != nil {
		return err
	}

	old, now := ends[0].sdk, ends[1].sdk
	diff, lines := release.Compare(old, now)
	if err := o.checkEnds(old.API, now.API, selection); err != nil {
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
	if err := o.writeDiff(r, lines); err != nil {
		return err
	}
	if o.failOn != "" && r.Breaks() || o.failOn == "warning" && r.Counts[rules.Warning] > 0 {
		o.progress.Notef("gen: --fail-on %s matched", o.failOn)
		return errMatched
	}
	return nil
}

// selection returns nil if the flags ask for everything.
func (o *options) selection() (*changelog.Selection, error) {
	if o.resources == nil && o.stack == "" {
		return nil, nil
	}
	selection := &changelog.Selection{Globs: o.resources}
	if o.stack == "" {
		return selection, nil
	}
	file, err := os.Stdin, error(nil)
	if o.stack != "-" {
		if file, err = os.Open(o.stack); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	if selection.Tokens, err = stack.Tokens(file); err != nil {
		return nil, fmt.Errorf("%s: %w", o.stack, err)
	}
	return selection, nil
}

// readVersions reads two versions from where the site would: the config, if there is one, may name
// a registry or a folder for the package.
func (o *options) readVersions(ctx context.Context, name string, wanted [2]string, ends *[2]end) error {
	settings, err := config.ForPackages([]string{name})
	if err != nil {
		return err
	}
	if configured, err := config.Load(o.config); err == nil {
		settings.Registry = configured.Registry
		if i := slices.IndexFunc(configured.Packages, func(p config.Package) bool { return p.Name == name }); i >= 0 {
			settings.Packages = configured.Packages[i : i+1]
		}
	} else if o.configGiven || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	store, specs, err := o.open(settings)
	if err != nil {
		return err
	}
	defer store.Close()
	listing, err := specs[0].Source.List(ctx, name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for i := range ends {
		v, err := history.Find(listing, wanted[i])
		if err != nil {
			return err
		}
		ends[i] = end{
			label:   name + " " + v.Number,
			fetch:   func(ctx context.Context) (string, error) { return specs[0].Source.Fetch(ctx, v) },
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
			path, err := e.fetch(ctx)
			var tree *tarball.Tree
			if err == nil {
				tree, err = tarball.ReadFile(ctx, path, nil)
			}
			if err == nil {
				e.sdk, err = reader.Read(tree, nil)
			}
			if _, named := errors.AsType[*fs.PathError](err); named {
				return err
			} else if err != nil {
				return fmt.Errorf("%s: %w", e.label, err)
			}
			e.release.Package = cmp.Or(e.release.Package, e.sdk.API.Name)
			e.release.Version = cmp.Or(e.release.Version, e.sdk.API.Version, filepath.Base(path))
			return nil
		})
	}
	return g.Wait()
}

// checkEnds points out what would make a reader misjudge the result.
func (o *options) checkEnds(old, now *api.Package, selection *changelog.Selection) error {
	if old.Name != now.Name && old.Name != "" && now.Name != "" {
		o.progress.Warnf("warning: these are different packages: %s and %s", old.Name, now.Name)
	}
	if old.IsSDK() != now.IsSDK() {
		o.progress.Warnf("warning: one of the versions holds no resources or functions; it may be a broken publish")
	}
	if selection == nil {
		return nil
	}
	if o.failOn != "" && selection.Tokens == nil && len(selection.Choose(old, now)) == 0 {
		return fmt.Errorf("--resource %s matches nothing in either version, so --fail-on could never fail", strings.Join(selection.Globs, ", "))
	}
	for _, glob := range selection.Globs {
		if len((changelog.Selection{Globs: []string{glob}}).Choose(old, now)) == 0 {
			o.progress.Warnf("warning: --resource %s matches nothing in either version", glob)
		}
	}
	if selection.Tokens != nil && len((changelog.Selection{Tokens: selection.Tokens}).Choose(old, now)) == 0 {
		o.progress.Warnf("warning: %s has no resource of this package", o.stack)
	}
	return nil
}

func (o *options) writeDiff(r *changelog.Release, lines []*filediff.Diff) (err error) {
	var out bytes.Buffer
	switch o.format {
	case "text":
		report.Text(&out, r)
	case "json":
		err = report.JSON(&out, r)
	case "markdown":
		var text string
		text, err = report.Markdown{Docs: &markup.Docs{}}.Comment(r, o.maxBytes)
		out.WriteString(text)
	case "html":
		var pages *site.Site
		if pages, err = site.New(site.Options{Content: &content.Content{}}); err == nil {
			err = pages.Diff(&out, r, r.Pack(lines))
		}
	case "patch": // may be far larger than the rest, so it is not gathered first
		w := bufio.NewWriter(o.stdout)
		return errors.Join(filediff.WritePatch(w, lines), w.Flush())
	}
	if err == nil {
		_, err = o.stdout.Write(out.Bytes())
	}
	return err
}
