package apidiff

import (
	"strconv"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
)

// typeDigest identifies the objects inside a type by their structure. It is zero if there are none.
func (c *comparer) typeDigest(t *api.Type) (sum uint64) {
	t.Walk(func(inner *api.Type) {
		if inner.Object != nil {
			sum += c.digest(inner.Object)
		}
	})
	return sum
}

// digest hashes the names, types and optionality in all that an object reaches. As it is asked
// only about what came, went or changed type, it also notes the files that declare those parts.
func (c *comparer) digest(root *api.Object) uint64 {
	if sum, ok := c.digests[root]; ok || root == nil {
		return sum
	}
	var text []byte
	numbers := map[*api.Object]int{root: 0}
	for queue := []*api.Object{root}; len(queue) > 0; queue = queue[1:] {
		for _, p := range queue[0].Props {
			text = strconv.AppendBool(append(text, p.Name...), p.Optional)
			p.Type.Walk(func(t *api.Type) {
				if text = append(text, byte(t.Form)); t.Object == nil {
					text = append(text, t.Name...)
					return
				}
				if _, ok := numbers[t.Object]; !ok {
					numbers[t.Object], queue = len(numbers), append(queue, t.Object)
				}
				text = strconv.AppendInt(text, int64(numbers[t.Object]), 10)
			})
		}
		if text = append(text, '\n'); len(queue[0].Props) > 0 && c.depth == 0 {
			c.files[queue[0].Props[0].Origin.File()] = true
		}
	}
	c.digests[root] = xxh3.Hash(text) | 1
	return c.digests[root]
}
