package chunk

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/compare/filediff"
	"sdklog/internal/source/tarball"
)

// Every run tries the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

// load reads a text back from the chunks' scripts, as the browser does.
func load(t rapid.TB, chunks []Chunk, where, name string) string {
	t.Helper()
	var text []byte
	for id := range strings.SplitSeq(where, " ") {
		i := slices.IndexFunc(chunks, func(c Chunk) bool { return c.Name == id })
		if i < 0 {
			t.Fatalf("no chunk %q", id)
		}
		part, ok := records(t, chunks[i])[name]
		if !ok {
			t.Fatalf("chunk %s does not hold %q", id, name)
		}
		text = append(text, part...)
	}
	return string(text)
}

func records(t rapid.TB, c Chunk) map[string][]byte {
	t.Helper()
	var script bytes.Buffer
	WriteScript(&script, c.Data)
	if script.Len() > 4<<20 || script.String() != `document.currentScript.chunk="`+Inline(c)+"\";\n" {
		t.Fatalf("a script of %d bytes: %.60s", script.Len(), &script)
	}
	z, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(Inline(c))))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(z)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string][]byte{}
	for rest := bytes.NewBuffer(data); rest.Len() > 0; {
		var nameSize, textSize int
		if _, err := fmt.Fscanf(rest, "%d %d\n", &nameSize, &textSize); err != nil {
			t.Fatal(err)
		}
		name := string(rest.Next(nameSize))
		found[name] = rest.Next(textSize)
	}
	return found
}

func TestPackRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.String().Draw(t, "name")
		text := rapid.SliceOf(rapid.Byte()).Draw(t, "text")
		chunks, where := Pack(name, text)
		if got := load(t, chunks, where, name); got != string(text) {
			t.Fatalf("got %q", got)
		}
		if again, _ := Pack(name, text); !reflect.DeepEqual(again, chunks) {
			t.Fatal("the same text gave other chunks")
		}
	})
}

func TestLongTextsSpanChunks(t *testing.T) {
	noise := make([]byte, 5<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, c := range []struct {
		name            string
		text            []byte
		parts, distinct int
	}{
		{"just fits", noise[:maxText], 1, 1},
		{"one byte over", noise[:maxText+1], 2, 2},
		{"incompressible", noise, 5, 5},
		{"repeating", make([]byte, 3*maxText), 3, 1},
	} {
		chunks, where := Pack(c.name, c.text)
		if parts := len(strings.Fields(where)); parts != c.parts || len(chunks) != c.distinct {
			t.Errorf("%s: %d parts in %d chunks, want %d in %d", c.name, parts, len(chunks), c.parts, c.distinct)
		}
		if load(t, chunks, where, c.name) != string(c.text) {
			t.Errorf("%s: the text came back changed", c.name)
		}
	}
}

func TestDiffs(t *testing.T) {
	chunks, where := Diffs(filediff.Compare(nil, tarball.NewTree(
		&tarball.File{Path: "binary", Text: "\x00"},
		&tarball.File{Path: "empty"},
		&tarball.File{Path: "latin\xe9", Text: "\xe9\n"},
		&tarball.File{Path: "long", Text: strings.Repeat("x", 100_000)},
	)))
	if len(chunks) != 1 || len(where) != 2 {
		t.Fatalf("%d chunks for %q, want one for the two files with hunks", len(chunks), where)
	}
	if got := load(t, chunks, where["latin\xe9"], "latin%E9"); got != "@@ -0,0 +1 @@\n+\xe9\n" {
		t.Errorf("the file that is not UTF-8: %q", got)
	}
	if got := load(t, chunks, where["long"], "long"); len(got) > 1000 {
		t.Errorf("the long line takes %d bytes", len(got))
	}
}

func TestSources(t *testing.T) {
	chunks, index := Sources(tarball.NewTree(
		&tarball.File{Path: "index", Text: "a\nb"},
		&tarball.File{Path: "index.js.map", Text: "{}"},
		&tarball.File{Path: "logo.png", Text: "\x00\n"},
	))
	var got []listing
	if err := json.Unmarshal([]byte(load(t, chunks, index, "index")), &got); err != nil {
		t.Fatal(err)
	}
	want := []listing{
		{Path: "index", Size: 3, Lines: 2, Where: chunks[0].Name},
		{Path: "index.js.map", Size: 2, Lines: 1, Omitted: "map"},
		{Path: "logo.png", Size: 2, Omitted: "binary"},
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	if text := load(t, chunks, got[0].Where, "index"); text != "a\nb" {
		t.Errorf("the file came back as %q", text)
	}
}

func TestVersionsShareChunksOfSources(t *testing.T) {
	var files []*tarball.File
	for i := range 1000 {
		files = append(files, &tarball.File{Path: fmt.Sprintf("widget%d.js", i), Text: fmt.Sprintln("exports.n =", i)})
	}
	before, _ := Sources(tarball.NewTree(files...))
	after, _ := Sources(tarball.NewTree(append(files, &tarball.File{Path: "widget1b.js", Text: "new"})...))
	fresh := slices.DeleteFunc(after, func(c Chunk) bool {
		return slices.ContainsFunc(before, func(old Chunk) bool { return old.Name == c.Name })
	})
	if len(before) < 10 || len(fresh) != 2 {
		t.Errorf("%d of %d chunks are new, want the index and one more", len(fresh), len(before))
	}
}
