package npm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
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

// A fault is a failure that may be over by the next try, such as a 503 or a cut connection.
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

	host := r.healthOf(q.address)
	wasDown, err := host.status(r.options.Timing.Patience)
	if err != nil {
		return err
	}
	tries := series{Timing: r.options.Timing, began: time.Now(), hostWasDown: wasDown}
	err = tries.run(ctx, func() error { return r.attempt(ctx, q) })
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if f, ok := errors.AsType[*fault](err); ok && !f.garbled {
		err = fmt.Errorf("%w; try again later, or use --offline to work from the cache", err)
		host.failed(err, tries.began, wasDown)
	} else {
		host.answered()
	}
	return err
}

// A series is the tries of one request.
type series struct {
	Timing
	began       time.Time
	hostWasDown bool // see [health]

	firstFault      time.Time
	faults, garbled int
}

// run calls try again after each [fault], for as long as that is worth it.
func (s *series) run(ctx context.Context, try func() error) error {
	waits := &backoff.ExponentialBackOff{InitialInterval: s.FirstRetry, Multiplier: 3, RandomizationFactor: 0.2, MaxInterval: s.Patience}
	operation := func() (none struct{}, err error) {
		err = try()
		f, mayPass := errors.AsType[*fault](err)
		if !mayPass {
			return none, backoff.Permanent(err)
		}
		s.count(f)
		switch {
		case s.isOver(f):
			return none, backoff.Permanent(err)
		case f.wait > 0:
			return none, &backoff.RetryAfterError{Duration: min(f.wait, s.MaxRetryAfter)}
		}
		return none, err
	}
	_, err := backoff.Retry(ctx, operation, backoff.WithBackOff(waits), backoff.WithMaxElapsedTime(0))
	return err
}

func (s *series) count(f *fault) {
	s.faults++
	if s.faults == 1 {
		s.firstFault = time.Now()
	}
	if f.garbled {
		s.garbled++
	}
}

func (s *series) isOver(last *fault) bool {
	triedEnough := s.faults == maxTries || s.garbled == 2 || time.Since(s.firstFault) >= s.Patience
	stillDown := s.hostWasDown && (s.faults == 2 || last.wait > 0 || time.Since(s.began) >= s.Stall)
	return triedEnough || stillDown
}
