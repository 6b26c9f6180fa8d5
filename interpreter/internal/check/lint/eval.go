package lint

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (p *path) holds(condition *program.Expr, f frame) bool {
	return condition == nil || p.eval(condition, f).constant != 0
}

// eval gives a value that covers all that the machine could get for an expression.
func (p *path) eval(e *program.Expr, f frame) value {
	p.spend(1)
	switch e.Op {
	case program.Const:
		return p.constantOf(e)
	case program.Local:
		return f.slots[e.Slot]
	case program.Item:
		return f.item
	case program.Rolled:
		return p.roll(e.Roll(), f)
	case program.Chosen:
		return p.chosen(e.Roll(), f)
	case program.AsUsual:
		return flagOf(p.isAnsweredAsUsual(e.Roll(), f))
	case program.Read:
		return p.read(e.Attribute, p.present(e.Args[0], f))
	case program.Given:
		return flagOf(p.given(e.Attribute, p.present(e.Args[0], f)))
	case program.Exists:
		return flagOf(p.exists(e.Args[0].Type, p.eval(e.Args[0], f)))
	case program.Call:
		return p.call(e.Block, p.newFrame(e.Block, e.Args, f))
	case program.Not:
		return flagOf(!p.holds(e.Args[0], f))
	case program.And:
		return flagOf(p.holds(e.Args[0], f) && p.holds(e.Args[1], f))
	case program.Or:
		return flagOf(p.holds(e.Args[0], f) || p.holds(e.Args[1], f))
	case program.Choose:
		if p.holds(e.Args[0], f) {
			return p.eval(e.Args[1], f)
		}
		return p.eval(e.Args[2], f)
	case program.OneOf, program.Same:
		item := p.eval(e.Args[0], f)
		return flagOf(slices.ContainsFunc(e.Args[1:], func(other *program.Expr) bool {
			return p.same(e.Args[0].Type, item, p.eval(other, f))
		}))
	case program.Equal, program.NotEqual, program.Less, program.LessOrEqual, program.Greater, program.GreaterOrEqual,
		program.Add, program.Subtract, program.Multiply, program.Remainder, program.DivideDown, program.DivideUp,
		program.Min, program.Max, program.Abs, program.AddDice, program.MultiplyDice, program.ToDice, program.MakeSize:
		return p.apply(e.Op, p.eval(e.Args[0], f), p.eval(e.Args[1], f))
	case program.Contains, program.Len, program.Index, program.Least, program.Greatest,
		program.Count, program.AnyOf, program.AllOf, program.Sum:
		return p.askList(e, f)
	case program.Positioned:
		return flagOf(p.flag(atom{op: e.Op}))
	case program.Distance, program.AheadOf, program.AheadOfCentre, program.Bearing:
		return p.measure(e, f)
	case program.SideOf:
		return fixed(p.sideOf(p.present(e.Args[0], f)))
	case program.Opposite:
		return fixed(1 - p.side(e.Args[0], f))
	case program.HasWord:
		return flagOf(p.flag(atom{op: e.Op, of: p.present(e.Args[0], f), detail: fmt.Sprint(e.Words)}))
	case program.NameOf:
		return value{object: p.present(e.Args[0], f)} // which stands for its own name
	case program.PlatoonOf, program.EntryOf, program.CarrierOf, program.TeamOf,
		program.HitBy, program.HitWeapon, program.HitTarget:
		return value{object: p.member(e.Op, p.present(e.Args[0], f), e.Type.Kind)}
	case program.Mounted:
		return flagOf(p.mounted(p.present(e.Args[0], f)))
	case program.FacingOf:
		return p.unknown(atom{op: e.Op, of: p.present(e.Args[0], f)}, e.Type, anyNumber)
	case program.HitsTakenBy, program.LatestHitsOn:
		question := atom{op: e.Op, of: p.present(e.Args[0], f), version: p.now.of(program.HitsTaken)}
		return p.unknown(question, e.Type, notNegative)
	case program.Teams, program.Attackers, program.Defenders, program.Platoons, program.Hits,
		program.WeaponsOf, program.PassengersOf, program.TeamsOf, program.TeamsOn, program.PlatoonsOn, program.EntriesOn,
		program.FacesOf, program.Range, program.ListOf, program.Filter, program.Map:
		// A list is no value by itself: see [path.pick].
	case program.Listing: // which stands in no rule
	}
	panic(fmt.Sprintf("lint: no meaning for op %d, in %s", e.Op, e.Span.Text()))
}

func (p *path) constantOf(e *program.Expr) value {
	kind := e.Type.Kind
	switch {
	case kind == program.Flag && p.flipsSwitches && p.switches[e.Span.Text()]:
		return flagOf(p.flag(atom{op: program.Const, detail: e.Span.Text()}))
	case kind == program.Dice:
		count, sides, bonus := e.Value.Dice()
		return value{linear: linear{constant: bonus}, count: count, sides: sides}
	case kind == program.Facts:
		return p.facts()
	}
	return fixed(e.Value)
}

