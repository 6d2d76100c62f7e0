// Package sitetest is the fixture for tests of pages and reports: three made-up packages on a
// loopback registry, and an owner's content.
package sitetest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sdklog/internal/changelog"
	"sdklog/internal/history"
	"sdklog/internal/history/cache"
	"sdklog/internal/progress"
	"sdklog/internal/source/npm"
	"sdklog/internal/testkit/npmtest"
)

// The packages.
const (
	Shop    = "@acme/shop"   // a provider with every kind of release
	Unruly  = "@acme/unruly" // a provider with markup wherever it has text
	Toolbox = "toolbox"      // has no type declarations
)

// Names lists the packages.
var Names = []string{Shop, Unruly, Toolbox}

// Publish publishes the packages, Shop only in the given versions.
func Publish(registry *npmtest.Registry, shopVersions []string) {
	for _, version := range shopVersions {
		registry.Publish(Shop, version, moment(version).files())
		if version == Gap {
			registry.RemoveTarball(Shop, version)
		}
	}
	publishUnruly(registry)
	for major := 1; major <= 2; major++ {
		version := fmt.Sprintf("%d.0.0", major)
		registry.Publish(Toolbox, version, map[string]string{
			"package.json": fmt.Sprintf(`{"name": %q, "version": %q, "dependencies": {"nails": "^%d.0.0"}}`, Toolbox, version, major+3),
			"index.js":     fmt.Sprintf("exports.hammers = %d;\n", major),
			"logo.bin":     "\x00" + version,
		})
	}
}

// Load returns the changelogs of the packages, in the order of Names.
func Load(t testing.TB, shopVersions []string) []*changelog.Package {
	t.Helper()
	registry := npmtest.New(t)
	Publish(registry, shopVersions)
	return LoadFrom(t, registry, Names...)
}

// LoadFrom returns the changelogs of any packages on a registry.
func LoadFrom(t testing.TB, registry *npmtest.Registry, names ...string) (logs []*changelog.Package) {
	t.Helper()
	store, err := cache.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { store.Close() })
	source, err := npm.NewRegistry(store, npm.Options{Registry: registry.URL, Dir: t.TempDir()})
	check(t, err)

	var specs []history.Spec
	for _, name := range names {
		specs = append(specs, history.Spec{Name: name, Source: source, Prereleases: true, Browse: history.BrowseLatest})
	}
	walker := history.Walker{Cache: store, Progress: progress.New(io.Discard, true), Jobs: 2}
	packages, err := walker.List(t.Context(), specs)
	check(t, err)
	_, err = walker.Analyze(t.Context(), packages, history.Shard{})
	check(t, err)
	for _, p := range packages {
		for _, failure := range p.Failures() {
			t.Fatal(failure)
		}
		log, err := walker.Load(t.Context(), p)
		check(t, err)
		logs = append(logs, log)
	}
	return logs
}

// Content is the owner's content folder, less site.toml.
var Content = map[string]string{
	"index.md":                     "# Acme changes\n\nRead the [guide](Guides/index.md) and the [notes](packages/@acme/shop/2.0.0.md#gizmos).\n",
	"Guides/index.md":              "# Guides\n\n[Rolling back](Rolling%20Back.md#first-steps), or [home](/).\n",
	"Guides/Rolling Back.md":       "## First steps\n\n![The flow](../img/Flow.svg)\n\n| Step | Time |\n| :-- | --: |\n| One | 5 min |\n\n```sh\npulumi refresh --stack a-name-that-is-much-too-long-for-a-narrow-screen\n```\n",
	"img/Flow.svg":                 `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="40"><rect width="600" height="40" fill="teal"/></svg>`,
	"packages/@acme/shop/index.md": "Start with the [widget](resources/shop.widget.html#p-size).\n\n## Releases\n\nThey come monthly.\n",
	"packages/@acme/shop/2.0.0.md": "### Gizmos\n\n1. Rename each **gadget**.\n2. Pass an Input<number>, as the [guide][] says.\n\n![The flow](/img/Flow.svg)\n\n[guide]: ../../../Guides/index.md\n",
	"packages/toolbox/index.md":    strings.Replace(Markup, "<img", `\<img`, 1) + " <img src=/img/Flow.svg alt=Flow onload=alert(1)> [run](javascript:alert(1)) ![seen](https://elsewhere.invalid/p.png)\n",
}

// WriteFiles writes files, given by path, below dir.
func WriteFiles(dir string, files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
