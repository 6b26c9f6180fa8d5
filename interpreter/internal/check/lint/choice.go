package lint

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A path leaves a player free to take any option, whether or not best play would weigh it.

func (p *path) asUsual(line *program.Line) bool {
	return p.either(atom{op: program.AsUsual, line: line}, 1).constant != 0
}

// isAnsweredAsUsual is asUsual for a rule that asks it. Only another option lets a player depart from the usual.
func (p *path) isAnsweredAsUsual(line *program.Line, f frame) bool {
	if p.asUsual(line) {
		return true
	}
	p.chosen(line, f)
	return false
}

// chosen gives the answer to a table's choice. A play that reads a stray usual answer goes no further.
func (p *path) chosen(line *program.Line, f frame) value {
	return p.settle(atom{op: program.Chosen, line: line}, func() value {
		t := line.Result.Type
		if f.stale {
			return p.fresh(t, anyNumber)
		}
		usual := p.eval(line.Choice.Usual, f)
		if p.asUsual(line) {
			assume(!p.strays(line, usual, f))
			return usual
		}
		option := p.option(line, f)
		assume(!p.same(t, option, usual))
		return option
	})
}

// option takes any one of the options that a choice allows.
func (p *path) option(line *program.Line, f frame) value {
	option := p.pick(line.Choice.Options, f)
	assume(p.holds(line.When, f.with(line.Result.Slot, option)))
	return option
}

// strays reports whether a usual answer is neither an option nor a thing that is not there.
func (p *path) strays(line *program.Line, usual value, f frame) bool {
	if t := line.Result.Type; t.Kind.Optional() && !p.exists(t, usual) {
		return false
	}
	return !p.isListed(line.Choice, usual, f) || !p.holds(line.When, f.with(line.Result.Slot, usual))
}

func (p *path) isListed(choice *program.Choice, usual value, f frame) bool {
	list := choice.Options
	if list.Op == program.Range {
		return p.atMost(p.eval(list.Args[0], f), usual) && p.atMost(usual, p.eval(list.Args[1], f))
	}
	return p.contains(&program.Expr{Op: program.Contains, Args: []*program.Expr{choice.Usual, list}}, usual, f)
}

// enterChoice is [path.enterLine] for a part of a table's choice. Its conditions are asked of each item of its list.
func (p *path) enterChoice(line *program.Line, part program.Node, f frame) frame {
	if part == line.When || part == line.Choice.Weighing {
		return f.with(line.Result.Slot, p.pick(line.Choice.Options, f))
	}
	return f
}

func choicesOf(table *program.Block) []*program.Line {
	return slices.DeleteFunc(slices.Clone(table.Rolls), func(line *program.Line) bool { return line.Choice == nil })
}

// checkOptions finds the choices that have no option, whatever their table is called with.
func (l *linter) checkOptions(table *program.Block) {
	if l.badChoice[table] {
		return
	}
	for _, line := range choicesOf(table) {
		if l.withAnyArguments(table, func(p *path, f frame) { p.option(line, f) }) != impossible {
			continue
		}
		l.badChoice[table] = true
		if l.excusesNothing || !l.leftIdle(line) {
			l.report(noOption(line))
		}
	}
}

// checkUsuals finds the usual answers at which a play stops. It says nothing of one that is neither ruled out nor
// brought about, since most are right for reasons that lie beyond a path: a count that is never 0, or a team that is
// picked from the very list.
func (l *linter) checkUsuals(table *program.Block) {
	for _, line := range choicesOf(table) {
		stray := l.strayUsual(line)
		if l.decide(stepsPerGlance, nil, func(p *path) { l.meetHazard(p, stray, 0) }) == impossible {
			continue
		}
		if w := l.findWitness(stray); w != nil {
			l.badChoice[table] = true
			l.report(notAnOption(line, w))
		}
	}
}

func (l *linter) strayUsual(line *program.Line) hazard {
	return hazard{
		block: line.Block, choice: line, code: "not-an-option", at: line.Choice.Usual.Span,
		paths: 4, machineSteps: machineStepsPerChoice,
		meet: func(p *path, f frame) {
			assume(p.strays(line, p.eval(line.Choice.Usual, f), f))
			if l.mayLapse(line) {
				p.option(line, f)
			}
		},
	}
}

// mayLapse reports whether a table is sure to leave a choice's answer unread when it has no option:
// its first row does nothing if the choice is answered as usual.
func (l *linter) mayLapse(line *program.Line) bool {
	first := line.Block.Lines[0]
	acts := func(action *program.Action) bool { return action.Act != grammar.Nothing }
	isOutsideRows := func(at usage.Site) bool { return slices.Contains(line.Block.Rolls, at.Line) }
	return first.When != nil && first.When.Op == program.AsUsual && first.When.Roll() == line &&
		!slices.ContainsFunc(first.Actions, acts) && !slices.ContainsFunc(l.ReadsOfRoll(line), isOutsideRows)
}
