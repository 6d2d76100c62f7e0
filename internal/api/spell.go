package api

import "strings"

// String spells the type for a reader. Objects go unnamed, as their names mean nothing to a caller,
// except where a union has several.
func (t *Type) String() string { return t.spell(false) }

func (t *Type) spell(nameObjects bool) string {
	switch t.Form {
	case Unknown:
		return "unknown"
	case Any:
		if t.Name == "" {
			return "any"
		}
	case Choice:
		return Leaf(t.Name)
	case Ref:
		return Leaf(t.Name) + t.spellArguments(nameObjects)
	case Named, Foreign:
		if t.Open {
			return "(" + t.Name + " & {})"
		}
		return t.Name + t.spellArguments(nameObjects)
	case ArrayOf:
		return t.Name + t.Elems[0].spellOperand(nameObjects) + "[]"
	case MapOf:
		return "map<" + t.Elems[0].spell(nameObjects) + ">"
	case Union:
		return spellAll(t.Elems, " | ", func(m *Type) string { return m.spellMember(nameObjects || t.objects() > 1) })
	case Intersection:
		return spellAll(t.Elems, " & ", func(m *Type) string { return m.spellOperand(nameObjects) })
	case ObjectOf:
		return t.spellObject(nameObjects)
	case Func:
		return spellAll(t.Signatures, "; ", (*Signature).String)
	case Computed:
		return t.spellComputed(nameObjects)
	}
	return t.Name
}

func spellAll[T any](items []T, separator string, spell func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = spell(item)
	}
	return strings.Join(parts, separator)
}

func (t *Type) spellArguments(nameObjects bool) string {
	if len(t.Elems) == 0 {
		return ""
	}
	return "<" + spellAll(t.Elems, ", ", func(arg *Type) string { return arg.spell(nameObjects) }) + ">"
}

// spellMember spells a member of a union, in brackets if it would swallow those that follow.
func (t *Type) spellMember(nameObjects bool) string {
	if t.Form == Func {
		return "(" + t.spell(nameObjects) + ")"
	}
	return t.spell(nameObjects)
}

// spellOperand spells what stands before [] or beside &.
func (t *Type) spellOperand(nameObjects bool) string {
	endsInType := t.Form == Computed && strings.HasSuffix(t.Name, Hole) // such as keyof T
	if t.Form == Union || t.Form == Intersection || endsInType {
		return "(" + t.spell(nameObjects) + ")"
	}
	return t.spellMember(nameObjects)
}

// objects counts those among the members of a union. It stops at two.
func (t *Type) objects() (count int) {
	for i := 0; i < len(t.Elems) && count < 2; i++ {
		if t.Elems[i].Form == ObjectOf {
			count++
		}
	}
	return count
}

func (t *Type) spellObject(named bool) string {
	switch {
	case !named:
		return "object"
	case t.Name == "":
		return "{}"
	}
	return t.Name
}

func (t *Type) spellComputed(nameObjects bool) string {
	var text strings.Builder
	rest := t.Name
	for _, elem := range t.Elems {
		var before string
		before, rest, _ = strings.Cut(rest, Hole)
		text.WriteString(before)
		text.WriteString(elem.spell(nameObjects))
	}
	return text.String() + rest
}

func (s *Signature) String() string {
	text := "(" + spellAll(s.Params, ", ", spellParam) + ") => " + s.Result.Wrappers.Spell(s.Result.Type)
	if s.Result.Optional {
		text += " | undefined"
	}
	if len(s.Generics) > 0 {
		text = "<" + spellAll(s.Generics, ", ", spellGeneric) + ">" + text
	}
	if s.Constructs {
		text = "new " + text
	}
	return text
}

func spellParam(p Prop) string {
	switch {
	case p.Rest:
		return "..." + p.Name + ": " + p.Type.String()
	case p.Explicit:
		return p.Name + ": " + p.Type.spellMember(false) + " | undefined"
	case p.Optional:
		return p.Name + "?: " + p.Wrappers.Spell(p.Type)
	}
	return p.Name + ": " + p.Wrappers.Spell(p.Type)
}

func spellGeneric(p Prop) string {
	if p.Type.Form == Any {
		return p.Name
	}
	return p.Name + " extends " + p.Type.String()
}

// SpellBases lists what the object inherits from.
func (o *Object) SpellBases() string { return spellAll(o.Bases, ", ", (*Type).String) }

// spellTag spells an inline object by the constant that tells it from others in a union, if it has one.
func (o *Object) spellTag() string {
	for i := range o.Props {
		if p := &o.Props[i]; p.Type.Form == Literal && !p.Optional {
			return "{ " + p.Name + ": " + p.Type.Name + " }"
		}
	}
	return ""
}
