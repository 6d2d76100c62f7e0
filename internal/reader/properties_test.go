package reader_test

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/compare/release"
	"sdklog/internal/reader"
	"sdklog/internal/testkit/changetest"
	"sdklog/internal/testkit/historytest"
	"sdklog/internal/testkit/sdktest"
	"sdklog/internal/testkit/seedtest"
)

func TestMain(m *testing.M) { seedtest.Main(m) }

var (
	memberRun = regexp.MustCompile(`(?m)(?:^ {4}.*\n)+`)
	member    = regexp.MustCompile(`(?s).*?;\n`)
	typeRun   = regexp.MustCompile(`(?m)(?:^export interface .*\n(?: .*\n)*}\n)+`)
	typeDecl  = regexp.MustCompile(`(?ms).*?^}\n`)
	union     = regexp.MustCompile(`([\w.]+) \| ([\w.]+)`)
)

func TestLayoutIsNoChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		versions := historytest.Draw(t, historytest.Anything)
		files := versions[len(versions)-1]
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
		if diff := changetest.Compare(changetest.Read(t, files), changetest.Read(t, rewritten)); len(diff.Deltas)+len(diff.Problems) > 0 {
			t.Fatal(changetest.SpellAll(diff.Deltas), diff.Problems)
		}
	})
}

// sameWithPrevious reads versions with and without the one before, and compares all that is stored.
func sameWithPrevious(t changetest.Failer, versions []map[string]string) {
	previous := &reader.Version{}
	var previousAlone *reader.Version
	for i, files := range versions {
		now, err := reader.Read(sdktest.Tree(files, previous.Tree), previous)
		if err != nil {
			t.Fatal(err)
		}
		alone := changetest.Read(t, files)
		if !reflect.DeepEqual(now.API, alone.API) || !reflect.DeepEqual(release.Describe(now.API), release.Describe(alone.API)) {
			t.Fatal("the API differs in version ", i)
		}
		if i > 0 && !reflect.DeepEqual(changetest.Compare(previous, now), changetest.Compare(previousAlone, alone)) {
			t.Fatal("the diff differs in version ", i)
		}
		previous, previousAlone = now, alone
	}
}

func TestThePreviousVersionChangesNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		versions := historytest.Draw(t, historytest.Anything)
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
	for _, f := range changetest.All(t) {
		t.Run(f.Name, func(t *testing.T) { sameWithPrevious(t, f.Files) })
	}
}
