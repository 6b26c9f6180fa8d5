// Package goal works out what the players play for, from the end of one play or from the odds of all.
package goal

import (
	"math"
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Scorer scores the plays of a board that has a goal. It stops as a machine does.
type Scorer struct {
	*board.Goal
	machine *machine.Machine
	times   []float64
	known   []map[program.Value]program.Value // by term, and then by the value of its cell
}

// NewScorer makes a scorer. A goal reads no state, so any machine of the board will do.
func NewScorer(m *machine.Machine) *Scorer {
	s := &Scorer{Goal: m.Board.Goal, machine: m}
	for _, term := range s.Terms {
		times, _ := term.Times.Float64()
		s.times = append(s.times, times)
		s.known = append(s.known, map[program.Value]program.Value{})
	}
	return s
}

// Amount gives what a term counts, before it is multiplied, if its cell ends with a value.
func (s *Scorer) Amount(term int, value program.Value) program.Value {
	of := s.Terms[term].Of
	if of == nil {
		return value
	}
	amount, known := s.known[term][value]
	if !known {
		s.machine.Line = s.Line
		amount = s.machine.Eval(of, slices.Repeat(machine.Frame{value}, s.Line.Block.Slots))
		s.known[term][value] = amount
	}
	return amount
}

func (s *Scorer) amountIn(term int, state []program.Value) program.Value {
	if cell := s.Terms[term].Cell; cell != board.NoCell {
		return s.Amount(term, state[cell])
	}
	return s.Amount(term, 0)
}

// Score scores a play that has ended in a state.
func (s *Scorer) Score(state []program.Value) *big.Rat {
	score := new(big.Rat)
	for i, term := range s.Terms {
		amount := big.NewRat(int64(s.amountIn(i, state)), 1)
		score.Add(score, amount.Mul(amount, term.Times))
	}
	return score
}

// Float is like [Scorer.Score], but quick.
func (s *Scorer) Float(state []program.Value) (score float64) {
	for i, times := range s.times {
		score += float64(times * float64(s.amountIn(i, state)))
	}
	return score
}

// Mean gives the goal's mean under some exact odds.
func (s *Scorer) Mean(odds *chance.Odds, fractions bool) chance.Figure {
	var mean chance.Figure
	if fractions {
		mean.Exact = new(big.Rat)
	}
	ends := chance.Exactly(big.NewRat(1, 1))
	if odds.Endless.Float > 0 {
		mean.AddProduct(odds.Endless, s.Endless)
		ends.AddProduct(odds.Endless, big.NewRat(-1, 1))
	}
	for i, term := range s.Terms {
		d := chance.Distribution{Values: []program.Value{0}, Chances: []chance.Figure{ends}}
		if term.Cell != board.NoCell {
			d = odds.Cells[term.Cell]
		}
		for j, value := range d.Values {
			amount := big.NewRat(int64(s.Amount(i, value)), 1)
			mean.AddProduct(d.Chances[j], amount.Mul(amount, term.Times))
		}
	}
	return mean
}

// Tolerance is how near two rounded means must be to tie, if no play scores more than some amount either way.
func Tolerance(largest float64) float64 { return 1e-12 * max(largest, 1) }

// Gain gives how much more a side likes one mean than another.
func Gain(side program.Value, mean, over float64) float64 {
	if side == program.Attacking {
		return mean - over
	}
	return over - mean
}

// Prefers reports whether a side would rather have one mean than another, by more than their rounding.
func Prefers(side program.Value, mean, over chance.Figure) bool {
	if mean.Exact != nil && over.Exact != nil {
		return Gain(side, float64(mean.Exact.Cmp(over.Exact)), 0) > 0
	}
	return Gain(side, mean.Float, over.Float) > Tolerance(math.Abs(over.Float))
}
