// Package parallel spreads many small pieces of work over the processors. Unlike a goroutine for each,
// that costs next to nothing however small they are.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for every item, in no fixed order, and returns when all are done.
func Each[T any](items []T, do func(T)) {
	upTo(len(items), func(i int) { do(items[i]) })
}

// Map returns what convert gives for each item, in the order of the items.
func Map[T, Result any](items []T, convert func(T) Result) []Result {
	results := make([]Result, len(items))
	upTo(len(items), func(i int) { results[i] = convert(items[i]) })
	return results
}

func upTo(count int, do func(int)) {
	var taken atomic.Int64
	work := func() {
		for n := int(taken.Add(1)); n <= count; n = int(taken.Add(1)) {
			do(n - 1)
		}
	}
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
}
