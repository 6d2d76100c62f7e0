package apidiff

import (
	"slices"

	"sdklog/internal/api"
)

// valueSort says what a name is in an expression. It is empty for a mere type.
func valueSort(s *api.Subject) string {
	switch {
	case s.Value != nil:
		return "value"
	case s.Kind == api.Interface || s.Kind == api.Alias || s.Unnamed:
		return ""
	}
	return string(s.Kind)
}

// kindFit says whether a name can still be used in the ways that it could.
func kindFit(old, now *api.Subject) Fit {
	was, is := valueSort(old), valueSort(now)
	switch {
	case old.Type != nil && now.Type == nil, was != "" && is == "", now.Abstract && !old.Abstract, stopsTakingValues(old, now):
		return Misfits
	case isClass(old) && isOnlyCalled(now), isOnlyCalled(old) && isClass(now):
		return Misfits
	case holdsValues(old) && now.Kind == api.Module: // they are compared one by one
	case was != "" && was != is && old.Kind != api.Module:
		return Unsure
	}
	return Same
}

// isOnlyCalled is true of a function that cannot stand after new.
func isOnlyCalled(s *api.Subject) bool {
	constructs := func(call *api.Signature) bool { return call.Constructs }
	return s.Value != nil && s.Value.Form == api.Func && !slices.ContainsFunc(s.Value.Signatures, constructs)
}

// nominalEnum is how an enum that takes no bare values is told from one that does.
const nominalEnum api.Kind = "TypeScript enum"

func stopsTakingValues(old, now *api.Subject) bool {
	return old.Kind == api.Enum && !isNominal(old) && isNominal(now)
}
