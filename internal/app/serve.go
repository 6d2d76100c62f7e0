package app

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"slices"

	"sdklog/internal/app/config"
	"sdklog/internal/app/content"
	"sdklog/internal/app/preview"
)

// ServeOptions are those of [Serve].
type ServeOptions struct {
	Packages  []string // none for those of the config file
	Port      int      // 0 for the usual one, or any that is free
	KeepGoing bool     // go on although downloads failed
}

// Serve previews the site, and rebuilds it as the owner's files change, until ctx ends. It builds
// into a folder of its own, so that a preview never touches what is published.
func Serve(ctx context.Context, env Env, o ServeOptions) error {
	out, err := os.MkdirTemp("", "sdklog-preview-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(out)
	server, err := preview.Listen(o.Port, out)
	if err != nil {
		return err
	}
	defer server.Close()

	options := BuildOptions{Packages: o.Packages, Out: out, BaseURL: server.URL, KeepGoing: o.KeepGoing}
	var last *config.Site
	rebuild := func() error {
		settings, err := options.settings(env)
		if err != nil {
			return err
		}
		// An edit to a page is no reason to ask the registry again, unless downloads may have failed.
		env := env
		if reflect.DeepEqual(settings, last) && !o.KeepGoing {
			env.Offline = true
		}
		if err := build(ctx, env, options, settings); err != nil {
			return err
		}
		last = settings
		return nil
	}

	changes, err := preview.Watch(ctx, options.watched(env), env.Cache)
	if err != nil {
		return err
	}
	if err := rebuild(); err != nil {
		return err
	}
	server.Start()
	fmt.Fprintf(env.Stdout, "Serving on %s\n", server.URL)
	for range changes {
		err := rebuild()
		if err == nil {
			server.Reload()
		} else if ctx.Err() == nil {
			env.Progress.Warnf("gen: %v; still serving the last good build", err)
		}
	}
	return nil
}

// watched returns the owner's files and folders that the site is made from.
func (o BuildOptions) watched(env Env) []string {
	settings, err := o.settings(env)
	if err != nil || settings.Dir == "" { // the first build reports the error
		return nil
	}
	return slices.Concat(notesFiles(settings), content.ThemeFolders(settings.Dir), []string{settings.Dir})
}
