package script

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A scope is what surrounds a line.
type scope struct {
	later     program.Effects
	counting  bool
	turns     int  // about how often the loops round it come here, up to manyTurns; 0 if there are none
	held      bool // in a play with a loop, a variable names a team
	hitInHand bool
	spent     program.AttributeSet // the locals that have been put back to their start before their time
	trail     machine.Trail        // kept only on the way to a choice that is weighed
}

// before gives the scope of something that other effects follow.
func (s scope) before(effects program.Effects) scope {
	s.later.Include(effects)
	return s
}

func (s scope) beforeAll(lines []*program.Line) scope {
	for _, line := range lines {
		s.later.Include(line.Effects)
	}
	return s
}

// counted adds a number to the trail, if one is kept.
func (s scope) counted(n int) scope {
	if s.trail != nil {
		s.trail = s.trail.WithNumber(n)
	}
	return s
}

// manyTurns is too many to fork in each of, since every one multiplies the cases.
const manyTurns = 9

// inLoopOf gives the scope of one of a line's turns, which the others follow.
func (s scope) inLoopOf(line *program.Line, turns int) scope {
	s.turns = min(max(s.turns, 1)*max(turns, 1), manyTurns)
	return s.before(line.Effects)
}

func (s scope) beforeResets(sequence *program.Block) scope {
	for _, attribute := range sequence.Resets {
		s.later.Reads = s.later.Reads.With(attribute.ID)
		s.later.Writes = s.later.Writes.With(attribute.ID)
	}
	return s
}

// A piece is part of a line, with the way to run it whole.
type piece struct {
	code
	scope
	frame     machine.Frame
	loopsSet  int
	rollsMade int // of a table, its choices included
	run       func(*machine.Machine, machine.Frame)
}

func (p piece) appendVariables(variables []program.Variable) []program.Variable {
	if p.form == bookkeeping {
		return variables
	}
	variables = append(variables, p.line.Block.Params...)
	for _, loop := range p.line.Loops[:p.loopsSet] {
		variables = append(variables, loop.Variable)
	}
	for _, line := range p.line.Block.Rolls[:p.rollsMade] {
		variable := line.Result
		if p.frame[variable.Slot] == machine.Unrolled {
			variable.Type.Kind = program.Number // it was chosen as usual, and so names no team
		}
		variables = append(variables, variable)
	}
	return variables
}

func (p piece) in(f machine.Frame) piece {
	p.frame = f
	return p
}

func (b *builder) play() {
	play := b.board.Play
	measures := b.board.Tallies
	f := make(machine.Frame, play.Slots)
	var trail machine.Trail
	for slot, usual := range play.Defaults {
		f[slot] = usual.Value
		trail = trail.With(usual.Type.Kind, usual.Value)
	}
	report := scope{counting: true, trail: trail}.beforeAll(measures)
	isMeasured := func(local *program.Attribute) bool { return report.later.Reads.Has(local.ID) }
	if !b.board.Looped && !slices.ContainsFunc(play.Resets, isMeasured) {
		at := scope{trail: trail}.beforeResets(play)
		b.lines(b.withMeasures(play.Lines, measures), f, at)
		b.reset(play, play.Resets, at)
		return
	}
	b.sequence(play, f, report)
	b.lines(measures, f, scope{})
	for _, measure := range b.board.Report {
		if !slices.Contains(measures, measure) {
			b.mark(measure, scope{})
		}
	}
}

// withMeasures puts each measure directly after the last step that could change it. The state that it
// reads is then of no more use, and need not be carried through the rest of the play.
// A goal is taken from the measures, so no choice or landmark may come after one.
func (s *shared) withMeasures(steps, measures []*program.Line) []*program.Line {
	var lines []*program.Line
	waiting := slices.Clone(measures)
	for _, step := range slices.Backward(steps) {
		for i, measure := range slices.Backward(waiting) {
			changes := step.Effects.Writes.Meets(measure.Effects.Reads) || step.Effects.Allocates && measure.Effects.ReadsHits
			if changes || s.keepsTrail(step.Effects) {
				lines = append(lines, measure)
				waiting = slices.Delete(waiting, i, i+1)
			}
		}
		lines = append(lines, step)
	}
	slices.Reverse(lines)
	return append(waiting, lines...)
}

func (b *builder) lines(lines []*program.Line, f machine.Frame, outer scope) {
	scopes := make([]scope, len(lines))
	for i, line := range slices.Backward(lines) {
		outer.counting = outer.counting || line == b.board.Counting
		scopes[i] = outer
		scopes[i].trail = nil
		if b.keepsTrail(line.Effects) {
			scopes[i].trail = outer.trail.WithNumber(line.ID)
		}
		outer = outer.before(line.Effects)
	}
	for i, line := range lines {
		if line.Block.Kind == grammar.Report {
			b.line(line, 0, make(machine.Frame, line.Block.Slots), scopes[i])
		} else {
			b.line(line, 0, f, scopes[i])
		}
	}
}

