package site

import (
	"cmp"
	"slices"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/output"
)

// A subjectRow is a subject in a list. URL is within the package's folder.
type subjectRow struct {
	api.ID
	Short, URL string
	State      string // "removed", "deprecated" or empty
}

func (p *packageSite) subjectRow(id api.ID) subjectRow {
	return subjectRow{ID: id, Short: api.Leaf(id.Name), URL: p.subject(id)}
}

func (p *packageSite) stateRow(s *changelog.Subject) subjectRow {
	row := p.subjectRow(s.ID)
	row.State = stateOf(s)
	return row
}

func stateOf(s *changelog.Subject) string {
	switch {
	case s.Removed != nil:
		return "removed"
	case s.Deprecated():
		return "deprecated"
	}
	return ""
}

// A nameList is subjects under a title, by module.
type nameList struct {
	Title   string
	Modules []module
}

type module struct {
	Name     string
	Kinds    string // such as "classes", unless the list mixes kinds
	Subjects []subjectRow
}

// nameLists arranges subjects in lists that each fit on a page. Resources and functions are what most
// readers look for, so where there are resources they come first, and apart from the rest.
func nameLists(rows []subjectRow) []nameList {
	slices.SortStableFunc(rows, func(a, b subjectRow) int {
		return cmp.Or(cmp.Compare(a.Module(), b.Module()), changelog.CompareKinds(a.Kind, b.Kind))
	})
	if !slices.ContainsFunc(rows, func(row subjectRow) bool { return row.Kind == api.Resource }) {
		return paged("Exports", rows, true)
	}
	var main, others []subjectRow
	for _, row := range rows {
		if row.Kind == api.Resource || row.Kind == api.Function {
			main = append(main, row)
		} else {
			others = append(others, row)
		}
	}
	return append(paged("Resources and functions", main, false), paged("Other exports", others, true)...)
}

func paged(title string, rows []subjectRow, byKind bool) (lists []nameList) {
	for part := range slices.Chunk(rows, maxNames) {
		list := nameList{title, modules(part, byKind)}
		if len(rows) > maxNames {
			list.Title += ", " + part[0].Name + " to " + part[len(part)-1].Name
		}
		lists = append(lists, list)
	}
	return lists
}

func modules(rows []subjectRow, byKind bool) (modules []module) {
	for _, row := range rows {
		heading := module{Name: row.Module()}
		if byKind {
			heading.Kinds = changelog.Nouns(row.Kind)
		}
		if n := len(modules); n == 0 || modules[n-1].Name != heading.Name || modules[n-1].Kinds != heading.Kinds {
			modules = append(modules, heading)
		}
		last := &modules[len(modules)-1]
		last.Subjects = append(last.Subjects, row)
	}
	return modules
}

// A namesPage is a list that is not on the package's own page.
type namesPage struct {
	frame
	Folder string // the way to the package's
	Names  nameList
}

// namesFiles returns a page for each list, and links to them from the package's folder, without extension.
func (p *packageSite) namesFiles(lists []nameList) (files []output.File, links []link) {
	for i, list := range lists {
		stem := namesStem(i + 1)
		page := namesPage{p.frameOf(stem+".html", list.Title+" – "+p.log.Name, list.Title+" of "+p.log.Name+"."), "../", list}
		page.Formats = []link{{"Markdown", p.folder + stem + ".md"}}
		files = append(files, p.page(p.folder+stem+".html", "names.html", page), p.page(p.folder+stem+".md", "names.md", page))
		links = append(links, link{list.Title, stem})
	}
	return files, links
}
