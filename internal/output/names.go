package output

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// names holds every file and folder of the site, by folded path. A folder's spelling ends in "/".
type names map[string]string

// add refuses a path that would not survive a copy to Windows or macOS.
func (n names) add(name string) error {
	if err := CheckPath(name); err != nil {
		return fmt.Errorf("cannot write %q: %w", name, err)
	}
	for at := name; at != "."; at = path.Dir(at) {
		spelling := at
		if at != name {
			spelling += "/"
		}
		other, taken := n[fold(at)]
		switch {
		case !taken:
			n[fold(at)] = spelling
		case other == name:
			return fmt.Errorf("two files of the site are both named %q", name)
		case other != spelling:
			return fmt.Errorf("cannot write %q: %q and %q are one name on some systems", name, spelling, other)
		default:
			return nil
		}
	}
	return nil
}

func fold(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return norm.NFC.String(cases.Fold().String(name))
	}
	return strings.ToLower(name)
}

// CheckPath says why a site cannot have a file of this name.
func CheckPath(name string) error {
	if !fs.ValidPath(name) || name == "." {
		return errors.New("it is not a plain relative path")
	}
	if strings.ContainsAny(name, `<>:"\|?*`) || strings.ContainsFunc(name, unicode.IsControl) {
		return errors.New("it holds a character that Windows forbids")
	}
	for segment := range strings.SplitSeq(strings.ToLower(name), "/") {
		switch {
		case len(segment) > 255:
			return errors.New("a name in it is longer than 255 bytes")
		case strings.HasSuffix(segment, "."), strings.HasSuffix(segment, " "), isDevice(segment):
			return fmt.Errorf("%q is not a valid name on Windows", segment)
		case segment == ".git", segment == "git~1", strings.HasPrefix(segment, reservedPrefix): // git~1 is .git's short name
			return fmt.Errorf("the name %q is reserved", segment)
		}
	}
	return nil
}

// isDevice applies on every system, which filepath.IsLocal does not.
func isDevice(lower string) bool {
	stem, _, _ := strings.Cut(lower, ".")
	stem = strings.TrimRight(stem, " ")
	switch stem {
	case "con", "prn", "aux", "nul", "conin$", "conout$":
		return true
	}
	port := strings.HasPrefix(stem, "com") || strings.HasPrefix(stem, "lpt")
	return port && utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem[3:], "123456789¹²³")
}
