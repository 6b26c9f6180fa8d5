package tactics

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/simulate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// These bound a search. Its effort is work and not time, so every machine finds the same orders.
const (
	searchEffort = 600 * time.Millisecond
	mostRounds   = 4
	firstTrials  = 128
	mostTrials   = 4096
	// usualRaces is about how many changes a search tries, for sharing out its effort.
	usualRaces = 40
)

// A search improves some orders, one change at a time.
type search struct {
	rehearsal *simulate.Rehearsal
	orders    Orders
	scores    []float64 // of the orders, by trial
	trials    int       // the most that a change is tried on
	met       register
	err       error
}

// Search finds standing orders for the sides of a board whose choices are weighed. It starts from rankings that owe
// nothing to the order of the file, and then tries changes on common dice, a side at a time, until neither side gains.
func Search(ctx context.Context, b *board.Board) (Orders, error) {
	s := &search{rehearsal: simulate.NewRehearsal(ctx, b), orders: Orders{b, map[machine.Chooser]Preference{}}}
	s.met.options = map[machine.Chooser][]program.Value{}
	s.evolve(s.shareEffort())
	for round := 0; round < mostRounds && !s.isOver(); round++ {
		before := maps.Clone(s.orders.Preferences)
		for _, side := range board.Sides {
			s.improveTogether(side, round)
		}
		for _, side := range board.Sides {
			s.improveApart(side)
		}
		if maps.EqualFunc(before, s.orders.Preferences, Preference.equals) {
			break
		}
	}
	return s.orders, s.err
}

// shareEffort finds how many trials each change can have, and gives about how many the whole search can.
// The first few are not timed, since they fill the memos.
func (s *search) shareEffort() int {
	const timed = 16
	scores := s.extend(nil, s.orders, timed)
	before := s.rehearsal.Work()
	s.extend(scores, s.orders, 2*timed)
	affordable := int(searchEffort / max((s.rehearsal.Work()-before)/timed, 1))
	s.trials = min(max(affordable/usualRaces, firstTrials), mostTrials)
	return affordable
}

func (s *search) isOver() bool { return s.err != nil || s.rehearsal.Work() > searchEffort }

func (s *search) extend(scores []float64, orders machine.Strategy, trials int) []float64 {
	return s.extendEach(scores, func(int) machine.Strategy { return orders }, trials)
}

func (s *search) extendEach(scores []float64, ordersFor func(trial int) machine.Strategy, trials int) []float64 {
	noted := func(trial int) machine.Strategy { return noting{ordersFor(trial), s.orders.Board, &s.met} }
	if s.err == nil {
		scores, s.err = s.rehearsal.Extend(scores, noted, trials)
	}
	return scores
}

// improveTogether changes the orders of all a side's choosers of a line alike. A side gains most by concentrating
// its efforts, which no one of them could do alone.
func (s *search) improveTogether(side program.Value, round int) {
	for _, fellows := range s.met.fellowsOn(side) {
		if len(fellows) > 1 || round == 0 {
			s.improve(fellows)
		}
	}
}

func (s *search) improveApart(side program.Value) {
	for _, chooser := range s.met.choosersOf(side) {
		s.improve([]machine.Chooser{chooser})
	}
}

// improve tries what is usual, and then each option in each place of some choosers' preferences.
func (s *search) improve(choosers []machine.Chooser) {
	if choosers[0].Line.Block.Kind == grammar.Order {
		s.try(choosers, func(p Preference) Preference { return Preference{Least: !p.Least} })
		return
	}
	options := s.met.optionsOf(choosers)
	s.try(choosers, func(Preference) Preference { return Preference{} })
	for place := range min(len(options)-1, longestPreference) {
		for _, option := range options {
			s.try(choosers, func(p Preference) Preference {
				if slices.Contains(p.Options[:min(place, len(p.Options))], option) {
					return p
				}
				return p.withAt(place, option)
			})
		}
	}
}

const longestPreference = 4

// try keeps a change to some choosers' preferences if their side gains by it.
func (s *search) try(choosers []machine.Chooser, change func(Preference) Preference) {
	rival := Orders{s.orders.Board, maps.Clone(s.orders.Preferences)}
	for _, chooser := range choosers {
		rival.Preferences[chooser] = change(rival.Preferences[chooser])
	}
	if s.isOver() || maps.EqualFunc(rival.Preferences, s.orders.Preferences, Preference.equals) {
		return
	}
	side := choosers[0].Side
	if rival.size() >= s.orders.size() && s.isUnbeaten(side) {
		return
	}
	if scores, wins := s.race(side, rival); wins {
		s.orders = rival
		s.scores = scores
	}
}

// isUnbeaten reports whether the orders give a side its way in all the trials that a race would take to find a tie.
func (s *search) isUnbeaten(side program.Value) bool {
	if !s.cannotGain(side, s.scores) {
		return false
	}
	s.scores = s.extend(s.scores, s.orders, s.trialsOfTie())
	return s.cannotGain(side, s.scores)
}

func (s *search) trialsOfTie() int { return min(2*firstTrials, s.trials) }

// cannotGain reports whether a side has had its way in every one of some trials.
func (s *search) cannotGain(side program.Value, scores []float64) bool {
	best := float64(program.FlagOf(side == program.Attacking))
	couldBeBetter := func(score float64) bool { return goal.Gain(side, best, score) > 0 }
	return s.orders.Board.Goal.IsFlag() && !slices.ContainsFunc(scores, couldBeBetter)
}

// race plays some orders against the best so far, on more and more trials until it is plain which is better.
// Orders that make the same choices win if they say more, since what is usual rests on the order of the file.
// Other choices that make no difference win only if they say less: a house rule may have left them idle.
func (s *search) race(side program.Value, rival Orders) (scores []float64, wins bool) {
	const plain = 2.5 // standard errors
	watched := &challenger{Orders: rival, holder: s.orders}
	for trials := firstTrials; ; trials = min(2*trials, s.trials) {
		s.scores = s.extend(s.scores, s.orders, trials)
		scores = s.extend(scores, watched, trials)
		if s.err != nil {
			return nil, false
		}
		var sum, squares float64
		for trial, score := range scores {
			gain := goal.Gain(side, score, s.scores[trial])
			sum += gain
			squares += gain * gain
		}
		if squares == 0 && trials >= s.trialsOfTie() {
			if watched.departs.Load() {
				return scores, rival.size() < s.orders.size()
			}
			return scores, rival.size() > s.orders.size()
		}
		if trials == s.trials || sum*sum > plain*plain*squares {
			return scores, sum > 0
		}
	}
}

// A challenger is orders that note whether they ever choose otherwise than the best so far.
type challenger struct {
	Orders
	holder  Orders
	departs atomic.Bool
}

func (c *challenger) Pick(at machine.Situation) int {
	pick := c.Orders.Pick(at)
	if !c.departs.Load() && pick != c.holder.Pick(at) {
		c.departs.Store(true)
	}
	return pick
}

func (o Orders) size() (options int) {
	for _, preference := range o.Preferences {
		options += len(preference.Options)
	}
	return options
}
