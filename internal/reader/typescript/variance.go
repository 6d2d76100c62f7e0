package typescript

import (
	"sdklog/internal/api"
	"sdklog/internal/reader/typescript/dts"
	"sdklog/internal/reader/typescript/program"
)

// taken returns a bit for each type parameter of a declaration whose values it only takes. See [api.Type.Takes].
func (c Context) taken(d program.Decl) uint8 {
	if len(d.Generics) == 0 {
		return 0
	}
	c.dependOn(*d.Scope.Unit)
	bits, known := c.takenBits[d.Decl]
	if known {
		return bits
	}
	flows := nameFlows{}
	flows.typ(d.Type, api.Returned)
	flows.members(d.Members, api.Returned)
	for _, base := range d.Extends {
		flows.typ(base, api.BothWays)
	}
	for i := range d.Generics {
		if flows[d.Generics[i].Name] == api.Passed {
			bits |= 1 << i
		}
	}
	c.takenBits[d.Decl] = bits
	return bits
}

// nameFlows are the directions in which one declaration uses each name. It looks into no other.
type nameFlows map[string]api.Flow

func (f nameFlows) members(list []dts.Member, flow api.Flow) {
	for i := range list {
		if list[i].Kind != dts.Constructor && !list[i].Hidden {
			f.typ(list[i].Type, flow)
		}
	}
}

func (f nameFlows) typ(t *dts.Type, flow api.Flow) {
	if t == nil {
		return
	}
	switch t.Kind {
	case dts.Ref:
		f[t.Name] |= flow
	case dts.Computed:
		flow = api.BothWays
	case dts.Func:
		f.members(t.Params, flow.Reversed())
		f.typ(t.Result, flow)
	}
	f.members(t.Members, flow)
	for _, arg := range t.Args {
		f.typ(arg, flow)
	}
}
