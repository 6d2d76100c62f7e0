package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
	"sdklog/internal/source/npm"
)

// maxDefaultJobs bounds memory on machines with many cores, as each job holds a version or two.
const maxDefaultJobs = 8

// sharedFlags declares the flags of every command that reads packages.
func sharedFlags(f *pflag.FlagSet, env *app.Env) {
	f.StringVar(&env.Config, "config", filepath.Join("content", "site.toml"), "the settings `file`")
	f.StringVar(&env.Cache, "cache", "", "the cache `folder` (default: sdklog in the user's cache folder)")
	f.StringVar(&env.Registry, "registry", "", "the npm registry's `URL` (default: from site.toml, then npm's configuration)")
	f.BoolVar(&env.Offline, "offline", false, "use only the cache")
	f.IntVarP(&env.Jobs, "jobs", "j", min(runtime.GOMAXPROCS(0), maxDefaultJobs), "how many versions to work on at once")
}

// checkSharedFlags completes env once the flags are parsed, and refuses values that cannot be right.
func checkSharedFlags(f *pflag.FlagSet, env *app.Env) error {
	env.ConfigGiven = f.Changed("config")
	if f.Changed("jobs") && (env.Jobs < 1 || env.Jobs > 1024) {
		return fmt.Errorf("--jobs must be from 1 to 1024, not %d", env.Jobs)
	}
	if env.Registry == "" {
		return nil
	}
	if err := npm.ValidRegistry(env.Registry); err != nil {
		return fmt.Errorf("--registry: %w", err)
	}
	return nil
}

// publishFlag declares the flag by which a deploy asks that nothing private be published.
func publishFlag(f *pflag.FlagSet, from *app.Visibility) {
	const usage = "the site goes to a public host, from a repository of this `visibility`: public or private"
	f.Func("publish-from", usage, func(value string) error {
		*from = app.Visibility(value)
		if *from != app.Public && *from != app.Private {
			return errors.New("it must be public or private")
		}
		return nil
	})
}
