package chain

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A station is a place in the play at which a leg can begin. A node of the script has one for each thing that it does
// to one part or side.
type station[W any] struct {
	id    int
	site  *script.Site
	first *station[W] // of its node
	next  *station[W] // of its node

	// It does an op, or asks a question whose answer says where to go on, or else a player chooses there.
	op       *op[W]
	question func() (next *station[W], certain bool)
	decision *decision[W]
	loop     *machine.Loop // that it is the head of, or nil
	isOver   func() bool   // tests the condition of that loop
	guard    board.Cell    // unless it is NoCell, a flag without which the station is passed over

	// These are learnt as it runs.
	uses     coordinates // the sides that it has needed, and not merely probed
	stopsFor coordinates // it is not run while any of these is uncertain
	isBusy   bool        // it has changed something
	probes   probes      // that ask whether it is idle
}

// endsAdvance reports whether every position at a station is a state of the chain. The nil station is the end.
func (s *station[W]) endsAdvance() bool { return s == nil || s.loop != nil || s.decision != nil }

// stationsOf gives the first station of a node, or nil at the end of the play.
func (e *engine[W]) stationsOf(node script.Node) *station[W] {
	if node == nil {
		return nil
	}
	if first := e.firstStations[node]; first != nil {
		return first
	}
	begin := len(e.stations)
	site := e.addStations(node)
	own := e.stations[begin:]
	for i, s := range own {
		s.site = site
		s.first = own[0]
		if i+1 < len(own) {
			s.next = own[i+1]
		}
	}
	e.firstStations[node] = own[0]
	return own[0]
}

func (e *engine[W]) addStation(guard board.Cell) *station[W] {
	s := &station[W]{id: len(e.stations), guard: guard}
	e.stations = append(e.stations, s)
	e.budget.Hold(400)
	return s
}

func (e *engine[W]) addOp(guard board.Cell, o *op[W]) { e.addStation(guard).op = o }

// addStations adds the stations of a node and of any that are fused with it, and gives the last one's site.
func (e *engine[W]) addStations(node script.Node) *script.Site {
	site := node.Place()
	switch node := node.(type) {
	case *script.Fork:
		e.addFork(node)
		return site
	case *script.Choice:
		e.addChoice(node)
		return site
	case *script.Step:
		e.addStep(node)
	case *script.Sweep:
		nodes := e.fusedFrom(node)
		e.addSweep(nodes)
		site = nodes[len(nodes)-1].Place()
	case *script.Allocation:
		e.addAllocation(node)
	default:
		panic(fmt.Sprintf("chain: unknown node %T", node))
	}
	for _, side := range board.Sides {
		// Hits that tell like teams apart are kept, since they also decide the order of those teams.
		if !site.HitsLive && !e.sourcesApart {
			for _, forgetting := range e.newClearing(side, e.sorts(site)) {
				e.addOp(board.Struck.Of(side), forgetting)
			}
		}
		if !site.Held {
			e.addOp(board.Shuffled.Of(side), e.newRegrouping(side))
		}
	}
	return site
}

func (e *engine[W]) addFork(fork *script.Fork) {
	s := e.addStation(board.NoCell)
	s.loop = fork.Loop
	s.isOver = func() bool {
		answer, _ := e.answerTo(fork)
		return answer != 0
	}
	s.question = func() (*station[W], bool) {
		answer, certain := e.answerTo(fork)
		if !certain {
			return nil, false
		}
		return e.stationsOf(fork.Branch(answer)), true
	}
}

func (e *engine[W]) answerTo(fork *script.Fork) (answer program.Value, certain bool) {
	certain = e.asker.ask(
		func(m *machine.Machine) { answer = fork.Ask(m) },
		func() { answer = e.explorerFor(fork.Line).Answer(&fork.Question, e) },
	)
	return answer, certain
}

func (e *engine[W]) addStep(step *script.Step) {
	whole := &op[W]{run: func() { e.step(step) }}
	if step.Line.Block.Kind != grammar.Report || len(step.Line.Loops) > 0 {
		e.addOp(board.NoCell, whole)
		return
	}
	// A measure such as the winner is a question too, and is asked of every pair of sides that a fight can end with.
	s := e.addStation(board.NoCell)
	s.question = func() (*station[W], bool) {
		certain := e.asker.ask(step.Run, func() { e.apply(whole) })
		return e.after(s), certain
	}
}

func (e *engine[W]) addSweep(nodes []*script.Sweep) {
	node := nodes[0]
	if e.sourcesApart || e.ties[node.Line] == whole {
		e.addOp(board.NoCell, &op[W]{run: func() { e.step(&node.Step) }})
		return
	}
	var earlier []*board.Part
	for i := range e.board.Parts {
		part := &e.board.Parts[i]
		// Each part has only the lines that can act on it.
		own := slices.DeleteFunc(slices.Clone(nodes), func(node *script.Sweep) bool {
			return !slices.ContainsFunc(part.Units, func(unit board.Unit) bool { return node.Turns[unit.Index] != nil })
		})
		if len(own) == 0 {
			continue
		}
		guard := board.NoCell
		if areOverHits(own) {
			guard = board.Struck.Of(part.Side)
		}
		e.addOp(guard, e.newSweep(nodes, part, slices.Clip(earlier)))
		earlier = append(earlier, part)
	}
	for _, cell := range e.posted {
		if node.Line.Effects.Writes.Has(e.board.Cells[cell].Attribute.ID) {
			e.addOp(cell, e.newDelivery(cell))
		}
	}
}

// after gives the station that follows one which is no fork.
func (e *engine[W]) after(s *station[W]) *station[W] {
	if s.next == nil {
		s.next = e.stationsOf(s.site.Next)
	}
	return s.next
}
