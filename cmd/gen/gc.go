package main

import (
	"context"
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// memoryPerJob keeps two jobs within 1 GiB, with room for what the limit does not count.
const memoryPerJob = 420 << 20

// By how much the heap may grow between collections, in percent.
const (
	growthWithinBudget = 400
	growthPastBudget   = 40
)

// tuneGC trades memory for time: garbage may pile up until the heap reaches a budget. Go's own
// variables win if they are set.
func tuneGC(ctx context.Context, jobs int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	budget := int64(max(jobs, 2)) * memoryPerJob
	useHugePages(int(min(budget, 1<<30)))
	setGC(budget, growthWithinBudget)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for range time.Tick(100 * time.Millisecond) {
			if ctx.Err() != nil {
				return
			}
			// Close to a limit the collector would never rest, so a package that large has none.
			metrics.Read(live)
			if int64(live[0].Value.Uint64()) > budget*2/3 {
				setGC(math.MaxInt64, growthPastBudget)
			} else {
				setGC(budget, growthWithinBudget)
			}
		}
	}()
}

func setGC(limit int64, growth int) {
	debug.SetMemoryLimit(limit)
	debug.SetGCPercent(growth)
}
