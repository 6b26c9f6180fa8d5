package interpreter

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A state that takes the totals of exploding dice has no upper bound. The engine gets it right below the board's
// Listing, and above that has stand-ins that keep only the mean.
// The listing is doubled until little is left above it.
const (
	firstListing = 32
	lastListing  = 4096
	littleLeft   = 0.001
)

// listFarEnough runs the exact engine, more than once if the rules have an unbounded state.
func listFarEnough(
	b *board.Board, engine func(*board.Board) (*chance.Odds, goal.Solution, error),
) (*chance.Odds, goal.Solution, error) {
	if !slices.ContainsFunc(b.Program.Attributes, isUnbounded) {
		return engine(b)
	}
	var last *chance.Odds
	var lastSolution goal.Solution
	for listing := program.Value(firstListing); ; listing *= 2 {
		listed := new(*b)
		listed.Listing = listing
		odds, solution, err := engine(listed)
		unbounded, _ := errors.AsType[*machine.UnboundedError](err)
		_, overBudget := errors.AsType[*budget.Overrun](err)
		switch {
		case err == nil:
			if dropStandIns(listed, odds) < littleLeft || listing == lastListing {
				return odds, solution, nil
			}
			last = odds
			lastSolution = solution
		case overBudget && last != nil:
			return last, lastSolution, nil
		case unbounded == nil || !unbounded.PastListing || listing == lastListing:
			return nil, nil, err
		}
	}
}

func isUnbounded(attribute *program.Attribute) bool { return attribute != nil && attribute.Unbounded }

// dropStandIns moves every value that may be a stand-in to its outcome's Rest, and gives the greatest chance so moved.
func dropStandIns(b *board.Board, odds *chance.Odds) (most float64) {
	bound := b.Listing
	for _, cell := range b.Cells {
		if isUnbounded(cell.Attribute) {
			bound += min(cell.Start, 0)
		}
	}
	column := 0
	for _, outcome := range b.Outcomes {
		attribute := b.Cells[outcome.Cell].Attribute
		found := &odds.Cells[outcome.Cell]
		isJoined := outcome.Measure != nil && !found.Partial
		if outcome.Measure != nil {
			attribute = outcome.Measure.Measured().Attribute
		}
		if isUnbounded(attribute) {
			most = max(most, found.DropFrom(bound))
		}
		if isJoined && found.Partial {
			odds.LeaveOutOfJoint(column)
		} else if isJoined {
			column++
		}
	}
	return most
}
