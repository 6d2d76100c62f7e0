package ranges

import (
	"slices"

	"sdklog/internal/api"
)

// A Stage is what a name stands for in some releases, as far as it matters for choosing subjects.
type Stage struct {
	Interval
	Kind   api.Kind
	Token  string
	Same   string
	Hidden bool
	Uses   []string // the subjects that its users depend on: see [api.Link.Leads]
	// Suggested are those of Uses that limit no value: see [api.Link].
	Suggested []string
}

// An Alias is a former token, and the releases in which a subject had it.
type Alias struct {
	Token string
	Interval
}

// stages returns those of a name, oldest first. There is none for the releases that lack it.
func (t *timeline) stages(name string) (stages []Stage) {
	v := view{timeline: t}
	for position := 0; position < t.releases; {
		v.moveTo(position)
		stage, exists := v.stage(name)
		stage.Interval = Interval{position, min(v.same.Last, t.releases-1)}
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
	stage = Stage{Kind: shape.Kind, Same: shape.Same, Hidden: shape.Hidden}
	if shape.Kind != api.Manifest { // whose token is the version
		stage.Token = shape.Token
	}
	for _, link := range shape.Links {
		if to := v.Outline(link.Name); to.Exists() && link.Leads(&api.Subject{ID: to.ID}) {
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
		s.Hidden == next.Hidden && slices.Equal(s.Uses, next.Uses) &&
		slices.Equal(s.Suggested, next.Suggested)
}
