package explore

import "github.com/hulldown/hulldown/interpreter/internal/dice"

// resultsOf gives the chance of each result of a draw.
func (x *Explorer[W]) resultsOf(draw *dice.Draw) choice[W] {
	results, known := x.draws[draw]
	if !known {
		odds := draw.Odds(x.meter)
		results = choice[W]{weights: x.numbers.Shares(odds.Ways, odds.Total), results: odds.Results}
		x.draws[draw] = results
		x.Bytes += 128 + len(results.weights)*(8+x.numbers.Bytes(&results.weights[0]))
	}
	return results
}
