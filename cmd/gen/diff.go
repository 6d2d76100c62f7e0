package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
	"sdklog/internal/project/accept"
	"sdklog/internal/project/gate"
	"sdklog/internal/rules"
)

var diffCommand = command{
	name:    "diff",
	usage:   []string{"diff PACKAGE FROM TO", "diff OLD NEW"},
	summary: "Compare any two versions. OLD and NEW are each PACKAGE@VERSION, a tarball or a folder.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		var o app.DiffOptions
		f.StringVarP(&o.Format, "format", "f", "text", "the `format`: "+strings.Join(app.DiffFormats, ", "))
		f.StringArrayVarP(&o.Resources, "resource", "r", nil, "show only this `name` or token; may be repeated, and * stands for anything")
		f.StringArrayVar(&o.Stacks, "stack", nil, "show only what touches this `file` from \"pulumi stack export\"; may be repeated, and - reads standard input")
		readGate := gateFlags(f)
		severity := f.String("severity", "", "list changes down to this `severity`, and count the rest: breaking, warning, compatible or docs")
		f.IntVar(&o.MaxBytes, "max-bytes", 0, "cut Markdown to this size, breaking changes last")
		sharedFlags(f, env)

		return func(ctx context.Context, args []string) (err error) {
			o.FailOn, o.Accept, err = readGate()
			if f.Changed("severity") && err == nil {
				o.Severity, err = parseSeverity(*severity)
			}
			if err != nil {
				return err
			}
			o.Ends = args
			return app.Diff(ctx, *env, o)
		}
	},
}

// gateFlags declares --fail-on and --accept, and returns what reads them once they are parsed. An empty
// value, as an unset variable gives, is an error and does not switch a flag off.
func gateFlags(f *pflag.FlagSet) func() (gate.Level, *accept.List, error) {
	failOn := f.String("fail-on", "", "exit with 1 on a change of this `level`: breaking, warning, or unversioned for a break without a new major version")
	acceptFile := f.String("accept", "", "do not fail on the reviewed changes in this `file`")
	return func() (level gate.Level, list *accept.List, err error) {
		if f.Changed("fail-on") {
			level, err = gate.ParseLevel(*failOn)
		}
		if f.Changed("accept") && err == nil {
			list, err = accept.ReadFile(*acceptFile)
		}
		return level, list, err
	}
}

func parseSeverity(name string) (*rules.Severity, error) {
	for severity := range rules.Severity(rules.Severities) {
		if severity.String() == name {
			return &severity, nil
		}
	}
	return nil, fmt.Errorf("--severity must be breaking, warning, compatible or docs, not %q", name)
}
