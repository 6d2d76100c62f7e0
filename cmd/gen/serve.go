package main

import (
	"context"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
)

var serveCommand = command{
	name:    "serve",
	usage:   []string{"serve [PACKAGE...]"},
	summary: "Preview the site on loopback, and rebuild it as content and templates change.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		var o app.ServeOptions
		f.IntVarP(&o.Port, "port", "p", 0, "the port to listen on (default: 8080, or any that is free)")
		f.BoolVar(&o.KeepGoing, "keep-going", false, "go on although some downloads failed, with the holes marked")
		sharedFlags(f, env)
		return func(ctx context.Context, args []string) error {
			o.Packages = args
			return app.Serve(ctx, *env, o)
		}
	},
}
