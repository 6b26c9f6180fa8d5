package interpreter

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A decision is a choice at which the oracle stops.
type decision struct {
	name    string
	side    program.Value
	options []int // their stops
	weighed int
	// found and worths are what the engine says of it.
	found  int
	worths []float64
}

var errAtChoice = errors.New("a player chooses")

func (e *enumerator) pick(choice *machine.Choice) int {
	if b := e.fight.board; !choice.IsWeighed(b) && !b.KeepsEveryChoice {
		return 0
	}
	if len(e.picks) == 0 {
		e.waiting = choice
		machine.Halt(errAtChoice)
	}
	picked := e.picks[0]
	e.picks = e.picks[1:]
	return picked
}

// spellTrail says where the play in hand has stopped. A hand is spelt by its dice, since a play reuses its number.
func (e *enumerator) spellTrail() (words []string) {
	m := e.game.Machine
	trail := m.Trail()
	if e.waiting != nil {
		trail = e.waiting.Trail.WithNumber(e.waiting.Line.ID)
	}
	for _, footprint := range trail {
		if footprint.Kind == program.List {
			words = append(words, fmt.Sprint(m.Dice.Shown(footprint.Value).Kept))
		} else {
			words = append(words, fmt.Sprint(footprint.Value))
		}
	}
	return words
}

func (e *enumerator) addOptions(at *stop) {
	b := e.fight.board
	choice := e.waiting
	d := &decision{side: choice.Side, weighed: 1}
	d.name = fmt.Sprintf("%s after the dice %v and the picks %v", choice.Line.Rule(), at.dice, at.picks)
	if choice.IsWeighed(b) {
		d.weighed = choice.Weighed
		e.chooses = true
	}
	for option := range choice.Options {
		if option < d.weighed || b.KeepsEveryChoice {
			d.options = append(d.options, len(e.stops))
			picks := append(slices.Clip(at.picks), option)
			e.stops = append(e.stops, &stop{dice: at.dice, picks: picks, turns: at.turns, state: at.state, isOption: true})
		}
	}
	at.decision = d
}

// consult asks the engine about each decision that is weighed, as a play would.
func (e *enumerator) consult(ctx context.Context) {
	if !e.chooses {
		return
	}
	plan, err := e.fight.planner.Plan(ctx, 1)
	for _, s := range e.stops {
		if err != nil || s.decision == nil || s.decision.weighed == 1 {
			continue
		}
		e.dice = slices.Clone(s.dice)
		_, _ = e.replay(s)
		e.waiting.Options = e.waiting.Options[:e.waiting.Weighed]
		at := machine.Situation{Choice: e.waiting, State: func() []program.Value { return e.game.State }}
		at.Machine = e.game.Machine
		err = machine.Catch(func() {
			s.decision.found = plan.Pick(at)
			s.decision.worths = plan.Worths(at)
		})
	}
	e.refusal = err
}

// picks has an option for each decision. It is the usual one if none is given.
type picks map[*decision]int

func (e enumeration) decisions() (all []*decision) {
	for _, s := range e.stops {
		if s.decision != nil {
			all = append(all, s.decision)
		}
	}
	return all
}

func (e enumeration) foundPicks() picks {
	found := picks{}
	for _, d := range e.decisions() {
		found[d] = d.found
	}
	return found
}

// skipChoices gives the chain that some picks make. Its moves go straight to the next turn or to the end, and the
// stops between have none.
func skipChoices(stops []*stop, picked picks) []*stop {
	skipped := map[*stop]*stop{}
	var skip func(*stop) *stop
	skip = func(s *stop) *stop {
		if skipped[s] != nil {
			return skipped[s]
		}
		own := &stop{state: s.state, isEnd: s.isEnd, moves: map[int]*big.Rat{}, earned: map[board.Cell]*big.Rat{}}
		addTimes(own.earned, s.earned, big.NewRat(1, 1))
		for to, chance := range s.moves {
			if d := stops[to].decision; d != nil {
				option := skip(stops[d.options[picked[d]]])
				addTimes(own.moves, option.moves, chance)
				addTimes(own.earned, option.earned, chance)
			} else {
				addTo(own.moves, to, chance)
			}
		}
		skipped[s] = own
		return own
	}
	chain := make([]*stop, len(stops))
	for i, s := range stops {
		chain[i] = &stop{}
		if s.decision == nil && !s.isOption {
			chain[i] = skip(s)
		}
	}
	return chain
}

