package findings

import (
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
	"sdklog/internal/rules"
)

// joinImport notes the changes to package.json that touch whoever imports the package, or one subpath.
func (j *joiner) joinImport(use uses.Use, at *spot) {
	if use.Chain.Root.Language != program.TypeScript {
		return
	}
	if at.file != "" && j.now.declaredIn(at.file) == nil && slices.ContainsFunc(j.old.declaredIn(at.file), j.now.has) {
		// What the file declared lies elsewhere now, though the file may be left to export it again.
		j.touch(j.changes.removalOf(api.ID{Kind: api.Module, Name: at.subpath}), use.Place, stack.Possible)
	}
	for _, c := range j.changes.bySubject[api.ManifestID.Name] {
		switch c.Rule.ID {
		case "subpath-removed":
			if exportsPath(c.Path, at.subpath) {
				j.touch(c, use.Place, stack.Certain)
			}
		case "module-format", "engines":
			if j.found[c] == nil { // once is enough
				j.touch(c, use.Place, stack.Possible)
			}
		}
	}
}

// exportsPath reports whether a path such as exports."./store/*" covers a subpath.
func exportsPath(path, subpath string) bool {
	pattern := strings.Trim(strings.TrimPrefix(path, "exports."), `"`)
	imported := strings.TrimSuffix("./"+subpath, "/")
	prefix, suffix, hasStar := strings.Cut(pattern, "*")
	return pattern == imported || hasStar && strings.HasPrefix(imported, prefix) && strings.HasSuffix(imported, suffix)
}

// A moduleUse is a place that names a module which is gone.
type moduleUse struct {
	program.Place
	module string
}

func (j *joiner) noteModule(at *spot, place program.Place) {
	if at.isModule && j.old.modules[at.module] && !j.now.has(at.module) {
		j.goneModules = append(j.goneModules, moduleUse{place, at.module})
	}
}

// joinGoneModules reports each place that names a module which is gone. The diff has no entry for a module,
// only for what it held. So the place goes under the first of those removals that touches the same file, or
// else under the first of all.
func (j *joiner) joinGoneModules() {
	removals := map[string][]*rules.Change{}
	for _, use := range j.goneModules {
		if _, isListed := removals[use.module]; !isListed {
			removals[use.module] = keep(j.changes.inOrder(), func(c *rules.Change) bool {
				return isRemoval(c) && isOfSubject(c) && strings.HasPrefix(c.Name, use.module+".")
			})
		}
	}
	type fileUse struct{ file, module string }
	firstInFile := map[fileUse]*rules.Change{}
	isReported := map[moduleUse]bool{}
	for module, changes := range removals {
		for _, c := range slices.Backward(changes) {
			if j.found[c] == nil {
				continue
			}
			for _, use := range j.found[c].Uses {
				firstInFile[fileUse{use.File, module}] = c
				isReported[moduleUse{use.Place, module}] = true
			}
		}
	}
	for _, use := range j.goneModules {
		c := firstInFile[fileUse{use.File, use.module}]
		if c == nil && removals[use.module] != nil {
			c = removals[use.module][0]
		}
		if c != nil && !isReported[use] {
			j.touch(c, use.Place, stack.Certain)
		}
	}
}
