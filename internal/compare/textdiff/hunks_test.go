package textdiff

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func hunks(before, after string) string {
	return string(AppendHunks(nil, before, after, Lines(before, after)))
}

func TestHunks(t *testing.T) {
	const noNewline = "\n\\ No newline at end of file\n"
	for _, c := range []struct{ name, before, after, want string }{
		{"equal", "a\nb", "a\nb", ""},
		{"from nothing", "", "a\n", "@@ -0,0 +1 @@\n+a\n"},
		{"to nothing", "a\nb\n", "", "@@ -1,2 +0,0 @@\n-a\n-b\n"},
		{"newline added", "a", "a\n", "@@ -1 +1 @@\n-a" + noNewline + "+a\n"},
		{"context without newline", "a\nz", "b\nz", "@@ -1,2 +1,2 @@\n-a\n+b\n z" + noNewline},
		{"line ending", "a\r\nb\r\n", "a\nb\r\n", "@@ -1,2 +1,2 @@\n-a\r\n+a\n b\r\n"},
		{"six lines apart", "a\n1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\n5\n6\nz\n", "@@ -1,7 +1,7 @@\n-a\n 1\n 2\n 3\n 4\n 5\n 6\n+z\n"},
		{"seven lines apart", "a\n1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n4\n5\n6\n7\nz\n",
			"@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,3 +5,4 @@\n 5\n 6\n 7\n+z\n"},
	} {
		if got := hunks(c.before, c.after); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

// Each case is an addition that could as well start on another line. It must be found as written,
// and so must its removal.
func TestAmbiguousEditsAreWholeBlocks(t *testing.T) {
	property := func(doc, name string) string {
		return "    /**\n     * " + doc + "\n     */\n    " + name + ": string;\n"
	}
	for _, c := range []struct{ name, above, block, below string }{
		{"property", "interface A {\n", property("One.", "a"), property("Two.", "b") + "}\n"},
		{"same comment", "interface A {\n", property("One.", "a"), property("One.", "b") + "}\n"},
		{"same last line", "interface A {\n" + property("One.", "a") + "}\n", "interface B {\n" + property("One.", "a") + "}\n", "let z;\n"},
		{"function", "/**\n * A.\n */\nfunction a() {\n}\n\n", "/**\n * B.\n */\nfunction b() {\n}\n\n", "/**\n * C.\n */\nfunction c() {\n}\n"},
	} {
		without, with := c.above+c.below, c.above+c.block+c.below
		if edits := Lines(without, with); len(edits) != 1 || edits[0].New.of(with) != c.block {
			t.Errorf("%s added:\n%s", c.name, hunks(without, with))
		}
		if edits := Lines(with, without); len(edits) != 1 || edits[0].Old.of(with) != c.block {
			t.Errorf("%s removed:\n%s", c.name, hunks(with, without))
		}
	}
}

func TestHeadersNameTheEnclosingDeclaration(t *testing.T) {
	// Each "?" is changed, and each "~" is enough lines to keep two hunks apart.
	before := strings.ReplaceAll(`export declare namespace storage {
    interface Bucket {
        name?: string;
~        rules: {
            days?: number;
        };
~    }
    interface Empty? {
~    }
}
export const top = ?;
class Disk {
~    constructor() {
        if (x) {
            this.size = ?;
`, "~", strings.Repeat("        filler;\n\n", 4))
	var got []string
	for _, m := range regexp.MustCompile(`(?m)^@@.*@@ ?(.*)`).FindAllStringSubmatch(hunks(before, strings.ReplaceAll(before, "?", "!")), -1) {
		got = append(got, m[1])
	}
	want := []string{"interface Bucket {", "interface Bucket {", "export declare namespace storage {", "", "class Disk {"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadableHunksShowWhereALongLineChanged(t *testing.T) {
	fill := func(bytes int) string { return strings.Repeat("é", bytes/2) }
	whole := strings.Repeat("x", MaxLine-1) + "\n"
	before := fill(6000) + "\n" + whole + fill(5000) + "v=1;" + fill(3000)
	after := fill(6000) + "\n" + whole + fill(5000) + "v=22;" + fill(3000) + "\n"
	want := "@@ -1,3 +1,3 @@\n" +
		" " + fill(240) + "\n\\ 5760 more bytes not shown\n" +
		" " + whole +
		"-…" + fill(78) + "v=1;" + fill(158) + "\n\\ 7764 more bytes not shown\n\\ No newline at end of file\n" +
		"+…" + fill(78) + "v=22;" + fill(156) + "\n\\ 7766 more bytes not shown\n"
	if got := string(AppendReadableHunks(nil, before, after, Lines(before, after))); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
