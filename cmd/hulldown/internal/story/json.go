package story

import (
	"encoding/json"

	"github.com/hulldown/hulldown/interpreter"
)

// A Report is a play in the form that `run --format json` prints.
type Report struct {
	Name      string                     `json:"name"`
	Seed      *uint64                    `json:"seed"` // null if the dice were given
	Dice      []int                      `json:"dice"`
	Outcomes  map[string]json.RawMessage `json:"outcomes,omitempty"` // left out if an error stopped the play
	CutShort  bool                       `json:"cut_short,omitempty"`
	Positions map[string][2]float64      `json:"positions,omitempty"`
	Trace     []Event                    `json:"trace"`
}

// An Event is one event of a report's trace.
type Event struct {
	Kind  interpreter.EventKind `json:"kind"`
	Depth int                   `json:"depth"`
	Text  string                `json:"text"`
	Dice  []int                 `json:"dice,omitempty"`
	Rule  string                `json:"rule"`
	File  string                `json:"file"`
	Line  int                   `json:"line"`
}

// JSON puts a play of the named scenario in a form that is ready for encoding/json.
func JSON(name string, play *interpreter.Play) Report {
	report := Report{
		Name: name, Dice: play.Dice, CutShort: play.CutShort, Trace: make([]Event, len(play.Trace)),
		Outcomes: map[string]json.RawMessage{}, Positions: map[string][2]float64{},
	}
	if play.Seeded {
		report.Seed = &play.Seed
	}
	for _, result := range play.Outcomes {
		report.Outcomes[result.Name] = valueOf(result)
	}
	for team, at := range play.Positions {
		report.Positions[team] = [2]float64{at.X, at.Y}
	}
	for i, event := range play.Trace {
		at := event.Span.Position()
		report.Trace[i] = Event{event.Kind, event.Depth, event.Text, event.Dice, event.Rule, at.File, at.Line}
	}
	return report
}

// valueOf gives a number, true or false, or else a string.
func valueOf(result interpreter.Result) json.RawMessage {
	if result.Numeric || result.Value == "true" || result.Value == "false" {
		return json.RawMessage(result.Value)
	}
	quoted, _ := json.Marshal(result.Value) // a string always encodes
	return quoted
}
