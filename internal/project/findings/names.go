package findings

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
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
	for _, find := range []func(module, name string, language program.Language) *spot{j.respelt, j.setting, j.echo, j.nestedType, j.goMember} {
		if at := find(module.module, name, language); at != nil {
			return at
		}
	}
	if name == defaultExport || language == program.Python && isTypesModule(name) {
		return module
	}
	if whole := j.asValue(module); whole != module {
		if at := j.read(j.valueOf(whole), name, language); at.props != nil {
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

// respelt finds a subject under the name that a generator gives it: NewWidget and LookupWidget in Go,
// and getWidgetOutput anywhere.
func (j *joiner) respelt(module, name string, language program.Language) *spot {
	spellings := functionSpellings(name, language)
	if class, isConstructor := strings.CutPrefix(name, "New"); isConstructor && language == program.Go {
		spellings = append(spellings, class)
	}
	for _, spelling := range spellings {
		found := j.old.spelt(api.Join(module, spelling), language)
		subject := j.old.resolve(found)
		if subject != nil && (subject.Kind == api.Function || name == "New"+spelling) {
			return j.named(found)
		}
	}
	return nil
}

func functionSpellings(name string, language program.Language) []string {
	name = strings.TrimSuffix(strings.TrimSuffix(name, "Output"), "_output")
	if what, isLookup := strings.CutPrefix(name, "Lookup"); isLookup && language == program.Go {
		return []string{name, "get" + what}
	}
	return []string{name}
}

// goGetter finds Go's GetWidget, which is Widget.get. The function getWidget is then LookupWidget.
func (j *joiner) goGetter(module, name string, language program.Language) *spot {
	class, isGetter := strings.CutPrefix(name, "Get")
	if !isGetter || language != program.Go {
		return nil
	}
	subject := j.old.resolve(j.old.spelt(api.Join(module, class), language))
	if subject == nil || subject.Kind != api.Resource {
		return nil
	}
	return &spot{class: subject, touched: j.named(subject.Name).touched}
}

// goMember finds what Go flattens into a package: Size_Big or SizeBig for an enum's member,
// Runtime_NODEJS for a static one, and CfnWidget_RuleProperty for a type in a namespace.
func (j *joiner) goMember(module, name string, language program.Language) *spot {
	if language != program.Go {
		return nil
	}
	for cut := len(name) - 1; cut > 0; cut-- {
		owner := j.old.spelt(api.Join(module, name[:cut]), language)
		if owner == "" || name[cut-1] == '_' {
			continue
		}
		member := strings.TrimPrefix(name[cut:], "_")
		subject := j.old.resolve(owner)
		if subject == nil || subject.Kind != api.Enum && name[cut] != '_' {
			continue
		}
		whole := j.named(owner)
		at := *j.member(whole, member, language)
		at.touched = slices.Concat(whole.touched, at.touched)
		return &at
	}
	return nil
}

// setting finds config.zone, which is the provider's input of that name.
func (j *joiner) setting(module, name string, language program.Language) *spot {
	provider := j.old.Subject("Provider")
	if module != "config" || provider == nil || j.old.Dialect != api.Pulumi {
		return nil
	}
	if language == program.Go {
		name = strings.TrimPrefix(name, "Get")
	}
	return j.read(j.side(provider, api.Input), name, language)
}

// echoes are the endings of the types that a generator declares for a resource or a function.
var echoes = []struct {
	ending string
	side   api.Side
}{
	{"OutputArgs", api.Input}, {"Args", api.Input}, {"Props", api.Input}, {"Config", api.Input},
	{"Result", api.Output}, {"ResultOutput", api.Output}, {"State", api.Output}, {"Output", api.Output},
}

// echo finds a type such as WidgetArgs or GetWidgetResult, which is one side of a subject.
func (j *joiner) echo(module, name string, language program.Language) *spot {
	for _, echo := range echoes {
		stem, found := strings.CutSuffix(strings.TrimPrefix(name, "Awaitable"), echo.ending)
		if !found || stem == "" {
			continue
		}
		spellings := append(functionSpellings(stem, language), strings.ToLower(stem[:1])+stem[1:])
		for _, spelling := range spellings {
			subject := j.old.resolve(j.old.spelt(api.Join(module, spelling), language))
			if subject == nil || !hasSides(subject) {
				continue
			}
			at := j.side(subject, echo.side)
			at.isType = true
			at.touched = keep(j.changes.ofSubject(subject.Name), isRemoval)
			if at.touched == nil {
				at.touched = j.lostName(api.Join(module, name), subject, echo.side)
			}
			return at
		}
	}
	return nil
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

// isTypesModule reports whether a folder holds only the nested types of the modules around it.
func isTypesModule(name string) bool {
	switch match.Fold(name) {
	case "types", "input", "inputs", "output", "outputs", "enums":
		return true
	}
	return false
}
