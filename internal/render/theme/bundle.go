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

var embeddableTypes = strings.Fields(".svg .png .jpg .jpeg .gif .webp .avif .woff2 .woff .ttf .otf")

// isEmbeddable reports whether a style sheet can name the file in url(), and then holds it as data.
func isEmbeddable(name string) bool {
	return slices.Contains(embeddableTypes, strings.ToLower(path.Ext(name)))
}

// bundle builds every entry point.
func bundle(read reader) (map[string]Asset, error) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: entryPoints, Outdir: "out", Bundle: true, Plugins: []esbuild.Plugin{plugin(read)},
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

const namespace = "assets"

// plugin serves esbuild its files from read, so that it never looks at the disk itself.
func plugin(read reader) esbuild.Plugin {
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".", Namespace: namespace}, read.load)
	}}
}

// resolve turns an import or a url() into a name below assets/.
func resolve(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
	// These name no file: data:…, the owner's own choice of another host, and an element as in url(#glow).
	if strings.Contains(args.Path, ":") || strings.HasPrefix(args.Path, "//") || strings.HasPrefix(args.Path, "#") {
		return esbuild.OnResolveResult{External: true}, nil
	}
	// A query, as in font.woff2?v=4, only defeats caches. A fragment picks a part of an image.
	file, fragment, hasFragment := strings.Cut(args.Path, "#")
	file, _, _ = strings.Cut(file, "?")
	result := esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), file), Namespace: namespace}
	if path.Ext(result.Path) == "" {
		result.Path += ".ts"
	}
	if hasFragment {
		result.Suffix = "#" + fragment
	}
	return result, nil
}

func (read reader) load(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
	loader, isSource := sourceTypes[strings.ToLower(path.Ext(args.Path))]
	if isEmbeddable(args.Path) {
		loader = esbuild.LoaderDataURL
	} else if !isSource {
		return esbuild.OnLoadResult{}, fmt.Errorf("%s is not a script, a style sheet or one of %s", args.Path, strings.Join(embeddableTypes, " "))
	}
	text, err := read(args.Path)
	return esbuild.OnLoadResult{Contents: &text, Loader: loader}, err
}
