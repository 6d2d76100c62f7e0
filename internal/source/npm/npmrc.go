package npm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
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
	prefix := cmp.Or(located("prefix"), os.Getenv("PREFIX"), nodePrefix())
	if global == "" && prefix != "" {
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
			values = values[max(0, len(values)-1):] // the last one wins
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
	if err := json.Unmarshal([]byte(value), &text); err == nil { // null, too, leaves a setting empty
		return text
	}
	last := len(value) - 1
	if last > 0 && value[0] == value[last] && (value[0] == '\'' || value[0] == '"') {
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
		escaped := len(slashes)%2 == 1
		if escaped || !set && !optional {
			value = written
		}
		return slashes[:len(slashes)/2] + value
	})
}
