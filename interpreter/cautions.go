package interpreter

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// cautions judges each caution of the play on the mean of its measure.
func (f *Fight) cautions(odds *Odds) (holding []Term) {
	if odds.Endless.Float > 0 {
		return nil
	}
	b := f.board
	for _, caution := range b.Program.CautionsOf(b.Play) {
		mean := odds.Outcomes[slices.Index(b.Report, caution.Addends[0].Measure)].Mean
		if holdsFor(caution.Operands[0], mean) {
			holding = append(holding, Term{Name: caution.Name, Doc: caution.Doc})
		}
	}
	return holding
}

// holdsFor works out a comparison of a measure with a constant, with a mean in the measure's place.
func holdsFor(comparison *program.Expr, mean Figure) bool {
	figure := func(e *program.Expr) Figure {
		if e.Op == program.Const {
			return Figure{Float: float64(e.Value), Exact: big.NewRat(int64(e.Value), 1)}
		}
		return mean
	}
	sign := cmp.Compare(figure(comparison.Args[0]).Minus(figure(comparison.Args[1])).Float, 0)
	holds, _ := comparison.Op.Apply(program.Value(sign), 0) // a comparison never fails
	return holds != 0
}
