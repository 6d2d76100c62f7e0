package history

import (
	"errors"
	"fmt"
)

// A Failure is something that may work on another try.
type Failure struct {
	Package string
	Version string // empty if the listing failed
	Err     error
}

func (f Failure) Error() string {
	if f.Version == "" {
		return fmt.Sprintf("%s: %v", f.Package, f.Err)
	}
	return fmt.Sprintf("%s %s: %v", f.Package, f.Version, f.Err)
}

// Failures returns what could not be had this time.
func (p *Package) Failures() (failures []Failure) {
	if p.listErr != nil {
		failures = append(failures, Failure{Package: p.Name, Err: p.listErr})
	}
	gone := 0
	for _, v := range p.versions {
		status := v.get()
		if status.failure != nil {
			failures = append(failures, Failure{p.Name, v.Number, status.failure})
		}
		if status.Gone {
			gone++
		}
	}
	if gone > 0 && gone == len(p.versions) {
		failures = append(failures, Failure{Package: p.Name, Err: errAllGone})
	}
	return failures
}

// errAllGone is far more likely to be the registry's bad night than the truth about a package.
var errAllGone = errors.New("the registry has the tarball of none of its versions; try again later, or check the registry's address")

// Lost returns the versions that an earlier run analysed, and that would now be holes.
func (p *Package) Lost() (numbers []string) {
	for _, v := range p.versions {
		if status := v.get(); status.hole && status.analysed {
			numbers = append(numbers, v.Number)
		}
	}
	return numbers
}
