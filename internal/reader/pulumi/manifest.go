package pulumi

import (
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/lex"
	"sdklog/internal/source/tarball"
)

// readManifest fills in the package's name, version and fields. The fields stay nil if package.json
// cannot be read, so that none is reported as removed.
func readManifest(tree *tarball.Tree, p *api.Package) map[string]string {
	const name = "package.json"
	f := tree.File(name)
	if f == nil {
		p.Problems = append(p.Problems, api.Problem{File: name, Line: 1, Message: "the file is missing"})
		return nil
	}
	text := strings.TrimPrefix(f.Text, "\uFEFF")
	var fields map[string]any
	if err := json.Unmarshal([]byte(text), &fields); err != nil {
		problem := api.Problem{File: name, Line: 1, Message: "not a JSON object"}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			problem.Line, problem.Message = (&lex.Lines{Src: text}).At(int(syntax.Offset)), syntax.Error()
		}
		p.Problems = append(p.Problems, problem)
		return nil
	}
	flat := map[string]string{}
	flatten("", fields, 0, flat)
	p.Name = flat["name"]
	p.Version, _, _ = strings.Cut(strings.TrimPrefix(flat["version"], "v"), "+")
	p.Manifest = &api.Subject{ID: api.ManifestID, Token: p.Version, File: name, Input: &api.Object{}}
	for _, path := range slices.Sorted(maps.Keys(flat)) {
		if path == "version" || path == "gitHead" || strings.HasPrefix(path, "_") {
			continue
		}
		p.Manifest.Input.Props = append(p.Manifest.Input.Props, api.Prop{Name: path, Type: api.String, Default: flat[path]})
	}
	return flat
}

func flatten(at string, value any, depth int, fields map[string]string) {
	const maxDepth = 3
	if object, ok := value.(map[string]any); ok && depth < maxDepth {
		for key, inner := range object {
			flatten(api.Join(at, key), inner, depth+1, fields)
		}
		return
	}
	text, ok := value.(string)
	if !ok {
		encoded, _ := json.Marshal(value) // it was decoded from JSON
		text = string(encoded)
	}
	// "a.b" and {"a": {"b": …}} share a path; the order of the map must not pick the winner.
	fields[at] = max(fields[at], text)
}

// entryFolder finds where public names start. Pulumi's own SDKs have it at the root; some others
// publish a bin/ folder.
func entryFolder(tree *tarball.Tree, fields map[string]string) string {
	if tree.File("index.d.ts") != nil {
		return ""
	}
	for _, entry := range []string{fields["types"], fields["typings"], fields["main"], "bin"} {
		for _, folder := range []string{path.Clean(entry) + "/", path.Dir(entry) + "/"} {
			if tree.File(folder+"index.d.ts") != nil {
				return folder
			}
		}
	}
	return ""
}
