package chain

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A walker takes positions through the script.
type walker[W any] struct {
	axes          [3]axis
	coordinateOf  []coordinates // by variable
	places        window[*place[W]]
	stations      []*station[W]
	firstStations map[script.Node]*station[W]
	totals        map[*script.Allocation]*totals[W]
	asker         *asker[W]
	trees         trees
	allProbes     []*probe

	// The leg in hand.
	station      *station[W]
	stationBegan int // the work by then
	trace        []look
	used         coordinates // the sides that it has needed
	usedHere     coordinates // at this station
	hidden       coordinates // a probe is being answered, so what is read of these does not count

	// Scratch space.
	key, values []program.Value
	spare       [][]program.Value
}

// A place is what is known of one control.
type place[W any] struct {
	station *station[W]
	legs    node
	options []int32               // if a player chooses here: the control that each option leads to
	states  window[window[int32]] // by the attackers and the defenders: 1 more than a state of the chain
	met     [2]window[bool]       // by side, and then by number: whether some state has it
	sizes   [2]int                // of those sets
}

func (e *engine[W]) startWalker(ctx context.Context) {
	e.findAxes()
	e.firstStations = map[script.Node]*station[W]{}
	e.totals = map[*script.Allocation]*totals[W]{}
	e.asker = newAsker(ctx, e)
}

// advance follows legs from a position that is certain, to the first station that cannot be run from all its plays
// at once, or to a choice or the head of a loop. It also gives the index of what is earned on the way.
func (e *engine[W]) advance(at position) (to position, earned int32) {
	here := e.places.at(at[control])
	for {
		var more int32
		at, more = e.follow(at, here)
		earned = e.plus(earned, more)
		here = e.places.at(at[control])
		if s := here.station; s.endsAdvance() || s.stopsFor&at.uncertain() != 0 {
			return at, earned
		}
	}
}

// follow follows one leg.
func (e *engine[W]) follow(at position, here *place[W]) (to position, earned int32) {
	n := &here.legs
	for n.kind == inner {
		answer := at[n.side]
		if n.probe != 0 {
			answer = e.allProbes[n.probe-1].answers.at(answer)
		}
		n = &e.trees.slot(n.number, answer).node
	}
	if n.kind == missing {
		return e.walk(at, here)
	}
	at[n.side] = n.number
	at[control] = n.control
	return at, n.earned
}

// walk runs one leg station by station, and remembers it unless it needs both sides.
func (e *engine[W]) walk(from position, here *place[W]) (to position, earned int32) {
	e.load(from)
	e.earned = 0
	e.trace = e.trace[:0]
	e.used = 0
	for moved := false; e.station != nil; {
		s := e.station
		if moved && s.stopsFor != 0 || s.loop != nil && (moved || s != here.station) {
			break
		}
		if s.guard != board.NoCell && e.state[s.guard] == 0 {
			e.station = e.after(s)
			continue
		}
		if moved && (e.used|s.uses)&bothSides == bothSides {
			if !e.passOver(s) {
				break
			}
		} else if !e.visit(s) {
			if !moved {
				return from, 0
			}
			break
		}
		moved = true
	}
	e.budget.Spend(500)
	to = from
	earned = e.earned
	to[control] = e.number(control)
	for _, side := range board.Sides {
		if e.used&sideCoordinate(side) != 0 {
			to[side] = e.number(side)
		}
	}
	if e.used != bothSides {
		e.remember(here, from, to, earned)
	}
	return to, earned
}

// visit runs a station and goes on to the next, unless it is a question whose answer is uncertain.
func (e *engine[W]) visit(s *station[W]) bool {
	e.stationBegan = e.budget.Work
	e.usedHere = 0
	if s.question == nil {
		e.apply(s.op)
		e.station = e.after(s)
	} else if next, certain := s.question(); certain {
		e.station = next
	} else {
		s.stopsFor |= e.coordinateOf[e.uncertain]
		return false
	}
	s.uses |= e.usedHere
	return true
}

// passOver goes past a station of the other side, if a probe shows that it does nothing.
// Many do nothing nearly always, such as pinning the side that is shooting.
func (e *engine[W]) passOver(s *station[W]) bool {
	other := bothSides &^ e.used
	if s.op == nil || s.isBusy || s.op.coordinates&bothSides != other {
		return false
	}
	s.isBusy = e.markAmong(e.axes[other>>1].cells, e.state) != 0
	if s.isBusy {
		return false
	}
	before := e.save()
	defer e.release(before)
	noted := e.notes()
	earned := e.earned
	e.earned = 0
	e.apply(s.op)
	s.isBusy = e.earned != 0 || !slices.Equal(e.state, before) || s.op.coordinates&bothSides != other
	copy(e.state, before)
	e.earned = earned
	e.retract(noted)
	if s.isBusy {
		return false
	}
	question := e.key[:0]
	for _, cell := range s.op.cells {
		if e.coordinateOf[cell] != other {
			question = append(question, e.state[cell])
		}
	}
	e.observe(e.probeOf(&s.probes, question, program.Value(other>>1)), 0)
	e.station = e.after(s)
	return true
}

// remember adds the leg in hand to a tree. Where the tree took another look, it was grown before something was learnt.
func (e *engine[W]) remember(here *place[W], from, to position, earned int32) {
	n := &here.legs
	for _, seen := range e.trace {
		if n.kind != inner || n.probe != seen.probe || n.side != int8(seen.side) {
			e.trees.inners++
			*n = node{kind: inner, probe: seen.probe, side: int8(seen.side), number: e.trees.inners}
		}
		if seen.probe == 0 {
			seen.answer = from[seen.side]
		}
		n = e.trees.child(n.number, seen.answer, e.budget)
	}
	side := int8(control)
	if e.used != 0 {
		side = int8(e.used >> 1)
	}
	*n = node{kind: leaf, side: side, number: to[side], control: to[control], earned: earned}
}
