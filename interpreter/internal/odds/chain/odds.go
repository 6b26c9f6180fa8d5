package chain

import (
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A ledger adds up the weight of each value of something.
type ledger[W any] map[program.Value]*W

func (l ledger[W]) add(numbers chance.Arithmetic[W], value program.Value, a, b *W) {
	if l[value] == nil {
		l[value] = new(W)
	}
	numbers.AddProduct(l[value], a, b)
}

func (l ledger[W]) sorted() (values []program.Value, weights []W) {
	values = slices.Sorted(maps.Keys(l))
	for _, value := range values {
		weights = append(weights, *l[value])
	}
	return values, weights
}

// An ending is what is read off the states in which a chain ends.
type ending[W any] struct {
	*graph[W]
	markov.Solution[W]
	ended       W
	coordinates [3]ledger[W]
	cells       map[board.Cell]ledger[W]
}

// solve finds the chain, solves it, and gives the odds.
func (g *graph[W]) solve(joint bool) *chance.Odds {
	g.explore()
	end := &ending[W]{graph: g, Solution: markov.Solve(g, g.numbers, g.budget), cells: map[board.Cell]ledger[W]{}}
	if end.Underflows {
		const format = "a loop of `%s` ends with a chance too small for floating point"
		fault := grammar.Errorf(g.board.Play.Span, "limit", format, g.board.Play.Name)
		machine.Stop(fault.WithHint("Exact fractions have no such limit."))
	}
	g.budget.Done = 1
	end.addUp()
	odds := end.odds()
	if joint {
		odds.Joint = end.joint(odds)
	}
	return odds
}

// addUp fills in the ledgers of the coordinates, from those the variables', and from those the teams'.
func (end *ending[W]) addUp() {
	g := end.graph
	one := &g.certain[0]
	end.coordinates = [3]ledger[W]{{}, {}, {}}
	for i, s := range g.states {
		if s.branches == ended {
			g.numbers.Add(&end.ended, &end.Visits[i])
			for coordinate, number := range s.position {
				end.coordinates[coordinate].add(g.numbers, program.Value(number), &end.Visits[i], one)
			}
		}
	}
	for cell := range g.board.Shared {
		end.cells[cell] = ledger[W]{}
	}
	for coordinate, l := range end.coordinates {
		a := &g.axes[coordinate]
		numbers, weights := l.sorted()
		for i, number := range numbers {
			for j, cell := range a.cells {
				end.cells[cell].add(g.numbers, a.values(int32(number))[j], &weights[i], one)
			}
		}
	}
	for _, outcome := range g.board.Reported() {
		if first := outcome.Cells()[0]; first >= g.board.Shared && end.cells[first] == nil {
			end.cells[first] = end.ofTeams(outcome.Cells())
		} else if info := &g.board.Cells[first]; len(end.cells[first]) == 0 && len(end.coordinates[control]) > 0 {
			end.cells[first].add(g.numbers, info.Start, &end.ended, one)
		}
	}
}

// ofTeams gives the ledger that some like teams share for one of their cells.
func (end *ending[W]) ofTeams(cells []board.Cell) ledger[W] {
	g := end.graph
	shared := ledger[W]{}
	share := g.numbers.Ratio(1, int64(len(cells)))
	part := g.board.PartOf(g.board.Cells[cells[0]].Team)
	censuses, weights := end.cells[part.Census].sorted()
	for i, number := range censuses {
		states := g.Units(part, number)
		for _, cell := range cells {
			unit := g.board.UnitOf(g.board.Cells[cell].Team)
			value := states[unit.Index-part.Units[0].Index].Cells[cell-unit.Start]
			shared.add(g.numbers, value, &weights[i], &share)
		}
	}
	return shared
}

func (end *ending[W]) odds() *chance.Odds {
	g := end.graph
	odds := &chance.Odds{Cells: make([]chance.Distribution, len(g.board.Cells))}
	if end.MayNotEnd {
		odds.Endless = chance.Shares(g.numbers, []W{end.Endless}, len(end.coordinates[control]) == 0)[0]
	}
	earned, isEarned := end.earnings()
	for _, outcome := range g.board.Reported() {
		d := &odds.Cells[outcome.Cell]
		values, weights := end.cells[outcome.Cells()[0]].sorted()
		switch reward := g.rewards.index[outcome.Cell]; {
		case reward >= 0 && isEarned[reward]:
			d.Partial = true
			d.Rest = chance.Shares(g.numbers, []W{end.ended}, !end.MayNotEnd)[0]
			d.Mean = end.meanOf(outcome, &earned[reward])
		case end.MayNotEnd:
			d.Values = values
			d.Chances = chance.Shares(g.numbers, weights, false)
		default:
			*d = chance.Gather(g.numbers, values, weights).Distribution(g.numbers)
		}
		if end.MayNotEnd {
			d.Mean = chance.Figure{}
		}
	}
	return odds
}

// earnings gives, by reward, the mean that a play adds to it and whether any move does.
func (end *ending[W]) earnings() (earned []W, isEarned []bool) {
	g := end.graph
	rewards := len(g.rewards.outcomes)
	earned = make([]W, rewards)
	isEarned = make([]bool, rewards)
	for i := range g.states {
		own := g.earnings[i*rewards:][:rewards]
		g.numbers.AddScaled(earned, own, &end.Visits[i])
		for reward, known := range isEarned {
			isEarned[reward] = known || g.numbers.Figure(&own[reward]).Float != 0
		}
	}
	return earned, isEarned
}

// meanOf gives the mean of a reward, for one of the teams that share it.
func (end *ending[W]) meanOf(outcome board.Outcome, earned *W) chance.Figure {
	numbers := end.numbers
	mean := numbers.Ratio(int64(end.board.Cells[outcome.Cell].Start), 1)
	share := numbers.Ratio(1, int64(len(outcome.Cells())))
	numbers.AddProduct(&mean, earned, &share)
	return numbers.Figure(&mean)
}

// joint gives the joint distribution of the measures, which are all in the control.
func (end *ending[W]) joint(odds *chance.Odds) []chance.Combination {
	g := end.graph
	measures := slices.Clone(g.board.Measures)
	measures = slices.DeleteFunc(measures, func(cell board.Cell) bool { return odds.Cells[cell].Partial })
	var rows chance.Tuples
	sums := ledger[W]{}
	controls, weights := end.coordinates[control].sorted()
	for i, number := range controls {
		g.load(position{control: int32(number)})
		row, _ := rows.Number(g.valuesOf(measures, g.state))
		sums.add(g.numbers, program.Value(row), &weights[i], &g.certain[0])
	}
	_, weights = sums.sorted()
	var combinations []chance.Combination
	for row, figure := range chance.Shares(g.numbers, weights, !end.MayNotEnd) {
		combination := chance.Combination{Chance: figure}
		for _, value := range rows.At(row) {
			combination.Values = append(combination.Values, int64(value))
		}
		combinations = append(combinations, combination)
	}
	slices.SortFunc(combinations, func(a, b chance.Combination) int { return slices.Compare(a.Values, b.Values) })
	return combinations
}
