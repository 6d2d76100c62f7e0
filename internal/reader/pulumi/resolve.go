package pulumi

import (
	"path"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
)

// An env is a scope in which names are looked up.
type env struct {
	src    *source
	scope  *dts.Scope
	parent *env
	name   string // dotted namespace within the file
	block  *block
	own    bool // it lies in the module being linked
	known  map[string]*target
}

// A target is what a name refers to: declarations, a whole local module, or a name in another
// package. A nil target was not found.
type target struct {
	decls    []*dts.Decl
	env      *env // where the decls stand; with none, the module
	external string
	name     string // inside external
}

// decl returns the target's first declaration of a kind.
func (t *target) decl(kind dts.DeclKind) *dts.Decl {
	if t != nil {
		for _, d := range t.decls {
			if d.Kind == kind {
				return d
			}
		}
	}
	return nil
}

const corePackage = "@pulumi/pulumi"

// externalName spells a name of another package, such as aws.iam.Role, however it was imported.
func (t *target) externalName() string {
	module := t.external
	if strings.HasPrefix(module, "@") {
		_, module, _ = strings.Cut(module, "/")
	}
	return strings.TrimSuffix(api.Join(strings.ReplaceAll(module, "/", "."), t.name), ".")
}

// inPulumi returns the target's name within the core library, if it lies there.
func (t *target) inPulumi() string {
	if t != nil && (t.external == corePackage || strings.HasPrefix(t.external, corePackage+"/")) {
		return api.Leaf(t.name)
	}
	return ""
}

func (l *linker) envOf(src *source, scope *dts.Scope, parent *env, name string) *env {
	e := l.envs[scope]
	if e == nil {
		e = &env{src: src, scope: scope, parent: parent, own: l.own[src], known: map[string]*target{}}
		if parent != nil {
			e.name = api.Join(parent.name, name)
		}
		e.block = &block{src.file.Path, scope.Block}
		l.envs[scope] = e
	}
	return e
}

func (l *linker) fileEnv(src *source) *env { return l.envOf(src, &src.decls.Scope, nil, "") }

// resolve finds what a Ref names.
func (l *linker) resolve(e *env, ref *dts.Type) *target {
	if ref.Module != "" {
		return l.descend(l.imported(e, ref.Module), ref.Name)
	}
	t, ok := e.known[ref.Name]
	if ok {
		return t
	}
	// A nested type is named once or twice, but its namespace is named all over.
	if dot := strings.LastIndexByte(ref.Name, '.'); dot > 0 {
		if outer := l.resolveName(e, ref.Name[:dot]); outer != nil && outer.external == "" {
			return l.member(outer, ref.Name[dot+1:])
		}
	}
	return l.resolveName(e, ref.Name)
}

// resolveName finds a dotted name, and remembers it.
func (l *linker) resolveName(e *env, name string) *target {
	t, ok := e.known[name]
	if ok {
		return t
	}
	e.known[name] = nil // an import may name itself
	first, rest, _ := strings.Cut(name, ".")
	for at := e; at != nil && t == nil; at = at.parent {
		t = l.lookup(at, first)
	}
	if t == nil && first == "pulumi" { // its import may be what did not parse
		t = &target{external: corePackage}
	}
	t = l.descend(t, rest)
	e.known[name] = t
	return t
}

// lookup finds a name in one scope, and follows it if it is imported.
func (l *linker) lookup(e *env, name string) *target {
	if e.parent == nil && !e.own {
		l.note(read{path: e.src.file.Path, name: name})
	}
	decls := e.scope.Lookup(name)
	for _, d := range decls {
		if d.Kind != dts.Import {
			return &target{decls: decls, env: e}
		}
	}
	for _, d := range decls {
		if d.Type.Module == "" && d.Type.Name == name || l.busy[d] || len(l.busy) > maxIndirection {
			continue // `export { shop }` beside the import of shop
		}
		l.busy[d] = true
		t := l.resolve(e, d.Type)
		delete(l.busy, d)
		return t
	}
	return nil
}

// note records a read. It outlives this version, so its name must not be a slice of a large file.
func (l *linker) note(r read) {
	if _, known := l.reads[r]; !known {
		r.name = strings.Clone(r.name)
		l.reads[r] = struct{}{}
	}
}

// maxIndirection bounds chains of imports, aliases and base types, and with them recursion.
const maxIndirection = 1000

func (l *linker) descend(t *target, dotted string) *target {
	for t != nil && dotted != "" {
		if t.external != "" {
			return &target{external: t.external, name: api.Join(t.name, dotted)}
		}
		var name string
		name, dotted, _ = strings.Cut(dotted, ".")
		t = l.member(t, name)
	}
	return t
}

// member finds a name inside a namespace or among a module's exports.
func (l *linker) member(t *target, name string) *target {
	for _, d := range t.decls {
		if d.Kind == dts.Namespace {
			if found := l.lookup(l.envOf(t.env.src, d.Body, t.env, d.Name), name); found != nil {
				return found
			}
		}
	}
	if t.decls != nil {
		return nil
	}
	queue, seen := []*env{t.env}, map[*env]bool{t.env: true}
	for ; len(queue) > 0; queue = queue[1:] {
		l.note(read{path: queue[0].src.file.Path, name: name})
		if found := l.lookup(queue[0], name); found != nil {
			return found
		}
		for _, star := range queue[0].scope.Stars {
			if m := l.imported(queue[0], star); m != nil && m.env != nil && !seen[m.env] {
				queue, seen[m.env] = append(queue, m.env), true
			}
		}
	}
	return nil
}

// imported finds the file that an import in e names.
func (l *linker) imported(e *env, specifier string) *target {
	if !strings.HasPrefix(specifier, ".") {
		return &target{external: specifier}
	}
	stem := path.Join(path.Dir(e.src.file.Path), strings.TrimSuffix(specifier, ".js"))
	for _, candidate := range [...]string{stem + ".d.ts", path.Join(stem, "index.d.ts")} {
		l.note(read{path: candidate})
		if src := l.sdk.sources[candidate]; src != nil {
			return &target{env: l.fileEnv(src)}
		}
	}
	return nil
}
