package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"sdklog/internal/app"
)

var checkCommand = command{
	name:    "check",
	usage:   []string{"check [DIR]", "check [DIR] --base REF", "check [DIR] --upgrade PACKAGE@FROM..TO"},
	summary: "Tell a project which changes touch it, with file and line. By default, take each provider that it locks to its latest.",
	define: func(f *pflag.FlagSet, env *app.Env) action {
		o := app.CheckOptions{Dir: "."}
		f.StringVar(&o.Base, "base", "", "check the providers whose locked version differs from that at this git `ref`")
		f.StringArrayVar(&o.Upgrades, "upgrade", nil, "check this `upgrade` of any package, such as @pulumi/aws@6.83.4..latest; may be repeated")
		f.StringArrayVar(&o.Stacks, "stack", nil, "also use this `file` from \"pulumi stack export\"; may be repeated, and - reads standard input")
		formatFlag(f, &o.Format, app.CheckFormats)
		readGate := gateFlags(f)
		maxBytesFlag(f, &o.MaxBytes)
		sharedFlags(f, env)

		return func(ctx context.Context, args []string) (err error) {
			switch {
			case len(args) > 1:
				return fmt.Errorf("check takes one folder, not %d arguments; name a package with --upgrade PACKAGE@FROM..TO", len(args))
			case len(args) == 1 && args[0] == "":
				return errors.New("check needs a folder, and the argument is empty")
			case f.Changed("base") && o.Base == "":
				return errors.New("--base needs a git ref, and is empty")
			case len(args) == 1:
				o.Dir = args[0]
			}
			o.FailOn, o.Accept, err = readGate()
			if err != nil {
				return err
			}
			return app.Check(ctx, *env, o)
		}
	},
}
