// Package reader turns the files of one version into its API. It picks the dialect, and leaves the
// reading to package typescript.
package reader

import (
	"sdklog/internal/api"
	"sdklog/internal/reader/cdk"
	"sdklog/internal/reader/manifest"
	"sdklog/internal/reader/pulumi"
	"sdklog/internal/reader/typescript"
	"sdklog/internal/reader/typescript/program"
	"sdklog/internal/source/tarball"
)

// MaxNesting is the limit on how deeply types may nest.
const MaxNesting = typescript.MaxNesting

// A Version is one version of a package, read. It never changes once Read returns.
type Version struct {
	Tree *tarball.Tree
	API  *api.Package

	dialect api.Dialect // with which it was read
	program *program.Program
	reading *typescript.Reading
}

// Read reads a package. previous, which may be nil, only makes it quicker. The one error is a
// [tarball.UnreadableError], for types that nest past the limit.
func Read(tree *tarball.Tree, previous *Version) (*Version, error) {
	if previous == nil {
		previous = &Version{}
	}
	m, problem := manifest.Parse(tree.File(manifest.Path))
	v := &Version{Tree: tree, program: program.Load(tree, m, previous.program)}

	var dialect typescript.Dialect = typescript.Plain{}
	fields := map[string]string{}
	if v.program.IsOneValue() {
		fields[api.OneValue] = "what require returns"
	}
	switch {
	case cdk.Speaks(v.program):
		v.dialect = api.CDK
		dialect = cdk.New()
	case pulumi.Speaks(v.program):
		v.dialect = api.Pulumi
		dialect = pulumi.New(v.program)
		if spelling := pulumi.OptionalInputs(v.program); spelling != "" {
			fields[api.OptionalInputs] = spelling
		}
	}
	reusable := previous.reading
	if v.dialect != previous.dialect {
		reusable = nil
	}
	var err error
	v.reading, err = typescript.Read(v.program, dialect, reusable)
	if err != nil {
		return nil, err
	}

	v.API = &api.Package{
		Name: m.Text("name"), Version: m.Version(), Manifest: m.Subject(fields),
		Subjects: v.reading.Subjects, Problems: v.reading.Problems, Locator: typescript.Locator(v.program),
	}
	if problem != nil {
		v.API.Problems = append([]api.Problem{*problem}, v.API.Problems...)
	}
	if v.API.IsSDK() { // a library that only uses a framework is spoken of as any other
		v.API.Dialect = v.dialect
	}
	return v, nil
}
