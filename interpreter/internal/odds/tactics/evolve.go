package tactics

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A ranking is how well some choosers of one line think of each of its options, so far.
type ranking struct {
	choosers []machine.Chooser
	options  []program.Value
	merits   []float64
	noise    [][]float64 // by trial of the generation in hand, and then by option
}

// evolve ranks the things that each side has to choose among, by an evolution strategy. Every trial adds noise to
// the merits, and each merit then moves by how far its noise went with the score. So all the options are tried at
// once, however many they are, and a gain shows even if it takes several of them to come first.
func (s *search) evolve(affordable int) {
	const generations, fewest, most = 6, 96, 512
	var rankings []*ranking
	for _, side := range board.Sides {
		for _, fellows := range s.met.fellowsOn(side) {
			if options := s.met.optionsOf(fellows); fellows[0].Line.OptionType().Kind.Optional() {
				rankings = append(rankings, &ranking{choosers: fellows, options: options, merits: make([]float64, len(options))})
			}
		}
	}
	if rankings == nil {
		return
	}
	random := rand.New(rand.NewPCG(0, 0))
	trials := min(max(affordable/3/generations, fewest), most)
	var scores []float64
	for range generations {
		first := len(scores)
		orders := s.scatter(rankings, trials, random)
		scores = s.extendEach(scores, func(trial int) machine.Strategy { return orders[trial-first] }, first+trials)
		if s.err != nil {
			return
		}
		mayGain := func(r *ranking) bool { return !s.cannotGain(r.choosers[0].Side, scores) }
		if !slices.ContainsFunc(rankings, mayGain) {
			break
		}
		for _, r := range rankings {
			r.learn(scores[first:])
		}
	}
	for _, r := range rankings {
		// If no trial told the options apart, there is nothing to say.
		if slices.Min(r.merits) < slices.Max(r.merits) {
			r.give(s.orders, make([]float64, len(r.options)))
		}
	}
}

// scatter gives orders for each of some trials.
func (s *search) scatter(rankings []*ranking, trials int, random *rand.Rand) []Orders {
	all := make([]Orders, trials)
	for trial := range all {
		all[trial] = Orders{s.orders.Board, map[machine.Chooser]Preference{}}
		for _, r := range rankings {
			noise := make([]float64, len(r.options))
			for i := range noise {
				noise[i] = random.NormFloat64()
			}
			r.noise = append(r.noise[:trial], noise)
			r.give(all[trial], noise)
		}
	}
	return all
}

// give has its choosers prefer the options by their merits, with some noise.
func (r *ranking) give(orders Orders, noise []float64) {
	merit := func(option program.Value) float64 {
		i := slices.Index(r.options, option)
		return r.merits[i] + noise[i]
	}
	options := slices.SortedFunc(slices.Values(r.options), func(a, b program.Value) int {
		return cmp.Compare(merit(b), merit(a))
	})
	for _, chooser := range r.choosers {
		orders.Preferences[chooser] = Preference{Options: options}
	}
}

func (r *ranking) learn(scores []float64) {
	const stride = 3 // for a correlation of 1, in standard deviations of the noise
	if slices.Min(scores) == slices.Max(scores) {
		return
	}
	n := float64(len(scores))
	var mean, squares float64
	for _, score := range scores {
		mean += score / n
	}
	for _, score := range scores {
		squares += float64((score - mean) * (score - mean))
	}
	for trial, score := range scores {
		gain := goal.Gain(r.choosers[0].Side, score, mean) / math.Sqrt(squares*n)
		for i, noise := range r.noise[trial] {
			r.merits[i] += float64(stride * gain * noise)
		}
	}
}
