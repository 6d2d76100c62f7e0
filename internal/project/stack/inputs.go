package stack

import (
	"encoding/json"
	"strings"

	"sdklog/internal/api/match"
)

// wrapperKey marks an object as Pulumi's wrapper around a secret, an asset or a resource.
const wrapperKey = "4dabf18193072939515e22adb298388d"

// An input is the shape of what is set at one path. The items of a list share one.
type input struct {
	times   int               // how many of the parent's objects set it
	objects int               // how many objects are set here
	hidden  bool              // it may hold more than the stack shows, as a secret does
	keys    map[string]*input // by folded name; properties and the keys of maps look alike
}

func (in *input) add(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			in.add(item)
		}
	case map[string]any:
		in.addObject(value)
	}
}

func (in *input) addObject(object map[string]any) {
	if object[wrapperKey] != nil {
		in.hidden = true
		return
	}
	in.objects++
	// A bridged provider lists the inputs that it filled in itself.
	filledIn, _ := object["__defaults"].([]any)
	for _, name := range filledIn {
		if name, ok := name.(string); ok {
			delete(object, name)
		}
	}
	for name, value := range object {
		if value != nil && !strings.HasPrefix(name, "__") {
			child := in.child(match.Fold(name))
			child.times++
			child.add(value)
		}
	}
}

// child returns the input under a key, which it adds if need be.
func (in *input) child(key string) *input {
	if in.keys == nil {
		in.keys = map[string]*input{}
	}
	if in.keys[key] == nil {
		in.keys[key] = &input{}
	}
	return in.keys[key]
}

// couldBeMap reports whether the input may be a map of objects.
func (in *input) couldBeMap() bool {
	for _, child := range in.keys {
		if child.objects == 0 && !child.hidden {
			return false
		}
	}
	return true
}

// expandSettings decodes a provider's nested settings, which the engine stores as JSON in a string.
func expandSettings(settings map[string]any) {
	for name, value := range settings {
		text, _ := value.(string)
		var nested any
		err := json.Unmarshal([]byte(text), &nested)
		if err == nil {
			settings[name] = nested
		}
	}
}
