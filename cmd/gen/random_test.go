package main

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

var histories = flag.Int("histories", 8, "how many random histories the property tests try")

// forRandomHistories runs a test for each of a fixed series of seeds.
func forRandomHistories(t *testing.T, test func(*randomSite)) {
	t.Parallel()
	for seed := range *histories {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			test(&randomSite{project: newProject(t), Rand: rand.New(rand.NewPCG(uint64(seed), 0)), releases: map[string][]*randomRelease{}})
		})
	}
}

// A randomSite makes up what happens to a site. Names come from small pools, so that things are
// renamed, come back and collide.
type randomSite struct {
	*project
	*rand.Rand
	releases map[string][]*randomRelease // by package, in order of publication
}

type randomRelease struct {
	major, minor, patch int
	number              string
	subjects            map[string]sdktest.Subject
	rule                []sdktest.Prop // of the nested type
}

var (
	randomPackages = []string{acme, "second"}
	randomSubjects = []string{"shop.Widget", "shop.widget", "shop.Gadget", "net.Link", "Root", "shop.getWidget", "net.getLink"}
)

func pick[T any](s *randomSite, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *randomSite) changeProps(props []sdktest.Prop) []sdktest.Prop {
	p := sdktest.Prop{
		Name: pick(s, "a", "b", "c", "d"), Type: pick(s, "", "", "number", "shop.Rule", "shop.Rule[]"), Required: s.IntN(4) == 0,
		Secret: s.IntN(8) == 0, Replaces: s.IntN(8) == 0, Doc: pick(s, "", "One.", "Two."), Deprecated: pick(s, "", "", "", "Use b."),
	}
	props = slices.DeleteFunc(slices.Clone(props), func(old sdktest.Prop) bool { return old.Name == p.Name })
	if s.IntN(4) > 0 {
		props = append(props, p)
	}
	return props
}

func (s *randomSite) change(r *randomRelease) {
	name := pick(s, randomSubjects...)
	subject := r.subjects[name]
	subject.Name = name
	switch s.IntN(8) {
	case 0:
		delete(r.subjects, name)
		return
	case 1: // a rename
		delete(r.subjects, name)
		subject.Aliases = []string{subject.UsualToken()}
		subject.Name = pick(s, randomSubjects...)
	case 2:
		subject.Doc = pick(s, "", "It is a thing.", "It is another.")
		subject.Deprecated = pick(s, "", "Use shop.Gadget.")
	case 3:
		r.rule = s.changeProps(r.rule)
	default:
		subject.Props = s.changeProps(subject.Props)
	}
	r.subjects[subject.Name] = subject
}

// release publishes a successor of the newest version or, as a backport, of any. One release in
// every `faulty` is spoilt.
func (s *randomSite) release(pkg string, faulty int) string {
	r := &randomRelease{major: 1, subjects: map[string]sdktest.Subject{}, rule: []sdktest.Prop{{Name: "a"}}}
	all := s.releases[pkg]
	if len(all) > 0 {
		*r = *pick(s, all[len(all)-1], all[len(all)-1], pick(s, all...))
		r.subjects = maps.Clone(r.subjects)
	}
	for r.number == "" || slices.ContainsFunc(all, func(other *randomRelease) bool { return other.number == r.number }) {
		switch step := s.IntN(6); {
		case strings.Contains(r.number, "-"): // the release itself, or another candidate
		case step == 0:
			r.major++
			r.minor = 0
			r.patch = 0
		case step < 4:
			r.minor++
			r.patch = 0
		default:
			r.patch++
		}
		r.number = fmt.Sprintf("%d.%d.%d%s", r.major, r.minor, r.patch, pick(s, "", "", "", fmt.Sprint("-rc.", len(all))))
	}
	changes := s.IntN(4)
	if len(all) == 0 {
		changes += 5 // so that the first version has something
	}
	for range changes {
		s.change(r)
	}
	s.releases[pkg] = append(all, r)

	sdk := sdktest.SDK{Types: map[string][]sdktest.Prop{"shop.Rule": r.rule}}
	for _, name := range slices.Sorted(maps.Keys(r.subjects)) {
		if strings.Contains(name, ".get") {
			sdk.Functions = append(sdk.Functions, r.subjects[name])
		} else {
			sdk.Resources = append(sdk.Resources, r.subjects[name])
		}
	}
	kind := "good"
	tgz := npmtest.Pack(sdk.Files(pkg, r.number))
	if s.IntN(faulty) == 0 {
		kind = pick(s, "junk", "gone", "empty", "empty")
	}
	switch kind {
	case "junk":
		tgz = []byte("junk")
	case "empty":
		tgz = tarballOf(pkg, r.number, nil)
	}
	s.PublishTarball(pkg, r.number, tgz)
	if kind == "gone" {
		s.RemoveTarball(pkg, r.number)
	}
	return fmt.Sprintf("publishing %s %s (%s)", pkg, r.number, kind)
}

