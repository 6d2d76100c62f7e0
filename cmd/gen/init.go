package main

import (
	"context"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
)

var initCommand = command{
	name:    "init",
	usage:   []string{"init [PACKAGE...]"},
	summary: "Write a starter site: config, home page, netlify.toml and a scheduled workflow.",
	define: func(_ *pflag.FlagSet, env *app.Env) action {
		return func(_ context.Context, args []string) error {
			return app.Init(*env, args)
		}
	},
}
