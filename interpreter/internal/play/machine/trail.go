package machine

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Trail says where a play stands in its rules, and so all that is still to do. It has a footing for each line that
// is running, outermost first. That is how a play and an engine come to speak of the same choice.
type Trail []Footing

// A Footing is how far one line has got.
type Footing struct {
	Line  *program.Line
	Frame Frame
	// Left has the items that are still to come, for each `for` of a step.
	Left [][]program.Value
	// Action is the one that is running, and Repeats how many more times it is to run.
	Action, Repeats int
}

// Variables lists those in the first slots of the frame, which are all that matter from here on.
func (f *Footing) Variables() []program.Variable {
	block := f.Line.Block
	variables := slices.Clone(block.Params)
	for _, loop := range f.Line.Loops {
		variables = append(variables, loop.Variable)
	}
	for _, earlier := range block.Rolls[:max(slices.Index(block.Rolls, f.Line), 0)] {
		variables = append(variables, earlier.Result)
	}
	return variables
}

// Then gives a trail with one more footing.
func (t Trail) Then(footing Footing) Trail {
	footing.Frame = slices.Clone(footing.Frame[:len(footing.Variables())])
	footing.Left = slices.Clone(footing.Left)
	for i, value := range footing.Frame {
		if isUsual(value) {
			footing.Frame[i] = Unrolled
		}
	}
	return append(slices.Clip(t), footing)
}

// Key is the same for two trails if the same is still to do.
func (t Trail) Key() string {
	var key []byte
	for _, f := range t {
		key = fmt.Append(key, f.Line.ID, f.Frame, f.Left, f.Action, f.Repeats, ";")
	}
	return string(key)
}

// Trail gives the trail of a machine that has a [Pick].
func (m *Machine) Trail() (trail Trail) {
	for _, footing := range m.trail {
		trail = trail.Then(footing)
	}
	return trail
}

func (m *Machine) tread(line *program.Line, f Frame) {
	if m.Pick != nil {
		m.trail = append(m.trail, Footing{Line: line, Frame: f})
	}
}

func (m *Machine) stepBack() {
	if m.Pick != nil {
		m.trail = m.trail[:len(m.trail)-1]
	}
}

// footing gives the innermost, or nil if no trail is kept.
func (m *Machine) footing() *Footing {
	if len(m.trail) == 0 {
		return nil
	}
	return &m.trail[len(m.trail)-1]
}
