package main

import (
	"context"

	"sdklog/internal/app/config"
	"sdklog/internal/app/starter"
)

func runInit(_ context.Context, o *options, packages []string) error {
	if len(packages) > 0 {
		if _, err := config.ForPackages(packages); err != nil {
			return err
		}
	}
	files, err := starter.Write(".", packages)
	listed := len(packages) > 0
	for _, f := range files {
		switch {
		case !f.Kept:
			o.progress.Notef("Wrote %s", f.Path)
		case f.Path == starter.Settings && listed:
			o.progress.Warnf("warning: %s exists and was not changed; add the packages to it yourself", f.Path)
		default:
			o.progress.Notef("Kept %s, which exists", f.Path)
		}
	}
	if err != nil {
		return err
	}
	if !listed {
		o.progress.Notef("List your packages in %s.", starter.Settings)
	}
	o.progress.Notef("Run gen to build the site, or gen serve to preview it. To publish it, see the top of netlify.toml or of the workflow.")
	return nil
}
