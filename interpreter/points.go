package interpreter

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Stake is what one side brings to a fight and what it loses there, in points. A team is worth its `points`,
// or else an equal share of its platoon's. It is lost if the rules' `loss` holds for it when the play ends,
// and is worth nothing if that held at the start.
type Stake struct {
	Points float64 // 0 if none of its teams has any
	Lost   Figure  // the mean
	// Unpriced names the entries that have no points, and so count for nothing.
	Unpriced []string
}

// Stakes gives [Odds.Attackers] and [Odds.Defenders]. Odds are priced by the fight that works them out,
// so one fight's losses are never set against another's points.
func (*Fight) Stakes(odds *Odds) (attackers, defenders Stake) { return odds.Attackers, odds.Defenders }

// price fills in the stakes.
func (o *Odds) price(b *board.Board, found *chance.Odds, options Options) {
	if b.Program.Losses == nil || o.Endless.Float > 0 {
		return
	}
	o.Attackers = stakeOf(b, program.Attacking, found, options)
	o.Defenders = stakeOf(b, program.Defending, found, options)
	o.Net = o.Defenders.Lost.Minus(o.Attackers.Lost)
	if options.Trials > 0 {
		o.Net.Low = o.Net.Float - found.NetMargin
		o.Net.High = o.Net.Float + found.NetMargin
	}
}

func stakeOf(b *board.Board, side program.Value, found *chance.Odds, options Options) Stake {
	stake := Stake{Lost: pointsLost(b, side, found, options)}
	stake.Points, _ = b.PointsOn(side).Float64()
	for _, team := range b.TeamsOn(side) {
		entry := b.Entries[b.Teams[team].Entry]
		if !b.HasPoints(team) && !slices.Contains(stake.Unpriced, entry) {
			stake.Unpriced = append(stake.Unpriced, entry)
		}
	}
	return stake
}

// pointsLost gives the mean loss of a side.
func pointsLost(b *board.Board, side program.Value, found *chance.Odds, options Options) Figure {
	var lost Figure
	if options.Fractions {
		lost.Exact = new(big.Rat)
	}
	for _, price := range b.Prices {
		if price.Side != side {
			continue
		}
		teams := found.Cells[price.Lost].Mean
		points, _ := price.Points.Float64()
		lost.Float += points * teams.Float
		if teams.Exact != nil {
			lost.Exact.Add(lost.Exact, new(big.Rat).Mul(price.Points, teams.Exact))
		}
	}
	if options.Trials > 0 {
		lost.Low = max(lost.Float-found.LossMargins[side], 0)
		lost.High = lost.Float + found.LossMargins[side]
	}
	return lost
}
