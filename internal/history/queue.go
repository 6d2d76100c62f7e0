package history

import (
	"sync"
)

// A queue gives each worker a contiguous run of steps, since a version is far cheaper to read just
// after its neighbour. A worker whose run ends takes the far half of the longest one.
type queue struct {
	mu   sync.Mutex
	runs [][]step // by worker
}

func newQueue(steps []step, workers int) *queue {
	q := &queue{runs: make([][]step, workers)}
	for i := range q.runs {
		q.runs[i] = steps[i*len(steps)/workers : (i+1)*len(steps)/workers]
	}
	return q
}

// next returns a worker's run, which is empty at the end. The first step of it is now the worker's.
func (q *queue) next(worker int) []step {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.runs[worker]) == 0 {
		longest := &q.runs[0]
		for i := range q.runs {
			if len(q.runs[i]) > len(*longest) {
				longest = &q.runs[i]
			}
		}
		half := (len(*longest) + 1) / 2
		*longest, q.runs[worker] = (*longest)[:half], (*longest)[half:]
	}
	run := q.runs[worker]
	if len(run) > 0 {
		q.runs[worker] = run[1:]
	}
	return run
}
