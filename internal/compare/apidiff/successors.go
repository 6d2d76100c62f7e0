package apidiff

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
)

// Keys returns those under which a subject is found when successors are sought.
func Keys(s *api.Subject) []string {
	if s.Hidden || s.Kind == api.Manifest {
		return nil
	}
	var keys []string
	for _, name := range mentions(s.Notes) {
		keys = append(keys, "mentions "+name)
	}
	if s.Same == "" {
		keys = append(keys, leafKey(s.Name), stemKey(s))
		keys = append(keys, tokenKeys(s.Token)...)
		keys = append(keys, shapeKeys(s)...)
	}
	for _, alias := range s.Aliases {
		keys = append(keys, "alias "+alias)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func leafKey(name string) string { return "leaf " + fold(api.Leaf(name)) }

func tokenKeys(token string) []string { return keyIf(token != "", "token "+fold(token)) }

var versionSuffix = regexp.MustCompile(`V\d+$`)

// stemKey is equal for near-identical names in one module: WorkerRoute and WorkersRoute, Policies and
// Policy, BucketV2 and Bucket.
func stemKey(s *api.Subject) string {
	leaf := api.Leaf(s.Name)
	if strings.Contains(leaf, "V") {
		leaf = versionSuffix.ReplaceAllString(leaf, "")
	}
	leaf = strings.ReplaceAll(fold(leaf), "ies", "y")
	return "stem " + fold(api.Parent(s.Name)) + " " + strings.ReplaceAll(leaf, "s", "")
}

// shapeKeys is empty unless the shape says something about what a subject is. Many unrelated resources
// are just a name and tags.
func shapeKeys(s *api.Subject) []string {
	names := slices.DeleteFunc(memberNames(s), func(name string) bool {
		return name == "id" || name == "name" || name == "tags" || name == "description" || name == api.Constructor
	})
	if len(names) < 2 || s.Kind == api.Enum && len(names) < 3 { // not just on and off
		return nil
	}
	return []string{"shape " + string(s.Kind) + strconv.FormatUint(xxh3.HashString(strings.Join(names, " ")), 36)}
}

// memberNames returns those of a subject's own properties, sorted.
func memberNames(s *api.Subject) (names []string) {
	objects := []*api.Object{s.Input, s.Output}
	for _, t := range [...]*api.Type{s.Type, s.Value} {
		if t != nil && t.Object != s.Output {
			objects = append(objects, t.Object)
		}
	}
	for _, o := range objects {
		for i := 0; o != nil && i < len(o.Props); i++ {
			names = append(names, o.Props[i].Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// mostlyShared reports whether two sorted lists have at least half of the shorter one in common.
func mostlyShared(a, b []string) bool {
	shared := len(a) - len(Without(a, b))
	return 2*shared >= min(len(a), len(b)) && (shared > 0 || len(a) == len(b))
}

// successor finds what takes the place of a removed subject, by the strongest clue that names just one.
func (c *comparison) successor(s *api.Subject) (*api.Subject, Evidence) {
	if s.Same != "" {
		return Resolve(c.now, s.Same), ByAlias
	}
	if heirs := c.candidates(s, keyIf(s.Token != "", "alias "+s.Token)); heirs != nil {
		return slices.MinFunc(heirs, currentFirst), ByAlias
	}
	for _, clue := range [...]func(*api.Subject) []*api.Subject{c.byToken, c.byDeprecation, c.byNearName, c.byMove, c.byShape} {
		if found := clue(s); len(found) == 1 {
			return found[0], Inferred
		}
	}
	return nil, ""
}

// currentFirst orders heirs such as v1 and v1beta2 of one kind: the one to move to is current and stable.
func currentFirst(a, b *api.Subject) int {
	switch {
	case a.Deprecated == b.Deprecated:
		return cmp.Compare(len(a.Name), len(b.Name))
	case a.Deprecated:
		return 1
	}
	return -1
}

// candidates returns the subjects of the new version that have one of the keys and could stand in for s.
func (c *comparison) candidates(s *api.Subject, keys []string) []*api.Subject {
	return c.standIns(s, withKeys(c.now, keys))
}

func (c *comparison) standIns(s *api.Subject, names []string) (found []*api.Subject) {
	for _, name := range names {
		other := c.now.Subject(name)
		if sameRole(s, other) && !slices.Contains(found, other) {
			found = append(found, other)
		}
	}
	return found
}

func withKeys(v Version, keys []string) (names []string) {
	for _, key := range keys {
		names = append(names, v.WithKey(key)...)
	}
	return names
}

func sameRole(a, b *api.Subject) bool {
	if a.HasSides() || b.HasSides() {
		return a.Kind == b.Kind
	}
	return (valueSort(a) == "") == (valueSort(b) == "")
}

func only(list []*api.Subject, wanted func(*api.Subject) bool) []*api.Subject {
	return slices.DeleteFunc(slices.Clone(list), func(s *api.Subject) bool { return !wanted(s) })
}

func (c *comparison) byToken(s *api.Subject) []*api.Subject {
	return c.candidates(s, tokenKeys(s.Token))
}

// byDeprecation prefers a name that the message spells in full, and then one in the same module.
func (c *comparison) byDeprecation(s *api.Subject) []*api.Subject {
	mentioned := mentions(s.Notes)
	var keys []string
	for _, name := range mentioned {
		keys = append(keys, "leaf "+name, "token "+name)
	}
	found := c.candidates(s, keys)
	inFull := only(found, func(other *api.Subject) bool {
		return slices.Contains(mentioned, fold(other.Name)) || slices.Contains(mentioned, fold(other.Token))
	})
	if len(inFull) > 0 {
		return inFull
	}
	// A message often repeats the name of what it deprecates.
	found = only(found, func(other *api.Subject) bool { return leafKey(other.Name) != leafKey(s.Name) })
	if near := only(found, func(other *api.Subject) bool { return other.Module() == s.Module() }); len(near) > 0 {
		return near
	}
	return found
}

func (c *comparison) byNearName(s *api.Subject) []*api.Subject {
	found := c.candidates(s, []string{stemKey(s)})
	if respelt := only(found, func(other *api.Subject) bool { return fold(other.Name) == fold(s.Name) }); len(respelt) > 0 {
		return respelt
	}
	return only(found, func(other *api.Subject) bool {
		names := memberNames(s)
		return other.Token == "" && len(names) == 0 && c.isNew(other.Name) || len(names) > 0 && mostlyShared(names, memberNames(other))
	})
}

// byMove finds a new namesake in a module that is the old one with a prefix or without: classic.net.Subnet for net.Subnet.
func (c *comparison) byMove(s *api.Subject) []*api.Subject {
	names := slices.DeleteFunc(movedNamesakes(c.now, s.Name), c.old.Has)
	return only(c.standIns(s, names), func(other *api.Subject) bool { return mostlyShared(memberNames(s), memberNames(other)) })
}

// movedNamesakes goes by the names alone. There may be hundreds of other namesakes, and each that is looked
// up narrows the upgrades for which a comparison holds.
func movedNamesakes(v Version, name string) (moved []string) {
	for _, other := range v.WithKey(leafKey(name)) {
		if strings.HasSuffix(other, "."+name) || strings.HasSuffix(name, "."+other) {
			moved = append(moved, other)
		}
	}
	return moved
}

// byShape finds a new subject with the very same properties, unless another that went had them too.
func (c *comparison) byShape(s *api.Subject) []*api.Subject {
	names := c.newWith(shapeKeys(s))
	if len(names) != 1 || c.goneAloneLike(s) == nil {
		return nil
	}
	return only(c.standIns(s, names), func(other *api.Subject) bool {
		return c.subjectDigest(s) == c.subjectDigest(other)
	})
}

func (c *comparison) isNew(name string) bool { return !c.old.Has(name) }

// newWith returns the names that have one of the keys, and that only the new version has.
func (c *comparison) newWith(keys []string) []string {
	return slices.DeleteFunc(withKeys(c.now, keys), c.old.Has)
}

// goneWith returns the names that have one of the keys, and that only the old version has.
func (c *comparison) goneWith(keys []string) []string {
	return slices.DeleteFunc(withKeys(c.old, keys), c.now.Has)
}

// goneAloneLike returns the name that went with the same properties as s has, unless several did.
func (c *comparison) goneAloneLike(s *api.Subject) []string {
	if gone := c.goneWith(shapeKeys(s)); len(gone) == 1 {
		return gone
	}
	return nil
}

// predecessor returns the name of a removed subject whose successor is the new subject s, if there is one.
func (c *comparison) predecessor(s *api.Subject) string {
	if s.Same != "" {
		return ""
	}
	keys := slices.Concat(tokenKeys(s.Token), []string{
		stemKey(s), "mentions " + fold(api.Leaf(s.Name)), "mentions " + fold(s.Token),
	})
	for _, alias := range s.Aliases {
		keys = append(keys, tokenKeys(alias)...)
	}
	moved := slices.DeleteFunc(movedNamesakes(c.old, s.Name), c.now.Has)
	for _, name := range slices.Concat(c.goneWith(keys), moved, c.goneAloneLike(s)) {
		gone := c.old.Subject(name)
		if heir, _ := c.successor(gone); heir == s && isNews(gone, c.now) {
			return gone.Name
		}
	}
	return ""
}
