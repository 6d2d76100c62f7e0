package parallel_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"sdklog/internal/parallel"
)

func TestEachItemIsDoneOnce(t *testing.T) {
	for _, size := range []int{0, 1, 2, 1000} {
		counters := make([]*atomic.Int32, size)
		for i := range counters {
			counters[i] = new(atomic.Int32)
		}
		parallel.Each(counters, func(c *atomic.Int32) { c.Add(1) })
		for i, c := range counters {
			if c.Load() != 1 {
				t.Errorf("item %d of %d was done %d times", i, size, c.Load())
			}
		}
	}
}

func TestResultsKeepTheirOrder(t *testing.T) {
	words := strings.Fields(strings.Repeat("a bb ccc ", 500))
	for i, length := range parallel.Map(words, func(word string) int { return len(word) }) {
		if length != i%3+1 {
			t.Fatalf("result %d is %d", i, length)
		}
	}
}
