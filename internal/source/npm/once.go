package npm

import (
	"context"
	"sync"
)

// once runs one piece of work per key and remembers its outcome. Unlike singleflight, it does not
// hand one caller's cancellation to the others: the next in line starts the work again.
type once[K comparable, V any] struct{ outcomes sync.Map }

type outcome[V any] struct {
	turn  chan struct{} // a mutex that a context can stop waiting for
	known bool
	value V
	err   error
}

func (o *once[K, V]) do(ctx context.Context, key K, work func() (V, error)) (V, error) {
	stored, _ := o.outcomes.LoadOrStore(key, &outcome[V]{turn: make(chan struct{}, 1)})
	out := stored.(*outcome[V])
	var none V
	select {
	case out.turn <- struct{}{}:
		defer func() { <-out.turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	if !out.known {
		value, err := work()
		if err != nil && ctx.Err() != nil {
			return none, ctx.Err()
		}
		out.known = true
		out.value = value
		out.err = err
	}
	return out.value, out.err
}
