package markov

import (
	"math"
	"math/big"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// A walk goes up or down a line of states, and ends at either end. State 0 leads to its start.
type walk[W any] struct {
	numbers      chance.Field[W]
	top, start   int32
	up, down, of int64 // what is left of the chances stays put
}

func (w walk[W]) Size() int { return int(w.top) + 2 }

func (w walk[W]) Moves(state int32, visit Visit[W]) {
	one := w.numbers.Ratio(1, 1)
	switch place := state - 1; {
	case state == 0:
		visit([]int32{w.start + 1}, []W{one}, &one)
	case place > 0 && place < w.top:
		visit([]int32{state + 1, state - 1}, []W{w.numbers.Ratio(w.up, w.of), w.numbers.Ratio(w.down, w.of)}, &one)
		if stays := w.of - w.up - w.down; stays > 0 {
			visit([]int32{state}, []W{w.numbers.Ratio(stays, w.of)}, &one)
		}
	}
}

type unmetered struct{}

func (unmetered) Spend(int) {}
func (unmetered) Fit(int)   {}

// The gambler's ruin has a closed form. The cases are eliminated at once, iterated, and eliminated after iterating fails.
func TestGamblersRuin(t *testing.T) {
	for _, test := range []struct {
		top, start   int32
		up, down, of int64
	}{{5, 2, 2, 1, 3}, {20, 1, 1, 99, 100}, {60, 20, 2, 1, 3_000_000_000}} {
		odds := func(n int32) *big.Rat {
			down, up := new(big.Int).Exp(big.NewInt(test.down), big.NewInt(int64(n)), nil), new(big.Int).Exp(big.NewInt(test.up), big.NewInt(int64(n)), nil)
			return new(big.Rat).SetFrac(down.Sub(up, down), up)
		}
		want := new(big.Rat).Quo(odds(test.start), odds(test.top))
		exact := Solve(walk[*big.Rat]{chance.Rationals{}, test.top, test.start, test.up, test.down, test.of}, chance.Rationals{}, unmetered{})
		if got := exact.Visits[test.top+1]; got.Cmp(want) != 0 || exact.MayNotEnd {
			t.Errorf("%+v: fractions gave %v, not %v", test, got, want)
		}
		rounded := Solve(walk[float64]{chance.Floats{}, test.top, test.start, test.up, test.down, test.of}, chance.Floats{}, unmetered{})
		if near, _ := want.Float64(); math.Abs(rounded.Visits[test.top+1]-near) > 1e-12*near {
			t.Errorf("%+v: floats gave %v, not %v", test, rounded.Visits[test.top+1], near)
		}
	}
}

// A fork ends at once with chance 1/3, and otherwise goes round two states for ever.
type fork struct{}

func (fork) Size() int { return 4 }

func (fork) Moves(state int32, visit Visit[*big.Rat]) {
	one := big.NewRat(1, 1)
	if state == 0 {
		visit([]int32{1, 2}, []*big.Rat{big.NewRat(1, 3), big.NewRat(2, 3)}, &one)
	} else if state > 1 {
		visit([]int32{5 - state}, []*big.Rat{one}, &one)
	}
}

func TestAComponentWithNoWayOutIsEndless(t *testing.T) {
	got := Solve(fork{}, chance.Rationals{}, unmetered{})
	if !got.MayNotEnd || got.Endless.Cmp(big.NewRat(2, 3)) != 0 || got.Visits[1].Cmp(big.NewRat(1, 3)) != 0 {
		t.Errorf("got %+v", got)
	}
}
