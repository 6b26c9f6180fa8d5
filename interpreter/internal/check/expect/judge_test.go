package expect

import (
	"math/big"
	"strconv"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// The count is 1 with the chance 1/2, 3 with the chance 1/4, and otherwise more than 3.
func TestChancesOfACountWithNoBound(t *testing.T) {
	quarter := chance.Figure{Float: 0.25, Exact: big.NewRat(1, 4)}
	half := chance.Figure{Float: 0.5, Exact: big.NewRat(1, 2)}
	d := Distribution{Values: []string{"1", "3"}, Chances: []chance.Figure{half, quarter}, Partial: true, Rest: quarter}
	for typed, want := range map[string]string{
		"2": "0", "3": "1/4", "4": "unlisted",
		"at least 1": "1", "at least 2": "1/2", "at least 4": "1/4", "at least 5": "unlisted",
		"at most 3": "3/4", "at most 4": "unlisted",
		"more than 3": "1/4", "more than 4": "unlisted", "less than 4": "3/4", "less than 5": "unlisted",
	} {
		var c figureCheck
		c.relation, c.value = scenario.CutRelation(typed)
		c.limit, _ = strconv.ParseInt(c.value, 10, 64)
		got := "unlisted"
		if chance, listed := c.chanceIn(d, false); listed {
			got = chance.value.RatString()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
