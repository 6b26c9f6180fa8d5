package workbench

import (
	"cmp"
	"fmt"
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
	Teams     int                     `json:"teams,omitempty"`   // how many like teams it stands for, where they are counted together
	Partial   bool                    `json:"partial,omitempty"` // only its mean is charted, as when it has no upper bound
	Rows      []row                   `json:"rows"`
	Mean      *row                    `json:"mean,omitempty"`
	OrMore    []row                   `json:"orMore,omitempty"` // the chance of each value or more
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

// A column is figures by value under one ruleset. It is nil if that ruleset lacks the outcome.
type column map[string]interpreter.Figure

// chartsOf leaves out the states that are certain to end as they began.
func chartsOf(sides []*interpreter.Odds) []chart {
	var outcomes []interpreter.Outcome
	byName := map[string][]*interpreter.Distribution{}
	for side, found := range slices.Backward(sides) {
		for i, d := range found.Outcomes {
			if byName[d.Name] == nil {
				byName[d.Name], outcomes = make([]*interpreter.Distribution, len(sides)), append(outcomes, d.Outcome)
			}
			byName[d.Name][side] = &found.Outcomes[i]
		}
	}
	charts := []chart{}
	for _, outcome := range outcomes {
		if c := chartOf(outcome, byName[outcome.Name], sides); c.Partial || len(c.Rows) > 1 || len(c.Rows) == 1 && c.Rows[0].Value != c.Start {
			charts = append(charts, c)
		}
	}
	return charts
}

// pointsOf gives the mean loss of the attackers and of the defenders, if all of that side's teams have points.
func pointsOf(fights []*interpreter.Fight, sides []*interpreter.Odds) (charts []chart) {
	for i, name := range []string{"attackers", "defenders"} {
		var stake interpreter.Stake
		losses := make([]column, len(sides))
		for side, found := range sides {
			attackers, defenders := fights[side].Stakes(found)
			if stake = []interpreter.Stake{attackers, defenders}[i]; stake.Points > 0 && len(stake.Unpriced) == 0 {
				losses[side] = column{"": stake.Lost}
			}
		}
		if losses[len(sides)-1] != nil {
			about := term{name + "_points", fmt.Sprintf("Points that the %s lose, of %.4g.", name, stake.Points)}
			charts = append(charts, chart{term: about, Partial: true, Mean: &asMean.rows([]string{""}, losses, sides[0].Trials > 0)[0]})
		}
	}
	return charts
}

// endlessOf gives nil if every play ends.
func endlessOf(sides []*interpreter.Odds) *row {
	if !slices.ContainsFunc(sides, func(found *interpreter.Odds) bool { return found.Endless.Float > 0 }) {
		return nil
	}
	chances := make([]column, len(sides))
	for side, found := range sides {
		chances[side] = column{"": found.Endless}
	}
	return &asChance.rows([]string{""}, chances, sides[0].Trials > 0)[0]
}

// chartOf charts an outcome, given its distribution in each of the odds.
func chartOf(o interpreter.Outcome, sides []*interpreter.Distribution, of []*interpreter.Odds) chart {
	c := chart{term: term{o.Name, o.Doc}, Kind: o.Kind, Owner: o.Owner, Attribute: o.Attribute, Start: o.Start, Teams: o.Teams}
	trials := of[0].Trials
	var values []string
	listed := map[string]bool{}
	chances, means := make([]column, len(sides)), make([]column, len(sides))
	for side, d := range sides {
		if d == nil {
			continue
		}
		if of[side].Endless.Float == 0 {
			means[side] = column{"": d.Mean}
		}
		chances[side], c.Partial = column{}, c.Partial || d.Partial
		for _, chance := range d.Values {
			if !listed[chance.Value] {
				values = append(values, chance.Value)
			}
			chances[side][chance.Value], listed[chance.Value] = chance.Figure, true
		}
	}
	if c.Partial {
		values = nil
	}
	if o.Numeric {
		slices.SortFunc(values, compareNumbers)
		c.Mean = &asMean.rows([]string{""}, means, trials > 0)[0]
	}
	if c.Rows = asChance.rows(values, chances, trials > 0); o.Numeric {
		for side := range chances {
			chances[side] = chances[side].orMore(values, of[side])
		}
		c.OrMore = asChance.rows(values, chances, trials > 0)
	}
	return c
}

func compareNumbers(a, b string) int {
	first, _ := strconv.ParseInt(a, 10, 64) // the values of a numeric outcome always parse
	second, _ := strconv.ParseInt(b, 10, 64)
	return cmp.Compare(first, second)
}

// orMore sums chances from the greatest value down. A sum is 1 only if it is certain, however it is rounded.
func (c column) orMore(ascending []string, of *interpreter.Odds) column {
	if c == nil {
		return nil
	}
	sums, sum, left := column{}, 0.0, len(c)
	for _, value := range slices.Backward(ascending) {
		if chance, occurs := c[value]; occurs {
			sum, left = min(sum+chance.Float, math.Nextafter(1, 0)), left-1
		}
		if left == 0 {
			sum = 1 - of.Endless.Float
		}
		if sums[value] = (interpreter.Figure{Float: sum}); of.Trials > 0 {
			sums[value] = sampled(sum, of.Trials)
		}
	}
	return sums
}

// sampled gives a share of some trials with its 95% Wilson interval.
func sampled(share float64, trials int) interpreter.Figure {
	const z = 1.959964
	n := float64(trials)
	centre, reach := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return interpreter.Figure{Float: share, Low: (centre - reach) / (1 + z*z/n), High: (centre + reach) / (1 + z*z/n)}
}

func (n notation) rows(values []string, columns []column, simulated bool) []row {
	rows := make([]row, len(values))
	for i, value := range values {
		r := row{Value: value, Figures: make([]*figure, len(columns))}
		for side, c := range columns {
			switch found, occurs := c[value]; {
			case c == nil:
			case !simulated:
				r.Figures[side] = &figure{Number: found.Float, Text: n.write(found.Float)}
			case !occurs:
				r.Figures[side] = &figure{Text: "not seen"}
			default:
				reach := max(found.High-found.Float, found.Float-found.Low)
				r.Figures[side] = &figure{found.Float, n.write(found.Float), figures.Margin(reach*n.scale, n.decimals)}
			}
		}
		if len(columns) == 2 && !slices.Contains(r.Figures, nil) {
			r.Change = figures.Change(figures.Minus(columns[1][value], columns[0][value]).Float*n.scale, n.decimals)
		}
		rows[i] = r
	}
	return rows
}
