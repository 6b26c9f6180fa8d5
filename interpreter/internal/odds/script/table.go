package script

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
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

// isWorthForking weighs two ways to run an action. As one step, its cases double with each team that it goes through.
// Behind a fork, they double with each turn of the loops round it.
func (b *builder) isWorthForking(p piece, action *program.Action) bool {
	return !b.board.Looped && p.turns < manyTurns && 2*p.turns <= len(b.board.Teams) && b.breadth.isWide(action)
}

func (b *builder) forksLine(p piece) bool {
	return slices.ContainsFunc(p.line.Actions, func(action *program.Action) bool { return b.isWorthForking(p, action) })
}

// table unrolls a call of a table in two parts. One step rolls the dice, and goes as far as the first wide action of
// the row that applies. It leaves in a cell the number of what is left to do, and a fork on that cell does the rest.
//
// What is left is a list: the row's ID, the table's arguments, and those of the wide action.
func (b *builder) table(p piece) {
	call := p.action
	pending := b.board.Pending
	nothing := b.numberOf(nil)

	start := p
	start.form = startOfTable
	start.scope = p.before(p.line.Effects)
	start.run = func(m *machine.Machine, f machine.Frame) {
		m.World.Change(pending, b.numberOf(b.startTable(m, call, f)))
	}
	step := b.newStep(start, 1)
	step.Chooses = true
	step.Path = b.nextPath()
	b.nodes = append(b.nodes, step)

	read := func(m *machine.Machine, _ machine.Frame) program.Value { return m.World.Read(pending) }
	question := Question{b.task(start, b.site(start), code{line: p.line, form: answer}), read}
	wipe := bookkeepingFor(p.line, start.scope, func(m *machine.Machine, _ machine.Frame) { m.World.Change(pending, 0) })
	b.forkOn(question, b.volatile, func(b *builder, _ machine.Frame, left program.Value) {
		b.step(wipe, 1)
		if left != nothing {
			b.finishRow(b.lists[left], p.scope)
		}
	})
}

// startTable runs the first part of a table, and lists what is left.
func (s *shared) startTable(m *machine.Machine, call *program.Action, caller machine.Frame) (left []program.Value) {
	f := make(machine.Frame, call.Block.Slots)
	for slot, arg := range call.Operands {
		f[slot] = m.Eval(arg, caller)
	}
	row := m.FindRow(call, f)
	m.Acted[row.ID] = true
	cut := s.cutOf(row)
	for _, action := range row.Actions[:cut] {
		m.Act(row, action, f)
	}
	if cut == len(row.Actions) {
		return nil
	}
	m.Line = row
	left = append([]program.Value{program.Value(row.ID)}, f[:len(call.Operands)]...)
	if row.Actions[cut].Times == nil {
		for _, arg := range row.Actions[cut].Operands {
			left = append(left, m.Eval(arg, f))
		}
	}
	return left
}

// cutOf gives the index of a row's first wide action after which the dice are not needed, or else its length.
func (s *shared) cutOf(row *program.Line) int {
	for i, action := range row.Actions {
		rest := row.Actions[i:]
		if action.Times == nil {
			rest = rest[1:] // its arguments are worked out before the cut
		}
		if s.breadth.isWide(action) && !slices.ContainsFunc(rest, readsRolls) {
			return i
		}
	}
	return len(row.Actions)
}

func readsRolls(action *program.Action) bool {
	for e := range program.All[*program.Expr](action) {
		if e.Op == program.Rolled {
			return true
		}
	}
	return false
}

// finishRow unrolls what is left of a table.
func (b *builder) finishRow(left []program.Value, at scope) {
	row := b.board.Program.Lines[left[0]]
	params := len(row.Block.Params)
	f := make(machine.Frame, row.Block.Slots)
	copy(f, left[1:][:params])
	actions := slices.Clone(row.Actions[b.cutOf(row):])
	if actions[0].Times == nil {
		actions[0] = withArguments(*actions[0], left[1+params:])
	}
	for _, action := range actions {
		b.action(row, action, f, at.before(row.Effects))
	}
}

func withArguments(call program.Action, args []program.Value) *program.Action {
	call.Operands = slices.Clone(call.Operands)
	for i, arg := range call.Operands {
		call.Operands[i] = &program.Expr{Op: program.Const, Type: arg.Type, Value: args[i], Span: arg.Span}
	}
	return &call
}
