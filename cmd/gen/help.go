package main

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"
)

const (
	introduction = `sdklog compares the versions of npm packages: what changed, what breaks, and where it touches your project.

`
	examples = `Examples:
  gen check --base origin/main
  gen build @pulumi/random
  gen diff @pulumi/aws 6.83.4 latest --resource 's3.*'

Run gen COMMAND --help for a command's flags.
`
	exitStatuses = "Exit status: 0 done, 1 --fail-on matched, 2 error.\n"
)

// printOverview describes every command, and the flags of the default one.
func printOverview(w io.Writer, byDefault command, flags *pflag.FlagSet) {
	fmt.Fprint(w, introduction)
	printUsage(w, commands...)
	printFlags(w, byDefault, flags)
	fmt.Fprint(w, examples, exitStatuses)
}

// printHelp describes one command.
func printHelp(w io.Writer, cmd command, flags *pflag.FlagSet) {
	printUsage(w, cmd)
	printFlags(w, cmd, flags)
	fmt.Fprint(w, exitStatuses)
}

func printUsage(w io.Writer, listed ...command) {
	fmt.Fprintln(w, "Usage:")
	for _, cmd := range listed {
		for _, usage := range cmd.usage {
			fmt.Fprintln(w, "  gen", usage)
		}
		fmt.Fprintln(w, "     ", cmd.summary)
	}
}

func printFlags(w io.Writer, cmd command, flags *pflag.FlagSet) {
	const width = 110
	fmt.Fprintf(w, "\nFlags of gen %s:\n%s\n", cmd.name, flags.FlagUsagesWrapped(width))
}
