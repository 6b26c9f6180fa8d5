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
	*flow[W]
	ended       W
	coordinates [3]ledger[W]
	cells       map[board.Cell]ledger[W]
}

// odds gives the odds of a chain that has been solved.
func (f *flow[W]) odds(joint bool) *chance.Odds {
	f.check(&f.Solver)
	f.budget.Done = 1
	end := &ending[W]{flow: f, cells: map[board.Cell]ledger[W]{}}
	end.addUp()
	odds := end.outcomes()
	if joint {
		odds.Joint = end.joint(odds)
	}
	return odds
}

// check makes sure that a solver's results are of use.
func (e *engine[W]) check(solver *markov.Solver[W]) {
	if solver.Underflows {
		const format = "a loop of `%s` ends with a chance too small for floating point"
		fault := grammar.Errorf(e.board.Play.Span, "limit", format, e.board.Play.Name)
		machine.Stop(fault.WithHint("Exact fractions have no such limit."))
	}
}

// addUp fills in the ledgers of the coordinates, from those the variables', and from those the teams'.
func (end *ending[W]) addUp() {
	one := &end.certain[0]
	end.coordinates = [3]ledger[W]{{}, {}, {}}
	for i, s := range end.states {
		if s.branches == ended {
			end.numbers.Add(&end.ended, &end.visits[i])
			for coordinate, number := range s.position {
				end.coordinates[coordinate].add(end.numbers, program.Value(number), &end.visits[i], one)
			}
		}
	}
	for cell := range end.board.Shared {
		end.cells[cell] = ledger[W]{}
	}
	for coordinate, l := range end.coordinates {
		a := &end.axes[coordinate]
		numbers, weights := l.sorted()
		for i, number := range numbers {
			for j, cell := range a.cells {
				if cell < end.board.Shared {
					end.cells[cell].add(end.numbers, a.values(int32(number))[j], &weights[i], one)
				}
			}
		}
	}
	for _, outcome := range end.board.Reported() {
		if first := outcome.Cells()[0]; first >= end.board.Shared && end.cells[first] == nil {
			end.cells[first] = end.ofTeams(outcome.Cells())
		} else if info := &end.board.Cells[first]; len(end.cells[first]) == 0 && len(end.coordinates[control]) > 0 {
			end.cells[first].add(end.numbers, info.Start, &end.ended, one)
		}
	}
}

// ofTeams gives the ledger that some like teams share for one of their cells.
func (end *ending[W]) ofTeams(cells []board.Cell) ledger[W] {
	shared := ledger[W]{}
	share := end.numbers.Ratio(1, int64(len(cells)))
	part := end.board.PartOf(end.board.Cells[cells[0]].Team)
	censuses, weights := end.cells[part.Census].sorted()
	for i, number := range censuses {
		states := end.Units(part, number)
		for _, cell := range cells {
			unit := end.board.UnitOf(end.board.Cells[cell].Team)
			value := states[unit.Index-part.Units[0].Index].Cells[cell-unit.Start]
			shared.add(end.numbers, value, &weights[i], &share)
		}
	}
	return shared
}

func (end *ending[W]) outcomes() *chance.Odds {
	odds := &chance.Odds{Cells: make([]chance.Distribution, len(end.board.Cells))}
	if end.MayNotEnd {
		odds.Endless = chance.Shares(end.numbers, []W{end.Endless}, len(end.coordinates[control]) == 0)[0]
	}
	earned, isEarned := end.totalEarned()
	for _, outcome := range end.board.Reported() {
		d := &odds.Cells[outcome.Cell]
		values, weights := end.cells[outcome.Cells()[0]].sorted()
		switch reward := end.rewards.index[outcome.Cell]; {
		case reward >= 0 && isEarned[reward]:
			d.Partial = true
			d.Rest = chance.Shares(end.numbers, []W{end.ended}, !end.MayNotEnd)[0]
			d.Mean = end.meanOf(outcome, &earned[reward])
		case end.MayNotEnd:
			d.Values = values
			d.Chances = chance.Shares(end.numbers, weights, false)
		default:
			*d = chance.Gather(end.numbers, values, weights).Distribution(end.numbers)
		}
		if end.MayNotEnd {
			d.Mean = chance.Figure{}
		}
	}
	return odds
}

// totalEarned gives, by reward, the mean that a play adds to it and whether any move does.
func (end *ending[W]) totalEarned() (earned []W, isEarned []bool) {
	times := make([]W, len(end.earnings))
	isMet := make([]bool, len(end.earnings))
	for i, s := range end.states {
		if s.earned != 0 {
			end.numbers.Add(&times[s.earned], &end.visits[i])
			isMet[s.earned] = true
		}
	}
	earned = make([]W, len(end.rewards.outcomes))
	isEarned = make([]bool, len(earned))
	for i, amounts := range end.earnings {
		end.numbers.AddScaled(earned, amounts, &times[i])
		for reward := range amounts {
			isEarned[reward] = isEarned[reward] || isMet[i] && end.numbers.Figure(&amounts[reward]).Float != 0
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
	measures := slices.Clone(end.board.Measures)
	measures = slices.DeleteFunc(measures, func(cell board.Cell) bool { return odds.Cells[cell].Partial })
	var rows chance.Tuples
	sums := ledger[W]{}
	controls, weights := end.coordinates[control].sorted()
	for i, number := range controls {
		end.load(position{control: int32(number)})
		row, _ := rows.Number(end.valuesOf(measures, end.state))
		sums.add(end.numbers, program.Value(row), &weights[i], &end.certain[0])
	}
	_, weights = sums.sorted()
	var combinations []chance.Combination
	for row, figure := range chance.Shares(end.numbers, weights, !end.MayNotEnd) {
		combination := chance.Combination{Chance: figure}
		for _, value := range rows.At(row) {
			combination.Values = append(combination.Values, int64(value))
		}
		combinations = append(combinations, combination)
	}
	slices.SortFunc(combinations, func(a, b chance.Combination) int { return slices.Compare(a.Values, b.Values) })
	return combinations
}
