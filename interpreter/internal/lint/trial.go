package lint

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A world answers what rules ask about teams. There are two: see the package comment.
type world interface {
	// someone makes an argument for a block whose caller is not known.
	someone(name string, t program.Type) value
	// pick takes one item of a list.
	pick(list *program.Expr, f *frame) value
	// things gives all the items of a list of teams or the like, if the world knows them.
	things(list *program.Expr, f *frame) ([]string, bool)
	// gather works out a line of a value that loops, and says whether it matches.
	gather(line *program.Line, f *frame) (value, bool)
	// findNothing ends the trial unless such a line finds no item.
	findNothing(line *program.Line, f *frame)
	// ask works out an expression about teams, weapons, hits or the table.
	ask(e *program.Expr, f *frame) value
	// present works out a team or the like that has to be there.
	present(e *program.Expr, f *frame) string
	// state reads an attribute that changes in play.
	state(attribute *program.Attribute, owner string) value
	// guess stands in for what cannot be worked out.
	guess(name string, t program.Type) value
	// admitsDoubt reports whether a trial may go on when its numbers might not be possible.
	admitsDoubt() bool
	// noMatch is told that no line of a block matched, just before the trial ends.
	noMatch(block *program.Block, f *frame)
}

// A trial works rules out as the machine does, but chooses what they read as it goes.
type trial struct {
	situation
	*linter
	world world

	moment     moment
	item       value // what `#` stands for
	numbered   []*frame
	rolled     map[string]int // how often each roll has been made
	defaulting int            // how many defaults are being worked out
	requiring  bool           // the requirements are being checked, and so cannot be relied on
	// switchable treats a named flag as a switch, which its author may mean to flip.
	switchable bool
}

// A moment says, by attribute ID, how often a state may have changed. It is nil before play.
type moment []int

func (m moment) of(id int) int {
	if m == nil {
		return 0
	}
	return m[id] + 1
}

// at does something as of another moment.
func (t *trial) at(then moment, do func()) {
	now := t.moment
	t.moment = then
	do()
	t.moment = now
}

// forget moves on to a moment at which some states may have changed.
func (t *trial) forget(written program.AttributeSet) {
	t.spend(len(t.moment) / 8)
	t.moment = slices.Clone(t.moment)
	for id := range t.moment {
		if written.Has(id) {
			t.moment[id]++
		}
	}
}

// A frame is one run of a block.
type frame struct {
	slots    []value
	made     map[int]bool // the rolls, by slot
	stale    bool         // a roll may have been made under a state that has since changed
	calledAt grammar.Span
}

func (t *trial) newFrame(block *program.Block, args []*program.Expr, caller *frame) *frame {
	t.spend(1 + block.Slots/8)
	f := &frame{slots: make([]value, block.Slots)}
	for i, arg := range args {
		f.slots[i] = t.eval(arg, caller)
	}
	return f
}

// anyFrame is a run of a block with any arguments.
func (t *trial) anyFrame(block *program.Block) *frame {
	f := t.newFrame(block, nil, nil)
	for _, param := range block.Params {
		f.slots[param.Slot] = t.world.someone(block.Name+" "+param.Name, param.Type)
	}
	return f
}

func (t *trial) holds(condition *program.Expr, f *frame) bool {
	return condition == nil || t.eval(condition, f).constant != 0
}

func (t *trial) eval(e *program.Expr, f *frame) value {
	t.spend(1)
	switch e.Op {
	case program.Const:
		if t.switchable && e.Type.Kind == program.Flag && t.switches[e.Span.Text()] {
			return flagOf(t.flag("switch " + e.Span.Text()))
		}
		return constant(e.Type, e.Value)
	case program.Local:
		return f.slots[e.Slot]
	case program.Item:
		return t.item
	case program.Rolled:
		return t.roll(rollOf(e), f)
	case program.Read:
		owner := t.world.present(e.Args[0], f)
		if e.Attribute.State && t.moment != nil {
			return t.world.state(e.Attribute, owner)
		}
		return t.listed(e.Attribute, owner)
	case program.Given:
		return flagOf(t.given(e.Attribute, t.world.present(e.Args[0], f)))
	case program.Call:
		callee := t.newFrame(e.Block, e.Args, f)
		callee.calledAt = e.Span
		return t.call(e.Block, callee)
	case program.Not:
		return flagOf(!t.holds(e.Args[0], f))
	case program.And:
		return flagOf(t.holds(e.Args[0], f) && t.holds(e.Args[1], f))
	case program.Or:
		return flagOf(t.holds(e.Args[0], f) || t.holds(e.Args[1], f))
	case program.Choose:
		return t.eval(e.Args[2-t.eval(e.Args[0], f).constant], f)
	case program.Positioned:
		return flagOf(t.positioned())
	case program.Opposite:
		return fixed(1 - t.side(e.Args[0], f))
	}
	switch {
	case e.Op == program.Exists && e.Args[0].Type.Kind == program.Side:
		return flagOf(t.eval(e.Args[0], f).constant != program.None)
	case asksList(e):
		return t.askList(e, f)
	case e.Op.Arithmetic():
		return t.apply(e.Op, t.eval(e.Args[0], f), t.eval(e.Args[1], f))
	case e.Op == program.OneOf && !mayBeNone(e.Args[0].Type):
		item := t.eval(e.Args[0], f)
		return flagOf(slices.ContainsFunc(e.Args[1:], func(choice *program.Expr) bool {
			return t.apply(program.Equal, item, t.eval(choice, f)).constant != 0
		}))
	}
	return t.world.ask(e, f)
}

