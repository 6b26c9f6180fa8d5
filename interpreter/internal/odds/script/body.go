package script

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// These bound a run of nodes. Past the first, only what has to be is still unrolled.
const (
	enoughNodes = 50_000
	mostNodes   = 250_000
)

const nodeBytes = 500 // about

// shared is what all the builders of a script have in common.
type shared struct {
	machine  *machine.Machine
	board    *board.Board
	solver   Solver
	exposure exposure
	breadth  breadth
	tasks    int
	lists    chance.Tuples // the answers to questions that are lists

	forksTables bool // the wide ones, where their loops allow it

	// Scratch space.
	key       []byte
	asked     Question
	variables []program.Variable
}

// An origin is what surrounds a run of nodes.
type origin struct {
	volatile program.AttributeSet
	path     []int32
	next     Node
	hitsLive bool // after it
}

// A builder builds one run of nodes.
type builder struct {
	*shared
	origin
	nodes []Node
	// pastLoop says that a loop comes first, which may never end. No rule is then run or marked until a play gets to it.
	pastLoop bool
	steps    int // that a play would have taken to get here
	// repeatedRolls counts the dice that are plain to see, to refuse too many before any work is done on them.
	repeatedRolls int
}

// body builds a run of nodes, links them, and gives the first.
func (s *shared) body(from origin, build func(*builder)) Node {
	b := builder{shared: s, origin: from}
	build(&b)
	next := from.next
	hitsLive := from.hitsLive
	for _, node := range slices.Backward(b.nodes) {
		site := node.Place()
		site.Next = next
		site.HitsLive = hitsLive
		next = node
		hitsLive = site.KeepsHits()
	}
	return next
}

// site places the next node, whose line may change things from here on.
func (b *builder) site(p piece) Site {
	if len(b.nodes) >= mostNodes {
		b.machine.Line = p.line
		b.machine.FailLimit("odds can be worked out for a play of at most %d separate steps", mostNodes)
	}
	b.volatile = b.volatile.Union(p.line.Effects.Writes)
	b.solver.Hold(nodeBytes)
	return Site{
		ID: b.newID(), Line: p.line, Volatile: b.volatile, Later: p.later, Counting: p.counting, Held: p.held,
		Spent: p.spent, readsHits: b.board.Looped && b.exposure.exposesHits(p.line), trail: p.trail,
	}
}

func (b *builder) newID() int {
	b.tasks++
	return b.tasks - 1
}

func (b *builder) nextPath() []int32 { return append(slices.Clip(b.path), int32(len(b.nodes))) }

// count holds the steps that are settled or unrolled to the limit of one play.
func (b *builder) count(line *program.Line, steps int) {
	b.steps += steps
	if b.steps > play.MostSteps(b.board) {
		b.machine.Line = line
		play.FailSteps(b.machine)
	}
}

func (b *builder) step(p piece, times int) {
	before := b.volatile
	b.add(before, b.newStep(p, times))
}

// add adds a step, unless it is idle. It then leaves volatile only what was so before it.
func (b *builder) add(before program.AttributeSet, step *Step) {
	if b.isIdle(step) {
		b.volatile = before
	} else {
		b.nodes = append(b.nodes, step)
	}
}

// isIdle is worth asking in a play with a loop, where to leave a step out may let the hits be forgotten sooner,
// and of a choice, whose usual answer tends to leave things as they are.
func (b *builder) isIdle(step *Step) bool {
	return (b.board.Looped || step.Line.Effects.Chooses) && !b.pastLoop && b.solver.IsIdle(step)
}

// mark notes that a line acts.
func (b *builder) mark(line *program.Line, at scope) {
	if !b.pastLoop {
		b.machine.Acted[line.ID] = true
		return
	}
	b.step(bookkeepingFor(line, at, func(m *machine.Machine, _ machine.Frame) { m.Acted[line.ID] = true }), 1)
}

// bookkeepingFor gives a piece that has a line's name and place, but none of its effects.
func bookkeepingFor(line *program.Line, at scope, run func(*machine.Machine, machine.Frame)) piece {
	bare := &program.Line{Block: line.Block, Name: line.Name, Span: line.Span}
	return piece{code: code{line: bare, form: bookkeeping}, scope: at, run: run}
}

func (b *builder) newStep(p piece, times int) *Step {
	b.count(p.line, times)
	if p.line.Effects.Rolls && times > 1 {
		b.repeatedRolls += times
		if b.repeatedRolls > play.MostDice {
			b.machine.Line = p.line
			play.FailDice(b.machine)
		}
	}
	return &Step{Task: b.task(p, b.site(p), p.code), Times: times, run: p.run}
}

