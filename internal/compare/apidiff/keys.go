package apidiff

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
)

// A Key finds the subjects that have something in common, such as a token, when a successor is sought.
type Key struct {
	Kind KeyKind
	Text string
}

// Compare orders keys by kind and text.
func (k Key) Compare(other Key) int {
	if k.Kind != other.Kind {
		return cmp.Compare(k.Kind, other.Kind)
	}
	return strings.Compare(k.Text, other.Text)
}

// A KeyKind says what the subjects under a key have in common.
type KeyKind uint8

// The kinds of key.
const (
	AliasKey      KeyKind = iota // a former token
	mentionKey                   // a name in the deprecation message
	tokenKey                     // the token
	plainTokenKey                // the token, however it is spelt
	nameKey                      // the name, however it is spelt
	leafKey                      // the last segment of the name
	tailKey                      // the name without one or more of its first segments
	stemKey                      // see [stem]
	membersKey                   // the names of the properties
	// KeyKinds is how many there are.
	KeyKinds
)

// Keys returns the texts of a subject's keys of one kind, sorted. The subject may be nil.
func Keys(s *api.Subject, kind KeyKind) []string {
	switch {
	case s == nil || s.Hidden || s.Kind == api.Manifest:
		return nil
	case kind == AliasKey:
		return s.Aliases
	case kind == mentionKey:
		return sortedSet(mentions(s.Deprecation))
	case s.Same != "":
		return nil
	}
	switch kind {
	case tokenKey:
		return unlessEmpty(s.Token)
	case plainTokenKey:
		return unlessEmpty(plainName(s.Token))
	case nameKey:
		return []string{plainName(s.Name)}
	case leafKey:
		return []string{plainName(api.Leaf(s.Name))}
	case tailKey:
		return sortedSet(tails(s.Name))
	case stemKey:
		return []string{stem(s.Name)}
	}
	return unlessEmpty(membersText(s))
}

func unlessEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// plainName makes max_size, maxSize and MaxSize one name.
func plainName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// tails returns net.Subnet and Subnet for classic.net.Subnet.
func tails(name string) (list []string) {
	for i := range len(name) {
		if name[i] == '.' {
			list = append(list, name[i+1:])
		}
	}
	return list
}

var versionSuffix = regexp.MustCompile(`V\d+$`)

// stem is equal for near-identical names in one module: WorkerRoute and WorkersRoute, Policies and
// Policy, BucketV2 and Bucket.
func stem(name string) string {
	leaf := api.Leaf(name)
	if strings.Contains(leaf, "V") {
		leaf = versionSuffix.ReplaceAllString(leaf, "")
	}
	leaf = strings.ReplaceAll(plainName(leaf), "ies", "y")
	return plainName(api.Parent(name)) + " " + strings.ReplaceAll(leaf, "s", "")
}

// membersText is equal for subjects of one kind whose properties have the same names. It is empty if
// those names say too little: many unrelated resources are just a name and tags.
func membersText(s *api.Subject) string {
	var count int
	var sum uint64
	for _, name := range memberNames(s) {
		switch name {
		case "id", "name", "tags", "description", api.Constructor:
		default:
			count++
			sum += xxh3.HashString(name)
		}
	}
	if count < 2 || s.Kind == api.Enum && count < 3 { // many enums are just on and off
		return ""
	}
	return string(s.Kind) + strconv.FormatUint(sum, 36)
}

// memberNames returns those of a subject's own properties, sorted.
func memberNames(s *api.Subject) (names []string) {
	objects := []*api.Object{s.Input, s.Output}
	for _, t := range [...]*api.Type{s.Type, s.Value} {
		if t != nil && t.Object != s.Output {
			objects = append(objects, t.Object)
		}
	}
	for _, o := range objects {
		if o != nil {
			names = appendNames(names, o.Props)
		}
	}
	return sortedSet(names)
}

func appendNames(names []string, props []api.Prop) []string {
	names = slices.Grow(names, len(props))
	for i := range props {
		names = append(names, props[i].Name)
	}
	return names
}
