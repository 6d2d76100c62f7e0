// Package stack reads a `pulumi stack export`, and says which changes touch its resources. It keeps
// their types, places and the names of their inputs. It keeps no value, since any may be secret.
//
// assets/upgrade/stack.ts holds the same rules for the browser, and testdata/cases.json tests both.
package stack

import (
	"slices"
	"strings"
)

// ProviderPrefix starts the type of a provider: pulumi:providers:aws.
const ProviderPrefix = "pulumi:providers:"

// A Stack is what a program has deployed.
type Stack struct {
	// Resources include providers, but neither the engine's own nor those that wait to be deleted.
	Resources []*Resource
}

// A Resource is one resource, component or provider.
type Resource struct {
	URN      string
	Type     string
	Custom   bool   // a provider manages it, which is not so for a component
	External bool   // the program only reads it, as with Bucket.get
	Default  bool   // a provider that the engine made from the stack's configuration
	Version  string // of a provider, without a leading v; empty if it is not stated
	File     string // where the program makes it, relative to the project; empty if unknown
	Line     int

	inputs *input
}

// Provider returns the name of the provider that the resource belongs to or is, such as "aws".
func (r *Resource) Provider() string {
	return ProviderOf(r.Type)
}

// ProviderOf returns "aws" for both aws:s3/bucket:Bucket and pulumi:providers:aws.
func ProviderOf(token string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(token, ProviderPrefix), ":")
	return name
}

// IsProvider reports whether the resource is a provider, default or not.
func (r *Resource) IsProvider() bool { return strings.HasPrefix(r.Type, ProviderPrefix) }

// MustBeDeclared reports whether its provider's package has to have a class for the resource's type. That is
// not so for a component, to which a program may give any type.
func (r *Resource) MustBeDeclared() bool { return r.Custom && !r.IsProvider() }

// Providers returns the names of the stack's providers, sorted.
func (s *Stack) Providers() []string {
	var names []string
	for _, r := range s.Resources {
		if r.IsProvider() {
			names = append(names, r.Provider())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Versions returns the distinct versions that the stack states for a provider, in the stack's order.
func (s *Stack) Versions(provider string) []string {
	var versions []string
	for _, r := range s.Resources {
		if r.Version != "" && r.Provider() == provider && !slices.Contains(versions, r.Version) {
			versions = append(versions, r.Version)
		}
	}
	return versions
}

// addMissingProviders gives each managed resource a provider, as the engine does when it loads a
// state from before providers were recorded.
func (s *Stack) addMissingProviders() {
	present := map[string]bool{}
	for _, name := range s.Providers() {
		present[name] = true
	}
	for _, r := range s.Resources {
		name := r.Provider()
		if r.Custom && !present[name] {
			present[name] = true
			s.Resources = append(s.Resources, &Resource{Type: ProviderPrefix + name, Custom: true, Default: true, inputs: &input{objects: 1}})
		}
	}
}
