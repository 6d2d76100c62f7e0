package textdiff

import (
	"strings"
	"testing"
)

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
