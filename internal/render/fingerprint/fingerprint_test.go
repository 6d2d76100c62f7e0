package fingerprint_test

import (
	"reflect"
	"testing"

	"sdklog/internal/render/fingerprint"
)

type page struct {
	Title, body string
	count       int
	open        bool
	lists       [][]string
	links       map[string]string
	next        *page
	extra       any
	cache       func() `fingerprint:"-"`
}

func TestEveryDifferenceShows(t *testing.T) {
	hasher := fingerprint.New(reflect.TypeFor[*page]())
	seen := map[string]int{}
	for i, p := range []page{
		{}, {Title: "ab"}, {body: "ab"}, {Title: "a", body: "b"}, {count: 1}, {count: -1}, {open: true},
		{lists: [][]string{{"a"}, {}}}, {lists: [][]string{{}, {"a"}}},
		{links: map[string]string{"a": "1", "b": "2"}}, {links: map[string]string{"a": "2", "b": "1"}},
		{next: &page{}}, {next: &page{next: &page{}}}, {next: &page{open: true}},
		{extra: 0}, {extra: uint(0)}, {extra: 0.5},
	} {
		sum := hasher.Of(p)
		if other, taken := seen[sum]; taken {
			t.Errorf("pages %d and %d have the same fingerprint", other, i)
		}
		seen[sum] = i
	}
}

func TestEqualValuesAreEqual(t *testing.T) {
	sum := func(cache func()) string {
		shared := &page{links: map[string]string{"a": "1", "b": "2", "c": "3", "d": "4"}}
		return fingerprint.New(reflect.TypeFor[*page]()).Of(page{next: shared, extra: shared, cache: cache})
	}
	if sum(nil) != sum(func() {}) {
		t.Error("the fingerprint follows an address, a map's order or a field that is tagged")
	}
}

func TestAFunctionIsRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a function was hashed")
		}
	}()
	fingerprint.New().Of(page{extra: func() {}})
}
