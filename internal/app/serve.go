package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"

	"sdklog/internal/app/config"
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
		env := env
		if !o.KeepGoing && reflect.DeepEqual(settings, last) {
			env.Offline = true // an edit to a page is no reason to ask the registry again
		}
		if err := build(ctx, env, options, settings); err != nil {
			return err
		}
		last = settings
		return nil
	}

	var watched []string
	if dir := filepath.Dir(env.Config); len(o.Packages) == 0 {
		watched = []string{dir, filepath.Join(dir, "..", "templates"), filepath.Join(dir, "..", "assets")}
	}
	changes, err := preview.Watch(ctx, watched, env.Cache)
	if err == nil {
		err = rebuild()
	}
	if err != nil {
		return err
	}
	server.Start()
	fmt.Fprintf(env.Stdout, "Serving on %s\n", server.URL)
	for range changes {
		if err := rebuild(); err == nil {
			server.Reload()
		} else if ctx.Err() == nil {
			env.Progress.Warnf("gen: %v; still serving the last good build", err)
		}
	}
	return nil
}
