package apidiff

import "sdklog/internal/api"

// noteEnumUsers fills in UsedBy, so that a reader who picks resources still sees their enums change.
func noteEnumUsers(p *api.Package, deltas []Delta) {
	changed := map[string][]*Delta{}
	for i := range deltas {
		if d := &deltas[i]; d.Kind == api.Enum && d.Old != nil && !d.OnlyDocs() {
			changed[d.Name] = append(changed[d.Name], d)
		}
	}
	if len(changed) == 0 {
		return
	}
	for _, s := range p.Subjects {
		used := map[string]bool{}
		for _, side := range []*api.Object{s.Input, s.Output} {
			side.Walk(func(_ string, prop *api.Prop) bool {
				prop.Type.Walk(func(t *api.Type) {
					if t.Form == api.Choice && changed[t.Name] != nil && !used[t.Name] {
						used[t.Name] = true
						for _, d := range changed[t.Name] {
							d.UsedBy = append(d.UsedBy, s.ID)
						}
					}
				})
				return true
			})
		}
	}
}
