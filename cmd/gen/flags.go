package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
	"sdklog/internal/project/accept"
	"sdklog/internal/project/gate"
	"sdklog/internal/source/npm"
)

const (
	// maxDefaultJobs bounds memory on machines with many cores, as each job holds a version or two.
	maxDefaultJobs = 8
	maxJobs        = 1024
)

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
	if f.Changed("jobs") && (env.Jobs < 1 || env.Jobs > maxJobs) {
		return fmt.Errorf("--jobs must be from 1 to %d, not %d", maxJobs, env.Jobs)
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

func formatFlag(f *pflag.FlagSet, format *string, choices []string) {
	f.StringVarP(format, "format", "f", "text", "the `format`: "+strings.Join(choices, ", "))
}

func maxBytesFlag(f *pflag.FlagSet, size *int) {
	f.IntVar(size, "max-bytes", 0, "cut Markdown to this size, breaking changes last")
}

// gateFlags declares --fail-on and --accept, and returns what reads them once they are parsed. An empty
// value, as an unset variable gives, is an error and does not switch a flag off.
func gateFlags(f *pflag.FlagSet) func() (gate.Level, *accept.List, error) {
	failOn := f.String("fail-on", "", "exit with 1 on a change of this `level`: breaking, warning, or unversioned for a break without a new major version")
	acceptFile := f.String("accept", "", "do not fail on the reviewed changes in this `file`")
	return func() (level gate.Level, list *accept.List, err error) {
		if f.Changed("fail-on") {
			level, err = gate.ParseLevel(*failOn)
			if err != nil {
				return level, nil, err
			}
		}
		if f.Changed("accept") {
			list, err = accept.ReadFile(*acceptFile)
		}
		return level, list, err
	}
}
