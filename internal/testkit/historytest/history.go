// Package historytest makes random histories of a made-up provider, for property tests.
package historytest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"sdklog/internal/api"
	"sdklog/internal/testkit/sdktest"
)

// A Style says what may happen in a history, besides edits, renames and names that come back.
type Style struct {
	Releases int
	Shares   bool // types are used twice, by themselves, and in unions
	Restless bool // one property changes in every release
}

// Anything allows every kind of edit, in a short history.
var Anything = Style{Releases: 6, Shares: true}

// A history is a made-up provider while it is edited.
type history struct {
	Style
	t     *rapid.T
	sdk   sdktest.SDK
	names int
}

// Draw returns the files of each version of a random history.
func Draw(t *rapid.T, s Style) (versions []map[string]string) {
	h := history{Style: s, t: t, sdk: sdktest.SDK{Types: map[string][]sdktest.Prop{}}}
	h.addResource()
	if !s.Restless {
		h.addResource()
		h.sdk.Functions = []sdktest.Subject{{Name: "shop.getWidget", Props: h.props(1)}}
	}
	for i := range s.Releases {
		versions = append(versions, h.sdk.Files("acme", fmt.Sprintf("1.%d.0", i)))
		if s.Restless {
			h.sdk.Config = []sdktest.Prop{{Name: "busy", Type: h.typ(1), Required: h.below(2) == 1, Secret: i%2 == 0}}
		}
		for range 1 + h.below(3) {
			h.edit()
		}
	}
	return versions
}

func (h *history) below(n int) int { return rapid.IntRange(0, n-1).Draw(h.t, "") }

func pick[T any](h *history, options ...T) T { return options[h.below(len(options))] }

func (h *history) fresh(prefix string) string {
	h.names++
	return fmt.Sprint(prefix, h.names)
}

// name picks one of a few, so that names come back, and some are each other's plurals.
func (h *history) name(prefix string) string { return prefix + pick(h, "a", "as", "b", "c") }

func (h *history) scalar() string {
	return pick(h, "string", "number", "any", "string | number", "string[]")
}

func (h *history) object(depth int) string {
	if h.Shares && len(h.sdk.Types) > 0 && h.below(2) == 1 {
		return pick(h, slices.Sorted(maps.Keys(h.sdk.Types))...)
	}
	name := h.fresh(pick(h, "shop.T", "yard.T"))
	h.sdk.Types[name] = nil // so that its own properties may pick it
	h.sdk.Types[name] = h.props(depth - 1)
	return name
}

func (h *history) typ(depth int) string {
	switch {
	case depth == 0 || h.below(2) == 0:
		return h.scalar()
	case h.Shares && h.below(4) == 3:
		return h.object(depth) + " | " + h.object(depth)
	}
	return h.wrap(h.object(depth))
}

func (h *history) wrap(object string) string {
	return object + pick(h, "", "[]", " | string")
}

func (h *history) props(depth int) (props []sdktest.Prop) {
	for range 1 + h.below(2) {
		props = h.addProp(props, depth)
	}
	return props
}

func (h *history) addProp(props []sdktest.Prop, depth int) []sdktest.Prop {
	name := h.name("p")
	if hasProp(props, name) {
		return props
	}
	p := sdktest.Prop{Name: name, Type: h.typ(depth), Required: h.below(2) == 1, Only: pick(h, "", api.Input, api.Output)}
	return append(props, p)
}

func objectIn(typ string) string { return strings.TrimSuffix(strings.Fields(typ)[0], "[]") }

func hasProp(props []sdktest.Prop, name string) bool {
	return slices.ContainsFunc(props, func(p sdktest.Prop) bool { return p.Name == name })
}

func (h *history) hasResource(name string) bool {
	return slices.ContainsFunc(h.sdk.Resources, func(r sdktest.Subject) bool { return r.Name == name })
}

func (h *history) addResource() {
	if name := h.name("shop.R"); !h.hasResource(name) {
		h.sdk.Resources = append(h.sdk.Resources, sdktest.Subject{Name: name, Props: h.props(2)})
	}
}

func (h *history) edit() {
	switch choice := h.below(8); {
	case len(h.sdk.Resources) == 0:
		h.addResource()
	case choice < 4 && len(h.sdk.Types) > 0:
		name := pick(h, slices.Sorted(maps.Keys(h.sdk.Types))...)
		h.sdk.Types[name] = h.editProps(h.sdk.Types[name])
	case choice < 6:
		r := &h.sdk.Resources[h.below(len(h.sdk.Resources))]
		r.Props = h.editProps(r.Props)
	case choice == 6 && h.sdk.Functions != nil:
		h.sdk.Functions[0].Props = h.editProps(h.sdk.Functions[0].Props)
	default:
		h.editResource(h.below(len(h.sdk.Resources)))
	}
}

func (h *history) editResource(i int) {
	r := &h.sdk.Resources[i]
	token := r.Token
	if token == "" {
		token = r.UsualToken()
	}
	switch h.below(6) {
	case 0:
		h.sdk.Resources = slices.Delete(h.sdk.Resources, i, i+1)
	case 1:
		h.addResource()
	case 2:
		r.Token = "acme:" + h.name("v") + ":" + r.Name
		r.Aliases = pick(h, nil, []string{token}, append(r.Aliases, token))
	case 3:
		r.Deprecated = pick(h, "", "Going.")
	case 4:
		r.Aliases = nil
	default:
		if name := h.name("shop.R"); !h.hasResource(name) {
			r.Name = name
			r.Token = ""
			r.Aliases = pick(h, nil, []string{token})
		}
	}
}

func (h *history) editProps(props []sdktest.Prop) []sdktest.Prop {
	if len(props) == 0 || h.below(5) == 4 {
		return h.addProp(props, 1)
	}
	i := h.below(len(props))
	p := &props[i]
	holdsObject := strings.Contains(p.Type, ".")
	switch choice := h.below(9); {
	case choice == 0:
		p.Type = h.typ(1)
	case choice == 1 && holdsObject:
		p.Type = h.wrap(objectIn(p.Type))
	case choice <= 2 && !holdsObject:
		p.Type = h.scalar()
	case choice == 3:
		p.Required = !p.Required
	case choice == 4:
		return slices.Delete(props, i, i+1)
	case choice == 5:
		if name := h.name("p"); !hasProp(props, name) {
			p.Name = name
		}
	case choice == 6:
		p.Deprecated = pick(h, "", "Going.")
	case choice == 7:
		p.Secret = pick(h, false, true)
		p.Replaces = pick(h, false, true)
		p.Default = pick(h, "", "1", "2")
	case choice == 8:
		p.Doc = pick(h, "", "About "+p.Name+".", "About "+p.Name+",\nat length.")
	}
	return props
}
