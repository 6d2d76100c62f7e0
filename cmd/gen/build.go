package main

import (
	"context"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
)

var buildCommand = command{
	name:    "build",
	usage:   []string{"[build] [PACKAGE...]"},
	summary: "Build the site. With PACKAGE arguments no config file is read.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		var o app.BuildOptions
		f.StringVarP(&o.Out, "out", "o", "public", "the `folder` to write the site to")
		f.StringVar(&o.Bundle, "bundle", "", "also pack the site into this zip `file`, for offline use")
		f.StringVar(&o.BaseURL, "base-url", "", "the `URL` at which the site is published; feeds and the sitemap need it")
		f.BoolVar(&o.KeepGoing, "keep-going", false, "publish although some downloads failed, with the holes marked")
		publishFlag(f, &o.PublishFrom)
		sharedFlags(f, env)
		return func(ctx context.Context, args []string) error {
			o.Packages = args
			return app.Build(ctx, *env, o)
		}
	},
}
