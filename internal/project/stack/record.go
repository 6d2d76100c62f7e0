package stack

import (
	"encoding/json"
	"io/fs"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// A record is a resource as the file has it.
type record struct {
	URN, Type        string
	Custom           *bool
	Delete, External bool
	Inputs           json.RawMessage
	SourcePosition   string
	StackTrace       []struct{ SourcePosition string }
}

// defaultProviderURN matches a URN that ends in ::default or ::default_6_1_0, and an empty one.
var defaultProviderURN = regexp.MustCompile(`(^|::default(_.*)?)$`)

func (rec record) resource() *Resource {
	r := &Resource{URN: rec.URN, Type: rec.Type, Custom: rec.Custom == nil || *rec.Custom, External: rec.External}
	r.File, r.Line = rec.place()

	values := map[string]any{}
	err := json.Unmarshal(rec.Inputs, &values)
	unreadable := rec.Inputs != nil && err != nil
	if r.IsProvider() {
		r.Default = defaultProviderURN.MatchString(rec.URN)
		version, _ := values["version"].(string)
		r.Version = strings.TrimPrefix(version, "v")
		expandSettings(values)
	}
	// A component records only the inputs that its author passes on. A file cut down to types, with
	// not even "custom" left, records none.
	onlyType := rec.Custom == nil && rec.Inputs == nil && !r.IsProvider()
	r.inputs = &input{hidden: !r.Custom || onlyType || unreadable}
	r.inputs.add(values)
	return r
}

var libraryFolder = regexp.MustCompile(`(^|/)(node_modules|site-packages|vendor)/`)

// place returns the innermost position that lies in the project's own code. A position looks like
// project:///index.ts#12,14.
func (rec record) place() (file string, line int) {
	positions := []string{rec.SourcePosition}
	for _, frame := range rec.StackTrace {
		positions = append(positions, frame.SourcePosition)
	}
	for _, position := range positions {
		u, err := url.Parse(position)
		if err != nil || u.Scheme != "project" {
			continue
		}
		file = strings.TrimPrefix(u.Path, "/")
		number, _, _ := strings.Cut(u.Fragment, ",")
		line, _ = strconv.Atoi(number)
		if line > 0 && fs.ValidPath(file) && !libraryFolder.MatchString(file) {
			return file, line
		}
	}
	return "", 0
}
