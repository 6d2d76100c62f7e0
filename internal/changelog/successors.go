package changelog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/compare/apidiff"
)

// Deprecated reports whether the subject still exists, but is deprecated.
func (s *Subject) Deprecated() bool { return s.Current != nil && s.Current.Deprecated }

func (s *Subject) retired() bool { return s.Removed != nil || s.Deprecated() }

// linkSuccessors links each removed or deprecated subject with what takes its place. A move may be made
// in one release, or over many: a new subject with an alias for the old, a deprecation, and at last a removal.
func (p *Package) linkSuccessors() {
	var known []match.Subject
	byAlias := map[string][]*Subject{}
	for _, s := range p.Subjects {
		known = append(known, match.Subject{ID: s.ID, Token: s.Token()})
		if s.Current != nil {
			for _, alias := range s.Current.Aliases {
				byAlias[alias] = append(byAlias[alias], s)
			}
		}
	}
	index := match.NewIndex(p.Name, known)

	for _, s := range p.Subjects {
		if !s.retired() {
			continue
		}
		holders := s.aliasHolders(byAlias)
		recommended := p.namedInDeprecation(s, index)
		s.Successor = cmp.Or(p.namedAtRemoval(s), bestHolder(s, holders, recommended), recommended)
		if s.Successor == nil {
			continue
		}
		s.Successor.Predecessors = append(s.Successor.Predecessors, s)
		switch {
		case slices.Contains(holders, s.Successor):
			s.Evidence = apidiff.ByAlias
		case s.Successor == p.namedAtRemoval(s):
			s.Evidence = s.removal.Evidence
		default:
			s.Evidence = apidiff.Inferred
		}
	}
}

func (p *Package) namedAtRemoval(s *Subject) *Subject {
	if s.Removed == nil || s.removal == nil {
		return nil
	}
	return p.byName[s.removal.Successor]
}

// aliasHolders returns the other subjects that have an alias for a token of s.
func (s *Subject) aliasHolders(byAlias map[string][]*Subject) (holders []*Subject) {
	for _, token := range s.Tokens {
		holders = append(holders, byAlias[token]...)
	}
	return slices.DeleteFunc(holders, func(holder *Subject) bool { return holder == s })
}

// bestHolder prefers the recommended one, then what is not deprecated, and then the shorter name: apps.v1
// to apps.v1beta2. Aliases often go both ways, so they alone do not make one deprecated subject succeed another.
func bestHolder(s *Subject, holders []*Subject, recommended *Subject) *Subject {
	if slices.Contains(holders, recommended) {
		return recommended
	}
	live := slices.DeleteFunc(slices.Clone(holders), (*Subject).Deprecated)
	if len(live) > 0 || s.Removed == nil {
		holders = live
	}
	if len(holders) == 0 {
		return nil
	}
	return slices.MinFunc(holders, func(a, b *Subject) int { return cmp.Compare(len(a.Name), len(b.Name)) })
}

var (
	// recommendation finds the name in "in favor of shop.Gadget" or "Use the `Gadget` resource".
	recommendation = regexp.MustCompile(`(?i)\b(?:favou?r of|use|(?:replaced|superseded|deprecated) (?:by|with)|(?:renamed|moved) to) (?:the )?(?:\{@link )?(\W?[\w./:]*\w)`)
	// sourceFile is the part of acme.shop/gadget.Gadget, or of acme.index/gadget.Gadget, that programs do not write.
	sourceFile = regexp.MustCompile(`(?:\.index)?/\w+\.`)
	plainWord  = regexp.MustCompile(`^[a-z]+$`)
)

// namedInDeprecation returns the subject of the same kind that the deprecation of s recommends. The comparer
// reads such messages too, but only at a removal, and only for what that one release has.
func (p *Package) namedInDeprecation(s *Subject, index *match.Index) *Subject {
	message := ""
	if s.Current != nil {
		message = s.Current.Deprecation
	} else if s.removal != nil {
		message = s.removal.Message
	}
	for _, found := range recommendation.FindAllStringSubmatch(message, -1) {
		if plainWord.MatchString(found[1]) { // prose, as in "use version 2"
			continue
		}
		name := sourceFile.ReplaceAllLiteralString(strings.TrimLeft(found[1], "`'\"["), ".")
		name = strings.ReplaceAll(name, "/", ".")
		for _, id := range slices.Concat(index.Select(api.Join(s.Module(), name)), index.Select(name)) {
			if id.Kind == s.Kind && id.Name != s.Name {
				return p.byName[id.Name]
			}
		}
	}
	return nil
}
