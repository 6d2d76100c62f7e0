package apidiff

import (
	"strconv"

	"github.com/zeebo/xxh3"

	"sdklog/internal/api"
)

// subjectDigest identifies a subject's properties by their structure.
func (c *Comparer) subjectDigest(s *api.Subject) uint64 {
	sum := 31*c.digest(s.Input) + c.digest(s.Output)
	for _, t := range [...]*api.Type{s.Type, s.Value} {
		if t != nil {
			sum = 31*sum + c.typeDigest(t)
		}
	}
	return sum
}

// typeDigest identifies the objects inside a type by their structure. It is zero if there are none.
func (c *Comparer) typeDigest(t *api.Type) (sum uint64) {
	t.Walk(func(inner *api.Type) { sum += c.digest(inner.Object) })
	return sum
}

// digest hashes the names, types and optionality in all that an object reaches.
func (c *Comparer) digest(root *api.Object) uint64 {
	if root == nil {
		return 0
	}
	return remember(&c.digests, root, digestOf)
}

func digestOf(root *api.Object) uint64 {
	var text []byte
	numbers := map[*api.Object]int{root: 0}
	for queue := []*api.Object{root}; len(queue) > 0; queue = queue[1:] {
		for i := range queue[0].Props {
			p := &queue[0].Props[i]
			text = append(text, p.Name...)
			text = strconv.AppendBool(text, p.Optional)
			p.Type.Walk(func(t *api.Type) {
				text = append(text, byte(t.Form))
				if t.Object == nil {
					text = append(text, t.Name...)
					return
				}
				if _, met := numbers[t.Object]; !met {
					numbers[t.Object] = len(numbers)
					queue = append(queue, t.Object)
				}
				text = strconv.AppendInt(text, int64(numbers[t.Object]), 10)
			})
		}
		text = append(text, '\n')
	}
	return xxh3.Hash(text) | 1
}
