package workbench

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/interpreter"
)

// A chart is one outcome, under one ruleset or two, with its figures written as the command line writes them.
type chart struct {
	term
	Kind      interpreter.OutcomeKind `json:"kind"`
	Owner     string                  `json:"owner,omitempty"`
	Attribute string                  `json:"attribute,omitempty"`
	Start     string                  `json:"start,omitempty"`
	Rows      []row                   `json:"rows"`
	Mean      *row                    `json:"mean,omitempty"`
	OrMore    []row                   `json:"orMore,omitempty"` // the chance of each value or more, in exact odds
}

type row struct {
	Value   string    `json:"value,omitempty"`
	Figures []*figure `json:"figures"`          // nil for a ruleset that lacks the outcome
	Change  string    `json:"change,omitempty"` // from the first figure to the second
}

type figure struct {
	Number float64 `json:"number"`
	Text   string  `json:"text"`
	Margin string  `json:"margin,omitempty"` // of a simulation, at 95%
}

// A notation says how a kind of figure is written.
type notation struct {
	write    func(float64) string
	scale    float64 // of changes and margins
	decimals int
}

var (
	asChance = notation{figures.Percent, 100, 1}
	asMean   = notation{figures.Mean, 1, 2}
)

// versions are one outcome under each ruleset, with nil where it has no such outcome.
type versions []*interpreter.Distribution

// chartsOf leaves out the states that are certain to end as they began.
func chartsOf(sides []*interpreter.Odds) []chart {
	var outcomes []interpreter.Outcome
	byName := map[string]versions{}
	for side, found := range slices.Backward(sides) {
		for i, d := range found.Outcomes {
			if byName[d.Name] == nil {
				byName[d.Name], outcomes = make(versions, len(sides)), append(outcomes, d.Outcome)
			}
			byName[d.Name][side] = &found.Outcomes[i]
		}
	}
	var charts []chart
	for _, outcome := range outcomes {
		if c := byName[outcome.Name].chart(outcome, sides[0].Trials > 0); len(c.Rows) > 1 || c.Rows[0].Value != c.Start {
			charts = append(charts, c)
		}
	}
	return charts
}

func (all versions) chart(o interpreter.Outcome, simulated bool) chart {
	c := chart{term: term{o.Name, o.Doc}, Kind: o.Kind, Owner: o.Owner, Attribute: o.Attribute, Start: o.Start}
	values := all.values(o.Numeric)
	for _, value := range values {
		c.Rows = append(c.Rows, all.row(value, asChance, simulated, func(d *interpreter.Distribution) interpreter.Figure { return chanceOf(d, value) }))
	}
	if !o.Numeric {
		return c
	}
	c.Mean = new(all.row("", asMean, simulated, func(d *interpreter.Distribution) interpreter.Figure { return d.Mean }))
	if !simulated {
		for _, value := range values {
			c.OrMore = append(c.OrMore, all.row(value, asChance, false, func(d *interpreter.Distribution) interpreter.Figure { return orMore(d, value) }))
		}
	}
	return c
}

func (all versions) values(numeric bool) []string {
	var values []string
	for _, d := range all {
		if d == nil {
			continue
		}
		for _, chance := range d.Values {
			if !slices.Contains(values, chance.Value) {
				values = append(values, chance.Value)
			}
		}
	}
	if numeric {
		slices.SortFunc(values, compareNumbers)
	}
	return values
}

func compareNumbers(a, b string) int {
	first, _ := strconv.ParseInt(a, 10, 64) // the values of a numeric outcome always parse
	second, _ := strconv.ParseInt(b, 10, 64)
	return cmp.Compare(first, second)
}

func (all versions) row(value string, n notation, simulated bool, pick func(*interpreter.Distribution) interpreter.Figure) row {
	r := row{Value: value, Figures: make([]*figure, len(all))}
	for side, d := range all {
		if d == nil {
			continue
		}
		picked := pick(d)
		r.Figures[side] = &figure{Number: picked.Float, Text: n.write(picked.Float)}
		if reach := max(picked.High-picked.Float, picked.Float-picked.Low); simulated && reach > 0 {
			r.Figures[side].Margin = figures.Margin(reach*n.scale, n.decimals)
		} else if simulated && value != "" {
			r.Figures[side].Text = "not seen"
		}
	}
	if len(all) == 2 && !slices.Contains(all, nil) {
		const noise = 1e-12 // from adding the same chances in another order
		change := r.Figures[1].Number - r.Figures[0].Number
		if math.Abs(change) <= noise*math.Abs(r.Figures[0].Number) {
			change = 0
		}
		r.Change = figures.Change(change*n.scale, n.decimals)
	}
	return r
}

func chanceOf(d *interpreter.Distribution, value string) interpreter.Figure {
	if i := slices.IndexFunc(d.Values, func(c interpreter.Chance) bool { return c.Value == value }); i >= 0 {
		return d.Values[i].Figure
	}
	return interpreter.Figure{}
}

// orMore is 1 only if it is certain, however the sum is rounded.
func orMore(d *interpreter.Distribution, least string) interpreter.Figure {
	sum := 0.0
	for _, chance := range slices.Backward(d.Values) {
		if compareNumbers(chance.Value, least) < 0 {
			return interpreter.Figure{Float: min(sum, math.Nextafter(1, 0))}
		}
		sum += chance.Float
	}
	return interpreter.Figure{Float: 1}
}
