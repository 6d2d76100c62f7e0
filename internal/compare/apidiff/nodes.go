package apidiff

import (
	"slices"
	"strings"

	"sdklog/internal/api"
)

// above is what has happened on the way to a pair of objects, and need not be told again inside them.
type above struct {
	// lifted is set below a property that became an Output, through which all inside is an Output too.
	lifted bool
	// renamed is set below a type that lost a [longName].
	renamed bool
}

// longName is the length from which a type's name only spells out the path to it. Thousands more may
// lie inside such a type, and lose their names with it.
const longName = 48

// A node is a pair of objects, or the parameters or the result of a pair of functions.
type node struct {
	old, now *api.Object // nil for a function's
	side     api.Side
	above
	via    *Origins // of the first property that leads to it
	by     edge     // that property, which is on the shortest way
	alsoBy []edge
}

// An edge is a property of a node.
type edge struct {
	from  *node // nil above the root
	name  string
	above // of what the property holds
}

// addWay notes one more property that leads to n, unless that is the last one noted.
func (n *node) addWay(by edge) {
	last := n.by
	if len(n.alsoBy) > 0 {
		last = n.alsoBy[len(n.alsoBy)-1]
	}
	if by != last {
		n.alsoBy = append(n.alsoBy, by)
	}
}

func (n *node) edge(name string) edge { return edge{from: n, name: name} }

func (e edge) path() string {
	names := make([]string, 0, 16) // few enough to stay off the heap
	for ; e.from != nil; e = e.from.by {
		if e.name != "" {
			names = append(names, e.name)
		}
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

// noteOtherPaths fills in AlsoAt, now that every way to each node is known.
func (w *walk) noteOtherPaths() {
	others := map[*node][]string{}
	for _, n := range w.nodes {
		for _, e := range n.alsoBy {
			others[n] = append(others[n], e.path())
		}
	}
	for i, n := range w.owners {
		if others[n] == nil {
			continue
		}
		d := w.deltas[i]
		name := strings.TrimPrefix(d.Path[len(n.by.path()):], ".")
		for _, other := range others[n] {
			path := strings.TrimSuffix(api.Join(other, name), ".")
			repeated := len(d.AlsoAt) > 0 && d.AlsoAt[len(d.AlsoAt)-1] == path
			if path != d.Path && !repeated {
				d.AlsoAt = append(d.AlsoAt, path)
			}
		}
	}
}
