package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sdklog/internal/changelog"
	"sdklog/internal/project/accept"
	"sdklog/internal/project/findings"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/program"
	"sdklog/internal/project/scan"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/project/verdict"
	"sdklog/internal/reader"
	"sdklog/internal/source"
)

// CheckOptions are those of [Check].
type CheckOptions struct {
	Dir      string
	Base     string   // a git ref
	Upgrades []string // each PACKAGE@FROM..TO
	Stacks   []string
	Format   string
	MaxBytes int
	FailOn   gate.Level
	Accept   *accept.List
}

// A check is one run of [Check].
type check struct {
	Env
	CheckOptions
	catalog  *catalog
	listings map[string]*source.Listing
	project  *scan.Project
	stacks   []*stack.Stack
	report   verdict.Report
}

// Check tells a project which changes of its upgrades touch it.
func Check(ctx context.Context, env Env, o CheckOptions) (err error) {
	c := &check{Env: env, CheckOptions: o, listings: map[string]*source.Listing{}}
	if err := validFormat(o.Format, CheckFormats, o.MaxBytes); err != nil {
		return err
	}
	c.stacks, err = readStacks(o.Stacks)
	if err != nil {
		return err
	}
	c.project, err = scan.Folder(ctx, o.Dir)
	if err != nil {
		return err
	}
	c.catalog, err = env.openCatalog()
	if err != nil {
		return err
	}
	defer c.catalog.Close()
	pairs, err := c.pairs(ctx)
	if err != nil {
		return err
	}

	evidence := c.evidence(pairs)
	for _, p := range pairs {
		if err := c.checkPair(ctx, p, evidence); err != nil {
			return err
		}
	}
	if len(pairs) > 0 {
		c.noteUncheckedOfProject()
	}
	if err := c.write(); err != nil {
		return err
	}
	return c.conclude()
}

// evidence works out how the project uses the packages that are upgraded.
func (c *check) evidence(pairs []*pair) findings.Project {
	wanted := func(language program.Language, module string) bool {
		return slices.ContainsFunc(pairs, func(p *pair) bool { return findings.MayImport(p.ends[1].Package, language, module) })
	}
	return findings.Project{
		Found:        uses.Find(c.project.Files, wanted),
		Stacks:       c.stacks,
		DataKeys:     c.project.DataKeys,
		HasUnscanned: c.project.HasUnscannedProgram,
	}
}

// checkPair adds one upgrade to the report.
func (c *check) checkPair(ctx context.Context, p *pair, evidence findings.Project) error {
	upgrade, err := cached(ctx, p, "check 3", func(old, now *reader.Version) (*findings.Upgrade, error) {
		return findings.NewUpgrade(old.API, now.API, gate.CoverageOf(old, now)), nil
	})
	if err != nil {
		return err
	}
	r := releaseOf(p.ends[1])
	r.Base = releaseOf(p.ends[0])
	r.Hollow = upgrade.Coverage.Hollow
	result := findings.Join(r.Package, upgrade, evidence)
	checked := verdict.NewPackage(r, result)
	c.report.Packages = append(c.report.Packages, checked)
	c.noteUncheckedOfPackage(checked, result)

	// Lines are tried on every change, so that one which no longer touches the project does not look stale.
	for _, change := range result.Changes {
		c.Accept.Accepts(r.Package, change)
	}
	gate.Accept(r, c.Accept)
	failures, err := c.FailOn.Failures(r)
	if err != nil {
		return err
	}
	c.report.ToAccept = append(c.report.ToAccept, failures...)

	if err := c.findReleases(ctx, p, checked.Items); err != nil {
		return err
	}
	return p.annotate(ctx, c.Env, r)
}

func (c *check) addUnchecked(format string, args ...any) {
	c.report.Unchecked = append(c.report.Unchecked, verdict.Unchecked{Message: fmt.Sprintf(format, args...)})
}

func (c *check) addRemark(format string, args ...any) {
	c.report.Remarks = append(c.report.Remarks, fmt.Sprintf(format, args...))
}

// noteUncheckedOfPackage notes what could not be seen of one package.
func (c *check) noteUncheckedOfPackage(p *verdict.Package, result *findings.Result) {
	const listed = 5
	for _, problem := range result.Blind {
		c.addUnchecked("part of %s could not be read: %s", p.Title(), problem)
	}
	if result.UnknownTypes != nil {
		c.addUnchecked("the stack has resources that neither version of %s knows: %s", p.Package, changelog.Enumerate(result.UnknownTypes, listed, strings.Clone))
	}
	if result.Unmatched != nil {
		spell := func(u findings.Unmatched) string { return fmt.Sprintf("%s (%s:%d)", u.Name, u.File, u.Line) }
		c.addUnchecked("the project calls what neither version of %s has: %s", p.Package, changelog.Enumerate(result.Unmatched, listed, spell))
	}
	if result.InStacks && !result.InPrograms {
		p.Warnings = append(p.Warnings, "Only the stack was checked, as no readable program uses this package. It shows neither the outputs that are read nor the functions and constants that are used.")
	}
}

// noteUncheckedOfProject notes what could not be seen of the project.
func (c *check) noteUncheckedOfProject() {
	for _, problem := range c.project.Problems {
		at := program.Place{File: problem.File, Line: problem.Line}
		c.report.Unchecked = append(c.report.Unchecked, verdict.Unchecked{Place: at, Message: problem.Message})
	}
	isUsed := slices.ContainsFunc(c.report.Packages, func(p *verdict.Package) bool { return p.Used })
	languages := c.unscannedLanguages()
	switch {
	case languages != "" && c.stacks != nil:
		c.addRemark("%s is not scanned, so for that code the stack is the only evidence.", languages)
	case c.project.HasUnscannedProgram, languages != "" && !isUsed:
		c.addUnchecked("%s is not scanned; pass the output of `pulumi stack export` with --stack, which then is the evidence", languages)
	}
	if !isUsed {
		c.addUnchecked("no use of any of these packages was found in %s", c.Dir)
	}
	for _, stale := range c.Accept.Unused() {
		c.Progress.Warnf("warning: %s.", stale)
	}
}

func (c *check) unscannedLanguages() string {
	return strings.Join(slices.Sorted(maps.Keys(c.project.Unscanned)), " and ")
}

// conclude gives the gate's answer. A finding fails it whatever else could not be seen.
func (c *check) conclude() error {
	switch {
	case c.report.ToAccept != nil:
		c.Progress.Notef("gen: --fail-on %s matched", c.FailOn)
		return ErrMatched
	case c.report.Unchecked == nil:
		return nil
	}
	first := c.report.Unchecked[0].String()
	if more := len(c.report.Unchecked) - 1; more > 0 {
		first += ", and " + changelog.Plural(more, "more problem")
	}
	if c.FailOn == "" {
		c.Progress.Warnf("warning: %s", first)
		return nil
	}
	return errors.New(first + "\nwhat was not checked may break, so --fail-on gives no verdict")
}
