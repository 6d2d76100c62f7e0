package site

import (
	"slices"

	"sdklog/internal/api"
)

// searchData is what assets/site/search-index.ts reads.
type searchData struct {
	Versions []searchVersion `json:"versions"` // newest first
	Subjects []searchSubject `json:"subjects"`
	Names    []string        `json:"names"`   // of properties
	Parents  []string        `json:"parents"` // their paths less the name
	// Props has, for each name, three numbers for each property of that name: its subject, its parent,
	// and the version that added it or -1.
	Props [][]int `json:"props"`
}

type searchVersion struct {
	Version string `json:"version"`
	Page    string `json:"page"`
	Date    string `json:"date"`
}

type searchSubject struct {
	api.ID
	Token string `json:"token"`
	Page  string `json:"page"`
	State string `json:"state,omitempty"`
}

func (p *section) searchData() searchData {
	data := searchData{Versions: []searchVersion{}, Subjects: []searchSubject{}, Props: [][]int{}}
	for _, r := range slices.Backward(p.log.Releases) {
		data.Versions = append(data.Versions, searchVersion{r.Version, p.release(r), date(r.Published)})
	}
	names, parents := table[string]{values: []string{}}, table[string]{values: []string{}}
	for i, s := range p.log.Subjects {
		data.Subjects = append(data.Subjects, searchSubject{s.ID, s.Token(), p.subject(s.ID), stateOf(s)})
		if s.Current == nil {
			continue
		}
		since := s.Since(s.ID)
		for _, prop := range s.Current.Props {
			name, isNew := names.add(api.Leaf(prop.Path))
			if isNew {
				data.Props = append(data.Props, nil)
			}
			version := -1
			if r := since[prop.Path]; r != nil {
				version = len(p.log.Releases) - 1 - p.positions[r]
			}
			data.Props[name] = append(data.Props[name], i, parents.number(api.Parent(prop.Path)), version)
		}
	}
	data.Names, data.Parents = names.values, parents.values
	return data
}
