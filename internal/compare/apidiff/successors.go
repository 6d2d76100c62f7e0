package apidiff

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"sdklog/internal/api"
)

// A subject may have hundreds of namesakes, so the search goes by outlines as far as it can. Each
// whole subject that it looks up must be decoded, and narrows the upgrades for which the result holds.

// successor finds what takes the place of a removed subject, by the strongest clue that names just one.
// It returns the zero outline if there is none.
func (c *comparison) successor(s Outline) (Outline, Evidence) {
	if s.Same != "" {
		return OutlineOf(Resolve(c.now, s.Same)), ByAlias
	}
	if successor := c.byAlias(s); successor.Exists() {
		return successor, ByAlias
	}
	for _, clue := range [...]func(Outline) []Outline{c.byToken, c.byDeprecation, c.byNearName, c.byMove, c.byMembers} {
		if found := clue(s); len(found) == 1 {
			return found[0], Inferred
		}
	}
	return Outline{}, ""
}

// byAlias finds a subject with an alias for the token of s. Of several, such as v1 and v1beta2 of one
// resource, it prefers one that is not deprecated, and then the shortest name.
func (c *comparison) byAlias(s Outline) (best Outline) {
	names := slices.Clone(withKey(c.now, AliasKey, s.Token))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, name := range names {
		successor := c.now.Outline(name)
		if !sameRole(s, successor) {
			continue
		}
		if !successor.Deprecated {
			return successor
		}
		best = cmp.Or(best, successor)
	}
	return best
}

func withKey(v Version, kind KeyKind, text string) []string {
	if text == "" {
		return nil
	}
	return v.WithKey(Key{kind, text})
}

// standIns returns those of the named subjects of the new version that could stand in for s.
func (c *comparison) standIns(s Outline, names []string) (found []Outline) {
	for _, name := range names {
		if other := c.now.Outline(name); sameRole(s, other) {
			found = append(found, other)
		}
	}
	return found
}

// sameRole keeps a resource from succeeding a function, or a type a value.
func sameRole(a, b Outline) bool {
	if a.HasSides || b.HasSides {
		return a.Kind == b.Kind
	}
	return a.IsValue == b.IsValue
}

