package site

import (
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/compare/apidiff"
)

// searchProps is the properties and methods that some subjects have or once had.
type searchProps struct {
	Names   []string     `json:"names"`
	Parents []string     `json:"parents"` // paths less their last segment
	Notes   []searchNote `json:"notes"`
	// Rows has, for each of Names, three numbers for each property of that name: its subject in the
	// shard, its parent and its note.
	Rows [][]int `json:"rows"`
}

// A searchNote says what a property is, and when it came or went.
type searchNote struct {
	Method  bool   `json:"method,omitempty"`
	Since   string `json:"since,omitempty"`
	Removed string `json:"removed,omitempty"`
}

func searchPropsOf(subjects []*changelog.Subject) searchProps {
	var rows [][]int
	var names, parents table[string]
	var notes table[searchNote]
	for i, s := range subjects {
		for _, prop := range propsOf(s) {
			name, isNew := names.add(api.Leaf(prop.path))
			if isNew {
				rows = append(rows, nil)
			}
			rows[name] = append(rows[name], i, parents.number(api.Parent(prop.path)), notes.number(prop.note))
		}
	}
	return searchProps{names.values, parents.values, notes.values, rows}
}

type searchProp struct {
	path string
	note searchNote
}

// propsOf returns what a subject has, then what it lost and never got back. A name that is gone is
// just what someone with a compile error looks for.
func propsOf(s *changelog.Subject) []searchProp {
	props := currentProps(s)
	lost := lostProps(s)
	if lost == nil {
		return props
	}
	listed := map[string]bool{}
	for _, prop := range props {
		listed[prop.path] = true
	}
	for _, prop := range slices.Backward(lost) {
		if !listed[prop.path] {
			listed[prop.path] = true
			props = append(props, prop)
		}
	}
	return props
}

func currentProps(s *changelog.Subject) (props []searchProp) {
	if s.Current == nil {
		return nil
	}
	since := s.Since(s.ID)
	for _, prop := range s.Current.Props {
		var note searchNote
		if r := since[prop.Path]; r != nil {
			note.Since = r.Version
		}
		props = append(props, searchProp{prop.Path, note})
	}
	for _, method := range s.Methods {
		props = append(props, searchProp{api.Leaf(method.Name), searchNote{Method: true}})
	}
	return props
}

// lostProps returns every removal in a subject's history, oldest first.
func lostProps(s *changelog.Subject) (lost []searchProp) {
	for _, event := range slices.Concat(s.Earlier, s.Events) {
		lost = appendRemovals(lost, event.Entries, searchNote{Removed: event.Version})
	}
	return lost
}

func appendRemovals(lost []searchProp, entries []changelog.Entry, note searchNote) []searchProp {
	for i := range entries {
		e := &entries[i]
		lost = appendRemovals(lost, e.Inside, note)
		switch {
		case e.Verb != apidiff.Removed:
		case e.Kind == api.Method && e.Path == "":
			method := searchProp{api.Leaf(e.Name), note}
			method.note.Method = true
			lost = append(lost, method)
		case e.Kind != api.Method && e.Path != "":
			lost = append(lost, searchProp{e.Path, note})
			for _, path := range e.AlsoAt {
				lost = append(lost, searchProp{path, note})
			}
		}
	}
	return lost
}
