package history

import (
	"context"
	"slices"
	"sync"

	"sdklog/internal/source/tarball"
)

// bytesPerJob is the unpacked size of a version that every worker may have at once. A worker holds
// two versions and what is read from them, which is several times as much.
const bytesPerJob = 160 << 20

// A queue gives each worker a contiguous run of steps, since a version is far cheaper to read just
// after its neighbour. It also keeps workers waiting while others hold very large versions.
type queue struct {
	mu      sync.Mutex
	lanes   []lane // by worker
	budget  int64
	changed chan struct{} // closed when a worker holds less than before
}

type lane struct {
	steps   []step
	bytes   int64 // the size of the version that its worker has
	waiting bool
}

func newQueue(steps []step, workers int, budget int64) *queue {
	q := &queue{lanes: make([]lane, workers), budget: budget, changed: make(chan struct{})}
	for i := range q.lanes {
		q.lanes[i].steps = steps[i*len(steps)/workers : (i+1)*len(steps)/workers]
	}
	return q
}

// next returns a worker's run, which is empty at the end. The first step of it is now the worker's.
// A worker whose run has ended takes the far half of the longest, or all of it if nobody is at it.
func (q *queue) next(worker int) []step {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := &q.lanes[worker]
	own.waiting = false
	if len(own.steps) == 0 {
		longest := own
		for i := range q.lanes {
			if len(q.lanes[i].steps) > len(longest.steps) {
				longest = &q.lanes[i]
			}
		}
		left := (len(longest.steps) + 1) / 2
		if longest.waiting {
			left = 0
		}
		own.steps = longest.steps[left:]
		longest.steps = longest.steps[:left]
	}
	run := own.steps
	if len(run) == 0 {
		q.resize(own, 0)
		return nil
	}
	own.steps = run[1:]
	return run
}

// admit reports whether there is room for the worker's step, whose version has the given size.
// A worker that is alone always has room. If there is none, the step goes back into the queue, and
// the worker should drop what it holds, and ask for the next step once retry is closed.
func (q *queue) admit(worker int, s step, size int64) (retry <-chan struct{}, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := &q.lanes[worker]
	others := -own.bytes
	for _, l := range q.lanes {
		others += l.bytes
	}
	if others == 0 || others+size <= q.budget {
		q.resize(own, size)
		return nil, true
	}
	q.resize(own, 0)
	own.steps = slices.Concat([]step{s}, own.steps)
	own.waiting = true
	return q.changed, false
}

func (q *queue) resize(l *lane, size int64) {
	if size < l.bytes {
		close(q.changed)
		q.changed = make(chan struct{})
	}
	l.bytes = size
}

// sizeOf waits for the step's tarball, and returns what it will inflate to.
func sizeOf(ctx context.Context, s step) int64 {
	path, err := s.pkg.Source.Fetch(ctx, s.Version)
	if err != nil {
		return 0 // the worker gets the same error
	}
	return min(tarball.UnpackedSize(path), tarball.MaxUnpacked)
}
