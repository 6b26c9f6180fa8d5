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
	asker         *asker[W]
	earnings      [][]W // what legs have earned; the first is nothing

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
	legs    *leg
	states  window[window[int32]] // by the attackers and the defenders: 1 more than a state of the chain
}

// A leg is a node in a decision tree. The tree's inner nodes take a look, and its leaves say where the leg ends.
type leg struct {
	probe *probe
	next  window[*leg] // by answer; empty in a leaf
	side  int8         // that is looked at or, in a leaf, that has been used; control for neither

	number, control int32
	earned          int32 // as an index into the earnings
}

func (e *engine[W]) startWalker(ctx context.Context) {
	e.findAxes()
	e.earnings = [][]W{nil}
	e.firstStations = map[script.Node]*station[W]{}
	e.asker = newAsker(ctx, e)
}

// advance follows legs from a position that is certain, to the first station that cannot be run from all its plays
// at once, or round to the head of a loop. It also gives what is earned on the way, as an index into the earnings.
func (e *engine[W]) advance(at position) (to position, earned int32) {
	here := e.places.at(at[control])
	for {
		l := here.legs
		for l != nil && l.next.items != nil {
			answer := at[l.side]
			if l.probe != nil {
				answer = l.probe.answers.at(answer)
			}
			l = l.next.at(answer)
		}
		var more int32
		if l == nil {
			at, more = e.walk(at, here)
		} else {
			at[l.side] = l.number
			at[control] = l.control
			more = l.earned
		}
		if earned != 0 && more != 0 {
			earned = e.noteEarnings(e.plus(e.earnings[earned], e.earnings[more]))
		} else {
			earned += more
		}
		here = e.places.at(at[control])
		if s := here.station; s == nil || s.stopsFor&at.uncertain() != 0 || s.isLoopHead {
			return at, earned
		}
	}
}

func (e *engine[W]) noteEarnings(earned []W) int32 {
	if earned == nil {
		return 0
	}
	e.earnings = append(e.earnings, earned)
	e.budget.Hold(32 + 8*len(earned))
	return int32(len(e.earnings) - 1)
}

// walk runs one leg station by station, and remembers it unless it needs both sides.
func (e *engine[W]) walk(from position, here *place[W]) (to position, earned int32) {
	e.load(from)
	e.earned = nil
	e.trace = e.trace[:0]
	e.used = 0
	for moved := false; e.station != nil; {
		s := e.station
		if moved && (s.stopsFor != 0 || s.isLoopHead) {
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
	earned = e.noteEarnings(e.earned)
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
	e.earned = nil
	e.apply(s.op)
	s.isBusy = e.earned != nil || !slices.Equal(e.state, before) || s.op.coordinates&bothSides != other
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
	e.observe(s.probes.of(question, program.Value(other>>1)), 0)
	e.station = e.after(s)
	return true
}

// remember adds the leg in hand to a tree. Where the tree took another look, it was grown before something was learnt.
func (e *engine[W]) remember(here *place[W], from, to position, earned int32) {
	link := &here.legs
	for _, seen := range e.trace {
		if l := *link; l == nil || l.probe != seen.probe || l.side != int8(seen.side) || l.next.items == nil {
			*link = &leg{probe: seen.probe, side: int8(seen.side)}
			e.budget.Hold(80)
		}
		if seen.probe == nil {
			seen.answer = from[seen.side]
		}
		var added int
		link, added = (*link).next.slot(seen.answer)
		e.budget.Hold(added)
	}
	side := int8(control)
	if e.used != 0 {
		side = int8(e.used >> 1)
	}
	*link = &leg{side: side, number: to[side], control: to[control], earned: earned}
	e.budget.Hold(80)
}
