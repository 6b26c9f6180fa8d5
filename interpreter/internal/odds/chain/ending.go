package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
)

// A tie must not stall a play. So ties are settled by a second game, in which both players want the play to end,
// and have only the options that are as good as their picks.

// A sprint is such a game.
type sprint[W any] struct {
	values     []W
	discount   *discount[W] // at each decision, or nil
	keepsPicks bool         // so that it only finds their values
}

// A discount is a chance that a play is given up.
type discount[W any] struct{ kept, lost W }

// preferEnding settles ties afresh, in favour of the options after which the play is likeliest to end.
func (s *strategy[W]) preferEnding() {
	s.ends = s.lengthened(nil)
	s.eachLevelBackward(s.settleByEnding)
}

func (s *strategy[W]) settleByEnding(first, end int32) {
	s.playEnding(first, end, sprint[W]{values: s.ends})
}

// hasten settles the ties of the newest states in favour of the quickest end.
//
// A play often finds its place in a mere copy of a state, as when it knows just the turns that are left of a `for`.
// To go from the copy to the old states would then seem as good as any option, and the play might do so for ever.
// An option that ends at least as soon as the old pick does cannot lead round in such a circle.
func (s *strategy[W]) hasten(newest int32) {
	const scale = 1 << 14
	known := int32(len(s.hastes))
	s.hastes = s.lengthened(s.hastes)
	game := sprint[W]{s.hastes, &discount[W]{s.numbers.Ratio(scale-1, scale), s.numbers.Ratio(1, scale)}, true}
	if known == 0 {
		s.eachLevelBackward(func(first, end int32) { s.playEnding(first, end, game) })
		known = s.levels[len(s.levels)-1]
	}
	s.playEnding(known, newest, game)
	game.keepsPicks = false
	s.playEnding(newest, s.graph.size, game)
}

// lengthened adds a 0 to some values for each state that has none.
func (s *strategy[W]) lengthened(values []W) []W {
	fresh := int(s.graph.size) - len(values)
	s.budget.Hold(fresh * s.numbers.Bytes(&s.certain[0]))
	return append(values, make([]W, fresh)...)
}

// playEnding solves a run of states, whose moves lead only to one another and to states that are solved.
func (s *strategy[W]) playEnding(first, end int32, game sprint[W]) {
	s.beginBlock(first, end, game.values)
	var ties []int32 // by option of the game
	for number := first; number < end; number++ {
		ties = s.addTies(number, ties, game)
	}
	s.player.KeepsPicks = true
	s.player.Play(&s.game)
	s.player.KeepsPicks = false
	copy(game.values[first:], s.game.Values)
	for i, pick := range s.game.Picks {
		s.picks[first+int32(i)] = ties[s.game.Firsts[i]+pick]
	}
	s.player.AvertsStall = s.player.AvertsStall || slices.ContainsFunc(s.game.Picks, func(i int32) bool { return i > 0 })
}

// addTies adds a state to the game of ending, with its pick and the options that are as good, and lists those.
func (s *strategy[W]) addTies(number int32, ties []int32, game sprint[W]) []int32 {
	own := s.stateOf(number)
	pick := s.picks[number]
	ties = append(ties, pick)
	aim := markov.Nobody
	switch own.branches {
	case ended:
		s.addEnd(s.certain[0])
	case deciding:
		options := s.optionsOf(own)
		s.addDiscounted(&options[pick], game.discount)
		for i := range int32(len(options)) {
			if i != pick && !game.keepsPicks && s.isTie(number, &options[i]) {
				s.addDiscounted(&options[i], game.discount)
				ties = append(ties, i)
				aim = markov.Raise
			}
		}
	default:
		s.addOption(own)
	}
	s.game.EndState(aim, 0)
	return ties
}

func (s *strategy[W]) isTie(decision int32, option *state) bool {
	worth := s.worth(option)
	return s.numbers.Compare(&worth, &s.values[decision], s.player.Tolerance) == 0
}
