package dts

import (
	"slices"
	"strings"
	"sync"
)

// A workspace is what a parser can take over from the last.
type workspace struct {
	stack []Member // members of the lists being parsed, so that each list is allocated once
	// common holds types such as Box.Of<string[]> by their text. Most members of a generated package have
	// one of a few, so sharing them saves much time and memory.
	common map[string]*Type
}

var workspaces = sync.Pool{New: func() any { return &workspace{common: map[string]*Type{}} }}

// Limits on what is kept in [workspace.common].
const (
	maxCommonTypes = 1000
	maxCommonText  = 64
)

// memberType parses the type of a property or variable.
func (p *parser) memberType() *Type {
	start := p.Pos
	text, _, ends := strings.Cut(p.Src[start:min(start+maxCommonText, len(p.Src))], ";")
	nearLimit := p.depth >= maxDepth-maxCommonText // parsing it might then be an error
	if known := p.common[text]; known != nil && ends && !nearLimit {
		p.Seek(start + len(text))
		return known
	}
	t := p.typ()
	if ends && p.PrevEnd == start+len(text) && len(p.common) < maxCommonTypes && meansTheSameAnywhere(t) {
		p.common[strings.Clone(text)] = detached(t)
	}
	return t
}

// meansTheSameAnywhere is true of a keyword, and of keywords inside lists, unions and generic types with
// a dotted name. Any other type may be an object, which readers tell from others by its address.
func meansTheSameAnywhere(t *Type) bool {
	switch {
	case t.Kind == Ref && t.Args == nil:
		return keywords[t.Name] == t
	case t.Kind == Array, t.Kind == Union, t.Kind == Ref && t.Module == "" && strings.Contains(t.Name, "."):
		return !slices.ContainsFunc(t.Args, func(arg *Type) bool { return !meansTheSameAnywhere(arg) })
	}
	return false
}

// detached returns a copy of such a type that does not keep its file's text in memory.
func detached(t *Type) *Type {
	if t.Args == nil {
		return t
	}
	copied := &Type{Kind: t.Kind, Readonly: t.Readonly, Name: strings.Clone(t.Name)}
	for _, arg := range t.Args {
		copied.Args = append(copied.Args, detached(arg))
	}
	return copied
}