func (b *builder) line(line *program.Line, loopsSet int, f machine.Frame, at scope) {
	run := func(m *machine.Machine, f machine.Frame) { m.Step(line, loopsSet, f) }
	whole := piece{code: code{line: line, number: loopsSet}, scope: at, frame: f, loopsSet: loopsSet, run: run}
	switch {
	case b.board.Looped && at.held && !b.mustUnroll(whole):
		b.step(whole, 1)
	case loopsSet < len(line.Loops):
		b.loop(whole)
	case !b.board.Looped || slices.ContainsFunc(line.Actions, machine.IsCompound):
		b.try(whole)
	case b.weighs(line.Effects):
		b.holding(whole, b.try)
	default:
		b.step(whole, 1)
	}
}

// try unrolls a line whose loops have their items.
func (b *builder) try(p piece) {
	if p.line.When == nil {
		b.actions(p.line, p.frame, p.scope)
		return
	}
	b.given(p, p.line.When, always(1), func(b *builder, f machine.Frame, holds program.Value) {
		if holds != 0 {
			b.actions(p.line, f, p.scope)
		}
	})
}

func (b *builder) actions(line *program.Line, f machine.Frame, at scope) {
	b.mark(line, at)
	for i, action := range line.Actions {
		inner := at.counted(i)
		if i < len(line.Actions)-1 {
			inner = inner.before(line.Effects)
		}
		b.action(line, action, f, inner)
	}
}

func (b *builder) loop(whole piece) {
	line := whole.line
	loop := whole.line.Loops[whole.loopsSet]
	holds := b.board.Looped && machine.HoldsTeam(loop.Type.Kind)
	unroll := func(b *builder, f machine.Frame, items []program.Value) {
		inner := whole.inLoopOf(line, len(items))
		inner.held = inner.held || holds
		for i, item := range items {
			f[loop.Slot] = item
			if whole.trail != nil {
				inner.trail = whole.trail.WithItem(loop, items[i:])
			}
			b.line(line, whole.loopsSet+1, f, inner)
		}
		b.release(whole, inner)
	}
	hasPhases := b.hasPhases(line.Effects)
	switch list := loop.List; {
	case holds && !hasPhases:
		b.sweep(whole)
	case list.Op == program.Hits && whole.hitInHand:
		b.step(whole, 1)
	case list.Op == program.Hits && !b.board.Looped && !hasPhases:
		b.eachHit(whole)
	case isPlain(list) && (!holds || !whole.held):
		b.machine.Line = line
		unroll(b, whole.frame, b.machine.Members(list, whole.frame))
	case loop.Type.Kind == program.Hit && !b.board.Looped && !hasPhases:
		b.step(whole, 1)
	default:
		b.given(whole, list, b.itemsOn, func(b *builder, f machine.Frame, items program.Value) {
			b.solver.Hold(8 * len(b.list(items)))
			unroll(b, f, b.list(items))
		})
	}
}

// holding unrolls a piece that a play would run with like teams kept in their places.
func (b *builder) holding(p piece, unroll func(piece)) {
	inner := p
	inner.held = b.board.Looped
	nodes := len(b.nodes)
	unroll(inner)
	if len(b.nodes) > nodes {
		b.release(p, inner.scope)
	}
}

// release lets like teams change places again, after a piece that kept them where they were.
func (b *builder) release(p piece, inner scope) {
	if inner.held && !p.held {
		p.code = code{line: p.line, form: bookkeeping}
		p.run = func(*machine.Machine, machine.Frame) {}
		b.nodes = append(b.nodes, b.newStep(p, 1))
	}
}

func (b *builder) eachHit(whole piece) {
	inner := whole.inLoopOf(whole.line, manyTurns)
	inner.hitInHand = true
	node := &EachHit{Site: b.site(whole), bodies: map[program.Value]Node{}}
	frame := slices.Clone(whole.frame)
	node.build = func(target program.Value) Node {
		frame[whole.line.Loops[whole.loopsSet].Slot] = board.HitOf(board.InHand, target)
		build := func(b *builder) { b.line(whole.line, whole.loopsSet+1, frame, inner) }
		return b.body(origin{volatile: node.Volatile}, build)
	}
	node.turns = map[program.Value]*Step{}
	node.turn = func(target program.Value) *Step {
		later := builder{shared: b.shared, origin: origin{volatile: node.Volatile}}
		p := whole.in(frame)
		p.scope = inner
		return later.newStep(turnOf(p, []program.Value{target}), 1)
	}
	b.nodes = append(b.nodes, node)
}

