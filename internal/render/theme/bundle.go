package theme

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
	"github.com/zeebo/xxh3"
)

// An Asset is a finished script, style sheet or icon.
type Asset struct {
	Name string // with a hash of the content, such as site-1a2b3c4d.css
	Text string
}

func newAsset(name, text string) Asset {
	extension := path.Ext(name)
	hash := uint32(xxh3.HashString(text))
	return Asset{Name: fmt.Sprintf("%s-%08x%s", strings.TrimSuffix(name, extension), hash, extension), Text: text}
}

var entryPoints = []string{"site.css", "site.ts", "files.ts", "source.ts", "upgrade.ts"}

const icon = "icon.svg"

var sourceTypes = map[string]esbuild.Loader{".ts": esbuild.LoaderTS, ".js": esbuild.LoaderJS, ".css": esbuild.LoaderCSS}

// isEmbeddable reports whether a style sheet can name the file in url(), and then holds it as data.
func isEmbeddable(name string) bool {
	return slices.Contains([]string{".svg", ".png", ".jpg", ".webp", ".woff2"}, path.Ext(name))
}

// bundle builds every entry point.
func bundle(read reader) (map[string]Asset, error) {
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
	for _, source := range entryPoints {
		name := strings.Replace(source, ".ts", ".js", 1)
		for _, file := range result.OutputFiles {
			if strings.HasSuffix(file.Path, name) {
				built[source] = newAsset(name, string(file.Contents))
			}
		}
	}
	text, err := read(icon)
	built[icon] = newAsset(icon, text)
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
			if isEmbeddable(args.Path) {
				result.Loader = esbuild.LoaderDataURL
			}
			return result, err
		})
	}}
}
