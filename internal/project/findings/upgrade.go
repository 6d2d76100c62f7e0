package findings

import (
	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/surface"
)

// An Upgrade is all that a check needs to know of two versions. It can be cached.
type Upgrade struct {
	Old, New *surface.Packed
	Deltas   []apidiff.Delta // without changes to docs
	Coverage gate.Coverage
}

// NewUpgrade compares two versions.
func NewUpgrade(old, now *api.Package, coverage gate.Coverage) *Upgrade {
	return &Upgrade{Old: surface.Pack(old), New: surface.Pack(now), Deltas: Deltas(old, now), Coverage: coverage}
}

// Deltas returns what differs between two versions, without docs and without ties to their files.
func Deltas(old, now *api.Package) []apidiff.Delta {
	return withoutDocs(apidiff.Compare(old, now).Deltas)
}

func withoutDocs(deltas []apidiff.Delta) []apidiff.Delta {
	var kept []apidiff.Delta
	for _, d := range deltas {
		if d.OnlyDocs() {
			continue
		}
		d.Docs = nil
		d.Proof = apidiff.Proof{}
		d.Inside = withoutDocs(d.Inside)
		if d.New != nil {
			d.New.Summary = ""
		}
		kept = append(kept, d)
	}
	return kept
}
