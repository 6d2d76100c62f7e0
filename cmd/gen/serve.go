package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"

	"github.com/spf13/pflag"

	"sdklog/internal/app/config"
	"sdklog/internal/app/preview"
)

func (o *options) serveFlags(f *pflag.FlagSet) {
	f.IntVarP(&o.port, "port", "p", 0, "the port to listen on (default: 8080, or any that is free)")
	f.BoolVar(&o.keepGoing, "keep-going", false, "go on although some downloads failed, with the holes marked")
	o.siteFlags(f)
}

// runServe builds into a folder of its own, so that a preview never touches what is published.
func runServe(ctx context.Context, o *options, args []string) error {
	var err error
	if o.out, err = os.MkdirTemp("", "sdklog-preview-"); err != nil {
		return err
	}
	defer os.RemoveAll(o.out)
	server, err := preview.Listen(o.port, o.out)
	if err != nil {
		return err
	}
	defer server.Close()
	o.previewing, o.baseURL = true, server.URL

	var last *config.Site
	offline := o.offline
	rebuild := func() error {
		settings, err := o.settings(args)
		if err != nil {
			return err
		}
		// An edit to a page is no reason to ask the registry again.
		o.offline = offline || !o.keepGoing && last != nil && reflect.DeepEqual(settings, last)
		if err = o.build(ctx, settings); err == nil {
			last = settings
		}
		return err
	}

	var watched []string
	if dir := filepath.Dir(o.config); len(args) == 0 {
		watched = []string{dir, filepath.Join(dir, "..", "templates"), filepath.Join(dir, "..", "assets")}
	}
	changes, err := preview.Watch(ctx, watched, o.cache)
	if err == nil {
		err = rebuild()
	}
	if err != nil {
		return err
	}
	server.Start()
	fmt.Fprintf(o.stdout, "Serving on %s\n", server.URL)
	for range changes {
		if err := rebuild(); err == nil {
			server.Reload()
		} else if ctx.Err() == nil {
			o.progress.Warnf("gen: %v; still serving the last good build", err)
		}
	}
	return nil
}
