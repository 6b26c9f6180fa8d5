package script

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// These bound a run of nodes. Past the first, only what allocates is still unrolled.
const (
	enoughNodes = 50_000
	mostNodes   = 250_000
)

const nodeBytes = 320 // about

// A builder builds one run of nodes.
type builder struct {
	*settler
	nodes    []Node
	volatile program.AttributeSet
	// repeatedRolls counts the dice that are plain to see, to refuse too many before any work is done on them.
	repeatedRolls int
}

// A scope is what surrounds a line.
type scope struct {
	later     program.Effects
	counting  bool
	looped    bool
	hitInHand bool
}

// before gives the scope of something that other effects follow.
func (s scope) before(effects program.Effects) scope {
	s.later.Include(effects)
	return s
}

// inLoopOf gives the scope of one turn of a line, which the line's other turns follow.
func (s scope) inLoopOf(line *program.Line) scope {
	s.looped = true
	return s.before(line.Effects)
}

// A piece is part of a line, with the way to run it whole.
type piece struct {
	line  *program.Line
	frame machine.Frame
	scope
	run func(*machine.Machine, machine.Frame)
	// isTurn says that it is one whole turn of the line's loops.
	isTurn bool
}

// A sequel unrolls a piece, given the answers that it hangs on.
type sequel func(b *builder, f machine.Frame, answers []program.Value)

func (b *builder) lines(lines []*program.Line, f machine.Frame, outer scope) {
	scopes := make([]scope, len(lines))
	for i, line := range slices.Backward(lines) {
		outer.counting = outer.counting || line == b.machine.Board.Counting
		scopes[i], outer = outer, outer.before(line.Effects)
	}
	for i, line := range lines {
		// A measure shares the frame of the play, and may have overwritten its arguments.
		if play := b.machine.Board.Play; line.Block == play {
			for slot, usual := range play.Defaults {
				f[slot] = usual.Value
			}
		}
		b.line(line, 0, f, scopes[i])
	}
}

func (b *builder) line(line *program.Line, loopsSet int, f machine.Frame, at scope) {
	whole := piece{line, f, at, func(m *machine.Machine, f machine.Frame) { m.Step(line, loopsSet, f) }, loopsSet == len(line.Loops)}
	if loopsSet < len(line.Loops) {
		b.loop(whole, loopsSet)
		return
	}
	var condition []*program.Expr
	if line.When != nil {
		condition = append(condition, line.When)
	}
	b.given(whole, condition, func(b *builder, f machine.Frame, answers []program.Value) {
		if slices.Contains(answers, 0) {
			return
		}
		b.machine.Acted[line.ID] = true
		for i, action := range line.Actions {
			if i < len(line.Actions)-1 {
				b.action(line, action, f, at.before(line.Effects))
			} else {
				b.action(line, action, f, at)
			}
		}
	})
}

func (b *builder) loop(whole piece, index int) {
	line, loop := whole.line, whole.line.Loops[index]
	inner := whole.inLoopOf(line)
	switch {
	case loop.List.Op != program.Hits:
		b.given(whole, loop.List.Args, func(b *builder, f machine.Frame, owners []program.Value) {
			list := program.Expr{Op: loop.List.Op, Args: constants(loop.List.Args, owners), Type: loop.List.Type, Span: loop.List.Span}
			b.machine.Line = line
			for _, item := range b.machine.List(&list, f) {
				f[loop.Slot] = item
				b.line(line, index+1, f, inner)
			}
		})
	case whole.hitInHand:
		b.step(whole, 1)
	default:
		inner.hitInHand = true
		node, frame := &EachHit{Site: b.site(whole), bodies: make([]*Body, len(b.machine.Board.Teams))}, slices.Clone(whole.frame)
		node.build = func(target program.Value) *Body {
			frame[loop.Slot] = board.HitOf(board.InHand, target)
			return b.body(node.Volatile, func(b *builder) { b.line(line, index+1, frame, inner) })
		}
		b.meter.Hold(8 * len(node.bodies))
		b.nodes = append(b.nodes, node)
	}
}

func (b *builder) action(line *program.Line, action *program.Action, f machine.Frame, at scope) {
	if action.Times == nil {
		b.repeat(line, action, 1, f, at)
		return
	}
	whole := piece{line, f, at, func(m *machine.Machine, f machine.Frame) { m.Act(line, action, f) }, false}
	if action.Times.Type.Kind == program.Dice {
		b.step(whole, 1)
		return
	}
	b.given(whole, []*program.Expr{action.Times}, func(b *builder, f machine.Frame, answers []program.Value) {
		b.machine.Line = line
		b.repeat(line, action, b.machine.Repeats(action, answers[0]), f, at.inLoopOf(line))
	})
}

