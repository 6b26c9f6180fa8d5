package narrate

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An explainer says why expressions came out as they did. It follows the very path that the play took
// through each, so it meets no error and no roll that the play did not, unless it looks ahead.
type explainer struct {
	board     *board.Board
	shadow    *machine.Machine
	thorough  bool // tell of the lines that did not apply
	ownRanges bool // some team has a range of its own
	instances map[instance]*program.Expr
}

// A site is where an expression stands.
type site struct {
	line    *program.Line
	frame   machine.Frame
	origins []origin // by parameter
}

// An origin is how an argument got its value. It is worked out at the call, since the state may change afterwards.
type origin struct {
	grounds []ground
	facts   []fact
}

// A ground is one line behind a number: what it started from, or an adjustment.
type ground struct {
	line        *program.Line
	value, text string
	facts       []fact
	attribute   string // if it is only the reading of one

	chosen    bool // from among several lines of a value
	adjusts   bool
	exception bool // it applied because of a condition
	skipped   bool
}

const mostGrounds = 40

func (x *explainer) originsOf(args []*program.Expr, s site) []origin {
	origins := make([]origin, len(args))
	for i, arg := range args {
		if arg.Type.Kind == program.Flag {
			origins[i].facts = x.because(arg, s)
		} else if isAmount(arg.Type) {
			origins[i].grounds = x.groundsOf(arg, s)
		}
	}
	return origins
}

// lookAhead works out something that the play has not reached, and reports whether that could be done.
// It works on a copy of the frame, which would otherwise keep any roll that needs no die.
func (s site) lookAhead(work func(site)) bool {
	s.frame = slices.Clone(s.frame)
	return machine.Catch(func() { work(s) }) == nil
}

func (s site) originOf(e *program.Expr) origin {
	if e.Slot < len(s.origins) {
		return s.origins[e.Slot]
	}
	return origin{}
}

// inside gives the site of the value that an expression calls.
func (x *explainer) inside(call *program.Expr, s site) site {
	inner := site{frame: make(machine.Frame, call.Block.Slots), origins: x.originsOf(call.Args, s)}
	for i, arg := range call.Args {
		inner.frame[i] = x.shadow.Eval(arg, s.frame)
	}
	return inner
}

// groundsOf lists the lines behind a number.
func (x *explainer) groundsOf(e *program.Expr, s site) []ground {
	var grounds []ground
	switch {
	case e.Op == program.Local:
		grounds = slices.Clone(s.originOf(e).grounds)
	case e.Op == program.Call:
		grounds = x.groundsOfValue(e.Block, x.inside(e, s))
	case e.Op == program.Choose:
		grounds = x.groundsOf(x.branch(e, s), s)
	case e.Op == program.Read:
		text := x.valueFact(e, s).text
		grounds = []ground{{line: s.line, value: x.valueOf(e, s), text: text, attribute: e.Attribute.Name}}
	case e.Op.Arithmetic():
		grounds = append(x.groundsOf(e.Args[0], s), x.groundsOf(e.Args[1], s)...)
		if sign := signs[e.Op]; sign != "" && len(grounds) > 0 && e.Args[1].Op == program.Const {
			value := signed(sign, e.Args[1].Type, e.Args[1].Value)
			text := value + ": " + Words(s.line.Name)
			grounds = append(grounds, ground{line: s.line, value: value, text: text, adjusts: true})
		}
	}
	return grounds[:min(len(grounds), mostGrounds)]
}

var signs = map[program.Op]string{program.Add: "+", program.Subtract: "-"}

func (x *explainer) groundsOfValue(block *program.Block, s site) []ground {
	var grounds []ground
	var passed []fact
	for _, line := range block.Lines {
		s.line = line
		if answer, matches := x.shadow.Answer(s.line, s.frame); matches {
			grounds = append(grounds, x.groundsOfAnswer(answer, passed, s)...)
			break
		}
		facts := x.whyNot(s)
		passed = append(passed, only(facts, isOnTable)...)
		if x.thorough {
			grounds = append(grounds, ground{line: s.line, facts: facts, skipped: true})
		}
	}
	for _, line := range block.Adjustments {
		s.line = line
		applied := false
		x.shadow.Visit(s.line, s.frame, func() bool {
			if x.shadow.Holds(s.line.When, s.frame) && len(grounds) < mostGrounds {
				grounds = append(grounds, x.adjustment(s))
				applied = true
			}
			return true
		})
		if !applied && x.thorough {
			grounds = append(grounds, ground{line: s.line, facts: x.whyNot(s), skipped: true})
		}
	}
	return grounds
}

// groundsOfAnswer explains the line that gave a value.
// Where one value only defers to another's choice, that choice is told instead.
func (x *explainer) groundsOfAnswer(answer program.Value, passed []fact, s site) []ground {
	line := s.line
	own := ground{line: line, value: x.name(line.Block.Type, answer)}
	own.text = Words(line.Block.Name) + " " + own.value
	var inner []ground
	switch line.Form {
	case grammar.Plain:
		inner = x.groundsOf(line.Operands[0], s)
		own.facts = x.because(line.When, s)
	case grammar.Lowest, grammar.Highest:
		inner = x.groundsOfPick(answer, s)
	default: // a count or the like has no one line behind it
	}
	if len(line.Block.Lines) == 1 && len(inner) > 0 {
		return inner
	}
	if len(line.Block.Lines) > 1 {
		own.text += ": " + Words(line.Name)
		own.chosen = true
		own.exception = line.When != nil
	}
	own.facts = distinct(append(own.facts, passed...))
	if !slices.ContainsFunc(inner, func(g ground) bool { return g.chosen }) {
		inner = slices.DeleteFunc(inner, func(g ground) bool { return !g.adjusts && !g.skipped })
	} else if !x.thorough && !slices.ContainsFunc(own.facts, isOnTable) {
		return inner
	}
	return append([]ground{own}, inner...)
}

// groundsOfPick explains the first item that gave `lowest` or `highest` its answer.
func (x *explainer) groundsOfPick(answer program.Value, s site) []ground {
	line := s.line
	x.shadow.Visit(line, s.frame, func() bool {
		return !x.shadow.Holds(line.When, s.frame) || x.shadow.Eval(line.Operands[0], s.frame) != answer
	})
	grounds := x.groundsOf(line.Operands[0], s)
	loop := line.Loops[len(line.Loops)-1]
	first := slices.IndexFunc(grounds, func(g ground) bool { return g.chosen })
	if first >= 0 && len(x.shadow.List(loop.List, s.frame)) > 1 {
		grounds[first].text += " (" + x.name(loop.Type, s.frame[loop.Slot]) + ")"
	}
	return grounds
}

func (x *explainer) adjustment(s site) ground {
	line := s.line
	amount := x.shadow.Eval(line.Operands[0], s.frame)
	g := ground{line: line, facts: x.because(line.When, s), adjusts: true, exception: true}
	switch line.Form {
	case grammar.Plus:
		g.value = signed("+", line.Operands[0].Type, amount)
	case grammar.Minus:
		g.value = signed("-", line.Operands[0].Type, amount)
	case grammar.AtLeast, grammar.AtMost:
		g.value = string(line.Form) + " " + x.name(line.Operands[0].Type, amount)
	default:
		panic("narrate: an unknown adjustment, " + line.Form)
	}
	g.text = g.value + ": " + Words(line.Name)
	return g
}

func signed(sign string, t program.Type, amount program.Value) string {
	return strings.NewReplacer("+-", "-", "--", "+").Replace(sign + strings.TrimSuffix(t.Format(amount), "+"))
}