func (b *builder) action(line *program.Line, action *program.Action, f machine.Frame, at scope) {
	run := func(m *machine.Machine, f machine.Frame) { m.Act(line, action, f) }
	whole := piece{
		code: code{line: line, action: action, form: wholeAction}, scope: at, frame: f, loopsSet: len(line.Loops), run: run,
	}
	switch {
	case action.Until != nil:
		b.volatile = b.volatile.Union(line.Effects.Writes)
		whole.scope = at.inLoopOf(line, manyTurns)
		head := b.fork(whole, action.Until, func(b *builder, f machine.Frame, over program.Value) {
			if over == 0 {
				b.repeat(whole.in(f), 1)
			}
		})
		head.answerOn = always(0)
		head.Loop = &machine.Loop{Line: line, Action: action, Frame: head.frame}
	case action.Times == nil:
		b.repeat(whole, 1)
	case action.Times.Type.Kind == program.Dice:
		b.step(whole, 1)
	case !b.board.Looped || machine.IsCompound(action):
		b.repeatAsGiven(whole)
	case b.weighsAction(action):
		b.holding(whole, b.repeatAsGiven)
	default:
		b.step(whole, 1)
	}
}

func (s *shared) weighsAction(action *program.Action) bool {
	return action.Chooses() && s.stopsToChoose()
}

func (b *builder) repeatAsGiven(whole piece) {
	b.given(whole, whole.action.Times, timesOn, func(b *builder, f machine.Frame, times program.Value) {
		b.machine.Line = whole.line
		turns := b.machine.Repeats(whole.action, times)
		turn := whole.in(f)
		turn.scope = whole.inLoopOf(whole.line, turns)
		b.repeat(turn, turns)
	})
}

func (b *builder) repeat(once piece, times int) {
	line := once.line
	action := once.action
	once.form = actionOnce
	once.run = func(m *machine.Machine, f machine.Frame) { m.ActOnce(line, action, f) }
	var unroll func(piece)
	switch {
	case times == 0 || action.Act == grammar.Nothing:
		return
	case action.Act == grammar.Allocate:
		unroll = b.allocation
	case runsSequence(action) && (!b.board.Looped || machine.IsCompound(action)) || b.weighsAction(action):
		unroll = func(p piece) { b.call(p, nil) }
	case b.isWorthForking(once, action):
		unroll = b.table
	default:
		b.landmark(once.counted(0), line, action) // only a loop's turn is one, and that is run once
		b.step(once, times)
		return
	}
	for done := range times {
		turn := once
		turn.scope = once.counted(times - done - 1)
		b.landmark(turn.scope, line, action)
		unroll(turn)
	}
}

func (b *builder) allocation(p piece) {
	order := p.action.Block
	p.scope = p.before(order.Effects)
	node := &Allocation{Task: b.task(p, b.site(p), code{line: p.line, action: p.action, form: offer}), Order: order}
	node.Subject = program.None
	node.Path = b.nextPath()
	node.allocates = true
	node.Chooses = b.leavesChoice(p)
	node.readsHits = readsHits(order.Effects)
	if b.board.Play.Effects.Aims && !b.board.Looped {
		node.Landings = b.landings(p)
	}
	b.nodes = append(b.nodes, node)
}

func (b *builder) landings(allocation piece) []*Step {
	var steps []*Step
	for _, team := range b.board.AllTeams {
		p := piece{code: code{line: allocation.line, form: bookkeeping, number: -1 - int(team)}, scope: allocation.scope}
		p.run = func(m *machine.Machine, _ machine.Frame) { m.LandAimed(team, slices.Sort) }
		steps = append(steps, &Step{Task: b.task(p, b.site(p), p.code), Times: 1, run: p.run})
	}
	return steps
}

// call unrolls a sequence or a table that chooses, once it has worked out each of its arguments in turn.
func (b *builder) call(p piece, args []program.Value) {
	block := p.action.Block
	if len(args) < len(p.action.Operands) {
		b.given(p, p.action.Operands[len(args)], nextOn, func(b *builder, f machine.Frame, arg program.Value) {
			next := p.in(f)
			if p.trail != nil {
				next.trail = p.trail.With(block.Params[len(args)].Type.Kind, arg)
			}
			b.call(next, append(slices.Clip(args), arg))
		})
		return
	}
	b.count(p.line, 1)
	frame := make(machine.Frame, block.Slots)
	copy(frame, args)
	if block.Kind == grammar.Table {
		b.holding(p, func(call piece) { b.choosingTable(call, frame) })
		return
	}
	inner := p.scope
	inner.held = inner.held || b.board.Looped && machine.TakesTeam(block)
	b.sequence(block, frame, inner)
	b.release(p, inner)
}
