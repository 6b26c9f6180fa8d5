package script

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Task is some work for the machine, with what an engine needs to share its result with other tasks.
type Task struct {
	Site
	// Key is the same for tasks that run the same rules on the same variables, but for which twin is their subject.
	Key Key
	// Subject, unless it is None, is a team of the one unit on its side that the task's variables name.
	Subject program.Value
	// Holds says, by side, whether a variable names one of its teams.
	Holds [2]bool
	// Names says that its result may depend on which twin a team is, whatever it reads.
	Names bool

	frame machine.Frame
}

// A Key identifies what a task does.
type Key struct {
	code
	volatile  program.AttributeSet
	variables string
}

// A code is a part of the rules.
type code struct {
	line   *program.Line
	action *program.Action
	expr   *program.Expr
	form   form
	number int
}

// A form says what is done with the line, action or expression of a code.
type form uint8

const (
	restOfLine form = iota // with `number` of its loop variables set
	turnOfSweep
	wholeAction
	actionOnce
	startOfTable
	restOfTable // with `number` of its rolls and choices made
	answer
	bookkeeping // of the engine's own, for which `number` tells the steps of a line apart
	offer
	options // of a choice
)

// A Question is an expression to work out. The answer for a list is a number that stands for its items.
type Question struct {
	Task

	ask func(*machine.Machine, machine.Frame) program.Value
}

// Ask works the question out.
func (q *Question) Ask(m *machine.Machine) program.Value {
	m.Line = q.Line
	return q.ask(m, q.frame)
}

// task describes the work of a piece at a site.
func (b *builder) task(p piece, site Site, c code) Task {
	t := Task{Site: site, Key: Key{code: c, volatile: site.Volatile}, Subject: program.None}
	t.Names = c.form == startOfTable || c.form == offer && p.line.Effects.Names || c.expr != nil && namesTeams(c.expr.Type)
	t.frame = slices.Clone(p.frame)
	b.variables = p.appendVariables(b.variables[:0])
	rivals := false
	for _, v := range b.variables {
		team := b.board.TeamBehind(v.Type.Kind, p.frame[v.Slot])
		if team == program.None {
			continue
		}
		if t.Subject == program.None {
			t.Subject = team
		}
		unit := b.board.UnitOf(team)
		subject := b.board.UnitOf(t.Subject)
		t.Holds[unit.Side] = true
		rivals = rivals || unit != subject && unit.Side == subject.Side
	}
	if rivals {
		t.Subject = program.None
	}
	b.key = b.key[:0]
	for _, v := range b.variables {
		value := p.frame[v.Slot]
		team := b.board.TeamBehind(v.Type.Kind, value)
		if team != program.None && t.Subject != program.None && b.board.UnitOf(team) == b.board.UnitOf(t.Subject) {
			value = b.board.InFirstTwin(v.Type.Kind, value)
		}
		b.key = binary.AppendVarint(b.key, int64(value))
	}
	t.Key.variables = string(b.key)
	return t
}

func namesTeams(t program.Type) bool {
	return machine.HoldsTeam(t.Kind) || t.Kind == program.List && machine.HoldsTeam(t.Item)
}
