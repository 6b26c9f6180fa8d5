package lint

import (
	"fmt"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A value is a number, flag or word (a term), some dice and their bonus, or a team or the like (a thing).
type value struct {
	term
	count, sides int
	thing        string // "" if there is none
}

// unknownDice is the count of dice of which nothing is known.
const unknownDice = -1

func fixed(v program.Value) value { return value{term: term{constant: v}} }

func flagOf(set bool) value { return fixed(program.FlagOf(set)) }

func constant(t program.Type, v program.Value) value {
	switch t.Kind {
	case program.Dice:
		count, sides, bonus := v.Dice()
		return value{term: term{constant: bonus}, count: count, sides: sides}
	case program.Facts:
		return value{thing: t.String()}
	default:
		return fixed(v)
	}
}

// apply is [program.Op.Apply] for values that may not be known.
func (t *trial) apply(op program.Op, a, b value) value {
	switch {
	case op == program.ToDice:
		return a
	case op == program.MultiplyDice:
		return value{count: unknownDice}
	case op == program.AddDice:
		return t.addDice(a, b)
	case a.known() && b.known():
		result, err := op.Apply(a.constant, b.constant)
		insist(err == nil)
		return fixed(result)
	}
	switch op {
	case program.Equal, program.NotEqual:
		return flagOf(t.equal(a, b) == (op == program.Equal))
	case program.LessOrEqual, program.Greater:
		return flagOf(t.atMost(a, b) == (op == program.LessOrEqual))
	case program.GreaterOrEqual, program.Less:
		return flagOf(t.atMost(b, a) == (op == program.GreaterOrEqual))
	case program.Min, program.Max:
		if t.atMost(a, b) == (op == program.Min) {
			return a
		}
		return b
	case program.Abs:
		return t.apply(program.Max, a, t.apply(program.Subtract, b, a))
	}
	if result, ok := linear(op, a.term, b.term); ok {
		return value{term: result}
	}
	if x, y := t.pin(a), t.pin(b); x.known() && y.known() {
		return t.apply(op, x, y)
	}
	return t.world.guess(fmt.Sprint(op, a, b), program.Type{Kind: program.Number})
}

func linear(op program.Op, a, b term) (term, bool) {
	switch {
	case op == program.Add:
		return mix(a, 1, b, 1)
	case op == program.Subtract:
		return mix(a, 1, b, -1)
	case op == program.Multiply && a.known():
		return mix(b, a.constant, term{}, 0)
	case op == program.Multiply && b.known():
		return mix(a, b.constant, term{}, 0)
	}
	return term{}, false
}

func (t *trial) addDice(a, b value) value {
	if a.count == unknownDice || b.count == unknownDice {
		return value{count: unknownDice}
	}
	dice, err := program.AddDice.Apply(program.DiceOf(a.count, a.sides, 0), program.DiceOf(b.count, b.sides, 0))
	insist(err == nil)
	sum := t.apply(program.Add, value{term: a.term}, value{term: b.term})
	sum.count, sum.sides, _ = dice.Dice()
	return sum
}

func (t *trial) equal(a, b value) bool { return t.atMost(a, b) && t.atMost(b, a) }

// atMost chooses a side of a boundary. It tries the example's side first, since that needs no solving.
func (t *trial) atMost(a, b value) bool {
	difference, ok := mix(a.term, 1, b.term, -1)
	if ok && difference.known() {
		return difference.constant <= 0
	}
	example, fits := t.valueOf(difference)
	if !ok || !fits {
		return t.world.guess(fmt.Sprint("at most", a, b), program.Type{Kind: program.Flag}).constant != 0
	}
	t.spend(len(t.limits)/8 + len(difference.factors)/8)
	within := limitOn(difference)
	side := map[bool]limit{true: within, false: within.opposite()}
	if t.limits.state(side[true]) || t.limits.state(side[false]) {
		return t.limits.state(side[true])
	}
	crosses := t.choose(2) == 1
	holds := example <= 0 != crosses
	t.limits = t.limits.with(side[holds])
	if crosses {
		solved := t.solve(t.spend)
		insist(solved == found || solved == undecided && t.world.admitsDoubt())
	}
	return holds
}

// pin tries a number at one value after another, for arithmetic that terms cannot express.
// It gives the number back unchanged when it has tried enough.
func (t *trial) pin(v value) value {
	const mostTries = 20
	for range mostTries {
		example, ok := t.valueOf(v.term)
		if ok && t.equal(v, fixed(example)) {
			return fixed(example)
		}
	}
	return v
}
