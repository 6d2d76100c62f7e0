package codec

import (
	"encoding/binary"
	"math"
)

// A cutter takes pieces from the start of some bytes without copying them, and notes if they end too soon.
type cutter struct{ damaged bool }

func (c *cutter) cutNumber(data []byte) (number int, rest []byte) {
	n, size := binary.Uvarint(data)
	if size <= 0 || n > math.MaxInt32 {
		c.damaged = true
		return 0, nil
	}
	return int(n), data[size:]
}

// cutField takes a length, and that many bytes.
func (c *cutter) cutField(data []byte) (field, rest []byte) {
	length, data := c.cutNumber(data)
	if length > len(data) {
		c.damaged = true
		return nil, nil
	}
	return data[:length], data[length:]
}