func (b *builder) repeat(line *program.Line, action *program.Action, times int, f machine.Frame, at scope) {
	bound := *action
	once := piece{line, f, at, func(m *machine.Machine, f machine.Frame) { m.ActOnce(line, &bound, f) }, false}
	switch {
	case times == 0 || action.Act == grammar.Nothing:
	case action.Act == grammar.Allocate:
		once.scope = at.before(action.Block.Effects)
		for range times {
			b.nodes = append(b.nodes, &Allocation{Site: b.site(once), Order: action.Block})
		}
	case runsSequence(action):
		for range times {
			b.given(once, action.Operands, func(b *builder, _ machine.Frame, args []program.Value) {
				frame := make(machine.Frame, action.Block.Slots)
				copy(frame, args)
				b.lines(action.Block.Lines, frame, at.beforeResets(action.Block))
				b.resets(once, action.Block)
			})
		}
	default:
		// A table's arguments can be costly, such as the best of all the targets, so they are worked out just once.
		if action.Act == grammar.Run {
			if args, settled := b.settle(line, action.Operands, f, b.volatile.Union(line.Effects.Writes)); settled {
				bound.Operands = constants(action.Operands, args)
			}
		}
		b.step(once, times)
	}
}

func (s scope) beforeResets(sequence *program.Block) scope {
	for _, attribute := range sequence.Resets {
		s.later.Reads, s.later.Writes = s.later.Reads.With(attribute.ID), s.later.Writes.With(attribute.ID)
	}
	return s
}

func (b *builder) resets(call piece, sequence *program.Block) {
	call.scope = call.beforeResets(sequence)
	for _, attribute := range sequence.Resets {
		for owner := range b.machine.Board.Count(attribute.Owner) {
			cell := b.machine.Board.Entry(attribute, owner).Cell
			call.run = func(m *machine.Machine, _ machine.Frame) { m.Restart(cell) }
			b.step(call, 1)
		}
	}
}

func runsSequence(action *program.Action) bool {
	return action.Act == grammar.Run && action.Block.Kind == grammar.Sequence
}

func constants(exprs []*program.Expr, values []program.Value) []*program.Expr {
	settled := make([]*program.Expr, len(exprs))
	for i, e := range exprs {
		settled[i] = &program.Expr{Op: program.Const, Value: values[i], Type: e.Type, Span: e.Span}
	}
	return settled
}

// given unrolls a piece that hangs on some questions. If they are not settled, it leaves a fork or a step.
func (b *builder) given(p piece, questions []*program.Expr, unroll sequel) {
	b.count(p.line, 1)
	allocates := p.line.Effects.Allocates
	if len(b.nodes) > enoughNodes && !allocates {
		b.step(p, 1)
	} else if answers, settled := b.settle(p.line, questions, p.frame, b.volatile); settled {
		unroll(b, p.frame, answers)
	} else if allocates || slices.ContainsFunc(p.line.Actions, isLarge) {
		b.fork(p, questions, unroll)
	} else {
		b.step(p, 1)
	}
}

// isLarge reports whether an action may touch many teams, which one step would tie together.
func isLarge(action *program.Action) bool { return runsSequence(action) && action.Block.Effects.Loops }

func (b *builder) fork(p piece, questions []*program.Expr, unroll sequel) {
	volatile := b.volatile
	node := &Fork{Site: b.site(p), questions: questions, frame: slices.Clone(p.frame), bodies: map[string]*Body{}}
	node.build = func(answers []program.Value) *Body {
		return b.body(volatile, func(b *builder) { unroll(b, slices.Clone(node.frame), answers) })
	}
	if p.looped && !p.line.Effects.Allocates {
		node.Whole = b.newStep(p, 1)
	}
	b.nodes = append(b.nodes, node)
}

func (b *builder) body(volatile program.AttributeSet, build func(*builder)) *Body {
	b.stepsLeft = play.MostSteps(b.machine.Board)
	inner := builder{settler: b.settler, volatile: volatile}
	build(&inner)
	return &Body{inner.nodes}
}

func (b *builder) step(p piece, times int) { b.nodes = append(b.nodes, b.newStep(p, times)) }

func (b *builder) newStep(p piece, times int) *Step {
	b.count(p.line, times)
	if p.line.Effects.Rolls && times > 1 {
		if b.repeatedRolls += times; b.repeatedRolls > play.MostDice {
			b.machine.Line = p.line
			play.FailDice(b.machine)
		}
	}
	return &Step{Site: b.site(p), Times: times, Subject: p.subject(), frame: slices.Clone(p.frame), run: p.run}
}

// subject gives the team that a piece is about, if nothing else sets it apart from the line's other turns.
func (p piece) subject() program.Value {
	if !p.isTurn || !p.line.Impartial || len(p.line.Loops) != 1 || len(p.line.Block.Params) > 0 {
		return program.None
	}
	switch loop := p.line.Loops[0]; loop.Type.Kind {
	case program.Team:
		return p.frame[loop.Slot]
	case program.Hit:
		return board.TargetOf(p.frame[loop.Slot])
	default:
		return program.None
	}
}

// site places the next node, whose line may change things from here on.
func (b *builder) site(p piece) Site {
	if len(b.nodes) >= mostNodes {
		b.machine.Line = p.line
		b.machine.FailLimit("odds can be worked out for a play of at most %d separate steps", mostNodes)
	}
	b.volatile = b.volatile.Union(p.line.Effects.Writes)
	b.meter.Hold(nodeBytes)
	b.nodeCount++
	return Site{ID: b.nodeCount - 1, Line: p.line, Volatile: b.volatile, Later: p.later, Counting: p.counting}
}
