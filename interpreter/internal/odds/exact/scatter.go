package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// fewCensuses is the most that are as quick to add to a table one by one.
const fewCensuses = 3

// censusRows finds a table's rows by their census with no hashing, for as long as the rest of the row stays the same.
// Mixing the saves for each number of hits is the inner loop of a long fight, and its rows differ in nothing else.
type censusRows struct {
	rest   []program.Value
	column int
	era    int32 // counts the changes to the rest
	rows   []censusRow
	places []int32
}

type censusRow struct{ era, row int32 }

// addCensuses adds a row for each ending of a transition that changes only a census, which is in one of the columns.
func (t *tableBuilder[W]) addCensuses(base []program.Value, column int, weight *W, endings *explore.Transition[W]) {
	unchanged := base[column]
	if base[column] = 0; column != t.column || !slices.Equal(base, t.rest) {
		t.rest, t.column, t.era = append(t.rest[:0], base...), column, t.era+1
	}
	e := t.engine
	t.rows, t.places = lengthen(t.rows, len(e.lumper.censuses), e.budget), t.places[:0]
	for _, number := range endings.Changes {
		if number == explore.Unchanged {
			number = unchanged
		}
		known := &t.rows[number]
		if known.era != t.era {
			base[column] = number
			*known = censusRow{t.era, int32(t.number(base, weight))}
		}
		t.places = append(t.places, known.row)
	}
	e.budget.Spend(len(t.places) * (4 + e.numbers.Cost(weight, &endings.Weights[0])))
	e.numbers.(chance.Field[W]).Scatter(t.weights, t.places, endings.Weights, weight)
}
