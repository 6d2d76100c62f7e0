package apidiff

import (
	"strconv"
	"strings"

	"sdklog/internal/api"
)

// A Fact is one thing that happened in a delta, with the values before and after where it has any.
type Fact struct {
	Verb    Verb
	Was, Is string
	Message string     // the deprecation notice
	Source  api.Source // of a claim about replacement or a default
}

// OnlyInCode reports whether only the JavaScript shows the fact.
func (f Fact) OnlyInCode() bool {
	switch f.Verb {
	case NowSecret, NoLongerSecret, TokenChanged, AliasAdded, AliasRemoved:
		return true
	case DefaultChanged:
		return f.Source != api.FromDocs
	}
	return f.Source == api.FromSDK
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
func (d *Delta) OnlyDocs() bool {
	// These always have a fact, and spelling its types may take long.
	comesOrGoes := (d.Old == nil) != (d.New == nil)
	if comesOrGoes || d.Old != nil && (d.Aspect != "" || d.Fit != Same) {
		return false
	}
	return len(d.facts()) == 0
}

// shown is what an addition or removal displays: a property's type, or a field's value.
func (s *State) shown() string {
	switch {
	case s.Overloads != nil:
		return strings.Join(s.Overloads, "; ")
	case s.Type == nil:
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
func (d *Delta) facts() []Fact {
	old, now := d.Old, d.New
	switch {
	case old == nil && now == nil:
		return nil
	case d.Aspect != "":
		return []Fact{d.aspectFact()}
	case old == nil:
		return []Fact{{Verb: Added, Is: now.shown()}}
	case now == nil:
		return []Fact{{Verb: Removed, Was: old.shown(), Message: old.Deprecation}}
	case d.Kind == api.Manifest:
		return []Fact{{Verb: ValueChanged, Was: old.Value, Is: now.Value}}
	}
	var facts factList
	if old.Type == nil {
		facts.addIf(d.Fit != Same, Fact{Verb: KindChanged, Was: old.kind(), Is: now.kind()})
	} else {
		facts.addTypes(d)
	}
	facts.flip(old.Optional, now.Optional, Fact{Verb: NowOptional}, Fact{Verb: NowRequired})
	facts.flip(old.Deprecated, now.Deprecated, Fact{Verb: Deprecated, Message: now.Deprecation}, Fact{Verb: Undeprecated})
	facts.flip(old.Secret, now.Secret, Fact{Verb: NowSecret}, Fact{Verb: NoLongerSecret})
	facts.addIf(now.Readonly && !old.Readonly && d.Side == api.Output, Fact{Verb: NowReadonly})
	facts.addDefaults(old, now)
	facts.addReplacement(old, now)
	facts.addTokens(old, now)
	return facts
}

func (d *Delta) aspectFact() Fact {
	switch {
	case d.Aspect == TypeName:
		return Fact{Verb: TypeRenamed, Was: d.Old.Value, Is: d.New.Value}
	case d.Aspect == Options:
		return Fact{Verb: OptionsMoved, Was: d.Old.place(), Is: d.New.place()}
	case d.Aspect == Arrival:
		return Fact{Verb: WrapperChanged, Was: d.Old.Value, Is: d.New.Value}
	case d.Aspect == Bases:
		return Fact{Verb: BasesChanged, Was: d.Old.Value, Is: d.New.Value}
	case d.Old == nil:
		return Fact{Verb: OverloadAdded, Is: d.New.shown()}
	case d.New == nil:
		return Fact{Verb: OverloadRemoved, Was: d.Old.shown(), Message: d.Old.Deprecation}
	}
	return Fact{Verb: OverloadDeprecated, Is: d.New.shown(), Message: d.New.Deprecation}
}

func (s *State) kind() string {
	if s.Abstract {
		return "abstract " + string(s.Kind)
	}
	return string(s.Kind)
}

type factList []Fact

func (l *factList) addIf(condition bool, fact Fact) {
	if condition {
		*l = append(*l, fact)
	}
}

func (l *factList) flip(was, is bool, on, off Fact) {
	l.addIf(is && !was, on)
	l.addIf(was && !is, off)
}

func (l *factList) addTypes(d *Delta) {
	old, now := d.Old, d.New
	rewrapped := d.Fit != Misfits && d.losesByWrapper()
	switch {
	case rewrapped && d.Fit == Unsure: // the wrapper's fact shows both types, and is sure
	case old.Position != now.Position:
		*l = append(*l, Fact{Verb: TypeChanged, Was: old.place(), Is: now.place()})
	case old.Static != now.Static && d.Side != "": // an enum tells this once, for all its members
		*l = append(*l, Fact{Verb: KindChanged, Was: old.holder(), Is: now.holder()})
	case d.changesConstant():
		*l = append(*l, Fact{Verb: ValueChanged, Was: old.shown(), Is: now.shown()})
	case d.Fit != Same && d.OfElements():
		*l = append(*l, Fact{Verb: TypeChanged, Was: old.Type.Elems[0].String(), Is: now.Type.Elems[0].String()})
	case d.Fit != Same:
		was, is := contrast(old.Type, now.Type)
		*l = append(*l, Fact{Verb: TypeChanged, Was: was, Is: is})
	}
	l.addIf(now.Abstract && !old.Abstract, Fact{Verb: KindChanged, Was: "member", Is: "abstract member"})
	if rewrapped {
		*l = append(*l, Fact{Verb: WrapperChanged, Was: old.Wrappers.Spell(old.Type), Is: now.Wrappers.Spell(now.Type)})
	}
}

func (s *State) holder() string {
	if s.Static {
		return "static member"
	}
	return "instance member"
}

// changesConstant reports whether a constant gets another value of the same primitive, or no longer says which.
func (d *Delta) changesConstant() bool {
	old, now := d.Old.Type, d.New.Type
	constant := d.Side != api.Input && (d.Kind == api.Constant || d.Old.Static)
	if !constant || old.Form != api.Literal || d.Fit == Same {
		return false
	}
	primitive := old.Elems[0].Name
	return now.Is(primitive) || now.Form == api.Literal && now.Name != old.Name && now.Elems[0].Is(primitive)
}

// losesByWrapper reports whether callers feel that a wrapper came or went.
func (d *Delta) losesByWrapper() bool {
	old, now := d.Old.Wrappers&^api.Resolvable, d.New.Wrappers&^api.Resolvable
	switch {
	case old == now, d.Old.Type.Form <= api.Any && d.Side == api.Output, d.New.Type.Form <= api.Any:
		return false
	case d.Side == api.Output:
		// Data that gains Input is made by programs, even if no use in the package shows that.
		gainsInput := now&api.AsInput != 0 && d.Kind != api.Interface && d.Kind != api.Alias
		return old&api.AsInput == 0 && (old&api.Late != now&api.Late || gainsInput)
	case d.Fit == Same && old&^now&api.AsInputElements != 0:
		return true
	}
	const whole = api.AsInput | api.AsOutput
	return now&api.AsInput == 0 && old&whole != now&whole
}

// addDefaults believes the docs only where both versions state a default, as silence is no evidence.
func (l *factList) addDefaults(old, now *State) {
	if old.Value != now.Value {
		*l = append(*l, Fact{Verb: DefaultChanged, Was: old.Value, Is: now.Value})
		return
	}
	was, is := old.StatedDefault, now.StatedDefault
	l.addIf(was != "" && is != "" && plainName(was) != plainName(is), Fact{Verb: DefaultChanged, Was: was, Is: is, Source: api.FromDocs})
}

// addReplacement takes neither docs that merely arrive nor a sentence that goes for a change in behaviour.
func (l *factList) addReplacement(old, now *State) {
	stated := now.Replaces == api.FromSDK || now.Replaces == api.FromDocs && old.Documented
	l.addIf(stated && old.Replaces == "", Fact{Verb: NowReplaces, Source: now.Replaces})
	l.addIf(old.Replaces == api.FromSDK && now.Replaces == "", Fact{Verb: NoLongerReplaces, Source: old.Replaces})
}

func (l *factList) addTokens(old, now *State) {
	if old.Token == "" || now.Token == "" {
		return // without a readable script, the aliases are unknown too
	}
	l.addIf(old.Token != now.Token, Fact{Verb: TokenChanged, Was: old.Token, Is: now.Token})
	// An alias for the token just left is part of that change.
	gained, lost := listBut(now.Aliases, old.Token), listBut(old.Aliases, now.Token)
	l.addIf(gained != "", Fact{Verb: AliasAdded, Is: gained})
	l.addIf(lost != "", Fact{Verb: AliasRemoved, Was: lost})
}

func listBut(list []string, one string) string {
	return strings.Join(Without(list, []string{one}), ", ")
}
