package codec

import (
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
	"sdklog/internal/compare/apidiff"
)

// An Encoder encodes one value after another, and uses its memory again. The bytes that it returns are
// valid until the next call. The zero Encoder is ready.
type Encoder struct {
	coder
	records []byte
	queue   []metObject
	numbers map[*api.Object]uint64 // their places in the queue, from 1
}

// Subject encodes a subject.
func (e *Encoder) Subject(s *api.Subject) []byte {
	e.holders = nil
	subject(&e.coder, s)
	return e.finish()
}

// Deltas encodes deltas.
func (e *Encoder) Deltas(d []apidiff.Delta) []byte {
	deltas(&e.coder, &d)
	return e.finish()
}

// finish ends the value's record, and adds those of the objects.
func (e *Encoder) finish() []byte {
	e.records = e.records[:0]
	e.endRecord()
	for i := 0; i < len(e.queue); i++ { //nolint:intrange // an object leads to more
		// A subject may have hundreds of objects with the same fields. Their names tell the decoder which is which.
		e.out = binary.LittleEndian.AppendUint32(e.out, uint32(xxh3.HashString(e.queue[i].name)))
		object(&e.coder, e.queue[i].Object)
		e.endRecord()
	}
	for _, met := range e.queue {
		delete(e.numbers, met.Object)
	}
	e.queue = slices.Delete(e.queue, 0, len(e.queue))
	e.inDelta = false
	return e.records
}

// nameSize is that of the hash with which the fields of an object start.
const nameSize = 4

func (e *Encoder) endRecord() {
	e.records = binary.AppendUvarint(e.records, uint64(len(e.out)))
	e.records = append(e.records, e.out...)
	e.records = binary.AppendUvarint(e.records, uint64(len(e.objects)))
	for _, met := range e.objects {
		e.records = binary.AppendUvarint(e.records, e.numberOf(met))
	}
	e.out = e.out[:0]
	e.objects = e.objects[:0]
}

func (e *Encoder) numberOf(met metObject) uint64 {
	n := e.numbers[met.Object]
	if n == 0 {
		if e.numbers == nil {
			e.numbers = map[*api.Object]uint64{}
		}
		e.queue = append(e.queue, met)
		n = uint64(len(e.queue))
		e.numbers[met.Object] = n
	}
	return n
}
