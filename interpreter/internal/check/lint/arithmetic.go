package lint

import (
	"fmt"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// apply is [program.Op.Apply] for values that may not be known.
func (p *path) apply(op program.Op, a, b value) value {
	switch {
	case op == program.ToDice:
		return a
	case op == program.MultiplyDice:
		return p.multiplyDice(a, b)
	case op == program.AddDice:
		return p.addDice(a, b)
	case a.known() && b.known():
		result, err := op.Apply(a.constant, b.constant)
		assume(err == nil)
		return fixed(result)
	}
	switch op {
	case program.Equal, program.NotEqual:
		return flagOf(p.equal(a, b) == (op == program.Equal))
	case program.LessOrEqual, program.Greater:
		return flagOf(p.atMost(a, b) == (op == program.LessOrEqual))
	case program.GreaterOrEqual, program.Less:
		return flagOf(p.atMost(b, a) == (op == program.GreaterOrEqual))
	case program.Min, program.Max:
		if p.atMost(a, b) == (op == program.Min) {
			return a
		}
		return b
	case program.Abs:
		return p.apply(program.Max, a, p.apply(program.Subtract, b, a))
	default: // the others are linear, or else are worked out value by value
	}
	if result, ok := combine(op, a.linear, b.linear); ok {
		return value{linear: result}
	}
	x := p.pin(a)
	y := p.pin(b)
	if x.known() && y.known() {
		return p.apply(op, x, y)
	}
	return p.unknown(atom{op: op, detail: fmt.Sprint(a, b)}, program.Type{Kind: program.Number}, anyNumber)
}

func combine(op program.Op, a, b linear) (linear, bool) {
	switch {
	case op == program.Add:
		return weightedSum(a, 1, b, 1)
	case op == program.Subtract:
		return weightedSum(a, 1, b, -1)
	case op == program.Multiply && a.known():
		return weightedSum(b, a.constant, linear{}, 0)
	case op == program.Multiply && b.known():
		return weightedSum(a, b.constant, linear{}, 0)
	}
	return linear{}, false
}

func (p *path) addDice(a, b value) value {
	if a.count == unknownDice || b.count == unknownDice {
		return value{count: unknownDice}
	}
	dice, err := program.AddDice.Apply(program.DiceOf(a.count, a.sides, 0), program.DiceOf(b.count, b.sides, 0))
	assume(err == nil)
	sum := p.apply(program.Add, value{linear: a.linear}, value{linear: b.linear})
	sum.count, sum.sides, _ = dice.Dice()
	return sum
}

func (p *path) multiplyDice(times, dice value) value {
	if !times.known() || dice.count == unknownDice {
		return value{count: unknownDice, sides: dice.sides}
	}
	assume(times.constant >= 0 && times.constant*program.Value(dice.count) <= program.MostDice)
	product := p.apply(program.Multiply, times, value{linear: dice.linear})
	product.count = int(times.constant) * dice.count
	product.sides = dice.sides
	return product
}

func (p *path) equal(a, b value) bool { return p.atMost(a, b) && p.atMost(b, a) }

// atMost chooses a side of a boundary. It tries the example's side first, since that needs no solving.
func (p *path) atMost(a, b value) bool {
	difference, ok := weightedSum(a.linear, 1, b.linear, -1)
	if ok && difference.known() {
		return difference.constant <= 0
	}
	example, fits := p.valueOf(difference)
	if !ok || !fits {
		return p.flag(atom{op: program.LessOrEqual, detail: fmt.Sprint(a, b)})
	}
	p.spend(len(p.constraints)/8 + len(difference.factors)/8)
	within := constraintOn(difference)
	beyond := within.opposite()
	if p.constraints.imply(within) || p.constraints.imply(beyond) {
		return p.constraints.imply(within)
	}
	crosses := p.choose(2) == 1
	holds := (example <= 0) != crosses
	if holds {
		p.constraints = p.constraints.with(within)
	} else {
		p.constraints = p.constraints.with(beyond)
	}
	if crosses {
		assume(p.solve(p.spend) != impossible)
	}
	return holds
}

// pin tries a number at one value after another, for arithmetic that is not linear.
// It gives the number back unchanged when it has tried enough.
func (p *path) pin(v value) value {
	const mostTries = 20
	for range mostTries {
		example, ok := p.valueOf(v.linear)
		if ok && p.equal(v, fixed(example)) {
			return fixed(example)
		}
	}
	return v
}
