package findings

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/project/program"
)

// A generator gives each language names that are no subjects of the API. These find what such a name stands
// for, and return nil if it is not of their kind.

// generatedName finds a subject under the name that a generator gives it: NewWidget and LookupWidget in Go,
// and getWidgetOutput anywhere.
func (j *joiner) generatedName(module, name string, language program.Language) *spot {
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

// functionSpellings returns the names that a function may be declared under: getWidget for LookupWidgetOutput.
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
			if subject == nil || !subject.HasSides() {
				continue
			}
			at := j.side(subject, echo.side)
			at.isType = true
			at.touched = keep(j.changes.ofSubject(subject.Name), isRemoval)
			if at.touched == nil {
				at.touched = j.causeOfLostEcho(api.Join(module, name), subject, echo.side)
			}
			return at
		}
	}
	return nil
}

// isTypesModule reports whether a folder holds only the nested types of the modules around it.
func isTypesModule(name string) bool {
	switch match.Fold(name) {
	case "types", "input", "inputs", "output", "outputs", "enums":
		return true
	}
	return false
}
