package script

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// breadth remembers, for each block, whether it is wide.
type breadth map[*program.Block]bool

// isWide reports whether an action runs a line that goes through more teams than one unit has.
func (known breadth) isWide(action *program.Action) bool {
	if action.Act != grammar.Run || !action.Block.Effects.Loops {
		return false
	}
	wide, found := known[action.Block]
	if !found {
		wide = slices.ContainsFunc(action.Block.Lines, func(line *program.Line) bool {
			return slices.ContainsFunc(line.Loops, isOverTeams) || slices.ContainsFunc(line.Actions, known.isWide)
		})
		known[action.Block] = wide
	}
	return wide
}

func isOverTeams(loop program.Loop) bool {
	return loop.Type.Kind == program.Hit || loop.Type.Kind == program.Team && loop.List.Op != program.PassengersOf
}

// wideCalls counts the calls of wide tables that a sequence makes one after another, with each loop taken once.
func (known breadth) wideCalls(sequence *program.Block, counted map[*program.Block]int) int {
	const most = 1 << 20
	calls, found := counted[sequence]
	if found {
		return calls
	}
	for _, line := range sequence.Lines {
		if slices.ContainsFunc(line.Loops, isOverTeams) {
			continue // its turns decide whether it is forked
		}
		for _, action := range line.Actions {
			if runsSequence(action) {
				calls = min(calls+known.wideCalls(action.Block, counted), most)
			} else if known.isWide(action) {
				calls++
			}
		}
	}
	counted[sequence] = calls
	return calls
}

// SuitsForks reports whether a play has so few wide tables, for its teams, that to fork at them all is likely to pay.
// Cases that have been forked seldom come to the same factors again, so each such call multiplies them.
func SuitsForks(b *board.Board) bool {
	largestSide := max(len(b.TeamsOn(program.Attacking)), len(b.TeamsOn(program.Defending)))
	calls := breadth{}.wideCalls(b.Play, map[*program.Block]int{})
	return calls <= 1 || 3*calls < largestSide
}

// isWorthForking weighs two ways to run an action. As one step, its cases double with each team that it goes through.
// Behind a fork, they double with each turn of the loops round it.
func (b *builder) isWorthForking(p piece, action *program.Action) bool {
	return b.forksTables && p.turns < manyTurns && 2*p.turns <= len(b.board.Teams) && b.breadth.isWide(action)
}

func (b *builder) forksLine(p piece) bool {
	return slices.ContainsFunc(p.line.Actions, func(action *program.Action) bool { return b.isWorthForking(p, action) })
}

// table unrolls a call of a table in two parts. One step rolls the dice, and goes as far as the first wide action of
// the row that applies. It leaves in a cell the number of what is left to do, and a fork on that cell does the rest.
func (b *builder) table(p piece) {
	call := p.action
	start := p
	start.form = startOfTable
	start.scope = p.before(p.line.Effects)
	b.notePending(b.site(start), start, func(m *machine.Machine, caller machine.Frame) program.Value {
		f := make(machine.Frame, call.Block.Slots)
		for slot, arg := range call.Operands {
			f[slot] = m.Eval(arg, caller)
		}
		return b.startRow(m, m.FindRow(call, f), f)
	})
	b.finishTable(p)
}

// notePending adds a step that leaves its result for [builder.forkOnPending].
func (b *builder) notePending(site Site, p piece, work func(*machine.Machine, machine.Frame) program.Value) {
	b.count(p.line, 1)
	step := &Step{Task: b.task(p, site, p.code), Times: 1, Decides: true}
	step.run = func(m *machine.Machine, f machine.Frame) { m.World.Change(b.board.Pending, work(m, f)) }
	step.Path = b.nextPath()
	b.nodes = append(b.nodes, step)
}

func (b *builder) forkOnPending(p piece, unroll func(b *builder, result program.Value)) *Fork {
	pending := b.board.Pending
	p.scope = p.before(p.line.Effects)
	read := func(m *machine.Machine, _ machine.Frame) program.Value { return m.World.Read(pending) }
	question := Question{b.task(p, b.site(p), code{line: p.line, form: answer}), read}
	wipe := bookkeepingFor(p.line, p.scope, func(m *machine.Machine, _ machine.Frame) { m.World.Change(pending, 0) })
	return b.forkOn(question, b.volatile, func(b *builder, _ machine.Frame, result program.Value) {
		b.step(wipe, 1)
		unroll(b, result)
	})
}

// startRow runs a row as far as its cut. It gives the number of a list of what is left, which is empty or has the
// row's ID, the index of the next action, the table's arguments, and those of that action unless it repeats.
func (s *shared) startRow(m *machine.Machine, row *program.Line, f machine.Frame) program.Value {
	m.Acted[row.ID] = true
	cut := s.cutOf(row)
	for _, action := range row.Actions[:cut] {
		m.Act(row, action, f)
	}
	if cut == len(row.Actions) {
		return s.numberOf(nil)
	}
	m.Line = row
	left := append([]program.Value{program.Value(row.ID), program.Value(cut)}, f[:len(row.Block.Params)]...)
	if row.Actions[cut].Times == nil {
		for _, arg := range row.Actions[cut].Operands {
			left = append(left, m.Eval(arg, f))
		}
	}
	return s.numberOf(left)
}

// cutOf gives the index of a row's first action that has a choice to weigh, or that is wide and needs the dice no
// more. It gives the row's length if there is none.
func (s *shared) cutOf(row *program.Line) int {
	for i, action := range row.Actions {
		rest := row.Actions[i:]
		if action.Times == nil {
			rest = rest[1:] // its arguments are worked out before the cut
		}
		if s.weighsAction(action) || !s.board.Looped && s.breadth.isWide(action) && !slices.ContainsFunc(rest, readsRolls) {
			return i
		}
	}
	return len(row.Actions)
}

func readsRolls(action *program.Action) bool {
	for e := range program.All[*program.Expr](action) {
		if e.ReadsRoll() {
			return true
		}
	}
	return false
}

// finishTable adds the fork that does what [shared.startRow] has left of a call.
func (b *builder) finishTable(call piece) *Fork {
	return b.forkOnPending(call, func(b *builder, left program.Value) {
		if len(b.list(left)) > 0 {
			b.finishRow(b.list(left), call.scope)
		}
	})
}

func (b *builder) finishRow(left []program.Value, at scope) {
	row := b.board.Program.Lines[left[0]]
	first := int(left[1])
	params := len(row.Block.Params)
	f := make(machine.Frame, row.Block.Slots)
	copy(f, left[2:][:params])
	actions := slices.Clone(row.Actions[first:])
	if actions[0].Times == nil {
		actions[0] = withArguments(*actions[0], left[2+params:])
	}
	at = at.before(row.Effects).counted(row.ID)
	for i, action := range actions {
		b.action(row, action, f, at.counted(first+i))
	}
}

func withArguments(call program.Action, args []program.Value) *program.Action {
	call.Operands = slices.Clone(call.Operands)
	for i, arg := range call.Operands {
		call.Operands[i] = &program.Expr{Op: program.Const, Type: arg.Type, Value: args[i], Span: arg.Span}
	}
	return &call
}
