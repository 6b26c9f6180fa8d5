package figures

import (
	"cmp"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hulldown/hulldown/interpreter"
)

// WriteJSON writes a value that holds figures, as one line. Version 2 of the json package streams
// an [Object], where version 1 would scan its text again at each level of nesting.
func WriteJSON[Shape any](w io.Writer, value Shape) error {
	// Keys are distinct already, and a file's name need not be UTF-8.
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)), &value)
}

// Odds is what `odds --format json` prints for one scenario.
type Odds struct {
	Name     string                 `json:"name"`
	Vary     Object[string]         `json:"vary,omitzero"`
	Method   string                 `json:"method"`
	Trials   int                    `json:"trials,omitzero"`
	Seed     *uint64                `json:"seed,omitzero"`
	Endless  *Number                `json:"endless,omitzero"`
	CutShort int                    `json:"cut_short,omitzero"`
	Outcomes Object[Object[Number]] `json:"outcomes"`
	// Rest holds, for each outcome with no upper bound, the chance of the values that are not listed.
	Rest  Object[Number] `json:"rest,omitzero"`
	Means Object[Number] `json:"means"`
	// Teams holds, for each outcome of like teams, how many they are.
	Teams Object[int] `json:"teams,omitzero"`
	// Intervals has the shape of Outcomes, with a key "mean" for each outcome that has one.
	Intervals Object[Object[Interval]] `json:"intervals,omitzero"`
	Joint     []Combination            `json:"joint,omitzero"`
}

// A Combination is one row of the joint distribution.
type Combination struct {
	Values   Object[Value] `json:"values"`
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
	if odds.Endless.Float > 0 {
		out.Endless, out.CutShort = new(Number(odds.Endless)), odds.CutShort
	}
	for _, outcome := range odds.Outcomes {
		hasMean := outcome.Numeric && out.Endless == nil
		chances := make(Object[Number], 0, len(outcome.Values))
		for _, chance := range outcome.Values {
			chances.Add(chance.Value, Number(chance.Figure))
		}
		out.Outcomes.Add(outcome.Name, chances)
		if outcome.Partial {
			out.Rest.Add(outcome.Name, Number(outcome.Rest))
		}
		if outcome.Teams > 1 {
			out.Teams.Add(outcome.Name, outcome.Teams)
		}
		if hasMean {
			out.Means.Add(outcome.Name, Number(outcome.Mean))
		}
		if simulated {
			out.Intervals.Add(outcome.Name, intervalsOf(outcome, hasMean))
		}
	}
	measures := JointMeasures(odds)
	out.Joint = slices.Grow(out.Joint, len(odds.Joint))
	for _, row := range odds.Joint {
		values := make(Object[Value], 0, len(row.Values))
		for i, measure := range measures {
			values.Add(measure.Name, Value{row.Texts[i], measure.Numeric})
		}
		out.Joint = append(out.Joint, Combination{values, Number(row.Figure), Interval{row.Low, row.High}})
	}
	return out
}

func intervalsOf(outcome interpreter.Distribution, hasMean bool) Object[Interval] {
	var intervals Object[Interval]
	for _, chance := range outcome.Values {
		intervals.Add(chance.Value, Interval{chance.Low, chance.High})
	}
	if hasMean {
		intervals.Add("mean", Interval{outcome.Mean.Low, outcome.Mean.High})
	}
	return intervals
}

// JointMeasures gives the outcomes that the values of a combination belong to.
func JointMeasures(odds *interpreter.Odds) []interpreter.Distribution {
	return slices.DeleteFunc(slices.Clone(odds.Outcomes), func(d interpreter.Distribution) bool { return d.Kind != interpreter.Measure || d.Partial })
}

// A Value is that of a measure. It marshals as a number if it is one, and otherwise as a string.
type Value struct {
	text    string
	numeric bool
}

// MarshalJSONTo implements [json.MarshalerTo].
func (v Value) MarshalJSONTo(out *jsontext.Encoder) error {
	if v.numeric {
		return out.WriteValue(jsontext.Value(v.text))
	}
	return out.WriteToken(jsontext.String(v.text))
}

// A Number is a figure that marshals as a string such as "4/9" if it is exact, and otherwise as a number.
type Number interpreter.Figure

// MarshalJSONTo implements [json.MarshalerTo].
func (n Number) MarshalJSONTo(out *jsontext.Encoder) error {
	if n.Exact != nil {
		return out.WriteToken(jsontext.String(n.Exact.RatString()))
	}
	return out.WriteToken(jsontext.Float(n.Float))
}

// An Object is a JSON object that keeps its keys in the order in which they were added.
type Object[V any] []member[V]

type member[V any] struct {
	key   string
	value V
}

// Add appends a key and its value.
func (o *Object[V]) Add(key string, value V) { *o = append(*o, member[V]{key, value}) }

// MarshalJSONTo implements [json.MarshalerTo].
func (o Object[V]) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginObject)
	for i := 0; i < len(o) && err == nil; i++ {
		err = cmp.Or(out.WriteToken(jsontext.String(o[i].key)), json.MarshalEncode(out, &o[i].value))
	}
	return cmp.Or(err, out.WriteToken(jsontext.EndObject))
}
