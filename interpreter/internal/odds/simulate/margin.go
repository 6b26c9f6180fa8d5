package simulate

import (
	"maps"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// isPrecise reports whether the trials so far are enough for the margin. It wants some number of them all the same,
// since a verdict may be certain where the losses are not.
func (s *simulation) isPrecise() bool {
	const fewest = 1000
	if s.Margin == 0 || s.played < fewest {
		return false
	}
	b := s.players[0].board
	verdicts := slices.DeleteFunc(slices.Clone(b.Outcomes[:len(b.Measures)]), func(measure board.Outcome) bool {
		return measure.Type.Kind == program.Number
	})
	if len(verdicts) == 0 {
		return s.isKnown(s.played / 2) // which has the widest interval
	}
	return !slices.ContainsFunc(verdicts, func(verdict board.Outcome) bool {
		return slices.ContainsFunc(s.timesOf(verdict.Cell), func(times int) bool { return !s.isKnown(times) })
	})
}

// isKnown reports whether the chance of what has happened some number of times is within the margin.
func (s *simulation) isKnown(times int) bool {
	figure := chance.Estimate(float64(times)/float64(s.played), s.played)
	return max(figure.High-figure.Float, figure.Float-figure.Low) <= s.Margin
}

// timesOf says how many of the trials so far have ended with each value of a cell, and how many were cut short.
func (s *simulation) timesOf(cell board.Cell) []int {
	byValue := map[program.Value]int{}
	cutShort := 0
	unchanged := s.played
	for _, p := range s.players {
		cutShort += p.counts.cutShort
		for value, times := range p.counts.cells[cell].all() {
			byValue[value] += times
			unchanged -= times
		}
	}
	return append(slices.Collect(maps.Values(byValue)), cutShort, unchanged-cutShort)
}
