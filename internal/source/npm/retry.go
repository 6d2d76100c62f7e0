package npm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxDownloads = 8
	maxTries     = 6
)

// Timing sets how long to wait and to retry. A zero field takes its default.
type Timing struct {
	FirstRetry    time.Duration // the first wait; each later one is three times the last
	MaxRetryAfter time.Duration // the most that a server can make us wait
	Stall         time.Duration // the silence after which an attempt is abandoned
	Patience      time.Duration // a request that has been failing for this long is not retried
}

func (t Timing) withDefaults(s settings) Timing {
	milliseconds, _ := strconv.ParseUint(s["fetch-timeout"], 10, 32)
	return Timing{
		FirstRetry:    cmp.Or(t.FirstRetry, 100*time.Millisecond),
		MaxRetryAfter: cmp.Or(t.MaxRetryAfter, 20*time.Second),
		Stall:         cmp.Or(t.Stall, time.Duration(milliseconds)*time.Millisecond, 15*time.Second),
		Patience:      cmp.Or(t.Patience, 15*time.Second),
	}
}

// A fault is a failure that may pass.
type fault struct {
	error
	wait time.Duration // what the server asked for, if positive
	// garbled marks a body that arrived whole but wrong. The host is up, so one more try settles it.
	garbled bool
}

// get makes the request until it succeeds, fails for good, or has been tried enough.
func (r *Registry) get(ctx context.Context, q request) error {
	// The slot is held through the waits too, which eases the load on a server that is struggling.
	if err := r.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.slots.Release(1)

	timing := r.options.Timing
	host := r.healthOf(q.address)
	began := time.Now()
	wasDown, err := host.status(timing.Patience)
	if err != nil {
		return err
	}
	var firstFault time.Time
	var tries, garbled int
	waits := &backoff.ExponentialBackOff{InitialInterval: timing.FirstRetry, Multiplier: 3, RandomizationFactor: 0.2, MaxInterval: timing.Patience}
	_, err = backoff.Retry(ctx, func() (none struct{}, err error) {
		err = r.attempt(ctx, q)
		f, passing := errors.AsType[*fault](err)
		if !passing {
			return none, backoff.Permanent(err)
		}
		tries++
		if tries == 1 {
			firstFault = time.Now()
		}
		if f.garbled {
			garbled++
		}
		triedEnough := tries == maxTries || garbled == 2 || time.Since(firstFault) >= timing.Patience
		stillDown := wasDown && (tries == 2 || f.wait > 0 || time.Since(began) >= timing.Stall)
		switch {
		case triedEnough, stillDown:
			return none, backoff.Permanent(err)
		case f.wait > 0:
			return none, &backoff.RetryAfterError{Duration: min(f.wait, timing.MaxRetryAfter)}
		}
		return none, err
	}, backoff.WithBackOff(waits), backoff.WithMaxElapsedTime(0))

	if ctx.Err() != nil {
		return ctx.Err()
	}
	if f, ok := errors.AsType[*fault](err); ok && !f.garbled {
		err = fmt.Errorf("%w; try again later, or use --offline to work from the cache", err)
		host.failed(err, began, wasDown)
	} else {
		host.answered()
	}
	return err
}

// health keeps a host that is down from costing a full round of retries for every tarball.
// When one request runs out of tries, the cause may be just that file. So later requests are still
// sent, with fewer tries, until they have taken [Timing.Patience] in all. Any answer resets this.
type health struct {
	mu         sync.Mutex
	lastAnswer time.Time
	down       error         // why the last request was given up
	wasted     time.Duration // spent on brief tries since
}

func (r *Registry) healthOf(address string) *health {
	var host string
	if u, err := url.Parse(address); err == nil {
		host = u.Host
	}
	h, _ := r.hosts.LoadOrStore(host, new(health))
	return h.(*health)
}

// status returns an error if the host is no longer worth trying at all.
func (h *health) status(patience time.Duration) (down bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.wasted >= patience {
		return true, fmt.Errorf("not tried, because %w", h.down)
	}
	return h.down != nil, nil
}

func (h *health) failed(err error, began time.Time, wasDown bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lastAnswer.After(began) {
		return
	}
	h.down = err
	if wasDown {
		h.wasted += time.Since(began)
	}
}

func (h *health) answered() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastAnswer = time.Now()
	h.down = nil
	h.wasted = 0
}
