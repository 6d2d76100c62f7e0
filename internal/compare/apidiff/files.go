package apidiff

import "sdklog/internal/api"

// A fileSet collects the files that declare a change. A nil one collects nothing.
type fileSet struct {
	names map[string]bool
	seen  map[*api.Object]bool
}

func newFileSet() *fileSet {
	return &fileSet{names: map[string]bool{}, seen: map[*api.Object]bool{nil: true}}
}

func (f *fileSet) addOrigins(origins *Origins) {
	for _, origin := range [...]api.Origin{origins.Before, origins.After} {
		if f != nil && origin != nil {
			f.names[origin.File()] = true
		}
	}
}

// addType adds the files of the nested types that come or go with a property.
func (f *fileSet) addType(t *api.Type) {
	t.Walk(func(inner *api.Type) { f.addObject(inner.Object) })
}

func (f *fileSet) addObject(o *api.Object) {
	if f == nil || f.seen[o] {
		return
	}
	f.seen[o] = true
	for i := range o.Props {
		p := &o.Props[i]
		if i == 0 && p.Origin != nil {
			f.names[p.Origin.File()] = true
		}
		f.addType(p.Type)
	}
}
