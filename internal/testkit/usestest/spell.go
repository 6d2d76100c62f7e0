package usestest

import (
	"fmt"
	"slices"
	"strings"

	"sdklog/internal/project/program"
	"sdklog/internal/project/uses"
)

// spellFound leaves out a use that is only the start of a longer one on its line, unless it is given something.
func spellFound(found *uses.Found) string {
	type written struct {
		chain *uses.Chain
		at    program.Place
	}
	isContinued := map[written]bool{}
	for _, use := range found.Uses {
		isContinued[written{use.Chain.Parent, use.Place}] = true
	}
	var lines []string
	for _, use := range found.Uses {
		given := spellArguments(use)
		if given == "" && isContinued[written{use.Chain, use.Place}] {
			continue
		}
		line := fmt.Sprintf("%s:%d %s%s\n", use.File, use.Line, use.Chain, given)
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	var lost []string
	for chain := range found.Lost {
		lost = append(lost, "lost "+chain.String()+"\n")
	}
	slices.Sort(lost)
	return strings.Join(lines, "") + strings.Join(lost, "")
}

func spellArguments(use uses.Use) string {
	all := slices.Clone(use.Arguments)
	if use.Keywords != nil {
		all = append(all, uses.Values{use.Keywords})
	}
	if use.Given != nil {
		all = append(all, use.Given)
	}
	var spelt strings.Builder
	for _, values := range all {
		spelt.WriteString(" " + spell(values, 0))
	}
	return spelt.String()
}

var opNames = map[program.Op]string{
	program.Unknown: "?", program.Nothing: "nothing", program.Text: "text", program.Number: "number",
	program.Boolean: "boolean", program.Function: "function",
}

func spell(values uses.Values, depth int) string {
	if depth > 6 {
		return "…"
	}
	var parts []string
	for _, v := range values {
		switch {
		case v.Chain != nil && v.Chain.Root.Wanted:
			parts = append(parts, v.Chain.String())
		case v.Op == program.Literal:
			parts = append(parts, fmt.Sprintf("%q", v.Text))
		case v.Op == program.List:
			parts = append(parts, "["+spell(v.Items, depth+1)+"]")
		case v.Op == program.Object:
			var fields []string
			for _, field := range v.Fields {
				fields = append(fields, fmt.Sprintf("%s@%d: %s", field.Name, field.Line, spell(field.Values, depth+1)))
			}
			if v.Open {
				fields = append(fields, "...")
			}
			parts = append(parts, "{"+strings.Join(fields, ", ")+"}")
		default:
			parts = append(parts, opNames[v.Op])
		}
	}
	return strings.Join(parts, "|")
}
