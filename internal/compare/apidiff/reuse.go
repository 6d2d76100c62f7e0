package apidiff

// remember returns what compute gives for a key, and calls it only the first time.
func remember[K comparable, V any](known *map[K]V, key K, compute func(K) V) V {
	value, found := (*known)[key]
	if found {
		return value
	}
	if *known == nil {
		*known = map[K]V{}
	}
	value = compute(key)
	(*known)[key] = value
	return value
}

// A recycler hands out values from blocks of memory, and can start over with the same blocks.
type recycler[T any] struct {
	blocks [][]T
	used   int
}

func (r *recycler[T]) new(value T) *T {
	const blockSize = 64
	if r.used == len(r.blocks)*blockSize {
		r.blocks = append(r.blocks, make([]T, blockSize))
	}
	slot := &r.blocks[r.used/blockSize][r.used%blockSize]
	*slot = value
	r.used++
	return slot
}
