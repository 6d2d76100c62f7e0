package findings

import (
	"path"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/api/match"
	"sdklog/internal/project/locks"
	"sdklog/internal/project/program"
	"sdklog/internal/project/stack"
)

// MayImport reports whether an import may be of the npm package pkg. It also admits that of any provider:
// only the package's tokens tell that @acme/sdk is Python's pulumi_acme, and it has not been read yet.
func MayImport(pkg string, language program.Language, module string) bool {
	_, isOwn := subpath(pkg, language, module)
	return isOwn || providerOf(language, module) != ""
}

// Imports reports whether an import is of the npm package pkg, as far as its name alone tells.
func Imports(pkg string, language program.Language, module string) bool {
	_, isOwn := subpath(pkg, language, module)
	return isOwn || locks.FromProvider(providerOf(language, module)) == pkg
}

// LibraryOf returns the npm name of the Pulumi provider or CDK library that an import is named after, or "".
func LibraryOf(language program.Language, module string) string {
	switch language {
	case program.TypeScript:
		return locks.FromNode(module)
	case program.Python:
		top, _, _ := strings.Cut(module, ".")
		return locks.FromPython(top)
	case program.Go:
		npm, _ := locks.FromGo(module)
		return npm
	case program.YAML:
		return locks.FromProvider(stack.ProviderOf(module))
	}
	return "" // a setting may also be the project's own
}

// withoutScopeMarks turns @acme/yard into acmeyard, which Python may call acme_yard.
var withoutScopeMarks = strings.NewReplacer("@", "", "/", "")

// subpath returns the folders that an import names inside a package, if it is of that package.
func subpath(pkg string, language program.Language, module string) (folders string, isOwn bool) {
	switch language {
	case program.TypeScript:
		rest, found := strings.CutPrefix(module+"/", pkg+"/")
		return strings.TrimSuffix(rest, "/"), found
	case program.Python:
		segments := strings.Split(module, ".")
		// The CDK's alpha libraries install into its own folder, as aws_cdk.aws_glue_alpha.
		for n := min(len(segments), 2); n > 0; n-- {
			top := strings.Join(segments[:n], "-")
			isNamedAlike := n == 1 && match.Fold(top) == match.Fold(withoutScopeMarks.Replace(pkg))
			isKnownName := (n == 1 || strings.HasSuffix(top, "alpha")) && locks.FromPython(top) == pkg
			if isNamedAlike || isKnownName {
				return path.Join(segments[n:]...), true
			}
		}
	case program.Go:
		npm, rest := locks.FromGo(module)
		return rest, npm == pkg
	}
	return "", false
}

// providerOf returns the Pulumi provider that an import or a token is named after, or "". TypeScript
// imports a package by its very name, so nothing has to be told from that.
func providerOf(language program.Language, module string) string {
	switch language {
	case program.TypeScript:
		return ""
	case program.YAML, program.Settings:
		return stack.ProviderOf(module)
	}
	npm := LibraryOf(language, module)
	if !strings.HasPrefix(npm, "@") {
		return ""
	}
	return path.Base(npm)
}

// imported returns what an import stands for, or nil if it is of another package.
func (j *joiner) imported(language program.Language, module string) *spot {
	folders, isOwn := subpath(j.pkg, language, module)
	provider := providerOf(language, module)
	if !isOwn && (provider == "" || provider != j.old.provider) {
		return nil
	}
	switch {
	case language == program.YAML || language == program.Settings:
		return j.token(module)
	case !isOwn && language == program.Go:
		_, folders = locks.FromGo(module)
	case !isOwn:
		_, rest, _ := strings.Cut(module, ".")
		folders = strings.ReplaceAll(rest, ".", "/")
	}
	if language == program.TypeScript {
		return j.deepImport(folders)
	}
	at := &spot{isModule: true}
	for folder := range strings.SplitSeq(folders, "/") {
		if folder != "" {
			at = j.folder(at, folder, language)
		}
	}
	return at
}

// folder steps into a folder of a Python or Go package. Python may go on to the file of one resource.
func (j *joiner) folder(parent *spot, name string, language program.Language) *spot {
	found := j.old.spelt(api.Join(parent.module, name), language)
	if target := j.old.resolve(found); target != nil {
		found = target.Name
	}
	if found != "" && j.old.modules[found] && !isClass(j.old.Outline.Subject(found)) {
		return &spot{isModule: true, module: found}
	}
	if found != "" || strings.HasPrefix(name, "_") || isTypesModule(name) {
		return parent
	}
	return &spot{isModule: true, module: api.Join(parent.module, name)}
}

// deepImport returns the module behind "shop/store", or behind a file such as "shop/store/widget.js".
func (j *joiner) deepImport(subpath string) *spot {
	stem := subpath
	for _, ending := range []string{".js", ".mjs", ".cjs", "/index"} {
		stem = strings.TrimSuffix(stem, ending)
	}
	if stem == "index" {
		stem = ""
	}
	at := &spot{isModule: true, module: strings.ReplaceAll(stem, "/", "."), subpath: subpath}
	if target := j.old.Outline.Subject(at.module); target != nil && target.Same != "" {
		at.module = target.Same
	}
	if j.old.modules[at.module] {
		return at
	}
	for _, ending := range []string{".d.ts", "/index.d.ts", ".d.mts", ".d.cts"} {
		if j.old.declaredIn(stem+ending) != nil {
			at.file = stem + ending
		}
	}
	return at
}

// token returns the resource or function that a YAML program names.
func (j *joiner) token(token string) *spot {
	if ids := j.old.matcher().Select(token); len(ids) > 0 {
		return j.named(ids[0].Name)
	}
	if ids := j.now.matcher().Select(token); len(ids) > 0 {
		return &spot{isModule: true, module: ids[0].Name}
	}
	return &spot{isModule: true, module: token}
}
