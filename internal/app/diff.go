package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/project/accept"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/stack"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
)

// DiffOptions are those of [Diff].
type DiffOptions struct {
	Ends      []string // a package and two versions, or two of: PACKAGE@VERSION, a tarball, a folder
	Format    string
	MaxBytes  int
	Severity  *rules.Severity // the least that is listed; nil folds only what is long and harmless
	Resources []string
	Stacks    []string
	FailOn    gate.Level
	Accept    *accept.List
}

// Diff compares two versions and prints the report.
func Diff(ctx context.Context, env Env, o DiffOptions) error {
	if err := validFormat(o.Format, DiffFormats, o.MaxBytes); err != nil {
		return err
	}
	stacks, err := readStacks(o.Stacks)
	if err != nil {
		return err
	}
	ends, err := parseEnds(o.Ends)
	if err != nil {
		return err
	}
	c, err := env.openCatalogFor(ends)
	if err != nil {
		return err
	}
	defer c.Close()
	c.everyByte = o.needsLines()
	p, err := c.pairOf(ctx, ends)
	if err != nil {
		return err
	}

	compared, err := p.compare(ctx, o.needsLines())
	if err != nil {
		return err
	}
	r := compared.release
	if err := p.annotate(ctx, env, r); err != nil {
		return err
	}
	selection, err := o.selection(ctx, p, stacks)
	if err != nil {
		return err
	}
	if err := o.judge(compared, selection); err != nil {
		return err
	}

	warn(env, r)
	if err := o.write(env, compared); err != nil {
		return err
	}
	if r.ToAccept != nil {
		env.Progress.Notef("gen: --fail-on %s matched", o.FailOn)
		return ErrMatched
	}
	return nil
}

// judge narrows the release to the selection, which may be nil, and notes in it what fails the gate.
func (o DiffOptions) judge(c *comparison, selection *gate.Selection) (err error) {
	r := c.release
	r.Least = o.Severity
	// Lines are tried on every change first, so that one outside the selection does not look stale.
	gate.Accept(r, o.Accept)
	stale := o.Accept.Unused()

	var misses []string
	blind := c.blind
	if selection != nil {
		selection.Narrow(r)
		gate.Accept(r, o.Accept)
		misses = selection.Misses
		blind = selection.Concerning(blind)
	}
	if o.FailOn != "" && len(misses)+len(blind) > 0 {
		return notUnderstood(misses, blind)
	}
	for _, warning := range slices.Concat(misses, stale) {
		r.Warnings = append(r.Warnings, warning+".")
	}

	r.ToAccept, err = o.FailOn.Failures(r)
	if o.FailOn == gate.Unversioned && r.ToAccept != nil && !r.Unannounced() {
		r.Warnings = append(r.Warnings, "The version was not raised above "+r.Base.Version+", so it announces no break.")
	}
	return err
}

// warn repeats on standard error the cautions that concern the command itself, since the report
// may go to a file that nobody reads.
func warn(env Env, r *changelog.Release) {
	for _, warning := range r.Warnings {
		env.Progress.Warnf("warning: %s", warning)
	}
	if r.Hollow {
		env.Progress.Warnf("warning: %s holds no resources or functions; it may be a broken publish", r.Version)
	}
}

func readStacks(files []string) ([]*stack.Stack, error) {
	var stacks []*stack.Stack
	for _, file := range files {
		s, err := stack.ReadFile(file)
		if err != nil {
			return nil, err
		}
		stacks = append(stacks, s)
	}
	return stacks, nil
}

// selection returns nil if the options ask for everything.
func (o DiffOptions) selection(ctx context.Context, p *pair, stacks []*stack.Stack) (*gate.Selection, error) {
	if o.Resources == nil && stacks == nil {
		return nil, nil
	}
	outlines, err := cached(ctx, p, "outlines 1", func(old, now *reader.Version) (gate.Outlines, error) {
		return gate.OutlinesOf(old.API, now.API), nil
	})
	if err != nil {
		return nil, err
	}
	selection := gate.NewSelection(outlines)
	for _, selector := range o.Resources {
		selection.AddNamed(selector)
	}
	for i, s := range stacks {
		label := o.Stacks[i]
		if label == "-" {
			label = "Standard input"
		}
		selection.AddStack(label, s)
	}
	return selection, nil
}

// notUnderstood says why a gate can give no verdict.
func notUnderstood(misses []string, blind []api.Problem) error {
	const listed = 5
	causes := slices.Clone(misses)
	for _, p := range blind[:min(len(blind), listed)] {
		causes = append(causes, p.String())
	}
	if len(blind) > listed {
		causes = append(causes, changelog.Plural(len(blind)-listed, "more problem"))
	}
	causes = append(causes, "--fail-on could never fail on that, so there is no verdict; without the flag, the rest is shown")
	return errors.New(strings.Join(causes, "\n"))
}
