package main

import (
	"context"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
)

var pruneCommand = command{
	name:    "prune",
	usage:   []string{"prune [PACKAGE...]"},
	summary: "Drop from the cache what no configured package needs.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		sharedFlags(f, env)
		return func(ctx context.Context, args []string) error {
			return app.Prune(ctx, *env, args)
		}
	},
}
