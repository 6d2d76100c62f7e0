package app

import (
	"sdklog/internal/app/config"
	"sdklog/internal/app/starter"
)

// Init writes the files of a new site into the current folder, except any that exists.
func Init(env Env, packages []string) error {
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
			env.Progress.Notef("Wrote %s", f.Path)
		case f.Path == starter.Settings && listed:
			env.Progress.Warnf("warning: %s exists and was not changed; add the packages to it yourself", f.Path)
		default:
			env.Progress.Notef("Kept %s, which exists", f.Path)
		}
	}
	if err != nil {
		return err
	}
	if !listed {
		env.Progress.Notef("List your packages in %s.", starter.Settings)
	}
	env.Progress.Notef("Run gen to build the site, or gen serve to preview it. To publish it, see the top of netlify.toml or of the workflow.")
	return nil
}
