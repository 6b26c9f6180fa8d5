package render

import (
	"cmp"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// writeLines writes each item as one line of JSON. Version 2 of the json package streams
// an [object], where version 1 would scan its text again at each level of nesting.
func writeLines[Item, Shape any](w io.Writer, items []Item, shape func(Item) Shape) error {
	// Keys are distinct already, and a file's name need not be UTF-8.
	encoder := jsontext.NewEncoder(w, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for _, item := range items {
		if err := json.MarshalEncode(encoder, new(shape(item))); err != nil {
			return err
		}
	}
	return nil
}

// oddsJSON is what `odds --format json` prints for one result.
type oddsJSON struct {
	Name     string                 `json:"name"`
	Vary     object[string]         `json:"vary,omitzero"`
	Method   string                 `json:"method"`
	Trials   int                    `json:"trials,omitzero"`
	Seed     *uint64                `json:"seed,omitzero"`
	Endless  *number                `json:"endless,omitzero"`
	CutShort int                    `json:"cut_short,omitzero"`
	Outcomes object[object[number]] `json:"outcomes"`
	// Rest holds, for each outcome with no upper bound, the chance of the values that are not listed.
	Rest  object[number] `json:"rest,omitzero"`
	Means object[number] `json:"means"`
	// Teams holds, for each outcome of like teams, how many they are.
	Teams object[int] `json:"teams,omitzero"`
	// Intervals has the shape of Outcomes, with a key "mean" for each outcome that has one.
	Intervals object[object[interval]] `json:"intervals,omitzero"`
	Joint     []combinationJSON        `json:"joint,omitzero"`
	Points    *pointsJSON              `json:"points,omitzero"`
	Goal      *goalJSON                `json:"goal,omitzero"`
	Cautions  []string                 `json:"cautions,omitempty"`
	SetUp     []string                 `json:"set_up,omitempty"`
}

type combinationJSON struct {
	Values   object[jsonValue] `json:"values"`
	Chance   number            `json:"chance"`
	Interval interval          `json:"interval,omitzero"`
}

type pointsJSON struct {
	Attackers float64  `json:"attackers,omitzero"`
	Defenders float64  `json:"defenders,omitzero"`
	Destroyed *number  `json:"destroyed,omitzero"`
	Lost      *number  `json:"lost,omitzero"`
	Rank      int      `json:"rank,omitzero"`
	Unpriced  []string `json:"unpriced,omitempty"`
}

// An interval is the low and high ends of a 95% interval.
type interval [2]float64

func oddsJSONOf(r result.Result) oddsJSON {
	out := oddsJSON{Name: r.Name, Method: "exact", Trials: r.Trials, CutShort: r.CutShort, SetUp: r.SetUp}
	for _, setting := range r.Vary {
		out.Vary.add(setting.Key, setting.Value)
	}
	if r.Trials > 0 {
		out.Method = "simulation"
		out.Seed = &r.Seed
	}
	if r.MayNotEnd() {
		out.Endless = numberOf(r.EndlessChance())
	}
	for _, d := range r.Distributions() {
		out.addOutcome(d)
	}
	out.Goal = goalJSONOf(r)
	out.Cautions = result.Map(r.Cautions, func(caution interpreter.Term) string { return caution.Name })
	measures := r.JointMeasures()
	for _, row := range r.Joint {
		values := make(object[jsonValue], 0, len(row.Values))
		for i, measure := range measures {
			values.add(measure.Name, jsonValue{row.Texts[i], measure.Numeric})
		}
		out.Joint = append(out.Joint, combinationJSON{values, number(row.Figure), interval{row.Low, row.High}})
	}
	if r.HasPoints() {
		out.Points = &pointsJSON{
			Attackers: r.Attackers.Points, Defenders: r.Defenders.Points,
			Destroyed: numberOf(r.PointsDestroyed()), Lost: numberOf(r.PointsLost()),
			Rank: r.Rank, Unpriced: slices.Concat(r.Attackers.Unpriced, r.Defenders.Unpriced),
		}
	}
	return out
}

func (out *oddsJSON) addOutcome(d *result.Distribution) {
	chances := make(object[number], 0, len(d.Values))
	for _, chance := range d.Values {
		chances.add(chance.Value, number(chance.Figure))
	}
	out.Outcomes.add(d.Name, chances)
	if d.Partial {
		out.Rest.add(d.Name, number(d.Rest))
	}
	if d.Teams > 1 {
		out.Teams.add(d.Name, d.Teams)
	}
	mean := d.Average()
	if mean != nil {
		out.Means.add(d.Name, number(mean.Figure))
	}
	if out.Trials == 0 {
		return
	}
	var intervals object[interval]
	for _, chance := range d.Values {
		intervals.add(chance.Value, interval{chance.Low, chance.High})
	}
	if mean != nil {
		intervals.add("mean", interval{mean.Low, mean.High})
	}
	out.Intervals.add(d.Name, intervals)
}

// comparisonJSON is what `compare --format json` prints for one scenario.
type comparisonJSON struct {
	Name        string          `json:"name"`
	File        string          `json:"file"`
	Moved       bool            `json:"moved"`
	Shift       float64         `json:"shift"`
	Before      sideJSON        `json:"before"`
	After       sideJSON        `json:"after"`
	Differences differencesJSON `json:"differences"`
	Changes     []changeJSON    `json:"changes"`
}

type sideJSON struct {
	oddsJSON
	Rules   []string `json:"rules"`
	Ignored []string `json:"ignored"`
	Set     []string `json:"set,omitempty"`
}

type differencesJSON struct {
	Endless  *number                `json:"endless,omitzero"`
	Outcomes object[object[number]] `json:"outcomes"`
	Means    object[number]         `json:"means"`
}

type changeJSON struct {
	Rule    string       `json:"rule"`
	Verb    grammar.Verb `json:"verb"`
	Before  string       `json:"before,omitempty"`
	After   string       `json:"after,omitempty"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Own     bool         `json:"own,omitzero"`
	Comment string       `json:"comment,omitempty"`
}

func comparisonJSONOf(c result.Comparison) comparisonJSON {
	side := func(r result.Result) sideJSON { return sideJSON{oddsJSONOf(r), r.Rules, r.Ignored, r.Set} }
	out := comparisonJSON{
		Name: c.After.Name, File: c.File, Moved: c.Moved(), Shift: c.Shift,
		Before: side(c.Before), After: side(c.After),
	}
	if c.MayNotEnd() {
		out.Differences.Endless = numberOf(result.Change(c.Before.EndlessChance(), c.After.EndlessChance()))
	}
	for _, t := range c.Topics {
		if !t.Moved {
			continue
		}
		var chances object[number]
		for _, value := range result.Values(t) {
			change := t.ChangeIn(value)
			if change != nil {
				chances.add(value, number(change.Figure))
			}
		}
		out.Differences.Outcomes.add(t.Name, chances)
		means := t.Means()
		change := result.Change(means[0], means[1])
		if change != nil {
			out.Differences.Means.add(t.Name, number(change.Figure))
		}
	}
	for _, change := range c.Used() {
		at := change.Span.Position()
		out.Changes = append(out.Changes, changeJSON{
			Rule: change.Rule, Verb: change.Verb, Before: change.Before, After: change.After,
			File: at.File, Line: at.Line, Own: change.Own, Comment: change.Doc,
		})
	}
	return out
}

// A jsonValue is that of a measure. It marshals as a number if it is one, and otherwise as a string.
type jsonValue struct {
	text    string
	numeric bool
}

// MarshalJSONTo implements [json.MarshalerTo].
func (v jsonValue) MarshalJSONTo(out *jsontext.Encoder) error {
	if v.numeric {
		return out.WriteValue(jsontext.Value(v.text))
	}
	return out.WriteToken(jsontext.String(v.text))
}

// A number is a figure that marshals as a string such as "4/9" if it is exact, and otherwise as a float.
type number interpreter.Figure

func numberOf(f *result.Figure) *number {
	if f == nil {
		return nil
	}
	return new(number(f.Figure))
}

// MarshalJSONTo implements [json.MarshalerTo].
func (n number) MarshalJSONTo(out *jsontext.Encoder) error {
	if n.Exact != nil {
		return out.WriteToken(jsontext.String(n.Exact.RatString()))
	}
	return out.WriteToken(jsontext.Float(n.Float))
}

// An object is a JSON object that keeps its keys in the order in which they were added.
type object[V any] []member[V]

type member[V any] struct {
	key   string
	value V
}

func (o *object[V]) add(key string, value V) { *o = append(*o, member[V]{key, value}) }

// MarshalJSONTo implements [json.MarshalerTo].
func (o object[V]) MarshalJSONTo(out *jsontext.Encoder) error {
	err := out.WriteToken(jsontext.BeginObject)
	for i := 0; i < len(o) && err == nil; i++ {
		err = cmp.Or(out.WriteToken(jsontext.String(o[i].key)), json.MarshalEncode(out, &o[i].value))
	}
	return cmp.Or(err, out.WriteToken(jsontext.EndObject))
}
