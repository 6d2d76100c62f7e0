package npm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"gopkg.in/ini.v1"

	"sdklog/internal/plain"
)

// settings is npm's configuration. The values of a list (ca[]=…) are joined by newlines.
type settings map[string]string

const envPrefix = "npm_config_"

// loadSettings merges the environment and the project, user, global and built-in files, strongest
// first. A stronger layer may say where a weaker one is.
func loadSettings(dir string) (settings, error) {
	s := environmentSettings()
	builtin := settings{}
	if err := builtin.addFile(builtinFile()); err != nil {
		return nil, err
	}
	located := func(key string) string { return expandHome(cmp.Or(s[key], builtin[key])) }
	if err := s.addFile(filepath.Join(projectRoot(dir), ".npmrc")); err != nil {
		return nil, err
	}
	if err := s.addFile(cmp.Or(located("userconfig"), expandHome("~/.npmrc"))); err != nil {
		return nil, err
	}
	global := located("globalconfig")
	if prefix := cmp.Or(located("prefix"), os.Getenv("PREFIX"), nodePrefix()); global == "" && prefix != "" {
		global = filepath.Join(prefix, "etc", "npmrc")
	}
	if err := s.addFile(global); err != nil {
		return nil, err
	}
	maps.Copy(builtin, s)
	return builtin, nil
}

func environmentSettings() settings {
	s := settings{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if !isSetting(name) || len(name) == len(envPrefix) || value == "" {
			continue
		}
		key := name[len(envPrefix):]
		if !strings.HasPrefix(key, "//") {
			key = strings.ToLower(key[:1] + strings.ReplaceAll(key[1:], "_", "-"))
		}
		s[key] = expandVariables(value)
	}
	return s
}

func isSetting(variable string) bool { return strings.HasPrefix(strings.ToLower(variable), envPrefix) }

// addFile adds the keys that s lacks. Like npm, it passes over a file that it may not read.
func (s settings) addFile(name string) error {
	text, err := plain.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	if err != nil {
		return err
	}
	file, err := ini.LoadSources(ini.LoadOptions{
		KeyValueDelimiters: "=", IgnoreContinuation: true, SkipUnrecognizableLines: true, PreserveSurroundedQuote: true,
		AllowShadows: true, AllowDuplicateShadowValues: true, UnescapeValueCommentSymbols: true,
	}, text)
	if err != nil {
		// The parser's message quotes the line, which may hold a token.
		return fmt.Errorf("%s cannot be read as an .npmrc file; look for an unclosed quote or bracket", name)
	}
	for _, entry := range file.Section("").Keys() {
		key, list := strings.CutSuffix(expandVariables(entry.Name()), "[]")
		if _, set := s[key]; set {
			continue
		}
		values := entry.ValueWithShadows()
		if !list {
			values = values[max(0, len(values)-1):]
		}
		for i, value := range values {
			values[i] = expandVariables(unquote(value))
		}
		s[key] = strings.Join(values, "\n")
	}
	return nil
}

// unquote reads double quotes as JSON, which is how a certificate gets its newlines.
func unquote(value string) string {
	var text string
	switch last := len(value) - 1; {
	case json.Unmarshal([]byte(value), &text) == nil: // null, too, leaves a setting empty
		return text
	case last > 0 && value[0] == value[last] && (value[0] == '\'' || value[0] == '"'):
		return value[1:last]
	}
	return value
}

var variablePattern = regexp.MustCompile(`(\\*)(\$\{([^${}?]+)(\??)\})`)

// expandVariables replaces ${NAME}. If it is unset it stays as written, but ${NAME?} becomes empty.
func expandVariables(text string) string {
	return variablePattern.ReplaceAllStringFunc(text, func(match string) string {
		m := variablePattern.FindStringSubmatch(match)
		slashes := m[1]
		written := m[2]
		name := m[3]
		optional := m[4] != ""
		value, set := os.LookupEnv(name)
		if len(slashes)%2 == 1 || !set && !optional {
			value = written
		}
		return slashes[:len(slashes)/2] + value
	})
}

func expandHome(name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(name), "~/") {
		return filepath.Join(home, name[2:])
	}
	return name
}

// projectRoot returns the nearest folder upward that has package.json or node_modules, or the
// workspace root above that. Without either it is dir itself.
func projectRoot(dir string) string {
	dir, _ = filepath.Abs(dir)
	nearest := ""
	for at := dir; ; at = filepath.Dir(at) {
		if nearest != "" && hasWorkspace(at, nearest) {
			return at
		}
		if nearest == "" && (exists(filepath.Join(at, "package.json")) || exists(filepath.Join(at, "node_modules"))) {
			nearest = at
		}
		if at == filepath.Dir(at) {
			return cmp.Or(nearest, dir)
		}
	}
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func hasWorkspace(root, member string) bool {
	var list struct{ Workspaces []string }
	var object struct{ Workspaces struct{ Packages []string } }
	text, err := plain.ReadFile(filepath.Join(root, "package.json"))
	if err != nil || json.Unmarshal(text, &list) != nil && json.Unmarshal(text, &object) != nil {
		return false
	}
	relative, _ := filepath.Rel(root, member)
	relative = filepath.ToSlash(relative)
	return slices.ContainsFunc(append(list.Workspaces, object.Workspaces.Packages...), func(pattern string) bool {
		if above, _, deep := strings.Cut(path.Clean(pattern), "**"); deep {
			return strings.HasPrefix(relative, above)
		}
		matched, _ := path.Match(path.Clean(pattern), relative)
		return matched
	})
}

// installedIn returns the folder that a program on PATH really is in, or "".
func installedIn(program string) string {
	name, err := exec.LookPath(program)
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	if err != nil {
		return ""
	}
	return filepath.Dir(name)
}

func nodePrefix() string {
	dir := installedIn("node")
	if dir == "" || runtime.GOOS == "windows" {
		return dir
	}
	return filepath.Dir(dir)
}

// builtinFile is where distributions and installers move the global file from.
func builtinFile() string {
	switch dir := installedIn("npm"); {
	case dir == "":
		return ""
	case runtime.GOOS == "windows":
		return filepath.Join(dir, "node_modules", "npm", "npmrc")
	default:
		return filepath.Join(filepath.Dir(dir), "npmrc")
	}
}
