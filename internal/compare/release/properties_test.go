package release_test

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/compare/apidiff"
	"sdklog/internal/compare/release"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/testkit/sdktest"
)

var anything = style{releases: 6, returns: true, shares: true}

func drawEnds(t *rapid.T) (first, last map[string]string) {
	versions := drawHistory(t, anything).versions
	return versions[0], versions[len(versions)-1]
}

func TestAVersionEqualsItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, files := drawEnds(t)
		if diff := compare(read(t, files), read(t, files)); len(diff.Deltas)+len(diff.Files)+len(diff.Problems) > 0 {
			t.Fatalf("got %+v", diff)
		}
	})
}

func TestSwappingSidesSwapsAddedAndRemoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, last := drawEnds(t)
		a, b := read(t, first), read(t, last)
		places := func(old, now *reader.Version, verb apidiff.Verb) map[string]bool {
			found := map[string]bool{}
			for _, c := range rules.Changes(apidiff.Compare(old.API, now.API).Deltas) {
				if c.Verb == verb {
					found[c.Name+" "+string(c.Side)+" "+c.Path] = true
				}
			}
			return found
		}
		for verb, mirror := range map[apidiff.Verb]apidiff.Verb{apidiff.Added: apidiff.Removed, apidiff.Removed: apidiff.Added, apidiff.NowRequired: apidiff.NowOptional} {
			if forth, back := places(a, b, verb), places(b, a, mirror); !maps.Equal(forth, back) {
				t.Fatalf("%s: %v, but %s: %v", verb, forth, mirror, back)
			}
		}
	})
}

var (
	memberRun = regexp.MustCompile(`(?m)(?:^ {4}.*\n)+`)
	member    = regexp.MustCompile(`(?s).*?;\n`)
	typeRun   = regexp.MustCompile(`(?m)(?:^export interface .*\n(?: .*\n)*}\n)+`)
	typeDecl  = regexp.MustCompile(`(?ms).*?^}\n`)
	union     = regexp.MustCompile(`([\w.]+) \| ([\w.]+)`)
)

func TestLayoutIsNoChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, files := drawEnds(t)
		shuffle := func(text string, run, item *regexp.Regexp) string {
			return run.ReplaceAllStringFunc(text, func(items string) string {
				return strings.Join(rapid.Permutation(item.FindAllString(items, -1)).Draw(t, "order"), "")
			})
		}
		respell := rapid.SampledFrom([]*strings.Replacer{
			strings.NewReplacer("\n", "\r\n", `"`, "'"),
			strings.NewReplacer("    ", "\t", "<", " <\n", "|", "\n|", "About ", "About\n * "),
			strings.NewReplacer(";\n", " // note\n", "inputs", "given", "[]", " [ ]"),
		}).Draw(t, "spelling")
		rewritten := maps.Clone(files)
		for _, path := range slices.Sorted(maps.Keys(files)) {
			if strings.HasSuffix(path, ".d.ts") {
				text := shuffle(shuffle(files[path], memberRun, member), typeRun, typeDecl)
				rewritten[path] = respell.Replace(union.ReplaceAllString(text, "$2 | $1"))
			}
		}
		if diff := compare(read(t, files), read(t, rewritten)); len(diff.Deltas)+len(diff.Problems) > 0 {
			t.Fatal(spellAll(diff.Deltas, ""), diff.Problems)
		}
	})
}

// sameWithPrevious reads versions with and without the one before, and compares all that is stored.
func sameWithPrevious(t failer, versions []map[string]string) {
	previous := &reader.Version{}
	var previousAlone *reader.Version
	for i, files := range versions {
		sdk, err := reader.Read(sdktest.Tree(files, previous.Tree), previous)
		if err != nil {
			t.Fatal(err)
		}
		alone := read(t, files)
		if !reflect.DeepEqual(sdk.API, alone.API) || !reflect.DeepEqual(release.Describe(sdk.API), release.Describe(alone.API)) {
			t.Fatal("the API differs in version ", i)
		}
		if i > 0 && !reflect.DeepEqual(compare(previous, sdk), compare(previousAlone, alone)) {
			t.Fatal("the diff differs in version ", i)
		}
		previous, previousAlone = sdk, alone
	}
}

func TestThePreviousVersionChangesNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		versions := drawHistory(t, anything).versions
		// Losing or damaging a file changes what the others mean.
		files := rapid.SampledFrom(versions).Draw(t, "damaged")
		path := rapid.SampledFrom(slices.Sorted(maps.Keys(files))).Draw(t, "path")
		if cut := rapid.IntRange(-1, len(files[path])).Draw(t, "cut"); cut < 0 {
			delete(files, path)
		} else {
			files[path] = files[path][:cut] + "\n}" + files[path][cut:]
		}
		sameWithPrevious(t, versions)
	})
	for _, f := range fixtures(t) {
		var versions []map[string]string
		for _, sdk := range f.versions {
			files := map[string]string{}
			for _, file := range sdk.Tree.Files {
				files[file.Path] = file.Text
			}
			versions = append(versions, files)
		}
		t.Run(f.name, func(t *testing.T) { sameWithPrevious(t, versions) })
	}
}