// values gives the mean payoff from each stop under some picks. A play that never ends pays 0, and each turn
// multiplies what is to come by a discount.
func (e enumeration) values(picked picks, payoff func(end *stop) *big.Rat, discount *big.Rat) []*big.Rat {
	chain := skipChoices(e.stops, picked)
	open := openStops(chain)
	rows := make([][]big.Rat, len(open))
	for r, from := range open {
		rows[r] = make([]big.Rat, len(open)+1)
		rows[r][r].Inv(discount)
		for to, chance := range chain[from].moves {
			if c := slices.Index(open, to); c >= 0 {
				rows[r][c].Sub(&rows[r][c], chance)
			} else if chain[to].isEnd {
				rows[r][len(open)].Add(&rows[r][len(open)], new(big.Rat).Mul(chance, payoff(e.stops[to])))
			}
		}
	}
	reduce(rows)
	values := make([]*big.Rat, len(e.stops))
	for r, from := range open {
		values[from] = new(big.Rat).Quo(&rows[r][len(open)], &rows[r][r])
	}
	var valueOf func(int) *big.Rat
	valueOf = func(i int) *big.Rat {
		switch s := e.stops[i]; {
		case values[i] != nil:
		case s.isEnd:
			values[i] = payoff(s)
		case s.decision != nil:
			values[i] = valueOf(s.decision.options[picked[s.decision]])
		case s.isOption:
			sum := new(big.Rat)
			for to, chance := range s.moves {
				sum.Add(sum, new(big.Rat).Mul(chance, valueOf(to)))
			}
			values[i] = sum
		default:
			values[i] = new(big.Rat)
		}
		return values[i]
	}
	for i := range values {
		valueOf(i)
	}
	return values
}

// A minimax solves the game that an enumeration has found.
type minimax struct {
	enumeration
	goal *board.Goal
}

func (m minimax) payoff(end *stop) *big.Rat { return new(big.Rat).Sub(end.score, m.goal.Endless) }

// means gives the goal's mean from each stop.
func (m minimax) means(picked picks) (means []*big.Rat) {
	for _, value := range m.values(picked, m.payoff, big.NewRat(1, 1)) {
		means = append(means, new(big.Rat).Add(value, m.goal.Endless))
	}
	return means
}

// bestOf gives the picks with those of some sides made the best. The engines look for stalls apart, and this has no
// need to: strategy iteration is sound in a discounted game, and picks that are best under a slight enough discount
// are best under none (Blackwell).
func (m minimax) bestOf(picked picks, sides ...program.Value) picks {
	const scale = 1 << 40
	discount := big.NewRat(scale-1, scale)
	if !m.mayStall() {
		discount.SetInt64(1)
	}
	for switched := true; switched; {
		values := m.values(picked, m.payoff, discount)
		switched = slices.ContainsFunc(sides, func(side program.Value) bool { return m.improve(picked, side, values) })
	}
	return picked
}

func (m minimax) improve(picked picks, side program.Value, values []*big.Rat) (switched bool) {
	for _, d := range m.decisions() {
		for option, to := range d.options[:d.weighed] {
			if d.side == side && goal.Gain(side, float64(values[to].Cmp(values[d.options[picked[d]]])), 0) > 0 {
				picked[d] = option
				switched = true
			}
		}
	}
	return switched
}

// mayStall reports whether some picks could keep a play going for ever.
func (e enumeration) mayStall() bool {
	ends := make([]bool, len(e.stops))
	for grew := true; grew; {
		grew = false
		for i, s := range slices.Backward(e.stops) {
			does := s.isEnd || s.decision != nil && !slices.ContainsFunc(s.decision.options, func(to int) bool {
				return !ends[to]
			})
			for to := range s.moves {
				does = does || ends[to]
			}
			grew = grew || does != ends[i]
			ends[i] = does
		}
	}
	return slices.Contains(ends, false)
}

// A verdict has the goal's mean under best play and under the usual tactics.
type verdict struct {
	best, usual *big.Rat
	// avertsStall says that some tie goes to a later option. A play need not then settle each as the odds do.
	avertsStall bool
}

