package textdiff

import "strings"

// An Op says which of two texts has the words of a [Span].
type Op int

// Words that both texts have, that only the old has, and that only the new has.
const (
	Equal Op = iota
	Delete
	Insert
)

// A Span is one or more words, joined by single spaces.
type Span struct {
	Op   Op
	Text string
}

// Words compares two texts word by word, so a difference in white space is no change.
// Where words are replaced, the Delete comes before the Insert.
func Words(before, after string) []Span {
	d := newDiffer()
	defer differs.Put(d)
	a, b := strings.Fields(before), strings.Fields(after)
	d.ids.reset(len(a) + len(b))
	ids := make([]int32, 0, len(a)+len(b))
	for _, words := range [][]string{a, b} {
		for _, word := range words {
			ids = append(ids, d.ids.id(word))
		}
	}

	var spans []Span
	add := func(op Op, words []string) {
		if len(words) > 0 {
			spans = append(spans, Span{op, strings.Join(words, " ")})
		}
	}
	at := 0
	for _, c := range d.matcher.changes(ids[:len(a)], ids[len(a):], d.ids.count()) {
		add(Equal, a[at:c.a0])
		add(Delete, a[c.a0:c.a1])
		add(Insert, b[c.b0:c.b1])
		at = c.a1
	}
	add(Equal, a[at:])
	return spans
}
