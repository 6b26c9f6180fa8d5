package explore

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/script"
)

// A family is the steps that differ only in which twin is their subject. They share one memo, which is kept
// in terms of the first twin's cells. So a save is explored once for a company of like teams, and not once for each.
type family struct {
	line     *program.Line
	volatile program.AttributeSet
	first    program.Value
}

// A renaming is a transition as it is for another twin.
type renaming[W any] struct {
	*Transition[W]
	from, to program.Value
}

// TransitionFrom gives what a step does from a state. The memo is the step's own.
func (x *Explorer[W]) TransitionFrom(state State, step *script.Step, memo *Memo[*Transition[W]]) *Transition[W] {
	if step.Subject == program.None {
		return Answer(x, memo, &step.Site, state, func() *Transition[W] { return x.Transition(step) })
	}
	b := x.Machine.Board
	key := family{step.Line, step.Volatile, program.Value(b.FirstTwin(step.Subject))}
	if x.families[key] == nil {
		x.families[key] = &Memo[*Transition[W]]{}
	}
	x.view = twinView{state, b, key.first, step.Subject}
	shared, found := x.families[key].Recall(&x.view)
	if !found {
		x.Watch(&step.Site, state, func() { shared = x.rename(x.Transition(step), step.Subject, key.first) })
		reads := slices.Clone(x.reads)
		for i := range reads {
			reads[i].Cell = b.CellOfTwin(reads[i].Cell, step.Subject, key.first)
		}
		x.Bytes += x.families[key].Store(reads, shared)
	}
	return x.rename(shared, key.first, step.Subject)
}

// A twinView shows one twin's cells under another's numbers.
type twinView struct {
	State
	board    *board.Board
	as, twin program.Value
}

func (v *twinView) Read(cell board.Cell, by *program.Line) program.Value {
	return v.State.Read(v.board.CellOfTwin(cell, v.as, v.twin), by)
}

func (x *Explorer[W]) rename(t *Transition[W], from, to program.Value) *Transition[W] {
	if from == to {
		return t
	}
	key := renaming[W]{t, from, to}
	if x.renamings[key] == nil {
		renamed := endings[W]{Transition: Transition[W]{make([][]Change, len(t.Changes)), t.Weights}}
		for i, changes := range t.Changes {
			renamed.Changes[i] = slices.Clone(changes)
			for j, change := range changes {
				renamed.Changes[i][j].Cell = x.Machine.Board.CellOfTwin(change.Cell, from, to)
			}
			slices.SortFunc(renamed.Changes[i], func(a, b Change) int { return cmp.Compare(a.Cell, b.Cell) })
			renamed.bytes += 96 + 24*len(changes)
		}
		x.renamings[key] = x.intern(&renamed)
	}
	return x.renamings[key]
}