// holdStrategy checks the engine's picks and worths.
func holdStrategy(t *testing.T, want enumeration, aim *board.Goal) (v verdict) {
	t.Helper()
	m := minimax{want, aim}
	means := m.means(m.bestOf(m.foundPicks(), program.Defending, program.Attacking))
	for _, side := range board.Sides {
		if replied := m.means(m.bestOf(m.foundPicks(), side))[0]; replied.Cmp(means[0]) != 0 {
			t.Errorf("the best reply of side %d to the engine's picks has the mean %v, not %v", side, replied, means[0])
		}
	}
	endings := m.values(m.foundPicks(), func(*stop) *big.Rat { return big.NewRat(1, 1) }, big.NewRat(1, 1))
	isMet := m.met(m.foundPicks())
	for i, s := range m.stops {
		if s.decision != nil {
			isFirst := holdDecision(t, s.decision, means[i], means)
			v.avertsStall = v.avertsStall || !isFirst
		}
		if s.decision != nil && isMet[i] {
			holdEnding(t, s.decision, means, endings)
		}
	}
	if v.avertsStall && !m.mayStall() {
		t.Error("a tie goes to a later option, though no play could stall")
	}
	v.best = means[0]
	v.usual = m.means(nil)[0]
	return v
}

// met says which stops a play can come to under some picks.
func (e enumeration) met(picked picks) map[int]bool {
	isMet := map[int]bool{}
	var meet func(int)
	meet = func(i int) {
		if isMet[i] {
			return
		}
		isMet[i] = true
		if d := e.stops[i].decision; d != nil {
			meet(d.options[picked[d]])
		}
		for to := range e.stops[i].moves {
			meet(to)
		}
	}
	meet(0)
	return isMet
}

// holdDecision reports whether the pick is the first of the best options.
func holdDecision(t *testing.T, d *decision, best *big.Rat, means []*big.Rat) (isFirst bool) {
	t.Helper()
	for option, worth := range d.worths {
		if want, _ := means[d.options[option]].Float64(); math.Abs(worth-want) > 1e-10 {
			t.Fatalf("%s: option %d is worth %v, not %v", d.name, option, worth, want)
		}
	}
	isBest := func(to int) bool { return means[to].Cmp(best) == 0 }
	if !isBest(d.options[d.found]) {
		t.Fatalf("%s: it picks option %d of %v", d.name, d.found, d.worths)
	}
	return d.found == slices.IndexFunc(d.options, isBest)
}

// holdEnding checks that no option which is as good as the pick is likelier to end the play.
func holdEnding(t *testing.T, d *decision, means, endings []*big.Rat) {
	t.Helper()
	picked := d.options[d.found]
	for option, to := range d.options[:d.weighed] {
		if means[to].Cmp(means[picked]) == 0 && endings[to].Cmp(endings[picked]) > 0 {
			t.Fatalf("%s: it stalls by option %d, where %d is as good", d.name, d.found, option)
		}
	}
}

func holdGoal(t *testing.T, got *Goal, want verdict, options Options) {
	t.Helper()
	holdMean(t, "the goal", got.Mean, want.best, options)
	holdMean(t, "the goal as usual", got.Usual, want.usual, options)
	for side, advice := range map[program.Value]Advice{
		program.Attacking: got.Attackers, program.Defending: got.Defenders,
	} {
		for _, counsel := range advice.Choices {
			if len(counsel.Openings) > 0 && goal.Gain(side, counsel.Openings[0].Worth, counsel.Worth) > 1e-10 {
				t.Errorf("the openings of %s are %v, and best play is worth %v", counsel.Rule, counsel.Openings, counsel.Worth)
			}
		}
	}
}

func holdMean(t *testing.T, name string, got Figure, exact *big.Rat, options Options) {
	t.Helper()
	mean, _ := exact.Float64()
	tolerance := 1e-11 * max(math.Abs(mean), 1)
	if options.Trials > 0 {
		tolerance = 3*(got.High-got.Float) + 0.05*max(math.Abs(mean), 1)
	}
	if !(math.Abs(got.Float-mean) <= tolerance) || options.Fractions && (got.Exact == nil || got.Exact.Cmp(exact) != 0) {
		t.Errorf("%+v: %s has the mean %v, not %v", options, name, got, exact)
	}
}
