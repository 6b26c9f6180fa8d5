package tactics

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Advice is what a player can learn from best play.
type Advice struct {
	Counsels []*Counsel // for each chooser whose choice makes a difference
	// Costs says, by side, how much of the goal it gives away by following its rules of thumb.
	Costs [2]float64
}

// Opening gives the orders that open as the advice says.
func (a Advice) Opening(b *board.Board) Orders {
	orders := Orders{b, map[machine.Chooser]Preference{}}
	for _, c := range a.Counsels {
		cases := c.Thumb.Cases()
		orders.Preferences[c.Chooser] = cases[len(cases)-1].Preference
		if len(c.Openings) > 0 {
			orders.Preferences[c.Chooser] = c.Openings[0].Preference
		}
	}
	return orders
}

// A Counsel is the advice for one chooser.
type Counsel struct {
	machine.Chooser
	// Openings is empty if the choice does not come up before the first loop has gone round.
	Openings []Opening
	// Worth is what best play is worth where it does. That is more than any opening's if the best rests on the dice.
	Worth float64
	Thumb *Thumb
	// Targets are the teams whose hits an order's choice counts.
	Targets []program.Value

	options []program.Value
	// A decision is a sample if it brings the visits that have been passed over to a share of them all.
	share, passed float64
	samples       []sample
	opens         float64                   // the chance of the choice's coming up in the opening
	departs       bool                      // best play sometimes takes an option that is not the usual one
	losses        map[program.Value]float64 // in the opening, by option
}

// An Opening is a way to make a choice at first. Its worth is the goal's mean over the plays in which the choice then
// comes up, if best play follows.
type Opening struct {
	Preference
	Worth float64
}

// A sample is a decision that a rule of thumb is fitted to.
type sample struct {
	options []program.Value
	losses  []float64 // by option: how much worse than the best it is, times the visits that the sample stands for
	answers []program.Value
}

// mostSamples, for each chooser, is enough to find a short rule.
const mostSamples = 1500

type adviser struct {
	board    *board.Board
	best     goal.Solution
	mean     float64
	counsels map[machine.Chooser]*Counsel
	signs    map[*program.Line][]Sign
}

// Advise draws advice from best play, under which the goal has some mean. It stops as a machine does.
func Advise(b *board.Board, best goal.Solution, mean float64) Advice {
	a := &adviser{board: b, best: best, mean: mean, counsels: map[machine.Chooser]*Counsel{}}
	a.signs = map[*program.Line][]Sign{}
	a.study(best.Decisions())
	var advice Advice
	for _, chooser := range slices.SortedFunc(maps.Keys(a.counsels), byTurn) {
		if c := a.counsels[chooser]; a.matters(c) {
			a.open(c)
			c.Thumb = a.fit(c)
			advice.Counsels = append(advice.Counsels, c)
		}
	}
	for _, side := range board.Sides {
		if slices.ContainsFunc(advice.Counsels, func(c *Counsel) bool { return c.Side == side }) {
			advice.Costs[side] = a.refine(side, advice.Counsels)
		}
	}
	return advice
}

// noticeable is the least change in the goal's mean that is worth a word: a tenth of a point, if it is a chance.
func (a *adviser) noticeable() float64 {
	if a.board.Goal.IsFlag() {
		return 0.001
	}
	return 0.002 * max(math.Abs(a.mean), 1)
}

// study takes samples of some decisions, beside any that it has.
func (a *adviser) study(decisions iter.Seq[*goal.Decision]) {
	for _, c := range a.counsels {
		c.share = 0
	}
	for decision := range decisions {
		a.counselFor(decision).share += decision.Visits / mostSamples
	}
	for decision := range decisions {
		a.note(decision)
	}
}

func (a *adviser) counselFor(decision *goal.Decision) *Counsel {
	chooser := decision.Chooser(a.board)
	if a.counsels[chooser] == nil {
		a.counsels[chooser] = &Counsel{Chooser: chooser, losses: map[program.Value]float64{}}
	}
	if a.signs[chooser.Line] == nil {
		a.signs[chooser.Line] = signsOf(a.board, chooser.Line)
	}
	return a.counsels[chooser]
}

func (a *adviser) fit(c *Counsel) *Thumb {
	return newFitter(c, a.signs[c.Line], a.noticeable()).fit(c.samples, thumbDepth)
}

