package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// memoryPerJob keeps two jobs within 1 GiB, with room for what the limit does not count.
const memoryPerJob = 420 << 20

// tuneGC trades memory for time: garbage may pile up until the heap reaches a budget. A package too
// large for the budget raises it, so that the collector never thrashes. Go's own variables win if set.
func tuneGC(ctx context.Context, jobs int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(400)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for tick := time.Tick(100 * time.Millisecond); ctx.Err() == nil; <-tick {
			metrics.Read(live)
			debug.SetMemoryLimit(max(int64(max(jobs, 2))*memoryPerJob, int64(live[0].Value.Uint64())*3/2))
		}
	}()
}
