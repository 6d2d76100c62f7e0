package typescript

import (
	"maps"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// A unit is what has been converted of one file or one top-level namespace, with all that the
// conversions took from elsewhere. The next version keeps it if all of that is the same.
type unit struct {
	scope    *dts.Scope
	types    map[memoKey]converted
	subjects map[string][]draft // by usual name

	reads  []program.Read
	names  map[*dts.Decl]string // the answers of linker.names that it used
	uses   map[dts.Unit]bool    // the units whose conversions it holds
	script bool                 // it consulted the script beside its file
	unkept bool                 // it found a problem, which each version must find again
}

// A memoKey is a declaration or an inline object, and the way in which it is converted.
type memoKey struct {
	decl             *dts.Decl
	object           *dts.Type
	nested, allBases bool
}

// A session is one version's work in a unit.
type session struct {
	*unit
	id       dts.Unit
	resolver *program.Resolver
}

// scopeOf returns the parse of a unit in this version, or nil.
func (l *linker) scopeOf(id dts.Unit) *dts.Scope {
	f := l.Files[id.File]
	switch {
	case f == nil:
		return nil
	case id.Block == "":
		return &f.Scope
	}
	return f.Blocks[id.Block].Body
}

// keepUnits takes over the units of the previous version that still hold.
func (l *linker) keepUnits(previous *Reading) {
	l.units = make(map[dts.Unit]*unit, len(previous.units))
	var dropped []dts.Unit
	users := map[dts.Unit][]dts.Unit{}
	for id, u := range previous.units {
		if !l.holds(id, u, previous.program) {
			dropped = append(dropped, id)
			continue
		}
		l.units[id] = u
		for used := range u.uses {
			users[used] = append(users[used], id)
		}
	}
	for ; len(dropped) > 0; dropped = dropped[1:] {
		for _, user := range users[dropped[0]] {
			if l.units[user] != nil {
				delete(l.units, user)
				dropped = append(dropped, user)
			}
		}
	}
}

func (l *linker) holds(id dts.Unit, u *unit, previous *program.Program) bool {
	if u.unkept || u.scope != l.scopeOf(id) || !l.SameAugmentations(previous, id.File) {
		return false
	}
	if u.script {
		path := program.ScriptOf(id.File)
		old, now := previous.Tree.File(path), l.Tree.File(path)
		if old != now && (old == nil || now == nil || !l.dialect.SameScript(old, now, id)) {
			return false
		}
	}
	for key, name := range u.names {
		if l.names[key] != name {
			return false
		}
	}
	return !slices.ContainsFunc(u.reads, func(read program.Read) bool { return !l.SameRead(previous, read) })
}

// session opens a unit for work. It works on a copy, as earlier versions share the unit.
func (l *linker) session(id dts.Unit) *session {
	if s := l.sessions[id]; s != nil {
		return s
	}
	u := &unit{
		scope: l.scopeOf(id), types: map[memoKey]converted{}, subjects: map[string][]draft{},
		names: map[*dts.Decl]string{}, uses: map[dts.Unit]bool{},
	}
	if kept := l.units[id]; kept != nil {
		maps.Copy(u.types, kept.types)
		maps.Copy(u.subjects, kept.subjects)
		maps.Copy(u.names, kept.names)
		maps.Copy(u.uses, kept.uses)
		u.reads = kept.reads
		u.script = kept.script
	}
	var own *program.File
	if id.Block == "" {
		own = l.Files[id.File]
	}
	l.units[id] = u
	l.sessions[id] = &session{u, id, l.Recorder(own)}
	return l.sessions[id]
}

// closeSessions adds to each unit what this version's work in it has read.
func (l *linker) closeSessions() {
	for _, s := range l.sessions {
		reads := s.resolver.Reads()
		known := make(map[program.Read]bool, len(s.reads))
		for _, read := range s.reads {
			known[read] = true
		}
		reads = slices.DeleteFunc(reads, func(read program.Read) bool { return known[read] })
		s.reads = append(reads, s.reads...)
	}
}

// remembered returns the conversion of a declaration, if its unit has it. The present unit now depends on that one.
func (c Context) remembered(d program.Decl, nested bool) (converted, bool) {
	id := *d.Scope.Unit
	c.dependOn(id)
	if u := c.units[id]; u != nil {
		known, ok := u.types[memoKey{decl: d.Decl, nested: nested}]
		return known, ok
	}
	return converted{}, false
}

func (c Context) dependOn(id dts.Unit) {
	if c.work != nil && c.work.id != id {
		c.work.uses[id] = true
	}
}

// NameOf returns the usual name of a symbol, or nothing if it is no subject.
func (c Context) NameOf(s *program.Symbol) string {
	name := c.names[s.Key()]
	c.work.names[s.Key()] = name
	return name
}

// noteDangling records a name that leads into the package, and to nothing.
func (c Context) noteDangling(name string) {
	c.work.unkept = true
	line := int(c.current.Last) + c.Files[c.current.File()].Blocks[c.current.Unit.Block].Offset
	c.dangling = append(c.dangling, api.Problem{File: c.current.File(), Line: line, Message: name + " is not declared", Dangling: true})
}
