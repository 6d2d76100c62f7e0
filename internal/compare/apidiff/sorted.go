package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// merge walks two sorted lists together, and passes nil for the side that lacks an item.
func merge[T any](a, b []T, compare func(a, b *T) int, visit func(a, b *T)) {
	for len(a) > 0 || len(b) > 0 {
		order := len(b) - len(a) // if one list has ended, the other comes first
		if len(a) > 0 && len(b) > 0 {
			order = compare(&a[0], &b[0])
		}
		switch {
		case order < 0:
			visit(&a[0], nil)
			a = a[1:]
		case order > 0:
			visit(nil, &b[0])
			b = b[1:]
		default:
			visit(&a[0], &b[0])
			a, b = a[1:], b[1:]
		}
	}
}

func byName(a, b *api.Prop) int { return strings.Compare(a.Name, b.Name) }

// Without returns the items of a list that a sorted one lacks.
func Without(list, sorted []string) (rest []string) {
	for _, item := range list {
		if _, found := slices.BinarySearch(sorted, item); !found {
			rest = append(rest, item)
		}
	}
	return rest
}

// mostlyShared reports whether two sorted lists have at least half of the shorter one in common.
func mostlyShared(a, b []string) bool {
	shared := len(a) - len(Without(a, b))
	return 2*shared >= min(len(a), len(b)) && (shared > 0 || len(a) == len(b))
}
