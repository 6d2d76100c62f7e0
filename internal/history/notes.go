package history

import (
	"cmp"
	"slices"
	"sync"

	"sdklog/internal/changelog"
	"sdklog/internal/compare/chunk"
	"sdklog/internal/reader"
	"sdklog/internal/source/notes"
	"sdklog/internal/source/npm"
)

// Shipped is what one version's own files say of the package's releases.
type Shipped struct {
	Log        notes.Log
	Repository string
}

// ShippedIn reads a version's changelog and package.json.
func ShippedIn(v *reader.Version) Shipped {
	return Shipped{Log: notes.Shipped(v.Tree, v.API.Name), Repository: npm.RepositoryOf(v.Tree)}
}

// ownSections are each version's section of its own changelog. A backport's is in no later one.
var ownSections = &product{
	name:   "own section " + notes.Revision,
	wanted: func(step) bool { return true },
	make: func(_, v *reading) (any, []chunk.Chunk) {
		return notes.Shipped(v.Tree, v.API.Name).Find(v.API.Version), nil
	},
	load: func(from result, r *changelog.Release, into *loading) error {
		var section notes.Section
		_, err := from.decode(&section)
		into.notes.own.Store(r, section)
		return err
	},
}

// latestChangelogs fill in the sections that were written after their release.
var latestChangelogs = &product{
	name:   "changelog " + notes.Revision,
	wanted: func(s step) bool { return s.latest },
	make:   func(_, v *reading) (any, []chunk.Chunk) { return ShippedIn(v.Version), nil },
	load: func(from result, _ *changelog.Release, into *loading) error {
		_, err := from.decode(&into.notes.latest)
		return err
	},
}

// shippedNotes gathers a package's notes while its results are read.
type shippedNotes struct {
	own    sync.Map // *changelog.Release → notes.Section
	latest Shipped
}

func (s *shippedNotes) addTo(log *changelog.Package) {
	for _, r := range slices.Backward(log.Releases) {
		if section, ok := s.own.Load(r); ok {
			log.Shipped = append(log.Shipped, section.(notes.Section))
		}
	}
	log.Shipped = append(log.Shipped, s.latest.Log...)
	log.Repository = cmp.Or(log.Repository, s.latest.Repository) // a mirror may not list it
}

// Repository returns the web address of an analysed package's repository, or nothing. A mirror may
// not list it, and then the latest version's package.json has it.
func (w *Walker) Repository(p *Package) string {
	var latest Shipped
	for _, s := range p.plan() {
		for _, n := range s.needs {
			if n.product == latestChangelogs && p.listing.Repository == "" {
				_, _ = result{store{w.Cache}, n.key}.decode(&latest) // without it, the repository is unknown
			}
		}
	}
	return cmp.Or(p.listing.Repository, latest.Repository)
}
