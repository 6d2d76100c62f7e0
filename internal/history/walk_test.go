package history

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/Masterminds/semver/v3"

	"sdklog/internal/history/cache"
	"sdklog/internal/progress"
	"sdklog/internal/source/npm"
	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

const widgets = "@acme/widgets"

// A world is a registry and a cache, which runs of one package share.
type world struct {
	*testing.T
	*npmtest.Registry
	Walker
	spec Spec
}

func newWorld(t *testing.T, versions ...string) *world {
	t.Setenv("HOME", t.TempDir()) // away from the user's own .npmrc
	w := &world{T: t, Registry: npmtest.New(t), spec: Spec{Name: widgets, Prereleases: true}}
	store, err := cache.Open(t.TempDir())
	w.must(err)
	t.Cleanup(func() { store.Close() })
	w.Walker = Walker{Cache: store, Progress: progress.New(io.Discard, true), Jobs: 2}
	w.publish(versions...)
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) publish(versions ...string) {
	sdk := sdktest.SDK{Resources: []sdktest.Subject{{Name: "shop.Widget"}}}
	for _, version := range versions {
		w.Publish(widgets, version, sdk.Files(widgets, version))
	}
}

// list starts a new run.
func (w *world) list() *Package {
	w.Helper()
	registry, err := npm.NewRegistry(w.Cache, npm.Options{Registry: w.URL, Dir: w.TempDir()})
	w.must(err)
	w.spec.Source = registry
	packages, err := w.List(w.Context(), []Spec{w.spec})
	w.must(err)
	return packages[0]
}

func (w *world) analyze() *Package {
	w.Helper()
	p := w.list()
	_, err := w.Analyze(w.Context(), []*Package{p}, Shard{})
	w.must(err)
	return p
}

func (w *world) prune() {
	w.Helper()
	_, err := w.Prune(w.Context(), []*Package{w.list()})
	w.must(err)
}

// keepOnly removes the other areas of the cache, as CI does between runs.
func (w *world) keepOnly(area cache.Area) {
	_, err := w.Cache.Prune(w.Context(), func(a cache.Area, _ cache.Key) bool { return a == area })
	w.must(err)
}

// want checks a run's history, written as "1.0.0 1.1.0<1.0.0 1.2.0:gap", and its failures.
func (w *world) want(p *Package, history string, failures ...string) {
	w.Helper()
	var got []string
	for _, s := range p.plan() {
		switch {
		case s.gap != "":
			got = append(got, s.Number+":gap")
		case s.base != nil:
			got = append(got, s.Number+"<"+s.base.Number)
		default:
			got = append(got, s.Number)
		}
	}
	if strings.Join(got, " ") != history {
		w.Errorf("the history is %v, want %s", got, history)
	}
	if !slices.EqualFunc(p.Failures(), failures, func(f Failure, want string) bool { return strings.Contains(f.Error(), want) }) {
		w.Errorf("the failures are %v, want %q", p.Failures(), failures)
	}
}

func TestNewReleaseWaitsForABaseThatIsGone(t *testing.T) {
	w := newWorld(t, "1.0.0", "1.1.0")
	w.analyze()
	w.keepOnly(cache.Results)
	w.RemoveTarball(widgets, "1.1.0")
	w.want(w.analyze(), "1.0.0 1.1.0<1.0.0")

	w.publish("1.2.0")
	p := w.analyze()
	w.want(p, "1.0.0 1.1.0<1.0.0 1.2.0:gap", "1.1.0: the registry does not have the tarball")
	if p.Lost() != nil {
		t.Errorf("%v would be lost", p.Lost())
	}

	w.spec.Exclude = []string{"1.1.0"}
	w.want(w.analyze(), "1.0.0 1.2.0<1.0.0")
}

