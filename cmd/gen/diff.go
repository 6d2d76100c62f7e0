package main

import (
	"context"
	"strings"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
)

var diffCommand = command{
	name:    "diff",
	usage:   []string{"diff PACKAGE FROM TO", "diff OLD.tgz NEW.tgz"},
	summary: "Compare any two versions, dist-tags or tarballs.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		var o app.DiffOptions
		f.StringVarP(&o.Format, "format", "f", "text", "the `format`: "+strings.Join(app.DiffFormats, ", "))
		f.StringArrayVarP(&o.Resources, "resource", "r", nil, "show only this `name` or token; may be repeated, and * stands for anything")
		f.StringVar(&o.Stack, "stack", "", "show only the resource types in this `file` from \"pulumi stack export\"; - reads standard input")
		f.StringVar(&o.FailOn, "fail-on", "", "exit with 1 if a change shown has this `severity` or worse: breaking or warning")
		f.IntVar(&o.MaxBytes, "max-bytes", 0, "cut Markdown to this size, breaking changes last")
		sharedFlags(f, env)
		return func(ctx context.Context, args []string) error {
			o.Ends = args
			return app.Diff(ctx, *env, o)
		}
	},
}
