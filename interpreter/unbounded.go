package interpreter

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A state that takes the totals of exploding dice has no upper bound. The engine gets it right below the board's Listing,
// and above that has stand-ins that keep only the mean. The listing is doubled until little is left above it.
const (
	firstListing = 32
	lastListing  = 4096
	littleLeft   = 0.001
)

func (f *Fight) hasUnboundedState() bool {
	return slices.ContainsFunc(f.board.Program.Attributes, func(a *program.Attribute) bool { return a.Unbounded })
}

func (f *Fight) unboundedOdds(ctx context.Context, options Options) (*Odds, error) {
	var best *Odds
	for listing := program.Value(firstListing); ; listing *= 2 {
		listed := *f
		listed.board = new(*f.board)
		listed.board.Listing = listing
		odds, err := listed.odds(ctx, options)
		unbounded, _ := errors.AsType[*machine.UnboundedError](err)
		_, overBudget := errors.AsType[*BudgetError](err)
		switch {
		case err == nil:
			if best = odds; listed.dropStandIns(odds) < littleLeft || listing == lastListing {
				return odds, nil
			}
		case overBudget && best != nil:
			return best, nil
		case unbounded == nil:
			return nil, err
		case !unbounded.PastListing || listing == lastListing:
			return nil, unbounded.Unwrap()
		}
	}
}

// dropStandIns moves every value that may be a stand-in to its outcome's Rest, and gives the greatest chance so moved.
func (f *Fight) dropStandIns(odds *Odds) (most float64) {
	b := f.board
	bound := int64(b.Listing)
	for _, cell := range b.Cells {
		if cell.Attribute != nil && cell.Attribute.Unbounded {
			bound += min(int64(cell.Start), 0)
		}
	}
	for i, outcome := range b.Outcomes {
		attribute, measure := b.Cells[outcome.Cell].Attribute, slices.Index(b.Measures, outcome.Cell)
		if measure >= 0 {
			attribute = b.Report[measure].Measured().Attribute
		}
		if attribute == nil || !attribute.Unbounded {
			continue
		}
		most = max(most, odds.Outcomes[i].dropFrom(bound))
		odds.Joint = slices.DeleteFunc(odds.Joint, func(c Combination) bool { return measure >= 0 && c.Values[measure] >= bound })
	}
	return most
}

// dropFrom moves the values from a bound up into Rest, and gives their chance.
func (d *Distribution) dropFrom(bound int64) (dropped float64) {
	first := slices.IndexFunc(d.Values, func(c Chance) bool {
		value, err := strconv.ParseInt(c.Value, 10, 64)
		return err == nil && value >= bound
	})
	if first < 0 {
		return 0
	}
	for _, c := range d.Values[first:] {
		dropped += c.Float
		if c.Exact != nil && d.Rest.Exact != nil {
			d.Rest.Exact = new(big.Rat).Add(d.Rest.Exact, c.Exact)
		} else {
			d.Rest.Exact = c.Exact
		}
	}
	d.Values, d.Partial, d.Rest.Float = d.Values[:first], true, min(d.Rest.Float+dropped, 1)
	return dropped
}