// A continuation unrolls a piece, given the answer that it hangs on.
type continuation func(b *builder, f machine.Frame, answer program.Value)

// given unrolls a piece that hangs on an expression. If that is not settled, it leaves a fork or a step.
func (b *builder) given(p piece, e *program.Expr, answerOn func(machine.Trail) program.Value, unroll continuation) {
	b.count(p.line, 1)
	if len(b.nodes) > enoughNodes && !b.mustUnroll(p) {
		b.step(p, 1)
	} else if answer, settled := b.settle(p, e); settled {
		unroll(b, p.frame, answer)
	} else if b.mustUnroll(p) || !b.board.Looped && slices.ContainsFunc(p.line.Actions, isLarge) || b.forksLine(p) {
		b.fork(p, e, unroll).answerOn = answerOn
	} else {
		b.step(p, 1)
	}
}

// mustUnroll reports whether a piece has a part that one step cannot do: an allocation, an open-ended
// loop, a choice to weigh, or a point at which like teams are regrouped.
func (b *builder) mustUnroll(p piece) bool {
	return b.hasPhases(p.line.Effects) || b.board.Looped && !p.held
}

func (s *shared) hasPhases(effects program.Effects) bool {
	return effects.Allocates || effects.Open || s.weighs(effects)
}

// weighs reports whether some rules have a choice that the engines must stop for.
func (s *shared) weighs(effects program.Effects) bool { return effects.Chooses && s.stopsToChoose() }

func (s *shared) stopsToChoose() bool { return s.board.WeighsAny() || s.board.KeepsEveryChoice }

// keepsTrail reports whether a play may have to be taken up in the course of some rules.
func (s *shared) keepsTrail(effects program.Effects) bool {
	return s.weighs(effects) || s.board.KeepsEveryChoice && s.hasPhases(effects)
}

// isLarge reports whether an action may touch many teams, which one step would tie together.
func isLarge(action *program.Action) bool { return runsSequence(action) && action.Block.Effects.Loops }

func (b *builder) settle(p piece, e *program.Expr) (answer program.Value, settled bool) {
	if b.pastLoop && e.Op != program.Const && e.Op != program.Local {
		return 0, false
	}
	if isPlain(e) && e.Type.Kind != program.List {
		b.machine.Line = p.line
		return b.machine.Eval(e, p.frame), true
	}
	b.asked = b.question(p, e, b.siteToSettle(p))
	return b.solver.Settle(&b.asked)
}

func (b *builder) siteToSettle(p piece) Site {
	return Site{ID: b.newID(), Line: p.line, Volatile: b.volatile}
}

func (b *builder) question(p piece, e *program.Expr, site Site) Question {
	ask := func(m *machine.Machine, f machine.Frame) program.Value {
		if e.Type.Kind == program.List {
			return b.numberOf(m.List(e, f))
		}
		return m.Eval(e, f)
	}
	return Question{b.task(p, site, code{line: p.line, expr: e, form: answer}), ask}
}

// numberOf gives the number that stands for a list.
func (s *shared) numberOf(items []program.Value) program.Value {
	number, _ := s.lists.Number(items)
	return program.Value(number)
}

func (s *shared) list(number program.Value) []program.Value { return s.lists.At(int(number)) }

func (b *builder) fork(p piece, e *program.Expr, unroll continuation) *Fork {
	volatile := b.volatile
	node := b.forkOn(b.question(p, e, b.site(p)), volatile, unroll)
	if p.turns > 0 && !b.mustUnroll(p) && !b.forksLine(p) {
		node.Whole = b.newStep(p, 1)
	}
	b.pastLoop = b.pastLoop || p.line.Effects.Open
	return node
}

// forkOn adds a fork whose branches start with some attributes volatile.
func (b *builder) forkOn(question Question, volatile program.AttributeSet, unroll continuation) *Fork {
	node := &Fork{Question: question}
	b.branchOut(node, volatile, unroll)
	b.nodes = append(b.nodes, node)
	return node
}

// branchOut readies the next node, which is a fork or has one in it, to build its branches.
func (b *builder) branchOut(node *Fork, volatile program.AttributeSet, unroll continuation) {
	node.branches = map[program.Value]Node{}
	node.Path = b.nextPath()
	node.build = func(answer program.Value) Node {
		from := origin{volatile, append(slices.Clip(node.Path), int32(len(node.branches))), node.Next, node.HitsLive}
		if node.Loop != nil && answer == 0 {
			from.next = node
			from.hitsLive = node.HitsLive || node.readsHits
		}
		return b.body(from, func(b *builder) { unroll(b, slices.Clone(node.frame), answer) })
	}
}
