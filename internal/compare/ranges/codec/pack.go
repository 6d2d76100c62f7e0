package codec

import (
	"bytes"
	"encoding/binary"

	"github.com/klauspost/compress/s2"
)

// Pack joins and compresses encoded values. Those of one subject are much alike, and shrink to a small part.
func Pack(values []string) []byte {
	if len(values) == 0 {
		return nil
	}
	size := 0
	for _, value := range values {
		size += binary.MaxVarintLen32 + len(value)
	}
	joined := make([]byte, 0, size)
	for _, value := range values {
		joined = binary.AppendUvarint(joined, uint64(len(value)))
		joined = append(joined, value...)
	}
	return bytes.Clone(s2.Encode(nil, joined)) // s2 leaves room for the worst case
}

// Unpack undoes [Pack].
func Unpack(packed []byte) (values [][]byte, err error) {
	if len(packed) == 0 {
		return nil, nil
	}
	joined, err := s2.Decode(nil, packed)
	if err != nil {
		return nil, ErrDamaged
	}
	var c cutter
	for len(joined) > 0 {
		var value []byte
		value, joined = c.cutField(joined)
		values = append(values, value)
	}
	if c.damaged {
		return nil, ErrDamaged
	}
	return values, nil
}
