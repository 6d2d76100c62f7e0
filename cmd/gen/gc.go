package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// heapPerJob keeps two jobs within 1 GiB, with room for the gaps between objects and for the program itself.
const heapPerJob = 340 << 20

// firstHugePages is enough heap for all but the largest packages.
const firstHugePages = 1 << 30

// By how much the heap may grow between collections, in percent.
const (
	leastGrowth = 35
	mostGrowth  = 200
)

// tuneGC trades memory for time: garbage may pile up until the heap reaches a budget. Go's own
// variables win if they are set.
//
// Go's memory limit would do much the same, but for a package that nearly fills it the collector would
// never rest, and it keeps handing back memory that is needed again a moment later.
func tuneGC(ctx context.Context, jobs int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	budget := float64(max(jobs, 2)) * heapPerJob
	useHugePages(firstHugePages)
	debug.SetGCPercent(mostGrowth)
	go paceGC(ctx, budget)
}

// paceGC keeps the growth in step with what is live.
func paceGC(ctx context.Context, budget float64) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	growth := mostGrowth
	moreHugePages := sync.OnceFunc(func() { useHugePages(3 * firstHugePages) })
	for range time.Tick(50 * time.Millisecond) {
		if ctx.Err() != nil {
			return
		}
		metrics.Read(sample)
		live := max(float64(sample[0].Value.Uint64()), 1)
		if live > firstHugePages {
			moreHugePages()
		}
		room := int(100 * (budget - live) / live)
		if wanted := min(max(room, leastGrowth), mostGrowth); wanted != growth {
			growth = wanted
			debug.SetGCPercent(growth)
		}
	}
}
