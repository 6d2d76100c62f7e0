package apidiff

import (
	"slices"
	"strconv"
	"strings"

	"sdklog/internal/api"
)

// Verb is what happened.
type Verb string

// The verbs, as JSON has them.
const (
	Added            Verb = "added"
	Removed          Verb = "removed"
	NowRequired      Verb = "now-required"
	NowOptional      Verb = "now-optional"
	TypeChanged      Verb = "type-changed"
	Deprecated       Verb = "deprecated"
	Undeprecated     Verb = "undeprecated"
	NowSecret        Verb = "now-secret"
	NoLongerSecret   Verb = "no-longer-secret"
	DefaultChanged   Verb = "default-changed"
	NowReplaces      Verb = "now-replaces"
	NoLongerReplaces Verb = "no-longer-replaces"
	TokenChanged     Verb = "token-changed"
	AliasAdded       Verb = "alias-added"
	AliasRemoved     Verb = "alias-removed"
	DocsChanged      Verb = "docs-changed"
	ValueChanged     Verb = "changed" // a field of package.json
)

// A Fact is one thing that happened in a delta, with the values before and after where it has any.
type Fact struct {
	Verb    Verb
	Was, Is string
	Message string // the deprecation notice
	Source  Source // of a claim about replacement
}

// OnlyInCode reports whether only the JavaScript shows the fact.
func (f Fact) OnlyInCode() bool {
	switch f.Verb {
	case NowSecret, NoLongerSecret, DefaultChanged, TokenChanged, AliasAdded, AliasRemoved:
		return true
	}
	return f.Source == FromSDK
}

// Facts names what happened in the delta.
func (d *Delta) Facts() []Fact {
	facts := d.facts()
	if d.Docs != nil {
		facts = append(facts, Fact{Verb: DocsChanged})
	}
	return facts
}

// OnlyDocs reports whether nothing changed but perhaps the docs.
func (d *Delta) OnlyDocs() bool { return len(d.facts()) == 0 }

// shown is what an addition or removal displays: a property's type, or a field's value.
func (s *State) shown() string {
	if s.Type == nil {
		return s.Value
	}
	return s.Type.String()
}

func (s *State) place() string {
	if s.Position == 0 {
		return "in args"
	}
	return "argument " + strconv.Itoa(int(s.Position))
}

// facts returns all but changes to the docs.
func (d *Delta) facts() (facts []Fact) {
	old, now := d.Old, d.New
	switch {
	case old == nil && now == nil:
		return nil
	case old == nil:
		return []Fact{{Verb: Added, Is: now.shown()}}
	case now == nil:
		return []Fact{{Verb: Removed, Was: old.shown(), Message: old.Deprecation}}
	}
	flip := func(was, is bool, on, off Fact) {
		if is && !was {
			facts = append(facts, on)
		} else if was && !is {
			facts = append(facts, off)
		}
	}

	if old.Position != now.Position {
		facts = append(facts, Fact{Verb: TypeChanged, Was: old.place(), Is: now.place()})
	} else if d.Reshaped || old.Type != nil && now.Type != nil && typeChanged(old.Type, now.Type, d.Side) {
		was, is := contrast(old, now)
		facts = append(facts, Fact{Verb: TypeChanged, Was: was, Is: is})
	}
	flip(old.Optional, now.Optional, Fact{Verb: NowOptional}, Fact{Verb: NowRequired})
	flip(old.Deprecated, now.Deprecated, Fact{Verb: Deprecated, Message: now.Deprecation}, Fact{Verb: Undeprecated})
	flip(old.Secret, now.Secret, Fact{Verb: NowSecret}, Fact{Verb: NoLongerSecret})
	if old.Value != now.Value && d.Kind == api.Manifest {
		facts = append(facts, Fact{Verb: ValueChanged, Was: old.Value, Is: now.Value})
	} else if old.Value != now.Value && d.Side == api.Input {
		facts = append(facts, Fact{Verb: DefaultChanged, Was: old.Value, Is: now.Value})
	}
	// Docs that merely arrive say nothing about what the provider did before.
	if old.Documented && now.Documented || old.Replaces == FromSDK || now.Replaces == FromSDK {
		flip(old.Replaces != "", now.Replaces != "", Fact{Verb: NowReplaces, Source: now.Replaces}, Fact{Verb: NoLongerReplaces, Source: old.Replaces})
	}
	if old.Token == "" || now.Token == "" {
		return facts // without a readable script, the aliases are unknown too
	}
	if old.Token != now.Token {
		facts = append(facts, Fact{Verb: TokenChanged, Was: old.Token, Is: now.Token})
	}
	// An alias for the token just left is part of that change.
	if gained := listBut(now.Aliases, old.Token); gained != "" {
		facts = append(facts, Fact{Verb: AliasAdded, Is: gained})
	}
	if lost := listBut(old.Aliases, now.Token); lost != "" {
		facts = append(facts, Fact{Verb: AliasRemoved, Was: lost})
	}
	return facts
}

func listBut(list []string, one string) string {
	return strings.Join(Without(list, []string{one}), ", ")
}

// Without returns the items of a list that a sorted one lacks.
func Without(list, sorted []string) (rest []string) {
	for _, item := range list {
		if _, found := slices.BinarySearch(sorted, item); !found {
			rest = append(rest, item)
		}
	}
	return rest
}

// contrast spells two types. Of long unions it keeps only the members that differ, and it names
// enums in full if their short names are the same.
func contrast(old, now *State) (was, is string) {
	was, is = old.shown(), now.shown()
	if old.Type == nil || now.Type == nil {
		return was, is
	}
	if was == is && old.Type.Form == api.Choice {
		return old.Type.Name, now.Type.Name
	}
	const longUnion = 6
	a, b := strings.Split(was, " | "), strings.Split(is, " | ")
	if len(a) < longUnion || len(b) < longUnion {
		return was, is
	}
	elide := func(list, other []string) string {
		common := map[string]bool{}
		for _, member := range other {
			common[member] = true
		}
		var kept []string
		for i, member := range list {
			// The first and last carry the brackets around the union.
			if common[member] && i > 0 && i < len(list)-1 {
				member = "…"
			}
			kept = append(kept, member)
		}
		return strings.Join(slices.Compact(kept), " | ")
	}
	return elide(a, b), elide(b, a)
}
