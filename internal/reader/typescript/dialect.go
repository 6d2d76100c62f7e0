package typescript

import (
	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
	"sdklog/internal/source/tarball"
)

// A Dialect is what a framework adds to the reading of one version: it recognises resources, strips
// wrappers, and drops its generator's echoes. Embed [Plain], and override what differs.
type Dialect interface {
	// Role says what becomes of a public name. It is asked of every name in every version, so it must be quick.
	Role(e program.Export) Role
	// UsualName returns the name that a symbol with several should go by, if the framework has a rule for that.
	UsualName(s *program.Symbol) string
	// Subjects returns those of a symbol, the one called name first, or nil to have it read as plain TypeScript.
	Subjects(c Context, name string, s *program.Symbol) []*api.Subject
	// Unwrap returns what a wrapper such as Input<T> holds, or nil for any other type.
	Unwrap(c Context, t *dts.Type) (*dts.Type, api.Wrappers)
	// Known returns what a name of the framework's own stands for, or nil. s is nil if the name is not declared.
	Known(name string, s *program.Symbol) *api.Type
	// IsData reports whether an interface describes plain data, which a resource shows under its own paths.
	IsData(d *dts.Decl) bool
	// Skips reports whether a member of a class only repeats something else.
	Skips(c Context, class *dts.Decl, m *dts.Member) bool
	// Annotate adds what the framework knows to the properties of a declaration, which is nil for an inline object.
	Annotate(c Context, d *dts.Decl, props []api.Prop)
	// SameScript reports whether all that was read from a script for one unit is the same in its next version.
	SameScript(old, now *tarball.File, unit dts.Unit) bool
}

// A Role is what becomes of a public name.
type Role uint8

// The roles.
const (
	Shown     Role = iota
	Whole          // shown, with what its namespace holds left out
	Secondary      // shown only if its symbol has no other name
	Hidden         // others can refer to it, but it has no changes of its own
	Dropped        // it is read where others use it, as if it were not exported
)

// Plain is the dialect of a package without a framework.
type Plain struct{}

// Role shows every name.
func (Plain) Role(program.Export) Role { return Shown }

// UsualName has no rule.
func (Plain) UsualName(*program.Symbol) string { return "" }

// Subjects recognises nothing.
func (Plain) Subjects(Context, string, *program.Symbol) []*api.Subject { return nil }

// Unwrap knows no wrapper.
func (Plain) Unwrap(Context, *dts.Type) (*dts.Type, api.Wrappers) { return nil, 0 }

// Known knows no name.
func (Plain) Known(string, *program.Symbol) *api.Type { return nil }

// IsData is true of an interface without methods.
func (Plain) IsData(d *dts.Decl) bool {
	for i := range d.Members {
		if d.Members[i].Kind == dts.Method {
			return false
		}
	}
	return true
}

// Skips skips nothing.
func (Plain) Skips(Context, *dts.Decl, *dts.Member) bool { return false }

// Annotate adds nothing.
func (Plain) Annotate(Context, *dts.Decl, []api.Prop) {}

// SameScript assumes that any change matters.
func (Plain) SameScript(_, _ *tarball.File, _ dts.Unit) bool { return false }
