// Gen builds changelogs of npm packages, grouped by resource type. Run it with --help.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"sdklog/internal/app/progress"
	"sdklog/internal/plain"
)

// version is set when release archives are built.
var version string

// programVersion falls back on what the go command recorded, which names the commit of a clone.
func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return cmp.Or(version, "devel")
}

// A command is one thing that gen does.
type command struct {
	name    string
	usage   []string
	summary string
	flags   func(*options, *pflag.FlagSet)
	run     func(ctx context.Context, o *options, args []string) error
}

var commands = []command{
	{"build", []string{"[build] [PACKAGE...]"}, "Build the site. With PACKAGE arguments no config file is read.", (*options).buildFlags, runBuild},
	{"diff", []string{"diff PACKAGE FROM TO", "diff OLD.tgz NEW.tgz"}, "Compare any two versions, dist-tags or tarballs.", (*options).diffFlags, runDiff},
	{"serve", []string{"serve [PACKAGE...]"}, "Preview the site on loopback, and rebuild it as content and templates change.", (*options).serveFlags, runServe},
	{"analyze", []string{"analyze [PACKAGE...]"}, "Fill the cache's results/, and render nothing.", (*options).analyzeFlags, runAnalyze},
	{"init", []string{"init [PACKAGE...]"}, "Write a starter site: config, home page, netlify.toml and a scheduled workflow.", func(*options, *pflag.FlagSet) {}, runInit},
	{"prune", []string{"prune [PACKAGE...]"}, "Drop from the cache what no configured package needs.", (*options).siteFlags, runPrune},
}

// errMatched is the outcome of a diff that --fail-on rejects.
var errMatched = errors.New("--fail-on matched")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second signal kills
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	err := dispatch(ctx, args, stdout, stderr)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errMatched):
		return 1
	case ctx.Err() != nil:
		err = errors.New("interrupted; finished work is kept in the cache")
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(stderr, "gen:", plain.Line(strings.TrimSuffix(line, "\n")))
	}
	return 2
}

func dispatch(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") { // npm has packages of both names
		args = append(args[1:], "--"+args[0])
	}
	cmd, args, named := findCommand(args)
	o := &options{stdout: stdout}
	flags := cmd.flagSet(o)
	if err := flags.Parse(args); err != nil {
		return fmt.Errorf("%w; see gen %s --help", err, cmd.name)
	}
	switch {
	case o.help:
		printHelp(stdout, cmd, flags, !named)
		return nil
	case o.version:
		fmt.Fprintln(stdout, "sdklog", programVersion())
		return nil
	}
	if err := o.check(flags); err != nil {
		return err
	}
	tuneGC(ctx, o.jobs)
	o.progress = progress.New(stderr, o.quiet)
	defer o.progress.Close()
	return cmd.run(ctx, o, flags.Args())
}

func (c command) flagSet(o *options) *pflag.FlagSet {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	c.flags(o, flags)
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "print only results, warnings and errors")
	flags.BoolVar(&o.version, "version", false, "print the version")
	flags.BoolVarP(&o.help, "help", "h", false, "print this help")
	return flags
}

// findCommand takes the command's name out of the arguments, where flags may come before it.
func findCommand(args []string) (cmd command, rest []string, named bool) {
	for _, cmd := range commands {
		if at := slices.Index(args, cmd.name); at >= 0 {
			before := cmd.flagSet(&options{})
			if before.Parse(args[:at]) == nil && before.NArg() == 0 {
				return cmd, slices.Concat(args[:at], args[at+1:]), true
			}
		}
	}
	return commands[0], args, false
}

func printHelp(w io.Writer, cmd command, flags *pflag.FlagSet, overview bool) {
	listed := []command{cmd}
	if overview {
		fmt.Fprint(w, "sdklog builds changelogs of Pulumi provider SDKs: what changed, what breaks, and in which resource.\n\n")
		listed = commands
	}
	fmt.Fprintln(w, "Usage:")
	for _, c := range listed {
		for _, usage := range c.usage {
			fmt.Fprintln(w, "  gen", usage)
		}
		fmt.Fprintln(w, "     ", c.summary)
	}
	fmt.Fprintf(w, "\nFlags of gen %s:\n%s\n", cmd.name, flags.FlagUsagesWrapped(110))
	if overview {
		fmt.Fprint(w, "Examples:\n  gen build @pulumi/random\n  gen diff @pulumi/aws 6.83.4 latest --resource 's3.*'\n\nRun gen COMMAND --help for a command's flags.\n")
	}
	fmt.Fprintln(w, "Exit status: 0 done, 1 --fail-on matched, 2 error.")
}
