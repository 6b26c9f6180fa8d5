package machine

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// offerChoice lets a player pick the total of a line, once the hits have been dealt as usual.
func (a *Allocator) offerChoice(m *Machine, line *program.Line, pick Pick) {
	criterion := slices.Index(a.Criteria, line)
	var choice *Choice
	var open *Dealing
	for i := range a.dealings {
		d := &a.dealings[i]
		totals := a.totals(d, criterion)
		if len(totals) < 2 {
			continue
		}
		if choice != nil {
			m.Line = line
			m.failInRule(line.Span, "two-choices", "both sides have hits to allocate, and only one can choose at a time")
		}
		f := make(Frame, a.Order.Slots)
		f[0] = board.HitOf(d.Volleys[0].Source, d.Teams[0])
		choice = &Choice{
			Line: line, Side: m.SideToChoose(line, f), Options: totals, Weighed: len(totals),
			Trail: m.Trail(), Targets: a.counted(d, criterion),
		}
		open = d
	}
	if choice == nil {
		return
	}
	if picked := pick(choice); picked > 0 {
		open.Problem.Quota = &allocate.Quota{Criterion: criterion, Hits: int(choice.Options[picked])}
		open.Targets = a.solver.Solve(open.Problem, open.Targets)
	}
}

// totals lists how many hits the criteria above one allow to meet it, from the most down.
// Best flows differ by cycles that move one hit each, so no number between the least and the most is missing.
func (a *Allocator) totals(d *Dealing, criterion int) (totals []program.Value) {
	most := -d.Problem.Score(criterion, d.Targets)
	if most == 0 {
		return nil
	}
	fewest := d.Problem
	fewest.Quota = &allocate.Quota{Criterion: criterion}
	least := -fewest.Score(criterion, a.solver.Solve(fewest, nil))
	for total := most; total >= least; total-- {
		totals = append(totals, program.Value(total))
	}
	return totals
}

// counted lists the teams on which some hit would meet a criterion.
func (a *Allocator) counted(d *Dealing, criterion int) (teams []program.Value) {
	for i, team := range d.Teams {
		meets := func(batch allocate.Batch) bool { return batch.Offer.Costs[i*len(a.Criteria)+criterion] != 0 }
		if slices.ContainsFunc(d.Problem.Batches, meets) {
			teams = append(teams, team)
		}
	}
	return teams
}

// TellsTargetsApart reports whether a line of an order, which looks only at the target, holds for some teams of a side
// and not for others.
func (m *Machine) TellsTargetsApart(line *program.Line) bool {
	f := make(Frame, line.Block.Slots)
	meets := func(team program.Value) bool {
		m.countStep(line)
		f[0] = board.HitOf(0, team)
		return m.Holds(line.When, f) && m.Holds(line.Operands[0], f)
	}
	return slices.ContainsFunc(board.Sides[:], func(side program.Value) bool {
		teams := m.Board.TeamsOn(side)
		return slices.ContainsFunc(teams, func(team program.Value) bool { return meets(team) != meets(teams[0]) })
	})
}
