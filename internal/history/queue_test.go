package history

import (
	"flag"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"sdklog/internal/source"
)

// Every run tries the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestQueueHandsOutEveryStepOnceWithinItsBudget(t *testing.T) {
	const budget = 100
	rapid.Check(t, func(t *rapid.T) {
		var steps []step
		for _, size := range rapid.SliceOfN(rapid.Int64Range(1, 2*budget), 1, 40).Draw(t, "sizes") {
			steps = append(steps, step{version: &version{Version: source.Version{Size: size}}})
		}
		workers := rapid.IntRange(1, 5).Draw(t, "workers")
		q := newQueue(slices.Clone(steps), workers, budget)
		var done sync.Map
		var count, held atomic.Int64
		var wrong atomic.Bool
		var wg sync.WaitGroup
		for i := range workers {
			wg.Go(func() {
				for run := q.next(i); len(run) > 0; run = q.next(i) {
					s := run[0]
					if retry, ok := q.admit(i, s, s.Size); !ok {
						<-retry
						continue
					}
					total := held.Add(s.Size)
					_, twice := done.LoadOrStore(s.version, true)
					if twice || total > max(budget, s.Size) {
						wrong.Store(true)
					}
					runtime.Gosched()
					count.Add(1)
					held.Add(-s.Size)
				}
			})
		}
		wg.Wait()
		if wrong.Load() || int(count.Load()) != len(steps) {
			t.Fatalf("%d of %d steps were done; one twice or over the budget: %t", count.Load(), len(steps), wrong.Load())
		}
	})
}