// call gives the same answer to the same question, for as long as what the block reads has not changed.
func (p *path) call(block *program.Block, f frame) value {
	args := fmt.Sprint(f.slots[:len(block.Params)])
	question := atom{op: program.Call, line: block.Lines[0], version: p.versionRead(block.Effects), detail: args}
	return p.settle(question, func() value {
		kind := block.Type.Kind
		if !p.lazy || kind >= program.Dice && kind != program.Word {
			return p.enter(block, f)
		}
		guess := p.fresh(block.Type, anyNumber)
		then := p.now
		instantiating := p.instantiating
		p.guesses = append(p.guesses, func() {
			p.instantiating = instantiating
			p.at(then, func() { assume(p.equal(guess, p.enter(block, f))) })
			p.instantiating = false
		})
		return guess
	})
}

// checkGuesses holds each guess to its block, the oldest first.
func (p *path) checkGuesses() {
	for len(p.guesses) > 0 {
		check := p.guesses[0]
		p.guesses = p.guesses[1:]
		check()
	}
}

func (p *path) enter(block *program.Block, f frame) value {
	for _, line := range block.Lines {
		if answer, matches := p.answer(line, f); matches {
			return p.adjust(block, answer, f)
		}
	}
	assume(block.Type.Kind.Optional())
	return fixed(program.None)
}

// answer gives what one line of a value says, and whether the line matches.
func (p *path) answer(line *program.Line, f frame) (value, bool) {
	form := line.Form
	switch {
	case form == grammar.Any || form == grammar.All:
		_, found := p.findCase(line, f, form == grammar.Any)
		return flagOf(found == (form == grammar.Any)), true
	case form == grammar.Count:
		return p.unknown(p.aboutLine(program.Count, line, f), line.Block.Type, notNegative), true
	case len(line.Loops) > 0 && (form == grammar.Sum || form == grammar.Plus || form == grammar.Minus):
		return p.unknown(p.aboutLine(program.Sum, line, f), line.Block.Type, anyNumber), true
	}
	if f, found := p.findCase(line, f, true); found {
		return p.eval(line.Operands[0], f), true // the item that was found may as well be the one that counts
	}
	return value{}, false
}

// passOver ends the path if any of some lines of a value, or rows of a table, would be taken.
func (p *path) passOver(lines []*program.Line, f frame) {
	for _, line := range lines {
		assume(mayNotMatch(line))
		if len(line.Loops) > 0 {
			p.require(p.aboutLine(program.AnyOf, line, f), 0) // which only saves trying the other way
		}
		_, found := p.findCase(line, f, true)
		assume(!found)
	}
}

var adjustments = map[grammar.Form]program.Op{
	grammar.Plus:    program.Add,
	grammar.Minus:   program.Subtract,
	grammar.AtLeast: program.Max,
	grammar.AtMost:  program.Min,
}

func (p *path) adjust(block *program.Block, answer value, f frame) value {
	for _, line := range block.Adjustments {
		amount, applies := p.answer(line, f)
		switch {
		case !applies:
		case block.Type.Kind != program.Dice:
			answer = p.apply(adjustments[line.Form], answer, amount)
		case line.Form == grammar.Minus && amount.count != unknownDice:
			answer = p.addDice(answer, p.apply(program.Subtract, fixed(0), amount))
		default:
			answer = p.addDice(answer, amount)
		}
	}
	return answer
}

// roll leaves re-rolls out of account, since they make no result possible or impossible.
// No block can run itself, so a path makes each roll at most once.
func (p *path) roll(line *program.Line, f frame) value {
	return p.settle(atom{op: program.Rolled, line: line}, func() value {
		dice := p.eval(line.Operands[0], f)
		if dice.count == unknownDice || f.stale || line.Symbols != nil {
			return p.fresh(line.Result.Type, anyNumber)
		}
		least := program.Value(dice.count)
		most := program.Value(dice.count)
		if line.Keep != nil {
			kept := p.eval(line.Keep, f)
			if kept.known() {
				least = min(least, kept.constant)
				most = min(most, kept.constant)
			} else {
				least = 0
			}
		}
		within := bounds{least, most * program.Value(dice.sides), most * program.Value(dice.sides)}
		if line.Explodes {
			within.most = boundless
		}
		question := atom{op: program.ToDice, line: line, version: int(most)}
		faces := p.unknown(question, program.Type{Kind: program.Number}, within)
		total := p.apply(program.Add, faces, value{linear: dice.linear})
		if len(line.Operands) > 1 {
			return p.apply(program.GreaterOrEqual, total, p.eval(line.Operands[1], f))
		}
		return total
	})
}

// face gives any one die of a roll.
func (p *path) face(line *program.Line, f frame) value {
	within := bounds{least: 1, most: boundless}
	if line.Symbols == nil && !line.Explodes && !f.stale {
		sides := p.eval(line.Operands[0], f).sides
		if sides > 0 {
			within.most = program.Value(sides)
		}
	}
	return p.fresh(line.FaceType(), within)
}
