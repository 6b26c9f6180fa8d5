package board

import (
	"math/big"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Price is the teams of one side that are worth the same points, and the cell that counts how many of them are lost.
// The points lost are a sum over these counts. One cell for that sum would need a common denominator,
// and could take as many values as all the counts together.
type Price struct {
	Side   program.Value
	Points *big.Rat // of one team
	Teams  int
	Lost   Cell
}

// Worth gives a team's own `points`, or else its share of its platoon's.
func (b *Board) Worth(team program.Value) (points, shares int64) {
	own := b.pointsOf(program.Team, team)
	if own > 0 {
		return own, 1
	}
	listed := &b.Teams[team]
	if listed.Shares == 0 {
		return 0, 1
	}
	return b.pointsOf(program.Platoon, program.Value(listed.Platoon)), int64(listed.Shares)
}

func (b *Board) pointsOf(kind program.Kind, owner program.Value) int64 {
	attribute := b.Program.Attribute(kind, "points")
	if attribute == nil || !attribute.IsPoints() || b.Rating(attribute, owner).Status != Ready {
		return 0
	}
	return max(int64(b.Rating(attribute, owner).Value), 0)
}

// HasPoints reports whether a team is worth anything.
func (b *Board) HasPoints(team program.Value) bool {
	points, _ := b.Worth(team)
	return points > 0
}

// SetStakes prices the teams that a play can lose. It comes before [Board.Seal].
func (b *Board) SetStakes(teams []program.Value) {
	type key struct {
		side           program.Value
		points, shares int64
	}
	prices := map[key]*Price{}
	b.priceOf = make([]*Price, len(b.Teams))
	for _, team := range teams {
		points, shares := b.Worth(team)
		k := key{b.SideOf(program.Team, team), points, shares}
		if prices[k] == nil {
			prices[k] = &Price{Side: k.side, Points: big.NewRat(points, shares)}
			b.Prices = append(b.Prices, prices[k])
		}
		prices[k].Teams++
		b.priceOf[team] = prices[k]
	}
}

// PointsOn gives all that a side can lose.
func (b *Board) PointsOn(side program.Value) *big.Rat {
	total := new(big.Rat)
	for _, price := range b.Prices {
		if price.Side == side {
			teams := big.NewRat(int64(price.Teams), 1)
			total.Add(total, teams.Mul(teams, price.Points))
		}
	}
	return total
}

// PriceOf gives nil for a team whose loss costs nothing.
func (b *Board) PriceOf(team program.Value) *Price {
	if b.priceOf == nil {
		return nil
	}
	return b.priceOf[team]
}
