package workbench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// A chart is one topic of a summary, under one ruleset or two, in the form that the page draws.
type chart struct {
	Name      string                  `json:"name"`
	Doc       string                  `json:"doc,omitempty"`
	Kind      interpreter.OutcomeKind `json:"kind"`
	Owner     string                  `json:"owner,omitempty"`
	Attribute string                  `json:"attribute,omitempty"`
	Start     string                  `json:"start,omitempty"`
	Teams     int                     `json:"teams,omitempty"`   // how many like teams it stands for
	Partial   bool                    `json:"partial,omitempty"` // only its mean is charted
	Rows      []row                   `json:"rows"`
	Mean      *row                    `json:"mean,omitempty"`
	OrMore    []row                   `json:"orMore,omitempty"` // the chance of each value or more
}

type row struct {
	Value   string            `json:"value,omitempty"`
	Figures []*render.Written `json:"figures"`          // nil for a ruleset that lacks the figure
	Change  string            `json:"change,omitempty"` // from the first figure to the second
}

func chartsOf(s result.Summary) []chart {
	topics := slices.Clone(s.Measures)
	if s.Hits != nil {
		topics = append(topics, *s.Hits)
	}
	for _, states := range s.Fates {
		topics = append(topics, result.Fold(states, reading)...)
	}
	// A play that never ends gives no values.
	return result.Filter(result.Map(topics, chartOf), func(c chart) bool { return c.Partial || len(c.Rows) > 0 })
}

func chartOf(t result.Topic) chart {
	c := chart{
		Name: t.Name, Doc: t.Doc, Kind: t.Kind, Owner: t.Owner, Attribute: t.Attribute, Start: t.Start,
		Teams: t.Teams, Partial: t.IsPartial(),
	}
	var values []string
	if !c.Partial {
		values = result.Values(t)
	}
	c.Rows = result.Map(values, func(value string) row { return rowOf(value, t.Chances(value)) })
	if t.Numeric {
		c.Mean = new(rowOf("", t.Means()))
		c.OrMore = result.Map(values, func(value string) row { return rowOf(value, t.AtLeast(value)) })
	}
	return c
}

// reading is all that a player reads in a topic's chart.
func reading(t result.Topic) string {
	c := chartOf(t)
	if c.Mean != nil {
		c.Rows = append(c.Rows, *c.Mean)
	}
	var texts []string
	for _, r := range c.Rows {
		texts = append(texts, r.Value, r.Change)
		for _, f := range r.Figures {
			if f != nil {
				texts = append(texts, f.Text, f.Margin)
			}
		}
	}
	return strings.Join(texts, "|")
}

func rowOf(value string, figures []*result.Figure) row {
	r := row{Value: value, Figures: make([]*render.Written, len(figures))}
	for i, f := range figures {
		if f != nil && f.Simulated && f.IsChance && f.Float == 0 {
			r.Figures[i] = &render.Written{Text: "not seen"}
		} else if f != nil {
			r.Figures[i] = new(render.Write(f))
		}
	}
	if len(figures) == 2 && !slices.Contains(figures, nil) {
		r.Change = render.WriteChange(result.Change(figures[0], figures[1]))
	}
	return r
}

// pointsOf gives the mean loss of each side that has points.
func pointsOf(s result.Summary) (charts []chart) {
	add := func(side string, stake interpreter.Stake, loss func(result.Result) *result.Figure) {
		if stake.Points > 0 {
			doc := fmt.Sprintf("Points that the %s lose, of %.4g.", side, stake.Points) + render.Unpriced(stake)
			mean := rowOf("", result.Map(s.Results, loss))
			charts = append(charts, chart{Name: side + "_points", Doc: doc, Partial: true, Mean: &mean})
		}
	}
	inForce := s.Results[len(s.Results)-1]
	add("attackers", inForce.Attackers, result.Result.PointsLost)
	add("defenders", inForce.Defenders, result.Result.PointsDestroyed)
	return charts
}