func only(list []Outline, wanted func(Outline) bool) (kept []Outline) {
	for _, s := range list {
		if wanted(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

func (c *comparison) byToken(s Outline) []Outline {
	return c.standIns(s, withKey(c.now, plainTokenKey, plainName(s.Token)))
}

// byDeprecation prefers a name that the message spells in full, and then one in the same module.
func (c *comparison) byDeprecation(s Outline) []Outline {
	var inFull, byLeaf [][]string
	mentioned := c.mentions(s.Deprecation)
	for _, name := range mentioned {
		inFull = append(inFull, withKey(c.now, nameKey, name), withKey(c.now, plainTokenKey, name))
	}
	if found := c.firstTwo(s, inFull); found != nil {
		return found
	}
	own := plainName(api.Leaf(s.Name))
	for _, name := range mentioned {
		if name != own { // a message often repeats the name of what it deprecates
			byLeaf = append(byLeaf, withKey(c.now, leafKey, name))
		}
	}
	near := only(c.standIns(s, startingWith(s.Module(), byLeaf)), func(other Outline) bool { return other.Module() == s.Module() })
	if near != nil {
		return near
	}
	return c.firstTwo(s, byLeaf)
}

// firstTwo is standIns for lists that may be long. Two candidates are as ambiguous as more.
func (c *comparison) firstTwo(s Outline, lists [][]string) (found []Outline) {
	for _, names := range lists {
		for i := 0; i < len(names) && len(found) < 2; i++ {
			if found == nil || found[0].Name != names[i] {
				found = append(found, c.standIns(s, names[i:i+1])...)
			}
		}
	}
	return found
}

// startingWith returns, sorted, the names in some lists that have a prefix.
func startingWith(prefix string, lists [][]string) (found []string) {
	for _, names := range lists {
		for _, name := range names {
			if strings.HasPrefix(name, prefix) {
				found = append(found, name)
			}
		}
	}
	return sortedSet(found)
}

// byNearName finds the same name respelt, or else one with the same [stem] and most of the same properties.
func (c *comparison) byNearName(s Outline) []Outline {
	found := c.standIns(s, withKey(c.now, stemKey, stem(s.Name)))
	if respelt := only(found, func(other Outline) bool { return plainName(other.Name) == plainName(s.Name) }); len(respelt) > 0 {
		return respelt
	}
	return only(found, func(other Outline) bool {
		names := memberNames(c.old.Subject(s.Name))
		if len(names) == 0 {
			return other.Token == "" && c.isNew(other.Name)
		}
		return mostlyShared(names, memberNames(c.now.Subject(other.Name)))
	})
}

// byMove finds a new namesake in a module that is the old one with a prefix or without: classic.net.Subnet for net.Subnet.
func (c *comparison) byMove(s Outline) []Outline {
	return only(c.standIns(s, movedNamesakes(c.now, s.Name)), func(other Outline) bool {
		return c.isNew(other.Name) && mostlyShared(memberNames(c.old.Subject(s.Name)), memberNames(c.now.Subject(other.Name)))
	})
}

// movedNamesakes returns the names that end in name, and those in which it ends.
func movedNamesakes(v Version, name string) []string {
	moved := slices.Clone(withKey(v, tailKey, name))
	for _, tail := range tails(name) {
		if s := v.Outline(tail); s.Exists() && !s.Hidden && s.Same == "" && s.Kind != api.Manifest {
			moved = append(moved, tail)
		}
	}
	return sortedSet(moved)
}

// byMembers finds a new subject with the very same properties, unless another that went had them too.
func (c *comparison) byMembers(s Outline) []Outline {
	gone := c.old.Subject(s.Name)
	members := c.membersText(gone)
	name := theOnly(withKey(c.now, membersKey, members), c.isNew)
	if name == "" || theOnly(withKey(c.old, membersKey, members), c.isGone) == "" {
		return nil
	}
	return only(c.standIns(s, []string{name}), func(Outline) bool {
		return c.subjectDigest(gone) == c.subjectDigest(c.now.Subject(name))
	})
}

// theOnly returns the one name that is wanted, or nothing if there are none or several.
func theOnly(names []string, wanted func(string) bool) (found string) {
	for _, name := range names {
		if !wanted(name) {
			continue
		}
		if found != "" {
			return ""
		}
		found = name
	}
	return found
}

func (c *comparison) isNew(name string) bool  { return !c.old.Outline(name).Exists() }
func (c *comparison) isGone(name string) bool { return !c.now.Outline(name).Exists() }

// predecessor returns the name of a removed subject whose successor is the new subject s, if there is one.
func (c *comparison) predecessor(s *api.Subject) string {
	if s.Same != "" {
		return ""
	}
	for names := range c.forerunners(s) {
		for _, name := range names {
			if !c.isGone(name) {
				continue
			}
			gone := c.old.Outline(name)
			if successor, _ := c.successor(gone); successor.Name == s.Name && isNews(gone, c.now) {
				return name
			}
		}
	}
	return ""
}

// forerunners yields, clue by clue, the names in the old version from which that clue could lead to s.
func (c *comparison) forerunners(s *api.Subject) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		token := plainName(s.Token)
		keys := []Key{{plainTokenKey, token}, {stemKey, stem(s.Name)}, {mentionKey, plainName(api.Leaf(s.Name))}, {mentionKey, token}}
		for _, key := range keys {
			if !yield(withKey(c.old, key.Kind, key.Text)) {
				return
			}
		}
		for _, alias := range s.Aliases {
			if !yield(withKey(c.old, tokenKey, alias)) {
				return
			}
		}
		if yield(movedNamesakes(c.old, s.Name)) {
			yield(unlessEmpty(theOnly(withKey(c.old, membersKey, c.membersText(s)), c.isGone)))
		}
	}
}
