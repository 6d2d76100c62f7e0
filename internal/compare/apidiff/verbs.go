package apidiff

// Verb is what happened.
type Verb string

// The verbs, as JSON has them.
const (
	Added            Verb = "added"
	Removed          Verb = "removed"
	NowRequired      Verb = "now-required"
	NowOptional      Verb = "now-optional"
	TypeChanged      Verb = "type-changed"
	Deprecated       Verb = "deprecated"
	Undeprecated     Verb = "undeprecated"
	NowSecret        Verb = "now-secret"
	NoLongerSecret   Verb = "no-longer-secret"
	DefaultChanged   Verb = "default-changed"
	NowReplaces      Verb = "now-replaces"
	NoLongerReplaces Verb = "no-longer-replaces"
	TokenChanged     Verb = "token-changed"
	AliasAdded       Verb = "alias-added"
	AliasRemoved     Verb = "alias-removed"
	DocsChanged      Verb = "docs-changed"
	ValueChanged     Verb = "changed" // a constant, or a field of package.json

	KindChanged        Verb = "kind-changed"
	BasesChanged       Verb = "bases-changed"
	OptionsMoved       Verb = "options-moved"
	TypeRenamed        Verb = "type-renamed"
	WrapperChanged     Verb = "wrapper-changed"
	NowReadonly        Verb = "now-readonly"
	OverloadAdded      Verb = "overload-added"
	OverloadRemoved    Verb = "overload-removed"
	OverloadDeprecated Verb = "overload-deprecated"
)
