package app

import (
	"cmp"
	"context"

	"sdklog/internal/app/content"
	"sdklog/internal/changelog"
	"sdklog/internal/history"
	"sdklog/internal/reader"
	"sdklog/internal/source/notes"
)

// annotate gives the pair's comparison the notes of the releases that it takes in. Notes that cannot
// be read are only a warning here, as they do not bear on the verdict.
func (p *pair) annotate(ctx context.Context, env Env, r *changelog.Release) error {
	shipped, err := cached(ctx, p, "changelog "+notes.Revision, func(old, now *reader.Version) (history.Shipped, error) {
		shipped := history.ShippedIn(now)
		shipped.Repository = cmp.Or(shipped.Repository, history.ShippedIn(old).Repository)
		return shipped, nil
	})
	if err != nil {
		return err
	}
	book := changelog.Notebook{Maintainers: shipped.Log, Repository: notes.ParseRepository(shipped.Repository)}
	if err := p.catalog.addConfiguredNotes(ctx, env, r.Package, shipped.Repository, &book); err != nil {
		env.Progress.Warnf("warning: %v", err)
	}
	book.AnnotateRange(r)
	return ctx.Err()
}

// addConfiguredNotes adds what the site's settings and content, if there are any, hold on a package.
func (c *catalog) addConfiguredNotes(ctx context.Context, env Env, pkg, repository string, book *changelog.Notebook) error {
	if c.settings == nil || c.settings.Dir == "" {
		return nil
	}
	own, err := content.LoadNotes(c.settings.Dir, pkg)
	if err != nil {
		return err
	}
	book.Owner = ownerNotes(own)
	if p := c.settings.Package(pkg); p.Notes != "" {
		from := noteReader{notes.NewGitHub(c.cache, env.Offline), env.Progress}
		book.Maintainers, err = from.read(ctx, p, repository)
	}
	return err
}
