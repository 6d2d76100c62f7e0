package browsertest

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

// A diffLine is a line of a diff with its sign, such as "+    size?: number;".
type diffLine string

func (l diffLine) isChanged() bool { return l[0] != ' ' }

// diffs reads the diffs of one package from a built site, as its pages of changed files would.
type diffs struct {
	t      *testing.T
	folder string                         // the package's
	where  map[string]map[string]string   // by page and path, the chunks that hold a diff
	texts  map[string]map[string]string   // by chunk and path
	lines  map[string]map[string]diffLine // by page and path together, then by a name such as "R48"
}

func newDiffs(t *testing.T, folder string) *diffs {
	return &diffs{t, folder, map[string]map[string]string{}, map[string]map[string]string{}, map[string]map[string]diffLine{}}
}

func readPage(t *testing.T, file string) sitetest.Document {
	text, err := os.ReadFile(file)
	require(t, err)
	return sitetest.HTML(string(text))
}

// attribute returns one of the element's own.
func attribute(element sitetest.Document, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// of returns the lines of a file's diff by their names, or nothing if the page does not list the file.
func (d *diffs) of(page, path string) map[string]diffLine {
	if d.where[page] == nil {
		d.where[page] = d.listedOn(page)
	}
	where, listed := d.where[page][path]
	if !listed {
		return nil
	}
	key := page + " " + path
	if d.lines[key] == nil {
		var hunks strings.Builder
		for name := range strings.FieldsSeq(where) {
			if d.texts[name] == nil {
				d.texts[name] = d.readChunk(name)
			}
			hunks.WriteString(d.texts[name][path])
		}
		d.lines[key] = numberLines(hunks.String())
	}
	return d.lines[key]
}

func (d *diffs) listedOn(page string) map[string]string {
	where := map[string]string{}
	for _, row := range readPage(d.t, filepath.Join(d.folder, "files", page)).Elements("li") {
		names := row.Elements("code")
		if names == nil {
			continue
		}
		path, _ := url.PathUnescape(attribute(row, "data-path")) // only an unusual path has one
		where[cmp.Or(path, names[0].Text())] = attribute(row, "data-chunk")
	}
	return where
}

func (d *diffs) readChunk(name string) map[string]string {
	script, err := os.ReadFile(filepath.Join(d.folder, "data", name+".js"))
	require(d.t, err)
	encoded := bytes.Split(script, []byte(`"`))[1]
	inflated, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(encoded)))
	require(d.t, err)
	records, err := io.ReadAll(inflated)
	require(d.t, err)

	texts := map[string]string{}
	for rest := bytes.NewBuffer(records); rest.Len() > 0; {
		var nameSize, textSize int
		_, err := fmt.Fscanf(rest, "%d %d\n", &nameSize, &textSize)
		require(d.t, err)
		path := string(rest.Next(nameSize))
		texts[path] = string(rest.Next(textSize))
	}
	return texts
}

var hunkHeader = regexp.MustCompile(`^@@ -(\d+)\S* \+(\d+)`)

func numberLines(hunks string) map[string]diffLine {
	lines := map[string]diffLine{}
	var left, right int
	for line := range strings.Lines(hunks) {
		if line[0] == '@' {
			starts := hunkHeader.FindStringSubmatch(line)
			left, _ = strconv.Atoi(starts[1])
			right, _ = strconv.Atoi(starts[2])
		}
		if line[0] == ' ' || line[0] == '-' {
			lines["L"+strconv.Itoa(left)] = diffLine(strings.TrimSuffix(line, "\n"))
			left++
		}
		if line[0] == ' ' || line[0] == '+' {
			lines["R"+strconv.Itoa(right)] = diffLine(strings.TrimSuffix(line, "\n"))
			right++
		}
	}
	return lines
}
