package findings

import (
	"sdklog/internal/api"
	"sdklog/internal/project/program"
)

// named returns the spot of a subject or module that the old version has.
func (j *joiner) named(name string) *spot {
	subject := j.old.resolve(name)
	if subject == nil || subject.Kind == api.Module {
		at := &spot{isModule: true, module: name}
		if subject != nil {
			at.module = subject.Name
			at.touched = j.changes.ofSubject(name) // it may be a second name for the module
		}
		return at
	}
	at := &spot{subject: subject, module: subject.Name, trail: trail{name}.with(subject.Name)}
	for _, name := range at.trail {
		j.used[name] = true
		at.touched = append(at.touched, j.changes.ofSubject(name)...)
	}
	if subject.Value != nil {
		at.touched = append(at.touched, keep(j.changes.at(j.old.root(subject.Value), at.trail), touchesReader)...)
	}
	return at
}

// defaultExport is the name of a module's default export, and of the value that `export =` makes it.
const defaultExport = "default"

// asValue returns what a module is when it is called or used as a type, as `export =` allows. Any
// other spot is itself.
func (j *joiner) asValue(at *spot) *spot {
	name := api.Join(at.module, defaultExport)
	if !at.isModule || j.old.resolve(name) == nil {
		return at
	}
	return j.named(name)
}

// inModule returns a member of a module.
func (j *joiner) inModule(module *spot, name string, language program.Language) *spot {
	for _, declared := range j.old.declaredIn(module.file) {
		if api.Leaf(declared) == name {
			return j.namedOrEcho(declared, language)
		}
	}
	if at := j.goGetter(module.module, name, language); at != nil {
		return at
	}
	full := api.Join(module.module, api.Segment(name))
	if found := j.old.spelt(full, language); found != "" {
		return j.namedOrEcho(found, language)
	}
	type finder func(module, name string, language program.Language) *spot
	for _, find := range []finder{j.generatedName, j.setting, j.echo, j.nestedType, j.goMember} {
		if at := find(module.module, name, language); at != nil {
			return at
		}
	}
	if name == defaultExport || language == program.Python && isTypesModule(name) {
		return module
	}
	if whole := j.asValue(module); whole != module { // the name may be a property of what `export =` exports
		at := j.read(j.valueOf(whole), name, language)
		if at.props != nil {
			return at
		}
	}
	return &spot{isModule: true, module: full}
}

// namedOrEcho is like named, but takes a hidden subject for the part of another that it repeats.
func (j *joiner) namedOrEcho(name string, language program.Language) *spot {
	subject := j.old.Outline.Subject(name)
	if subject != nil && subject.Hidden && subject.Same == "" && subject.Kind != api.Module {
		if at := j.echo(api.Parent(name), api.Leaf(name), language); at != nil {
			return at
		}
		if at := j.heldType(api.Parent(name), api.Leaf(name), api.Input); at != nil {
			return at
		}
	}
	return j.named(name)
}

// side returns the spot of a subject's inputs or outputs.
func (j *joiner) side(subject *api.Subject, side api.Side) *spot {
	j.used[subject.Name] = true
	at := &spot{old: objectType(subject.Side(side)), trail: trail{subject.Name}}
	if now := j.now.resolve(subject.Name); now != nil {
		at.now = objectType(now.Side(side))
	}
	if side == api.Output && subject.Kind == api.Resource {
		at.class = subject
	}
	return at
}
