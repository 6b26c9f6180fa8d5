package narrate

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A fact is one thing that helped to decide a condition.
type fact struct {
	text  string
	word  string        // the flag or enum value that it comes down to, if it does
	state *board.Rating // the state that it reads, if it reads one

	minor    bool // it only steers between the lines of a value
	amount   bool // it compares numbers
	measured bool
	onTable  bool          // it was measured between positions, or teams that have ranges of their own
	size     program.Value // the measurement
}

const mostFacts = 6

func isOnTable(f fact) bool  { return f.onTable }
func isMeasured(f fact) bool { return f.measured }

func only(facts []fact, keep func(fact) bool) []fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return !keep(f) })
}

// distinct drops repeats, and minor facts if there are others.
func distinct(facts []fact) []fact {
	var kept []fact
	hasMajor := slices.ContainsFunc(facts, func(f fact) bool { return !f.minor })
	for _, f := range facts {
		isRepeat := slices.ContainsFunc(kept, func(k fact) bool { return k.text == f.text })
		if len(kept) < mostFacts && (!f.minor || !hasMajor) && !isRepeat {
			kept = append(kept, f)
		}
	}
	return kept
}

// because lists the facts that made a condition true, or false.
func (x *explainer) because(e *program.Expr, s site) []fact {
	if e == nil {
		return nil
	}
	switch e.Op {
	case program.Const:
		return nil
	case program.Not:
		return x.because(e.Args[0], s)
	case program.And, program.Or:
		settles := e.Op == program.Or
		if x.shadow.Holds(e.Args[0], s.frame) == settles {
			return x.because(e.Args[0], s)
		}
		if x.shadow.Holds(e.Args[1], s.frame) == settles {
			return x.because(e.Args[1], s)
		}
		return distinct(slices.Concat(x.because(e.Args[0], s), x.because(e.Args[1], s)))
	case program.Choose:
		return distinct(slices.Concat(x.because(e.Args[0], s), x.because(x.branch(e, s), s)))
	case program.Call:
		return x.becauseOfValue(e.Block, x.inside(e, s))
	case program.AnyOf, program.AllOf:
		if witness := x.witness(e, s); witness != nil {
			return x.because(witness, s)
		}
	case program.Local:
		if facts := s.originOf(e).facts; len(facts) > 0 {
			return facts
		}
	case program.Equal, program.NotEqual:
		if e.Args[0].Type.Kind == program.Flag {
			return distinct(slices.Concat(x.because(e.Args[0], s), x.because(e.Args[1], s)))
		}
	default: // it has no smaller conditions in it
	}
	return []fact{x.factOf(e, s)}
}

// branch gives the part of `a ? b : c` that was chosen.
func (x *explainer) branch(e *program.Expr, s site) *program.Expr {
	if x.shadow.Holds(e.Args[0], s.frame) {
		return e.Args[1]
	}
	return e.Args[2]
}

// witness gives the condition of `any` or `all` as it reads for the team or the like that settled it, if one did.
func (x *explainer) witness(e *program.Expr, s site) *program.Expr {
	if !isThing(e.Args[0].Type.Elem()) {
		return nil
	}
	for _, item := range x.shadow.Items(e, s.frame) {
		// Each is kept, since an expression is compiled when it is first worked out.
		key := instance{e, item}
		if x.instances[key] == nil {
			x.instances[key] = withItem(e.Args[1], item)
		}
		if x.shadow.Holds(x.instances[key], s.frame) == (e.Op == program.AnyOf) {
			return x.instances[key]
		}
	}
	return nil
}

// An instance is the condition of `any` or `all`, for one item.
type instance struct {
	of   *program.Expr
	item program.Value
}

// withItem copies an expression, with a value in place of `#`.
func withItem(e *program.Expr, item program.Value) *program.Expr {
	if e.Op == program.Item {
		return &program.Expr{Op: program.Const, Value: item, Type: e.Type, Span: e.Span}
	}
	args := slices.Clone(e.Args)
	for i, arg := range args {
		if i == 0 || !e.Op.Iterates() { // an inner loop has an item of its own
			args[i] = withItem(arg, item)
		}
	}
	// The copy has every field but the code.
	return &program.Expr{
		Op: e.Op, Args: args, Value: e.Value, Slot: e.Slot, Words: e.Words,
		Attribute: e.Attribute, Block: e.Block, Ceiling: e.Ceiling, Type: e.Type, Span: e.Span,
	}
}

func (x *explainer) becauseOfValue(block *program.Block, s site) []fact {
	var passed []fact
	for _, line := range block.Lines {
		s.line = line
		answer, matches := x.shadow.Answer(s.line, s.frame)
		if !matches {
			passed = append(passed, x.whyNot(s)...)
			continue
		}
		var facts []fact
		if len(s.line.Loops) == 0 {
			facts = slices.Concat(x.because(s.line.When, s), x.because(s.line.Operands[0], s))
		} else {
			facts = x.becauseOfLoop(s, (answer != 0) == (s.line.Form == grammar.Any))
		}
		if len(facts) > 0 || len(s.line.Loops) > 0 {
			passed = only(passed, isOnTable)
		}
		return distinct(append(facts, passed...))
	}
	return nil
}

// whyNot explains a line that did not match.
func (x *explainer) whyNot(s site) []fact {
	if len(s.line.Loops) > 0 {
		return x.becauseOfLoop(s, false)
	}
	return x.because(s.line.When, s)
}

// becauseOfLoop explains the item at which a line's loops stopped or, if they ran out, the one that came nearest.
func (x *explainer) becauseOfLoop(s site, stopped bool) []fact {
	line := s.line
	var best []fact
	x.shadow.Visit(line, s.frame, func() bool {
		if !stopped {
			if facts := x.because(line.When, s); best == nil || isNearer(facts, best) {
				best = facts
			}
			return true
		}
		if x.shadow.Holds(line.When, s.frame) == (line.Form == grammar.All) {
			return true
		}
		best = x.because(line.When, s)
		return false
	})
	if best == nil && !stopped {
		return []fact{{text: "there is nothing in " + line.Loops[len(line.Loops)-1].List.Span.Text()}}
	}
	return best
}

// isNearer reports whether some facts hold a smaller measurement than others, or the only one.
func isNearer(these, those []fact) bool {
	i := slices.IndexFunc(these, isMeasured)
	j := slices.IndexFunc(those, isMeasured)
	return i >= 0 && (j < 0 || these[i].size < those[j].size)
}
