package figures

import (
	"bytes"
	"encoding/json"

	"github.com/hulldown/hulldown/interpreter"
)

// Odds is what `odds --format json` prints for one scenario.
type Odds struct {
	Name     string                 `json:"name"`
	Vary     Object[string]         `json:"vary,omitempty"`
	Method   string                 `json:"method"`
	Trials   int                    `json:"trials,omitempty"`
	Seed     *uint64                `json:"seed,omitempty"`
	Outcomes Object[Object[Number]] `json:"outcomes"`
	Means    Object[Number]         `json:"means"`
	// Intervals has the shape of Outcomes, with a key "mean" for each outcome that has one.
	Intervals Object[Object[Interval]] `json:"intervals,omitempty"`
	Joint     []Combination            `json:"joint,omitempty"`
}

// A Combination is one row of the joint distribution.
type Combination struct {
	Values   Object[int64] `json:"values"`
	Chance   Number        `json:"chance"`
	Interval Interval      `json:"interval,omitzero"`
}

// An Interval is the low and high ends of a 95% interval.
type Interval [2]float64

// JSON gives a scenario's odds the shape in which they are marshalled.
func JSON(name string, odds *interpreter.Odds) Odds {
	out := Odds{Name: name, Method: "exact"}
	simulated := odds.Trials > 0
	if simulated {
		out.Method, out.Trials, out.Seed = "simulation", odds.Trials, &odds.Seed
	}
	for _, outcome := range odds.Outcomes {
		var chances Object[Number]
		for _, chance := range outcome.Values {
			chances.Add(chance.Value, Number(chance.Figure))
		}
		out.Outcomes.Add(outcome.Name, chances)
		if outcome.Numeric {
			out.Means.Add(outcome.Name, Number(outcome.Mean))
		}
		if simulated {
			out.Intervals.Add(outcome.Name, intervalsOf(outcome))
		}
	}
	for _, row := range odds.Joint {
		combination := Combination{Chance: Number(row.Figure), Interval: Interval{row.Low, row.High}}
		for measure, value := range row.Values {
			combination.Values.Add(odds.Outcomes[measure].Name, value)
		}
		out.Joint = append(out.Joint, combination)
	}
	return out
}

func intervalsOf(outcome interpreter.Distribution) Object[Interval] {
	var intervals Object[Interval]
	for _, chance := range outcome.Values {
		intervals.Add(chance.Value, Interval{chance.Low, chance.High})
	}
	if outcome.Numeric {
		intervals.Add("mean", Interval{outcome.Mean.Low, outcome.Mean.High})
	}
	return intervals
}

// A Number is a figure that marshals as a string such as "4/9" if it is exact, and otherwise as a number.
type Number interpreter.Figure

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if n.Exact != nil {
		return json.Marshal(n.Exact.RatString())
	}
	return json.Marshal(n.Float)
}

// An Object is a JSON object that keeps its keys in the order in which they were added.
type Object[V any] []member[V]

type member[V any] struct {
	key   string
	value V
}

// Add appends a key and its value.
func (o *Object[V]) Add(key string, value V) { *o = append(*o, member[V]{key, value}) }

// MarshalJSON implements [json.Marshaler].
func (o Object[V]) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, m := range o {
		key, _ := json.Marshal(m.key) // a string always marshals
		value, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		members[i] = append(append(key, ':'), value...)
	}
	return append(append([]byte{'{'}, bytes.Join(members, []byte{','})...), '}'), nil
}
