package app

import (
	"fmt"
	"io/fs"
	"mime"
	"os"
	"path"
	"path/filepath"
	"strings"

	"sdklog/internal/app/config"
	"sdklog/internal/app/content"
	"sdklog/internal/output"
)

// An input is a file or folder that a build reads.
type input struct {
	path, what string
	whole      bool // all that is below it is read, so the output cannot lie there either
}

// checkOutputs refuses to write among the owner's files. If one of them had the name and the bytes of a
// file of the site, the build would adopt it, and delete it once the site no longer has it.
func checkOutputs(env Env, o BuildOptions, settings *config.Site) error {
	inputs, err := inputsOf(env, settings)
	if err != nil {
		return err
	}
	for _, in := range inputs {
		if isWithin(in.path, o.Out) || in.whole && isWithin(o.Out, in.path) {
			return fmt.Errorf("the output folder %s overlaps %s, %s; choose another with --out", o.Out, in.what, in.path)
		}
	}
	// With site.toml at the top of a repository, even the default output is in the content folder.
	if settings.Dir != "" && isWithin(o.Out, settings.Dir) && !output.HoldsSite(o.Out) && holdsContent(o.Out) {
		return fmt.Errorf("the output folder %s overlaps the content folder, %s, and holds pages or images; choose another with --out", o.Out, settings.Dir)
	}
	if o.Bundle == "" {
		return nil
	}
	return output.CheckBundle(o.Bundle)
}

func inputsOf(env Env, settings *config.Site) ([]input, error) {
	cacheDir, err := env.cacheDir()
	if err != nil {
		return nil, err
	}
	inputs := []input{{path: cacheDir, what: "the cache"}}
	if settings.Dir == "" {
		return inputs, nil
	}
	inputs = append(inputs,
		input{path: settings.Dir, what: "the content folder"},
		input{path: env.Config, what: "the config file"},
	)
	for _, folder := range content.ThemeFolders(settings.Dir) {
		inputs = append(inputs, input{path: folder, what: "the site's " + filepath.Base(folder), whole: true})
	}
	for _, p := range settings.Packages {
		if p.Tarballs != "" {
			inputs = append(inputs, input{path: p.Tarballs, what: "the tarballs of " + p.Name})
		}
		if p.NotesFile() != "" {
			inputs = append(inputs, input{path: p.NotesFile(), what: "the notes of " + p.Name})
		}
	}
	return inputs, nil
}

// isWithin reports whether inner is outer or lies below it, by whatever links or letter case.
// Neither has to exist.
func isWithin(inner, outer string) bool {
	outer = realPath(outer)
	outerInfo, _ := os.Stat(outer)
	for at := realPath(inner); ; at = filepath.Dir(at) {
		info, _ := os.Stat(at)
		if at == outer || os.SameFile(info, outerInfo) {
			return true
		}
		if at == filepath.Dir(at) {
			return false
		}
	}
}

// realPath follows the links in as much of a path as exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

// holdsContent reports whether there is a Markdown file or an image below dir.
func holdsContent(dir string) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		extension := strings.ToLower(path.Ext(name))
		found = found || extension == ".md" || strings.HasPrefix(mime.TypeByExtension(extension), "image/")
		return nil
	})
	return found
}