// leastKey stands among the opening's losses for the least option, whichever that is, and usualKey for the usual.
const (
	leastKey program.Value = math.MinInt64 + iota
	usualKey
)

func (a *adviser) note(decision *goal.Decision) {
	c := a.counselFor(decision)
	c.departs = c.departs || decision.Best > 0
	c.passed += decision.Visits
	isSample := c.passed > c.share
	if !isSample && decision.Opening == 0 {
		return
	}
	s := sample{options: weighed(decision.Choice)}
	worths := decision.Worths()
	if decision.Opening > 0 {
		c.opens += decision.Opening
		c.Worth += (worths[decision.Best] - c.Worth) * decision.Opening / c.opens
	}
	for i, worth := range worths {
		loss := goal.Gain(c.Side, worths[decision.Best], worth)
		s.losses = append(s.losses, loss*c.passed)
		if decision.Opening > 0 {
			c.noteOpening(s.options, i, loss*decision.Opening)
		}
	}
	c.options = union(c.options, s.options)
	c.Targets = union(c.Targets, decision.Targets)
	if isSample {
		state := decision.State()
		for _, sign := range a.signs[c.Line] {
			s.answers = append(s.answers, sign.read(decision.Situation, state))
		}
		c.samples = append(c.samples, s)
		c.passed = 0
	}
}

func (c *Counsel) noteOpening(options []program.Value, option int, loss float64) {
	c.losses[options[option]] += loss
	if option == 0 {
		c.losses[usualKey] += loss
	}
	if options[option] == slices.Min(options) {
		c.losses[leastKey] += loss
	}
}

// matters reports whether a chooser could do noticeably worse than best play does. It needs no advice if it is always
// best to take one usual option, such as not to give up.
func (a *adviser) matters(c *Counsel) bool {
	if usual := c.Line.Choice.Usual; !c.departs && usual != nil && usual.Op == program.Const {
		return false
	}
	worst := 0.0
	for _, s := range c.samples {
		worst += slices.Max(s.losses)
	}
	return worst > a.noticeable()/10
}

// open lists a chooser's openings, the best first.
func (a *adviser) open(c *Counsel) {
	add := func(preference Preference, key program.Value) {
		if loss, isOffered := c.losses[key]; isOffered {
			c.Openings = append(c.Openings, Opening{preference, c.Worth - goal.Gain(c.Side, loss/c.opens, 0)})
		}
	}
	if c.Line.Block.Kind == grammar.Order {
		add(Preference{}, usualKey)
		add(Preference{Least: true}, leastKey)
	} else {
		for _, option := range c.options {
			add(Preference{Options: []program.Value{option}}, option)
		}
	}
	slices.SortStableFunc(c.Openings, func(x, y Opening) int {
		return cmp.Compare(goal.Gain(c.Side, y.Worth, x.Worth), 0)
	})
}

// refine gives what a side loses by its rules of thumb. If that is much, they have led where best play seldom goes,
// as a rule of never stopping does. They are then fitted to those decisions too.
func (a *adviser) refine(side program.Value, counsels []*Counsel) float64 {
	const much = 10
	cost, met := a.cost(side)
	if cost < much*a.noticeable() {
		return cost
	}
	a.study(met)
	before := map[*Counsel]*Thumb{}
	for _, c := range counsels {
		if c.Side == side {
			before[c] = c.Thumb
			c.Thumb = a.fit(c)
		}
	}
	if less, _ := a.cost(side); less < cost {
		return less
	}
	for c, thumb := range before {
		c.Thumb = thumb
	}
	return cost
}

// cost works out exactly what a side loses by its rules of thumb, if the enemy plays as before.
// It also yields the decisions that the side then comes to.
func (a *adviser) cost(side program.Value) (float64, iter.Seq[*goal.Decision]) {
	mean, met := a.best.MeanWith(func(decision *goal.Decision) int {
		c := a.counsels[decision.Chooser(a.board)]
		if decision.Side != side || c == nil || c.Thumb == nil {
			return decision.Best
		}
		return c.Thumb.leaf(decision.Situation).Among(weighed(decision.Choice))
	})
	own := func(yield func(*goal.Decision) bool) {
		for decision := range met {
			if decision.Side == side && !yield(decision) {
				return
			}
		}
	}
	return max(goal.Gain(side, a.mean, mean.Float), 0), own
}
