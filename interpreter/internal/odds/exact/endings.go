package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A ledger adds up the weight of each value of a cell.
type ledger[W any] map[program.Value]*W

func (l ledger[W]) add(numbers chance.Arithmetic[W], value program.Value, a, b *W) {
	if l[value] == nil {
		l[value] = new(W)
	}
	numbers.AddProduct(l[value], a, b)
}

func (l ledger[W]) sorted() (values []program.Value, weights []W) {
	for value := range l {
		values = append(values, value)
	}
	slices.Sort(values)
	for _, value := range values {
		weights = append(weights, *l[value])
	}
	return values, weights
}

// odds reads the outcomes off the states in which a chain ends.
func (c *chain[W]) odds(solution markov.Solution[W]) *chance.Odds {
	b, rewards := c.board, &c.lumper.rewards
	ledgers := make([]ledger[W], len(b.Cells))
	wanted := []board.Cell{board.Census.Of(program.Attacking), board.Census.Of(program.Defending)}
	for _, outcome := range b.Reported() {
		if outcome.Cell < b.Shared {
			wanted = include(wanted, outcome.Cell)
		}
	}
	for _, cell := range wanted {
		ledgers[cell] = ledger[W]{}
	}
	var ends []int
	var ended W
	earned, isEarned := make([]W, len(rewards.outcomes)), make([]bool, len(rewards.outcomes))
	for i := range c.earnings {
		e := &c.earnings[i]
		c.numbers.AddProduct(&earned[e.reward], &e.mean, &solution.Visits[e.state])
		isEarned[e.reward] = true
	}
	for state := range c.states {
		visits := &solution.Visits[state]
		if c.states[state].node != nil {
			continue
		}
		ends = append(ends, state)
		c.numbers.Add(&ended, visits)
		c.decode(state, c.cells)
		for _, cell := range wanted {
			ledgers[cell].add(c.numbers, c.cells[cell], visits, &c.one)
		}
	}
	odds := &chance.Odds{Cells: make([]chance.Distribution, len(b.Cells))}
	if solution.MayNotEnd {
		odds.Endless = chance.Shares(c.numbers, []W{solution.Endless}, len(ends) == 0)[0]
	}
	c.spreadCensuses(ledgers)
	for _, outcome := range b.Reported() {
		d := &odds.Cells[outcome.Cell]
		if reward := rewards.index[outcome.Cell]; reward >= 0 && isEarned[reward] {
			d.Partial, d.Rest = true, chance.Shares(c.numbers, []W{ended}, !solution.MayNotEnd)[0]
			d.Mean = c.meanOf(outcome, &earned[reward])
		} else if values, weights := ledgers[outcome.Cells()[0]].sorted(); solution.MayNotEnd {
			d.Values, d.Chances = values, chance.Shares(c.numbers, weights, false)
		} else {
			*d = chance.Gather(c.numbers, values, weights).Distribution(c.numbers)
		}
		if solution.MayNotEnd {
			d.Mean = chance.Figure{}
		}
	}
	if c.options.Joint && len(ends) > 0 {
		odds.Joint = c.joint(odds, ends, solution)
	}
	return odds
}

// meanOf gives the mean of a reward, for one of the teams that share it.
func (c *chain[W]) meanOf(outcome board.Outcome, earned *W) chance.Figure {
	var mean W
	share, start := c.numbers.Ratio(1, int64(len(outcome.Cells()))), c.numbers.Ratio(int64(c.board.Cells[outcome.Cell].Start), 1)
	c.numbers.Add(&mean, &start)
	c.numbers.AddProduct(&mean, earned, &share)
	return c.numbers.Figure(&mean)
}

// spreadCensuses turns the ledger of each side's census into ledgers for its teams' outcomes. Like teams share the first one's.
func (c *chain[W]) spreadCensuses(ledgers []ledger[W]) {
	b := c.board
	first, shares := make([]board.Cell, len(b.Cells)), make([]W, len(b.Cells))
	for _, outcome := range b.Reported() {
		if cells := outcome.Cells(); outcome.Cell >= b.Shared && ledgers[cells[0]] == nil {
			ledgers[cells[0]] = ledger[W]{}
			for _, cell := range cells {
				first[cell], shares[cell] = cells[0], c.numbers.Ratio(1, int64(len(cells)))
			}
		}
	}
	for _, side := range board.Sides {
		censuses, weights := ledgers[board.Census.Of(side)].sorted()
		for i, number := range censuses {
			c.lumper.each(side, number, func(unit *board.Unit, state *unitState) {
				for offset, value := range state.cells {
					if cell := unit.Start + board.Cell(offset); first[cell] != 0 {
						ledgers[first[cell]].add(c.numbers, value, &weights[i], &shares[cell])
					}
				}
			})
		}
	}
}

func (c *chain[W]) joint(odds *chance.Odds, ends []int, solution markov.Solution[W]) []chance.Combination {
	measures := slices.DeleteFunc(slices.Clone(c.board.Measures), func(cell board.Cell) bool { return odds.Cells[cell].Partial })
	rows, row := c.newTable(make([]column, len(measures))), make([]program.Value, len(measures))
	for _, state := range ends {
		c.decode(state, c.cells)
		for i, cell := range measures {
			row[i] = c.cells[cell]
		}
		rows.add(row, &solution.Visits[state], &c.one)
	}
	t := rows.finish()
	combinations := make([]chance.Combination, t.size())
	for i, figure := range chance.Shares(c.numbers, t.weights, !solution.MayNotEnd) {
		combinations[i].Chance = figure
		for _, value := range t.row(i) {
			combinations[i].Values = append(combinations[i].Values, int64(value))
		}
	}
	slices.SortFunc(combinations, func(a, b chance.Combination) int { return slices.Compare(a.Values, b.Values) })
	return combinations
}
