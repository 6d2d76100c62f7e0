// Package app holds one function for each of gen's commands, and each reads as its pipeline.
// A command takes the [Env] that all share and options of its own. It knows no flags and no exit
// statuses: it returns an error, which is [ErrMatched] if a gate rejects the changes.
package app

import (
	"errors"
	"io"

	"sdklog/internal/app/config"
	"sdklog/internal/progress"
)

// An Env is what every command is given.
type Env struct {
	Stdin    io.Reader
	Stdout   io.Writer          // for results
	Progress *progress.Reporter // for everything else

	Config      string // the settings file
	ConfigGiven bool   // the user named it, so it must exist
	Cache       string // empty for the user's cache folder
	Registry    string // replaces the one in the settings
	Offline     bool
	Jobs        int
}

// ErrMatched is the outcome of changes that --fail-on rejects.
var ErrMatched = errors.New("--fail-on matched")

// settings returns those of the named packages, or without any those in the config file.
func (e Env) settings(packages []string) (*config.Site, error) {
	switch {
	case len(packages) == 0:
		return config.Load(e.Config)
	case e.ConfigGiven:
		return nil, errors.New("give either --config or package names, not both")
	}
	return config.ForPackages(packages)
}
