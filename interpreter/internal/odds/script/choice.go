package script

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Choice is a table's choice. Its question finds the options, and its branches are by the one that is taken.
type Choice struct {
	Question
	// Side is the one that chooses, or None if that is not settled.
	Side program.Value

	fork   Fork
	offers map[program.Value]*machine.Choice
	offer  func(answer program.Value) *machine.Choice
}

// Offered gives the choice that an answer to the question stands for, or nil if there is nothing to weigh.
func (c *Choice) Offered(answer program.Value) *machine.Choice {
	return branch(c.offers, answer, c.offer)
}

// Place implements [Node].
func (c *Choice) Place() *Site { return &c.fork.Site }

// Usual gives the node that follows from the usual answer.
func (c *Choice) Usual() Node { return c.fork.Branch(machine.Unrolled) }

// Take gives the node that follows from one of some options.
func (c *Choice) Take(offered *machine.Choice, option int) Node {
	if option == 0 {
		return c.Usual()
	}
	return c.fork.Branch(offered.Options[option])
}

// choosingTable unrolls a call of a table, whose arguments are in a frame, if a choice is weighed in the course of it.
// Each roll above its last choice is a fork, since the player sees the dice.
func (b *builder) choosingTable(call piece, f machine.Frame) {
	table := call.action.Block
	for _, line := range table.Rolls {
		f[line.Result.Slot] = machine.Unrolled
	}
	preamble := call
	preamble.scope = call.before(call.line.Effects).counted(machine.NoRow)
	b.preamble(preamble, slices.Clone(f), 0)
	if b.cutsRows(table) {
		b.finishTable(call).answerOn = func(rest machine.Trail) program.Value { return b.rowOn(rest, f) }
	}
}

func (s *shared) cutsRows(table *program.Block) bool {
	return slices.ContainsFunc(table.Lines, func(row *program.Line) bool {
		return slices.ContainsFunc(row.Actions, s.weighsAction)
	})
}

// preamble unrolls a table that has made some of its rolls and choices.
func (b *builder) preamble(call piece, f machine.Frame, made int) {
	table := call.action.Block
	p := piece{code: code{action: call.action, form: restOfTable, number: made}, scope: call.scope, frame: f}
	p.rollsMade = made
	if made == len(table.Preamble()) {
		p.line = table.Lines[0]
		b.rows(call, p)
		return
	}
	p.line = table.Rolls[made]
	goOn := func(b *builder, held program.Value) {
		next := call
		next.trail = call.trail.WithResult(p.line, held)
		frame := slices.Clone(f)
		frame[p.line.Result.Slot] = held
		b.preamble(next, frame, made+1)
	}
	if p.line.Choice != nil {
		b.choice(call, p, goOn)
		return
	}
	b.notePending(b.site(call), p, func(m *machine.Machine, f machine.Frame) program.Value {
		return m.Reveal(p.line, slices.Clone(f))
	})
	b.forkOnPending(call, goOn).answerOn = nextOn
}

// rows adds the step that finds a table's row, and runs it as far as one step can.
func (b *builder) rows(call, p piece) {
	if b.cutsRows(call.action.Block) {
		p.form = startOfTable
		b.notePending(b.site(call), p, func(m *machine.Machine, f machine.Frame) program.Value {
			f = slices.Clone(f)
			return b.startRow(m, m.MatchRow(call.action, f), f)
		})
		return
	}
	before := b.volatile
	step := &Step{Task: b.task(p, b.site(call), p.code), Times: 1}
	step.run = func(m *machine.Machine, f machine.Frame) {
		f = slices.Clone(f)
		m.Perform(m.MatchRow(call.action, f), f)
	}
	b.add(before, step)
}

// choice adds the node for a choice, unless it is settled that there is nothing to weigh.
func (b *builder) choice(call, p piece, goOn func(*builder, program.Value)) {
	line := p.line
	b.mark(line, call.scope)
	ask := func(m *machine.Machine, f machine.Frame) program.Value {
		return b.numberOf(optionsOf(m, line, slices.Clone(f)))
	}
	asked := code{line: line, expr: line.Choice.Options, form: options}
	if !b.pastLoop {
		answer, settled := b.solver.Settle(&Question{b.task(p, b.siteToSettle(call), asked), ask})
		if settled && len(b.list(answer)) == 0 {
			goOn(b, machine.Unrolled)
			return
		}
	}
	node := &Choice{Side: program.None, offers: map[program.Value]*machine.Choice{}}
	if side, settled := b.settle(p, line.Choice.By); settled {
		node.Side = side
	}
	volatile := b.volatile
	node.Question = Question{b.task(p, b.site(call), asked), ask}
	node.fork.Site = node.Site
	node.offer = func(answer program.Value) *machine.Choice {
		list := b.list(answer)
		if len(list) == 0 {
			return nil
		}
		return &machine.Choice{
			Line: line, Side: list[0], Weighed: int(list[1]), Options: list[2:],
			Trail: call.trail, Frame: p.frame[:line.Result.Slot],
		}
	}
	b.branchOut(&node.fork, volatile, func(b *builder, _ machine.Frame, held program.Value) { goOn(b, held) })
	b.nodes = append(b.nodes, node)
}

// optionsOf lists the side that chooses, how many options it weighs, and those. It is empty if it need weigh none.
func optionsOf(m *machine.Machine, line *program.Line, f machine.Frame) []program.Value {
	side := m.SideToChoose(line, f)
	if !m.Board.Weighs(side) && !m.Board.KeepsEveryChoice {
		return nil
	}
	options, weighed := m.Options(line, f, m.Board.KeepsEveryChoice)
	if len(options) < 2 {
		return nil
	}
	return append([]program.Value{side, program.Value(weighed)}, options...)
}

// leavesChoice reports whether an allocation may have a total to pick. It has none if it is settled that the line
// treats all the teams of each side alike.
func (b *builder) leavesChoice(allocation piece) bool {
	order := allocation.action.Block
	line := order.ChoiceOfTotal()
	if line == nil || !b.stopsToChoose() {
		return false
	}
	ask := func(m *machine.Machine, _ machine.Frame) program.Value {
		return program.FlagOf(m.TellsTargetsApart(line))
	}
	p := bookkeepingFor(line, allocation.scope, nil)
	question := &Question{b.task(p, b.siteToSettle(p), code{line: line, form: options}), ask}
	tells, settled := b.solver.Settle(question)
	return !settled || tells != 0
}
