package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A table hands out the values of one TOML table by type, and notes each mistake with its line.
// Decoding into a struct would stop at the first mistake, and describe it in Go's terms.
type table struct {
	*document
	place  string // see [document.lines]
	outer  *table
	values map[string]any
	known  []string // the keys asked for so far
}

type mistake struct {
	line    int
	message string
}

// line returns the line of a key, or else of the table.
func (t *table) line(key string) int {
	return max(1, t.lines[t.place], t.lines[t.place+"/"+key])
}

func (t *table) fail(key, format string, args ...any) {
	t.mistakes = append(t.mistakes, mistake{t.line(key), fmt.Sprintf(format, args...)})
}

// err returns the mistakes of the whole document, in the file's order.
func (t *table) err() error {
	slices.SortStableFunc(t.mistakes, func(a, b mistake) int { return a.line - b.line })
	var all []error
	for _, m := range t.mistakes {
		all = append(all, fmt.Errorf("%s:%d: %s", t.path, m.line, m.message))
	}
	return errors.Join(all...)
}

// value returns the value of key if it is present and a T.
func value[T any](t *table, key, expected string) (T, bool) {
	t.known = append(t.known, key)
	raw, present := t.values[key]
	typed, ok := raw.(T)
	if present && !ok {
		t.fail(key, "%s must be %s", key, expected)
	}
	return typed, ok
}

func (t *table) boolean(key string, use func(bool)) {
	if b, ok := value[bool](t, key, "true or false, without quotes"); ok {
		use(b)
	}
}

func (t *table) text(key string, use func(string) error) {
	s, ok := value[string](t, key, "a string in quotes")
	if !ok {
		return
	}
	if strings.TrimSpace(s) == "" {
		t.fail(key, "%s is empty", key)
		return
	}
	if err := use(s); err != nil {
		t.fail(key, "%s: %v", key, err)
	}
}

func (t *table) texts(key string, use func(string) error) {
	const expected = "a list of strings in square brackets"
	items, _ := value[[]any](t, key, expected)
	for i, item := range items {
		at := fmt.Sprint(key, "/", i)
		s, ok := item.(string)
		if !ok {
			t.fail(at, "%s must be %s", key, expected)
			continue
		}
		if err := use(s); err != nil {
			t.fail(at, "%s: %v", key, err)
		}
	}
}

func (t *table) tables(key string) (tables []*table) {
	expected := fmt.Sprintf("tables that each start with [[%s]], in double brackets", key)
	items, _ := value[[]any](t, key, expected)
	for i, item := range items {
		values, ok := item.(map[string]any)
		if !ok {
			t.fail(key, "%s must be %s", key, expected)
			return nil
		}
		place := fmt.Sprint(t.place, "/", key, "/", i)
		tables = append(tables, &table{document: t.document, place: place, values: values, outer: t})
	}
	return tables
}

// refuseUnknownKeys notes a mistake for each key that was not asked for, and reports whether there were none.
func (t *table) refuseUnknownKeys() (allKnown bool) {
	before := len(t.mistakes)
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		if !slices.Contains(t.known, key) {
			t.fail(key, "unknown key %q; %s", key, t.advice(key))
		}
	}
	return len(t.mistakes) == before
}

// advice says what an unknown key may have been meant as.
func (t *table) advice(key string) string {
	if t.outer != nil && slices.Contains(t.outer.known, key) {
		return "it belongs above the first [[package]]"
	}
	distance := func(known string) int { return levenshtein.ComputeDistance(strings.ToLower(key), known) }
	nearest := slices.MinFunc(t.known, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) <= max(2, len(nearest)/3) {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "the keys here are " + strings.Join(t.known, ", ")
}
