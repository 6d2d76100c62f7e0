// Gen says what the releases of npm packages change and break: as a site, as a report on two versions,
// or for the project that uses them. Run it with --help.
//
// Each command has a file here, which turns its flags into a call to package app.
package main

import (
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

	"sdklog/internal/app"
	"sdklog/internal/plain"
	"sdklog/internal/progress"
)

// version is set when release archives are built.
var version string

// programVersion falls back on what the go command recorded, which names the commit of a clone.
func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}

// A command is one thing that gen does. Each is declared in the file of its name.
type command struct {
	name    string
	usage   []string
	summary string
	// define declares the command's flags, and returns what to call once they are parsed.
	define func(f *pflag.FlagSet, env *app.Env) action
}

// An action runs a command on the arguments that are not flags.
type action func(ctx context.Context, args []string) error

// commands is in the order of the help. The first is the default.
var commands = []command{buildCommand, checkCommand, diffCommand, serveCommand, analyzeCommand, initCommand, pruneCommand}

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
	case errors.Is(err, app.ErrMatched):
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
	// "gen help diff" is "gen diff --help". Otherwise it would build npm's packages of those names.
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		args = append(args[1:], "--"+args[0])
	}
	cmd, args, named := findCommand(args)
	call := cmd.prepare()
	if err := call.flags.Parse(args); err != nil {
		return fmt.Errorf("%w; see gen %s --help", err, cmd.name)
	}
	switch {
	case call.help:
		if named {
			printHelp(stdout, cmd, call.flags)
		} else {
			printOverview(stdout, cmd, call.flags)
		}
		return nil
	case call.version:
		fmt.Fprintln(stdout, "sdklog", programVersion())
		return nil
	}
	if err := checkSharedFlags(call.flags, &call.env); err != nil {
		return err
	}
	tuneGC(ctx, call.env.Jobs)
	call.env.Stdin = os.Stdin
	call.env.Stdout = stdout
	call.env.Progress = progress.New(stderr, call.quiet)
	defer call.env.Progress.Close()
	return call.action(ctx, call.flags.Args())
}

// A call is a command with its flags declared, ready to parse arguments.
type call struct {
	flags  *pflag.FlagSet
	action action
	env    app.Env

	quiet, version, help bool
}

func (c command) prepare() *call {
	call := &call{flags: pflag.NewFlagSet(c.name, pflag.ContinueOnError)}
	call.flags.SetOutput(io.Discard)
	call.flags.SortFlags = false
	call.action = c.define(call.flags, &call.env)
	call.flags.BoolVarP(&call.quiet, "quiet", "q", false, "print only results, warnings and errors")
	call.flags.BoolVar(&call.version, "version", false, "print the version")
	call.flags.BoolVarP(&call.help, "help", "h", false, "print this help")
	return call
}

// findCommand takes the command's name out of the arguments, where flags may come before it.
func findCommand(args []string) (cmd command, rest []string, named bool) {
	for at, arg := range args {
		i := slices.IndexFunc(commands, func(c command) bool { return c.name == arg })
		if i >= 0 && commands[i].areFlags(args[:at]) {
			return commands[i], slices.Concat(args[:at], args[at+1:]), true
		}
	}
	return commands[0], args, false
}

// areFlags reports whether the arguments are nothing but the command's flags, each with its value.
func (c command) areFlags(args []string) bool {
	flags := c.prepare().flags
	err := flags.Parse(args)
	return err == nil && flags.NArg() == 0
}
