package main

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
	"sdklog/internal/rules"
)

var diffCommand = command{
	name:    "diff",
	usage:   []string{"diff PACKAGE FROM TO", "diff OLD NEW"},
	summary: "Compare any two versions. OLD and NEW are each PACKAGE@VERSION, a tarball or a folder.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		var o app.DiffOptions
		formatFlag(f, &o.Format, app.DiffFormats)
		f.StringArrayVarP(&o.Resources, "resource", "r", nil, "show only this `name` or token; may be repeated, and * stands for anything")
		f.StringArrayVar(&o.Stacks, "stack", nil, "show only what touches this `file` from \"pulumi stack export\"; may be repeated, and - reads standard input")
		readGate := gateFlags(f)
		severity := f.String("severity", "", "list changes down to this `severity`, and count the rest: breaking, warning, compatible or docs")
		maxBytesFlag(f, &o.MaxBytes)
		sharedFlags(f, env)

		return func(ctx context.Context, args []string) (err error) {
			o.FailOn, o.Accept, err = readGate()
			if err != nil {
				return err
			}
			if f.Changed("severity") {
				o.Severity, err = parseSeverity(*severity)
				if err != nil {
					return err
				}
			}
			o.Ends = args
			return app.Diff(ctx, *env, o)
		}
	},
}

func parseSeverity(name string) (*rules.Severity, error) {
	for severity := range rules.Severity(rules.Severities) {
		if severity.String() == name {
			return &severity, nil
		}
	}
	return nil, fmt.Errorf("--severity must be breaking, warning, compatible or docs, not %q", name)
}
