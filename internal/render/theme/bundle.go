package theme

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
	"github.com/zeebo/xxh3"
)

// An Asset is a finished script, style sheet or icon.
type Asset struct {
	Name string // with a hash of the content, such as site-1a2b3c4d.css
	Text string
}

var entryPoints = []string{"site.css", "site.ts", "files.ts", "source.ts", "upgrade.ts"}

const icon = "icon.svg"

var sourceTypes = map[string]esbuild.Loader{".ts": esbuild.LoaderTS, ".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS}

// embeddable are the types that a style sheet can name in url(), and then holds as data.
var embeddable = map[string]struct{}{".svg": {}, ".png": {}, ".jpg": {}, ".webp": {}, ".woff2": {}}

// bundle builds every entry point, and writes the results' names to key.
func bundle(read reader, key io.Writer) (map[string]Asset, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: entryPoints, Outdir: "out", Bundle: true, Plugins: []esbuild.Plugin{loader(read)},
		// Classic scripts, because modules do not load under file://.
		Format: esbuild.FormatIIFE, Target: esbuild.ES2022, Charset: esbuild.CharsetUTF8, TsconfigRaw: "{}",
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		messages := esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage})
		return nil, errors.New(strings.TrimSpace(strings.Join(messages, "")))
	}
	built := map[string]Asset{}
	add := func(source, ext, text string) {
		name := fmt.Sprintf("%s-%08x%s", strings.TrimSuffix(source, path.Ext(source)), uint32(xxh3.HashString(text)), ext)
		built[source] = Asset{name, text}
		fmt.Fprintln(key, name)
	}
	for _, source := range entryPoints {
		name := strings.Replace(source, ".ts", ".js", 1)
		for _, file := range result.OutputFiles {
			if strings.HasSuffix(file.Path, name) {
				add(source, path.Ext(name), string(file.Contents))
			}
		}
	}
	text, err := read(icon)
	add(icon, path.Ext(icon), text)
	return built, err
}

// loader serves esbuild its files from read, so that it never looks at the disk itself.
func loader(read reader) esbuild.Plugin {
	const namespace = "assets"
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			if strings.Contains(args.Path, ":") { // data:, or the owner's own choice of another host
				return esbuild.OnResolveResult{External: true}, nil
			}
			name := path.Join(path.Dir(args.Importer), args.Path)
			if path.Ext(name) == "" {
				name += ".ts"
			}
			return esbuild.OnResolveResult{Path: name, Namespace: namespace}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".", Namespace: namespace}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			text, err := read(args.Path)
			result := esbuild.OnLoadResult{Contents: &text, Loader: sourceTypes[path.Ext(args.Path)]}
			if _, ok := embeddable[path.Ext(args.Path)]; ok {
				result.Loader = esbuild.LoaderDataURL
			}
			return result, err
		})
	}}
}
