package ranges

import (
	"slices"

	"sdklog/internal/api"
)

// A Stage is what a name stands for in some releases, as far as it matters for choosing subjects.
type Stage struct {
	Interval
	Kind    api.Kind
	Token   string
	Aliases []string
	Same    string
	Hidden  bool
	Uses    []string // the subjects that its users depend on: see [api.Link.Leads]
	// Suggested are those of Uses that limit no value: see [api.Link].
	Suggested []string
}

// stages returns those of a name, oldest first. There is none for the releases that lack it.
func (t *timeline) stages(name string) (stages []Stage) {
	for position := 0; position < len(t.steps); {
		v := view{timeline: t, position: position}
		stage, exists := v.stage(name)
		stage.Interval = Interval{position, min(v.same().Last, len(t.steps)-1)}
		position = stage.Last + 1
		switch last := len(stages) - 1; {
		case !exists:
		case last >= 0 && stages[last].goesOnAs(&stage):
			stages[last].Last = stage.Last
		default:
			stages = append(stages, stage)
		}
	}
	return stages
}

func (v *view) stage(name string) (stage Stage, exists bool) {
	shape := v.shape(name)
	if shape == nil {
		return stage, false
	}
	stage = Stage{Kind: shape.Kind, Aliases: shape.Aliases, Same: shape.Same, Hidden: shape.Hidden}
	if shape.Kind != api.Manifest { // whose token is the version
		stage.Token = shape.Token
	}
	for _, link := range shape.Links {
		if to := v.shape(link.Name); to != nil && link.Leads(&api.Subject{ID: to.ID}) {
			stage.Uses = append(stage.Uses, link.Name)
			if link.Suggested {
				stage.Suggested = append(stage.Suggested, link.Name)
			}
		}
	}
	return stage, true
}

func (s *Stage) goesOnAs(next *Stage) bool {
	return s.Last+1 == next.First && s.Kind == next.Kind && s.Token == next.Token && s.Same == next.Same &&
		s.Hidden == next.Hidden && slices.Equal(s.Aliases, next.Aliases) && slices.Equal(s.Uses, next.Uses) &&
		slices.Equal(s.Suggested, next.Suggested)
}
