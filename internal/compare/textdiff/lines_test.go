package textdiff

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Every run tries the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

// checkEdits verifies all that Lines promises, and returns the number of changed lines.
func checkEdits(t rapid.TB, before, after string) int {
	t.Helper()
	var rebuilt strings.Builder
	var last Edit
	changed := 0
	for i, e := range Lines(before, after) {
		checkRange(t, before, last.Old, e.Old)
		checkRange(t, after, last.New, e.New)
		if e.Old.of(before) == e.New.of(after) || i > 0 && linesBetween(last, e) < 1 {
			t.Fatalf("edit %+v changes nothing, or touches %+v", e, last)
		}
		rebuilt.WriteString(before[last.Old.End:e.Old.Start])
		rebuilt.WriteString(e.New.of(after))
		last = e
		changed += e.Old.Count + e.New.Count
	}
	if got := rebuilt.String() + before[last.Old.End:]; got != after {
		t.Fatalf("the edits give %.200q, want %.200q", got, after)
	}
	return changed
}

func checkRange(t rapid.TB, text string, last, r Range) {
	t.Helper()
	whole := startsLine(text, r.Start) && (startsLine(text, r.End) || r.End == len(text))
	line := last.Line + last.Count + CountLines(text[last.End:r.Start])
	if !whole || r.Line != line || r.Count != CountLines(r.of(text)) {
		t.Fatalf("range %+v does not describe whole lines from line %d on", r, line)
	}
}

func longestCommon(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		previous := slices.Clone(row)
		for j, y := range b {
			row[j+1] = max(row[j], previous[j+1])
			if x == y {
				row[j+1] = previous[j] + 1
			}
		}
	}
	return row[len(b)]
}

func TestShortTextsGetTheFewestChanges(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a\n", "b\n", "a", "\n", "a\r\n", "  /**\n", "   */\n", "}\n", "\xff\n"})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 40), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		a, b := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
		if got, want := checkEdits(t, before, after), len(a)+len(b)-2*longestCommon(a, b); got != want {
			t.Fatalf("%d changed lines, want %d", got, want)
		}
	})
}

// declarations returns n interfaces in the style of a provider's types, and the same after so many
// properties were added, removed or described anew.
func declarations(r *rand.Rand, n, changes int) (before, after string) {
	property := func() string {
		return fmt.Sprintf("        /**\n         * %s\n         */\n        field%d?: pulumi.Input<string>;\n",
			strings.Repeat("Some words. ", 1+r.IntN(20)), r.IntN(500))
	}
	parts := []string{"export declare namespace acme {\n"}
	for i := range n {
		parts = append(parts, fmt.Sprintf("    interface Widget%d {\n", i), property(), property(), property(), "    }\n")
	}
	before = strings.Join(parts, "")
	for range changes {
		i := 2 + 5*r.IntN(n) + r.IntN(3)
		parts[i] = []string{parts[i] + property(), "", property()}[r.IntN(3)]
	}
	return before, strings.Join(parts, "")
}

func TestLongTextsChangeOnlyWhereEdited(t *testing.T) {
	for seed, changes := range []int{1, 10, 100, 1000, 3000} {
		before, after := declarations(rand.New(rand.NewPCG(uint64(seed), 0)), 2000, changes)
		if got := checkEdits(t, before, after); got > 4*changes {
			t.Errorf("%d changed lines for %d properties of four lines", got, changes)
		}
	}
}

func numbered(n int, number func(i int) int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "    line %d\n", number(i))
	}
	return b.String()
}

type awkwardPair struct {
	name, before, after string
	most                int // changed lines
}

// awkwardPairs are inputs that take a textbook diff quadratic time, or mislead one that uses anchors.
func awkwardPairs(n int) []awkwardPair {
	r := rand.New(rand.NewPCG(1, 2))
	coin := func(int) int { return r.IntN(2) }
	order := r.Perm(n)
	ascending := numbered(n, func(i int) int { return i })
	same := strings.Repeat("x\n", n)
	moved := numbered(300, func(i int) int { return -1 - i })
	tenthChanged := numbered(n, func(i int) int { return i + n*max(1-i%10, 0) })
	return []awkwardPair{
		{"two kinds of line", numbered(n, coin), numbered(n, coin), n / 2},
		{"reversed", ascending, numbered(n, func(i int) int { return n - 1 - i }), 2 * n},
		{"shuffled", ascending, numbered(n, func(i int) int { return order[i] }), 2 * n},
		{"nothing shared", ascending, same, 2 * n},
		{"one line repeated", "a\n" + same + "b\n", "c\n" + same + "x\nd\n", 5},
		{"block moved past scattered edits", moved + ascending, tenthChanged + moved, n/5 + 600},
		{"one long line", strings.Repeat("ab", 10*n), strings.Repeat("ba", 10*n), 2},
	}
}

func TestAwkwardPairs(t *testing.T) {
	for _, p := range awkwardPairs(20_000) {
		t.Run(p.name, func(t *testing.T) {
			if got := checkEdits(t, p.before, p.after); got > p.most {
				t.Errorf("%d changed lines, want at most %d", got, p.most)
			}
		})
	}
}

func benchmark(b *testing.B, before, after string) {
	b.SetBytes(int64(len(after)))
	b.ReportAllocs()
	var buf []byte
	for b.Loop() {
		buf = AppendHunks(buf[:0], before, after, Lines(before, after))
	}
}

func BenchmarkDeclarations(b *testing.B) {
	for _, size := range [][2]int{{15, 3}, {15_000, 200}, {15_000, 20_000}} {
		before, after := declarations(rand.New(rand.NewPCG(1, 2)), size[0], size[1])
		b.Run(fmt.Sprintf("interfaces=%d/changes=%d", size[0], size[1]), func(b *testing.B) { benchmark(b, before, after) })
	}
}

// Ten times the lines should take about ten times as long.
func BenchmarkAwkward(b *testing.B) {
	for _, n := range []int{20_000, 200_000} {
		for _, p := range awkwardPairs(n) {
			b.Run(fmt.Sprintf("%s/lines=%d", p.name, n), func(b *testing.B) { benchmark(b, p.before, p.after) })
		}
	}
}
