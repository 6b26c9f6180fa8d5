package render

import (
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

type goalJSON struct {
	Name    string              `json:"name"`
	Mean    number              `json:"mean"`
	Usual   number              `json:"usual"`
	Tactics interpreter.Tactics `json:"tactics"`
	// Intervals has the keys "mean" and "usual", in a simulation.
	Intervals object[interval] `json:"intervals,omitzero"`
	// Advice has a key for each side that has any.
	Advice object[adviceJSON] `json:"advice,omitzero"`
}

type adviceJSON struct {
	Choices []counselJSON `json:"choices"`
	Cost    *number       `json:"cost,omitzero"` // not known under standing orders
}

type counselJSON struct {
	Rule     string        `json:"rule"`
	Chooser  string        `json:"chooser"`
	Openings []openingJSON `json:"openings,omitempty"`
	Thumb    []caseJSON    `json:"thumb"`
}

type openingJSON struct {
	Option string  `json:"option"`
	Worth  float64 `json:"worth"`
}

type caseJSON struct {
	Option string   `json:"option"`
	If     []string `json:"if,omitempty"`
}

func goalJSONOf(r result.Result) *goalJSON {
	g := r.Goal
	if g == nil {
		return nil
	}
	out := &goalJSON{Name: g.Name, Mean: number(g.Mean), Usual: number(g.Usual), Tactics: g.Tactics}
	if r.Trials > 0 {
		out.Intervals.add("mean", interval{g.Mean.Low, g.Mean.High})
		out.Intervals.add("usual", interval{g.Usual.Low, g.Usual.High})
	}
	for _, advice := range r.Advised() {
		out.Advice.add(advice.Side, adviceJSONOf(r, advice.Advice))
	}
	return out
}

func adviceJSONOf(r result.Result, advice interpreter.Advice) (out adviceJSON) {
	opening := func(o interpreter.Opening) openingJSON { return openingJSON{o.Option, r.Worth(o.Worth).Float} }
	for _, c := range advice.Choices {
		thumb := result.Map(c.Thumb, func(own interpreter.Case) caseJSON { return caseJSON(own) })
		out.Choices = append(out.Choices, counselJSON{c.Rule, c.Chooser, result.Map(c.Openings, opening), thumb})
	}
	if !r.HasOrders() {
		out.Cost = numberOf(r.Worth(advice.Cost))
	}
	return out
}