// side works out a side that has to be there.
func (t *trial) side(e *program.Expr, f *frame) program.Value {
	side := t.eval(e, f).constant
	insist(side != program.None)
	return side
}

var teamsOn = [...]program.Op{program.Attacking: program.Attackers, program.Defending: program.Defenders}

func (t *trial) positioned() bool { return t.flag("positioned") }

func mayBeNone(t program.Type) bool {
	return t.Kind == program.Team || t.Kind == program.Weapon || t.Kind == program.Platoon
}

func rollOf(e *program.Expr) *program.Line { return e.Block.Rolls[e.Slot-len(e.Block.Params)] }

func (t *trial) call(block *program.Block, f *frame) value {
	for _, line := range block.Lines {
		if len(line.Loops) > 0 {
			if answer, matches := t.world.gather(line, f); matches {
				return t.adjust(block, answer, f)
			}
		} else if t.holds(line.When, f) {
			return t.adjust(block, t.eval(line.Operands[0], f), f)
		}
	}
	if block.Type.Kind == program.Side {
		return fixed(program.None)
	}
	if !mayBeNone(block.Type) {
		t.world.noMatch(block, f)
		panic(deadEnd)
	}
	return value{}
}

// passOver ends the trial if any of some lines of a value, or rows, would be taken.
func (t *trial) passOver(lines []*program.Line, f *frame) {
	for _, line := range lines {
		if len(line.Loops) == 0 {
			insist(!t.holds(line.When, f))
		} else {
			insist(mayFindNothing(line))
			t.world.findNothing(line, f)
		}
	}
}

var opOf = map[grammar.Form]program.Op{
	grammar.Plus: program.Add, grammar.Minus: program.Subtract, grammar.AtLeast: program.Max, grammar.AtMost: program.Min,
	grammar.Count: program.Add, grammar.Sum: program.Add, grammar.Highest: program.Max, grammar.Lowest: program.Min,
}

func (t *trial) adjust(block *program.Block, answer value, f *frame) value {
	for _, line := range block.Adjustments {
		var amount value
		var applies bool
		if len(line.Loops) > 0 {
			amount, applies = t.world.gather(line, f)
		} else if applies = t.holds(line.When, f); applies {
			amount = t.eval(line.Operands[0], f)
		}
		if applies {
			answer = t.combine(line, answer, amount)
		}
	}
	return answer
}

// combine adjusts a value by a line, or gathers one more term into it.
func (t *trial) combine(line *program.Line, sum, next value) value {
	switch {
	case line.Block.Type.Kind != program.Dice:
		return t.apply(opOf[line.Form], sum, next)
	case line.Form == grammar.Minus && next.count != unknownDice:
		next = t.apply(program.Subtract, fixed(0), next)
	}
	return t.addDice(sum, next)
}

// roll leaves re-rolls out of account, since they make no result possible or impossible.
func (t *trial) roll(line *program.Line, f *frame) value {
	slot := line.Result.Slot
	if f.made[slot] {
		return f.slots[slot]
	}
	name := line.Rule()
	for _, arg := range f.slots[:len(line.Block.Params)] {
		name += " " + arg.thing
	}
	t.rolled[name]++
	result := t.throw(fmt.Sprint(name, t.rolled[name]), line, f)
	if f.made == nil {
		f.made = map[int]bool{}
	}
	f.slots[slot], f.made[slot] = result, true
	return result
}

func (t *trial) throw(name string, line *program.Line, f *frame) value {
	dice := t.eval(line.Operands[0], f)
	if dice.count == unknownDice || f.stale || line.Keep != nil || line.Explodes || line.Symbols != nil {
		return t.free(name, line.Result.Type, anyNumber)
	}
	for _, reroll := range line.Rerolls {
		if reroll.Each == nil {
			t.holds(reroll.If, f)
		}
	}
	most := program.Value(dice.count * dice.sides)
	faces := t.free(fmt.Sprint(name, dice.count, dice.sides), program.Type{Kind: program.Number}, bounds{program.Value(dice.count), most, most})
	total := t.apply(program.Add, faces, value{term: dice.term})
	if len(line.Operands) > 1 {
		return t.apply(program.GreaterOrEqual, total, t.eval(line.Operands[1], f))
	}
	return total
}
