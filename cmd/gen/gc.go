package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// memoryPerJob keeps two jobs within 1 GiB, with room for what the limit does not count.
	memoryPerJob = 420 << 20
	// headroom times the live data is the least that the limit may be.
	headroom = 1.3
)

// tuneGC trades memory for time: garbage may pile up until the heap reaches a budget. A package too
// large for the budget raises it, so that the collector never thrashes. Go's own variables win if set.
func tuneGC(ctx context.Context, jobs int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(400)
	go func() {
		budget := int64(max(jobs, 2)) * memoryPerJob
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for range time.Tick(100 * time.Millisecond) {
			if ctx.Err() != nil {
				return
			}
			metrics.Read(live)
			debug.SetMemoryLimit(max(budget, int64(headroom*float64(live[0].Value.Uint64()))))
		}
	}()
}
