package usage

// This file finds the lines to which the order of a side's entries can matter.

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An ordering is a line that goes by the order in which some sides are listed.
type ordering struct {
	line  *program.Line
	sides Sides
	ties  bool // it does so only to break the ties of an allocation
}

// OrderedBy lists the lines to which the order of a side can matter. Those that only break ties come last.
func (u *Usage) OrderedBy(side Sides) (lines []*program.Line) {
	for _, ties := range []bool{false, true} {
		for _, o := range u.orderings {
			if o.sides&side != 0 && o.ties == ties && !slices.Contains(lines, o.line) {
				lines = append(lines, o.line)
			}
		}
	}
	return lines
}

// noteOrder is for a line whose loops have their sides in the frame.
func (t *tracer) noteOrder(line *program.Line, f frame) {
	for _, loop := range line.Loops {
		isListed := slices.Contains([]program.Kind{program.Team, program.Entry, program.Platoon}, loop.Type.Kind)
		if !isListed || line.Form != grammar.First && !passesOn(line, loop.Slot) {
			continue
		}
		written := []*program.Line{line}
		if line.RunsForEach() {
			written = line.Actions[0].Block.Lines
		}
		for _, line := range written {
			t.orderings = append(t.orderings, ordering{line: line, sides: f.slots[loop.Slot]})
		}
	}
	for action := range program.All[*program.Action](line) {
		if action.Act == grammar.Allocate {
			t.orderings = append(t.orderings, ordering{line: line, sides: t.scorers.opposite(), ties: true})
		}
	}
}

// passesOn reports whether one turn of a loop may change what a later one reads:
// that is, a state that is not of the loop's own item.
func passesOn(line *program.Line, slot int) bool {
	type visit struct {
		block *program.Block
		own   int // the slot of the item, or -1
	}
	seen := map[visit]bool{}
	var changesShared func(from program.Node, own int) bool
	changesShared = func(from program.Node, own int) bool {
		isOwn := func(e *program.Expr) bool { return e.Op == program.Local && e.Slot == own }
		for action := range program.All[*program.Action](from) {
			if action.Attribute != nil && line.Effects.Reads.Has(action.Attribute.ID) && !isOwn(action.Operands[0]) {
				return true
			}
			next := visit{action.Block, slices.IndexFunc(action.Operands, isOwn)}
			if next.block == nil || seen[next] {
				continue
			}
			seen[next] = true
			if changesShared(next.block, next.own) {
				return true
			}
		}
		return false
	}
	return changesShared(line, slot)
}
