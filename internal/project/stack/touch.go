package stack

import (
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/rules"
)

// Certainty is how sure it is that a change touches a resource. Greater is surer.
type Certainty int

// The certainties.
const (
	No Certainty = iota
	Possible
	Certain
)

// When is the kind of a [Condition].
type When string

// A change touches a resource:
const (
	Always    When = "always"    // whatever it sets
	Used      When = "used"      // if the program reads an output or calls a method, which no stack shows
	Set       When = "set"       // if it sets the input
	Unset     When = "unset"     // if it sets the input's parent and not the input
	Defaulted When = "defaulted" // as Unset, but the SDK fills in a default, which then looks set
)

// A Condition is all that the rule needs to know of a change, so that the upgrade page can store it.
type Condition struct {
	When  When     `json:"when"`
	Paths []string `json:"paths,omitempty"` // of an input: its path, and the others to its type
}

// ConditionOf returns the condition of a change to a resource, or to something that it reaches.
func ConditionOf(c rules.Change) Condition {
	switch {
	case c.Kind != api.Resource || c.Side == api.Output:
		return Condition{When: Used}
	case c.Path == "":
		return Condition{When: Always}
	}
	condition := Condition{When: Set, Paths: append([]string{c.Path}, c.AlsoAt...)}
	becomesRequired := c.Verb == apidiff.NowRequired || c.Verb == apidiff.Added && c.Severity == rules.Breaking
	if becomesRequired || c.Verb == apidiff.DefaultChanged {
		condition.When = Unset
		if c.Old != nil && c.Old.Value != "" && c.Source != api.FromDocs {
			condition.When = Defaulted
		}
	}
	return condition
}

// Touches reports whether a change to the resource's type touches this resource.
func (r *Resource) Touches(c rules.Change) Certainty { return r.Meets(ConditionOf(c)) }

// Meets reports whether the resource meets a condition.
func (r *Resource) Meets(c Condition) Certainty {
	switch {
	case c.When == Always:
		return Certain
	case c.When == Used && r.Default: // no program holds a default provider
		return No
	case c.When == Used:
		return Possible
	case r.External: // the program gives it no inputs
		return No
	}
	result := No
	for _, path := range c.Paths {
		parents := keysOf(api.Parent(path))
		leaf := keyOf(api.Leaf(path))
		result = max(result, r.inputs.meetsAt(parents, leaf, c.When))
		if len(parents) > 0 && r.inputs.meetsUnder(parents[len(parents)-1], leaf, c.When) {
			result = max(result, Possible)
		}
	}
	return result
}

func keysOf(path string) []string {
	var keys []string
	for _, segment := range api.Segments(path) {
		keys = append(keys, keyOf(segment))
	}
	return keys
}

// keyOf folds a segment of a path, which is in quotes if it holds a dot.
func keyOf(segment string) string { return match.Fold(strings.Trim(segment, `"`)) }

// meetsAt judges the property leaf of the object that lies exactly at the path parents.
func (in *input) meetsAt(parents []string, leaf string, when When) Certainty {
	result := No
	if len(parents) == 0 {
		result = in.meets(leaf, when)
	} else if child := in.keys[parents[0]]; child != nil {
		result = child.meetsAt(parents[1:], leaf, when)
	}
	if in.hidden {
		return max(result, Possible)
	}
	return result
}

// meetsUnder judges the property leaf of every object that is set under the name parent, at any depth. A change
// at rule.port may also concern rule.not.rule.port, as it does not list every path to a shared or recursive
// type. But every way to that type ends in the same name as one of the listed paths: here, rule.
func (in *input) meetsUnder(parent, leaf string, when When) bool {
	for key, child := range in.keys {
		if key == parent && child.meetsHereOrInMap(leaf, when) {
			return true
		}
		if child.meetsUnder(parent, leaf, when) {
			return true
		}
	}
	return false
}

// meetsHereOrInMap also looks in the entries of a map, whose keys a path leaves out.
func (in *input) meetsHereOrInMap(leaf string, when When) bool {
	if in.hidden || in.meets(leaf, when) != No {
		return true
	}
	if when != Set || !in.couldBeMap() {
		return false
	}
	for _, entry := range in.keys {
		if entry.meetsHereOrInMap(leaf, when) {
			return true
		}
	}
	return false
}

// meets judges the property leaf of the objects that are set here.
func (in *input) meets(leaf string, when When) Certainty {
	times := 0
	if child := in.keys[leaf]; child != nil {
		times = child.times
	}
	switch {
	case when == Set && times > 0:
		return Certain
	case when != Set && times < in.objects && !in.hidden:
		return Certain
	case when == Defaulted && times > 0:
		return Possible
	}
	return No
}
