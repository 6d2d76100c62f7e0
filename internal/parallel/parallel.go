// Package parallel spreads many small pieces of work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for every item, in no fixed order, and returns when all are done. Unlike a goroutine
// for each item, it costs next to nothing however small they are.
func Each[T any](items []T, do func(T)) {
	var taken atomic.Int64
	work := func() {
		for i := taken.Add(1); i <= int64(len(items)); i = taken.Add(1) {
			do(items[i-1])
		}
	}
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
}