func (s *randomSite) anyVersion(pkg string) string { return pick(s, s.releases[pkg]...).number }

func (s *randomSite) configure() string {
	lines := []string{pick(s, "", "", `title = "Other"`), pick(s, "", `base_url = "https://a.example/"`, `base_url = "https://a.example/b"`)}
	for _, pkg := range randomPackages[:pick(s, 1, 2, 2)] {
		lines = append(lines, fmt.Sprintf("[[package]]\nname = %q\nsources = %q", pkg, pick(s, "latest", "latest", "all", "none")))
		// Each of these leaves at least one version.
		some := s.anyVersion(pkg)
		options := []string{"", "", fmt.Sprintf("versions = \">=%s\"\n", s.releases[pkg][0].number)}
		if !strings.Contains(s.releases[pkg][0].number, "-") {
			options = append(options, "prereleases = false\n")
		}
		if some != s.releases[pkg][0].number {
			options = append(options, fmt.Sprintf("exclude = [%q]\n", some), fmt.Sprintf("versions = \"<=%s\"\n", some))
		}
		lines = append(lines, pick(s, options...))
	}
	text := strings.Join(lines, "\n")
	s.write("content/site.toml", text)
	return "configuring\n" + text
}

func (s *randomSite) edit() string {
	note := "packages/@acme/sdk/" + s.anyVersion(acme) + ".md"
	file := pick(s, "index.md", "about.md", "404.md", "dot.svg", "packages/@acme/sdk/index.md", note, note)
	if s.IntN(4) == 0 {
		s.remove("content/" + file)
		return "removing " + file
	}
	s.write("content/"+file, fmt.Sprintf("# Title %d\n\nText %d, [about](/about.md), [note](/%s) ![dot](/dot.svg)\n", s.IntN(2), s.IntN(9), note))
	return "editing " + file
}

func (s *randomSite) deprecate() string {
	version := s.anyVersion(acme)
	message := fmt.Sprint("Reason ", s.IntN(99))
	s.EditVersion(acme, version, func(manifest, _ map[string]any) { manifest["deprecated"] = message })
	return "deprecating " + version
}

func (s *randomSite) redate() string {
	version := s.anyVersion(acme)
	date := fmt.Sprintf("2025-01-%dT00:00:00Z", 10+s.IntN(20))
	s.Edit(acme, func(document map[string]any) { document["time"].(map[string]any)[version] = date })
	return "redating " + version
}

func (s *randomSite) describe() string {
	field := pick(s, "description", "repository")
	value := fmt.Sprint("https://git.example/", s.IntN(99))
	s.Edit(acme, func(document map[string]any) { document[field] = value })
	return "changing the " + field
}

// A page is rendered again only if its key changed, so this fails when a key misses an input.
func TestIncrementalBuildEqualsCold(t *testing.T) {
	forRandomHistories(t, func(s *randomSite) {
		for _, pkg := range []string{acme, acme, acme, "second"} {
			s.Log(s.release(pkg, 10))
		}
		s.Log(s.configure())
		s.gen()
		release := func() string { return s.release(pick(s, acme, acme, acme, "second"), 6) }
		events := []func() string{release, release, release, release, release, s.configure, s.edit, s.edit, s.edit, s.deprecate, s.redate, s.describe}
		for _, i := range s.Perm(len(events)) {
			event := events[i]()
			s.Log(event)
			s.gen()
			s.wantFolder("public", s.cold(), "after "+event)
		}
	})
}

func TestMergedShardsLeaveNothingToAnalyse(t *testing.T) {
	forRandomHistories(t, func(s *randomSite) {
		for _, pkg := range randomPackages {
			for range 2 + s.IntN(14) {
				s.Log(s.release(pkg, 3))
			}
			if s.IntN(2) == 0 {
				for _, r := range s.releases[pkg] {
					size := 1 + s.IntN(1000)
					s.EditVersion(pkg, r.number, func(_, dist map[string]any) { dist["unpackedSize"] = size })
				}
			}
		}
		s.Log(s.configure())
		want := s.cold()
		for _, count := range []int{3, 2 + s.IntN(6)} {
			s.remove("merged", "public")
			for i := range count {
				s.remove("shard")
				s.gen("analyze", "--cache=shard", fmt.Sprintf("--shard=%d/%d", i+1, count))
				for name, data := range s.read("shard/results") {
					s.write("merged/results/"+name, data)
				}
			}
			before := s.Downloads()
			if said := s.gen("--cache=merged"); s.Downloads() != before || !strings.Contains("\n"+said, "\n0 versions analysed") {
				s.Errorf("%d shards left %d downloads:\n%s", count, s.Downloads()-before, said)
			}
			s.wantFolder("public", want, fmt.Sprintf("from %d shards", count))
		}
	})
}