func TestNewAnalyserTurnsNothingIntoAGap(t *testing.T) {
	w := newWorld(t, "1.0.0", "1.1.0", "1.2.0")
	// Analyser 1 read the second version, and found the third one's tarball gone.
	versions := w.list().versions
	w.must(store{w.Cache}.put(resultKey("1", "probe", versions[1].Version), probe{SDK: true}, nil))
	w.must(store{w.Cache}.put(resultKey("1", "probe", versions[2].Version), probe{Gone: true, Unreadable: "gone"}, nil))
	w.RemoveTarball(widgets, "1.1.0")
	w.RemoveTarball(widgets, "1.2.0")
	for range 2 {
		if lost := w.analyze().Lost(); !slices.Equal(lost, []string{"1.1.0"}) {
			t.Errorf("%v would be lost", lost)
		}
		w.prune()
	}

	w.publish("1.1.0")
	w.want(w.analyze(), "1.0.0 1.1.0<1.0.0 1.2.0:gap")
}

func TestListingThatLosesMostReleasesIsAFailure(t *testing.T) {
	w := newWorld(t, "1.0.0", "1.1.0", "1.2.0", "1.3.0", "2.0.0")
	w.analyze()
	unlist := func(version string) {
		w.Edit(widgets, func(packument map[string]any) { delete(packument["versions"].(map[string]any), version) })
	}
	unlist("1.3.0")
	w.want(w.analyze(), "1.0.0 1.1.0<1.0.0 1.2.0<1.1.0 2.0.0<1.2.0")

	for minor := range 3 {
		unlist(fmt.Sprintf("1.%d.0", minor))
	}
	w.want(w.analyze(), "1.0.0 1.1.0<1.0.0 1.2.0<1.1.0 2.0.0<1.2.0", "no longer lists 3 of the 4 releases")

	w.spec.Versions, _ = semver.NewConstraint(">=2")
	w.want(w.analyze(), "2.0.0")
}

func TestTarballThatArrivesLate(t *testing.T) {
	w := newWorld(t, "1.0.0", "1.1.0", "1.2.0")
	w.RemoveTarball(widgets, "1.1.0")
	w.want(w.analyze(), "1.0.0 1.1.0:gap 1.2.0<1.0.0")
	w.publish("1.1.0")
	w.want(w.analyze(), "1.0.0 1.1.0<1.0.0 1.2.0<1.1.0")
}

func TestOnlyTheHighestPrereleasesAreWalked(t *testing.T) {
	w := newWorld(t, "1.0.0-rc.1", "1.0.0", "1.1.0-rc.9", "1.1.0-rc.10", "1.1.0-rc.11")
	w.spec.MaxPrereleases = 2
	w.spec.Exclude = []string{"1.1.0-rc.11"}
	p := w.analyze()
	w.want(p, "1.0.0 1.1.0-rc.9<1.0.0 1.1.0-rc.10<1.1.0-rc.9")
	if remarks := fmt.Sprint(p.Remarks()); !strings.Contains(remarks, "1 older prerelease left out") {
		t.Errorf("the remarks are %s", remarks)
	}
}

func TestLibraryThatDropsItsResourcesIsNoBrokenPublish(t *testing.T) {
	w := newWorld(t)
	var helpers strings.Builder
	for i := range 20 {
		fmt.Fprintf(&helpers, "export declare function help%d(): void;\n", i)
	}
	files := sdktest.SDK{Resources: []sdktest.Subject{{Name: "shop.Widget"}}}.Files(widgets, "1.0.0")
	files["index.d.ts"] += helpers.String()
	w.Publish(widgets, "1.0.0", files)
	w.Publish(widgets, "1.1.0", map[string]string{"index.d.ts": "export declare function help0(): void;"})
	w.Publish(widgets, "2.0.0", map[string]string{"index.d.ts": helpers.String()})
	w.Publish(widgets, "3.0.0", map[string]string{"index.js": ""})
	w.want(w.analyze(), "1.0.0 1.1.0:gap 2.0.0<1.0.0 3.0.0<2.0.0")
}
