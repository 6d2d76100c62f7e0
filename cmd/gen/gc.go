package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// heapPerJob keeps two jobs within 1 GiB, with room for the gaps between objects and for the program itself.
const heapPerJob = 360 << 20

// By how much the heap may grow between collections, in percent.
const (
	leastGrowth = 35
	mostGrowth  = 400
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
	useHugePages(1 << 30)
	debug.SetGCPercent(mostGrowth)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		growth := mostGrowth
		for range time.Tick(50 * time.Millisecond) {
			if ctx.Err() != nil {
				return
			}
			metrics.Read(live)
			room := int(100 * (budget/float64(live[0].Value.Uint64()+1) - 1))
			if wanted := min(max(room, leastGrowth), mostGrowth); wanted != growth {
				growth = wanted
				debug.SetGCPercent(growth)
			}
		}
	}()
}
