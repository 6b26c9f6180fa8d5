package explore

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// resultsOf gives the chance of each result of a throw.
func (x *Explorer[W]) resultsOf(t machine.Throw) choice[W] {
	x.key = x.key[:0]
	for _, part := range [...]program.Value{
		program.Value(t.Count), program.Value(t.Sides), t.Bonus, t.Needed,
		program.FlagOf(t.Test), program.FlagOf(t.RerollPasses), program.FlagOf(t.RerollFailures),
	} {
		x.key = binary.AppendVarint(x.key, int64(part))
	}
	for _, face := range t.RerollFaces {
		x.key = binary.AppendVarint(x.key, int64(face))
	}
	results, known := x.throws[string(x.key)]
	if !known {
		spread := x.finalTotals(t).Map(x.numbers, func(total program.Value) program.Value { return t.Result(int(total)) })
		x.numbers.Reduce(spread.Weights)
		results = choice[W]{weights: spread.Weights, results: spread.Values()}
		x.throws[string(x.key)] = results
		x.Bytes += 128 + len(spread.Weights)*(8+x.numbers.Bytes(&spread.Weights[0]))
	}
	return results
}

// finalTotals gives the spread of a throw's total, after its re-rolls.
func (x *Explorer[W]) finalTotals(t machine.Throw) chance.Spread[W] {
	if !t.RerollPasses && !t.RerollFailures {
		return x.totals(t, t.RerollFaces, 0)
	}
	// Both totals matter, the first and the one after single dice are re-rolled, so they are added up as two digits of one number.
	base := program.Value(t.Count*t.Sides + 1)
	both := x.totals(t, t.RerollFaces, base)
	const again = -1
	kept := both.Map(x.numbers, func(pair program.Value) program.Value {
		if t.RerollsAll(int(pair / base)) {
			return again
		}
		return pair % base
	})
	// A test that is rolled at all can both pass and fail, so some totals are always thrown again, and they sort first.
	calculator := x.calculator()
	second := calculator.Convolve(calculator.Point(0, &kept.Weights[0]), x.totals(t, nil, 0))
	return chance.Gather(x.numbers, append(second.Values(), kept.Values()[1:]...), append(second.Weights, kept.Weights[1:]...))
}

// totals adds up a throw's dice. Each is worth its last face, and its first face times a base.
func (x *Explorer[W]) totals(t machine.Throw, rerolled []int, base program.Value) chance.Spread[W] {
	sides := program.Value(t.Sides)
	once, twice := x.numbers.Ratio(1, int64(sides)), x.numbers.Ratio(1, int64(sides*sides))
	x.meter.Spend(200 * t.Sides * (1 + len(rerolled)))
	var faces []program.Value
	var weights []W
	for first := program.Value(1); first <= sides; first++ {
		if !slices.Contains(rerolled, int(first)) {
			faces, weights = append(faces, first*base+first), append(weights, once)
			continue
		}
		for last := range sides {
			faces, weights = append(faces, first*base+last+1), append(weights, twice)
		}
	}
	die := chance.Gather(x.numbers, faces, weights)
	return x.calculator().Sum(slices.Repeat([]chance.Spread[W]{die}, t.Count))
}

func (x *Explorer[W]) calculator() *chance.Calculator[W] {
	return &chance.Calculator[W]{Numbers: x.numbers, Meter: x.meter}
}
