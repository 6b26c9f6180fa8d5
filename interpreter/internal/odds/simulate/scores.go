package simulate

import (
	"maps"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// scores counts how often a goal has had each score.
type scores struct {
	scorer *goal.Scorer // nil if there is no goal
	times  map[float64]int
}

func (s *scores) add(state []program.Value) {
	if s.scorer != nil {
		s.count(s.scorer.Float(state), 1)
	}
}

func (s *scores) count(score float64, times int) {
	if s.times == nil {
		s.times = map[float64]int{}
	}
	s.times[score] += times
}

func (s *scores) merge(other *scores) {
	for score, times := range other.times {
		s.count(score, times)
	}
}

// mean gives the goal's mean over some trials, of which some were cut short and so have not been counted.
func (s *scores) mean(trials, cutShort int) chance.Figure {
	if s.scorer == nil {
		return chance.Figure{}
	}
	endless, _ := s.scorer.Endless.Float64()
	s.count(endless, cutShort)
	if s.scorer.IsFlag() {
		return chance.Estimate(float64(s.times[1])/float64(trials), trials)
	}
	seen := map[float64]float64{}
	for score, times := range s.times {
		seen[score] = float64(times)
	}
	return meanOf(seen, trials)
}

// meanOf estimates a mean from how often each value was seen.
func meanOf[V program.Value | float64](seen map[V]float64, trials int) chance.Figure {
	values := slices.Sorted(maps.Keys(seen))
	n := float64(trials)
	var total, squares float64
	for _, value := range values {
		total += float64(value) * seen[value]
	}
	mean := total / n
	for _, value := range values {
		squares += math.Pow(float64(value)-mean, 2) * seen[value]
	}
	margin := chance.Z95 * math.Sqrt(squares/max(n-1, 1)/n)
	// Trials that all agree prove no certainty: a value that none of them gave would be about 1 away at least.
	margin = max(margin, chance.Estimate(0, trials).High)
	figure := chance.Figure{Float: mean, Low: mean - margin, High: mean + margin}
	if values[0] >= 0 {
		figure.Low = max(figure.Low, 0)
	}
	return figure
}
