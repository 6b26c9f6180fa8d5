package simulate

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// lossParts is how finely a side's points are divided. Whole parts add up to the same in any order, as floats do not.
const lossParts = 1 << 16

// A lossSpread measures how much one side's points lost vary from trial to trial. The intervals of its
// prices do not show that, since their losses may go together or apart.
type lossSpread struct {
	cells []board.Cell
	parts []float64 // what one loss in each cell costs
	part  float64   // in points

	sum     int64
	squares uint64
}

// newLossSpread follows the points that a side loses, less those that another does if one is given.
func newLossSpread(b *board.Board, side program.Value, less ...program.Value) lossSpread {
	var s lossSpread
	for _, counted := range append(less, side) {
		total, _ := b.PointsOn(counted).Float64()
		s.part = max(s.part, total/lossParts)
	}
	for _, price := range b.Prices {
		points, _ := price.Points.Float64()
		if slices.Contains(less, price.Side) {
			points = -points
		} else if price.Side != side {
			continue
		}
		s.cells = append(s.cells, price.Lost)
		s.parts = append(s.parts, points/s.part)
	}
	return s
}

func (s *lossSpread) add(state []program.Value) {
	var lost int64
	for i, cell := range s.cells {
		lost += int64(float64(state[cell]) * s.parts[i])
	}
	s.sum += lost
	s.squares += uint64(lost * lost)
}

func (s *lossSpread) merge(other *lossSpread) {
	s.sum += other.sum
	s.squares += other.squares
}

// margin gives half the width of the mean's interval, in points.
func (s *lossSpread) margin(trials int) float64 {
	n := float64(trials)
	sum := float64(s.sum)
	variance := max(float64(s.squares)-sum*sum/n, 0) / max(n-1, 1)
	margin := chance.Z95 * math.Sqrt(variance/n)
	// Trials that all agree prove no certainty: one that none of them met might have lost any team.
	for _, parts := range s.parts {
		margin = max(margin, math.Abs(parts)*chance.Estimate(0, trials).High)
	}
	return margin * s.part
}
