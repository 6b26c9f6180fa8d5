package simulate

import (
	"math"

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

	sum, squares uint64
}

func newLossSpread(b *board.Board, side program.Value) lossSpread {
	total, _ := b.PointsOn(side).Float64()
	s := lossSpread{part: total / lossParts}
	for _, price := range b.Prices {
		if price.Side == side {
			points, _ := price.Points.Float64()
			s.cells = append(s.cells, price.Lost)
			s.parts = append(s.parts, points/s.part)
		}
	}
	return s
}

func (s *lossSpread) add(state []program.Value) {
	var lost uint64
	for i, cell := range s.cells {
		lost += uint64(float64(state[cell]) * s.parts[i])
	}
	s.sum += lost
	s.squares += lost * lost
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
	margin := z95 * math.Sqrt(variance/n)
	// Trials that all agree prove no certainty: one that none of them met might have lost any team.
	for _, parts := range s.parts {
		margin = max(margin, parts*share(0, trials).High)
	}
	return margin * s.part
}
