package chain

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A strategy is what each state of a graph is worth, and which option is picked there.
type strategy[W any] struct {
	*graph[W]
	// values has the mean of the goal, less what a play that never ends would score.
	values []W
	picks  []int32
	listed int32 // how many states [strategy.listDecisions] has been through
	// These are the values of the games in ending.go, as far as those have been played.
	ends, hastes []W

	scorer  *goal.Scorer
	payoffs map[int32]*W // by the control that a play ends with, in the same terms as the values
	player  markov.Player[W]
	game    markov.Game[W]

	// The option in hand, in the block in hand.
	first, size int32
	solved      []W
	gain, exit  W
	leaves      bool
	addRow      rowVisitor[W]
}

// newStrategy finds best play in a graph that has been sorted.
func newStrategy[W any](g *graph[W]) *strategy[W] {
	s := &strategy[W]{graph: g, scorer: goal.NewScorer(g.dealer.Machine), payoffs: map[int32]*W{}}
	s.addRow = s.addMoves
	s.player.Solver = markov.Solver[W]{Numbers: g.numbers, Meter: g.budget}
	s.player.Tolerance = goal.Tolerance(0)
	s.grow()
	s.eachLevelBackward(s.solveBlock)
	return s
}

// grow makes room for the states that have been found since it last did.
func (s *strategy[W]) grow() {
	fresh := int(s.graph.size) - len(s.values)
	s.values = append(s.values, make([]W, fresh)...)
	s.picks = append(s.picks, make([]int32, fresh)...)
	s.budget.Hold(fresh * (4 + s.numbers.Bytes(&s.certain[0])))
}

func (s *strategy[W]) eachLevelBackward(solve func(first, end int32)) {
	ends := slices.Compact(append([]int32{0}, s.levels...))
	for i := len(ends) - 1; i > 0; i-- {
		solve(ends[i-1], ends[i])
	}
	s.check(&s.player.Solver)
}

// catchUp solves the states that a question has added to the graph. None of the others leads to them.
func (s *strategy[W]) catchUp() {
	s.expand()
	if first := int32(len(s.values)); first < s.graph.size {
		mayBeCopies := s.player.AvertsStall
		s.grow()
		s.solveBlock(first, s.graph.size)
		if s.ends != nil {
			s.ends = s.lengthened(s.ends)
			s.settleByEnding(first, s.graph.size)
		}
		if mayBeCopies {
			s.hasten(first)
		}
		s.check(&s.player.Solver)
	}
}

// solveBlock solves a run of states, whose moves lead only to one another and to states that are solved.
func (s *strategy[W]) solveBlock(first, end int32) {
	s.beginBlock(first, end, s.values)
	for number := first; number < end; number++ {
		aim := markov.Nobody
		switch own := s.stateOf(number); own.branches {
		case ended:
			s.addEnd(*s.payoff(own.position))
		case deciding:
			aim = aimOf(s.decisionIn(own.position).Side)
			options := s.optionsOf(own)
			for i := range options {
				s.addOption(&options[i])
			}
		default:
			s.addOption(own)
		}
		s.game.EndState(aim, 0)
	}
	s.player.Play(&s.game)
	copy(s.values[first:], s.game.Values)
	copy(s.picks[first:], s.game.Picks)
}

func aimOf(side program.Value) markov.Aim {
	if side == program.Attacking {
		return markov.Raise
	}
	return markov.Lower
}

func (s *strategy[W]) beginBlock(first, end int32, solved []W) {
	s.first = first
	s.size = end - first
	s.solved = solved
	s.game.Clear()
}

func (s *strategy[W]) payoff(at position) *W {
	payoff := s.payoffs[at[control]]
	if payoff == nil {
		s.load(at)
		score := s.scorer.Score(s.state)
		payoff = new(chance.WeightOf(s.numbers, score.Sub(score, s.scorer.Endless)))
		s.payoffs[at[control]] = payoff
		s.player.Tolerance = max(s.player.Tolerance, goal.Tolerance(math.Abs(s.numbers.Figure(payoff).Float)))
	}
	return payoff
}

func (s *strategy[W]) addEnd(payoff W) { s.game.EndOption(payoff, s.certain[0], true) }

func (s *strategy[W]) addOption(option *state) { s.addDiscounted(option, nil) }

// addDiscounted adds an option, which has a discount unless that is nil.
func (s *strategy[W]) addDiscounted(option *state, off *discount[W]) {
	var zero W
	s.gain = zero
	s.exit = zero
	s.leaves = off != nil
	kept := &s.certain[0]
	if off != nil {
		s.numbers.Add(&s.exit, &off.lost)
		kept = &off.kept
	}
	s.eachRow(option, kept, s.addRow)
	s.game.EndOption(s.gain, s.exit, s.leaves)
	s.budget.Spend(100)
	s.budget.Fit(32 * len(s.game.Options.Targets))
}

// addMoves adds a row to the option in hand. The values of the block itself are still 0.
func (s *strategy[W]) addMoves(states []int32, weights []W, scale *W) {
	numbers := s.numbers
	options := &s.game.Options
	s.budget.Spend(len(states) * (3 + numbers.Cost(&s.solved[states[0]], &weights[0])))
	gain := numbers.Dot(s.solved, states, weights)
	numbers.AddProduct(&s.gain, &gain, scale)
	var exit W
	staying := len(options.Targets)
	outward := 0 // where the latest run of moves that leave began
	for i, number := range states {
		if uint32(number-s.first) < uint32(s.size) {
			numbers.AddSum(&exit, weights[outward:i])
			outward = i + 1
			options.Targets = append(options.Targets, number-s.first)
			options.Chances = append(options.Chances, numbers.Product(weights[i], *scale))
		}
	}
	if len(options.Targets)-staying < len(states) {
		numbers.AddSum(&exit, weights[outward:])
		numbers.AddProduct(&s.exit, &exit, scale)
		s.leaves = true
	}
}

// worth gives what a state that has advanced is worth, once those that it leads to are solved.
func (s *strategy[W]) worth(option *state) (worth W) {
	s.eachRow(option, &s.certain[0], func(states []int32, weights []W, scale *W) {
		sum := s.numbers.Dot(s.values, states, weights)
		s.numbers.AddProduct(&worth, &sum, scale)
	})
	return worth
}

// mean turns a value into the mean of the goal.
func (s *strategy[W]) mean(value W) chance.Figure {
	endless := chance.WeightOf(s.numbers, s.scorer.Endless)
	s.numbers.Add(&value, &endless)
	return s.numbers.Figure(&value)
}

// chainOf gives the sorted states with each decision replaced by the option that is picked there.
func (s *strategy[W]) chainOf(pick func(decision int32) int32) []state {
	states := slices.Repeat([]state{{branches: unreached}}, int(s.levels[len(s.levels)-1]))
	waiting := slices.Clone(s.statesOf(s.start))
	isFound := make([]bool, len(states))
	isFound[waiting[0]] = true
	find := func(targets []int32, _ []W, _ *W) {
		s.budget.Spend(3 * len(targets))
		for _, number := range targets {
			if !isFound[number] {
				isFound[number] = true
				waiting = append(waiting, number)
			}
		}
	}
	for len(waiting) > 0 {
		number := waiting[0]
		waiting = waiting[1:]
		own := s.stateOf(number)
		if own.branches == deciding {
			own = &s.optionsOf(own)[pick(number)]
		}
		states[number] = *own
		s.eachRow(own, &s.certain[0], find)
	}
	return states
}

func (s *strategy[W]) pickAt(decision int32) int32 { return s.picks[decision] }
