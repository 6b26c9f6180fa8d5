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
	instances map[instance]*program.Expr
}

// A setting is where an expression stands.
type setting struct {
	line    *program.Line
	frame   machine.Frame
	origins []origin // by parameter
}

// An origin is how an argument got its value. It is worked out at the call, since the state may change afterwards.
type origin struct {
	terms []term
	facts []fact
}

// A term is one line behind a number: what it started from, or an adjustment.
type term struct {
	line        *program.Line
	value, text string
	facts       []fact
	attribute   string // if it is only the reading of one

	chosen    bool // from among several lines of a value
	adjusts   bool
	exception bool // it applied because of a condition
	skipped   bool
}

const mostTerms = 40

func (x *explainer) originsOf(args []*program.Expr, s setting) []origin {
	origins := make([]origin, len(args))
	for i, arg := range args {
		if arg.Type.Kind == program.Flag {
			origins[i].facts = x.because(arg, s)
		} else if isAmount(arg.Type) {
			origins[i].terms = x.termsOf(arg, s)
		}
	}
	return origins
}

// lookAhead works out something that the play has not reached, and reports whether that could be done.
// It works on a copy of the frame, which would otherwise keep any roll that needs no die.
func (s setting) lookAhead(work func(setting)) bool {
	s.frame = slices.Clone(s.frame)
	return machine.Catch(func() { work(s) }) == nil
}

func (s setting) originOf(e *program.Expr) origin {
	if e.Slot < len(s.origins) {
		return s.origins[e.Slot]
	}
	return origin{}
}

// inside gives the setting of the value that an expression calls.
func (x *explainer) inside(call *program.Expr, s setting) setting {
	inner := setting{frame: make(machine.Frame, call.Block.Slots), origins: x.originsOf(call.Args, s)}
	for i, arg := range call.Args {
		inner.frame[i] = x.shadow.Eval(arg, s.frame)
	}
	return inner
}

// termsOf lists the lines behind a number.
func (x *explainer) termsOf(e *program.Expr, s setting) []term {
	var terms []term
	switch {
	case e.Op == program.Local:
		terms = slices.Clone(s.originOf(e).terms)
	case e.Op == program.Call:
		terms = x.termsOfValue(e.Block, x.inside(e, s))
	case e.Op == program.Choose:
		terms = x.termsOf(e.Args[2-x.shadow.Eval(e.Args[0], s.frame)], s)
	case e.Op == program.Read:
		terms = []term{{line: s.line, value: x.valueOf(e, s), text: x.valueFact(e, s).text, attribute: e.Attribute.Name}}
	case e.Op.Arithmetic():
		terms = append(x.termsOf(e.Args[0], s), x.termsOf(e.Args[1], s)...)
		if sign := signs[e.Op]; sign != "" && len(terms) > 0 && e.Args[1].Op == program.Const {
			value := signed(sign, e.Args[1].Type, e.Args[1].Value)
			terms = append(terms, term{line: s.line, value: value, text: value + ": " + words(s.line.Name), adjusts: true})
		}
	}
	return terms[:min(len(terms), mostTerms)]
}

var signs = map[program.Op]string{program.Add: "+", program.Subtract: "-"}

func (x *explainer) termsOfValue(block *program.Block, s setting) []term {
	var terms []term
	var passed []fact
	for _, s.line = range block.Lines {
		if answer, matches := x.shadow.Answer(s.line, s.frame); matches {
			terms = append(terms, x.termsOfAnswer(answer, passed, s)...)
			break
		}
		facts := x.whyNot(s)
		passed = append(passed, only(facts, isOnTable)...)
		if x.thorough {
			terms = append(terms, term{line: s.line, facts: facts, skipped: true})
		}
	}
	for _, s.line = range block.Adjustments {
		applied := false
		x.shadow.Visit(s.line, s.frame, func() bool {
			if x.shadow.Holds(s.line.When, s.frame) && len(terms) < mostTerms {
				terms, applied = append(terms, x.adjustment(s)), true
			}
			return true
		})
		if !applied && x.thorough {
			terms = append(terms, term{line: s.line, facts: x.whyNot(s), skipped: true})
		}
	}
	return terms
}

// termsOfAnswer explains the line that gave a value. Where one value only defers to another's choice, that choice is told instead.
func (x *explainer) termsOfAnswer(answer program.Value, passed []fact, s setting) []term {
	line := s.line
	own := term{line: line, value: x.name(line.Block.Type, answer)}
	own.text = words(line.Block.Name) + " " + own.value
	var inner []term
	switch line.Form {
	case grammar.Plain:
		inner, own.facts = x.termsOf(line.Operands[0], s), x.because(line.When, s)
	case grammar.Lowest, grammar.Highest:
		inner = x.termsOfPick(answer, s)
	default: // a count or the like has no one line behind it
	}
	if len(line.Block.Lines) == 1 && len(inner) > 0 {
		return inner
	}
	if len(line.Block.Lines) > 1 {
		own.text, own.chosen, own.exception = own.text+": "+words(line.Name), true, line.When != nil
	}
	own.facts = distinct(append(own.facts, passed...))
	if !slices.ContainsFunc(inner, func(t term) bool { return t.chosen }) {
		inner = slices.DeleteFunc(inner, func(t term) bool { return !t.adjusts && !t.skipped })
	} else if !x.thorough && !slices.ContainsFunc(own.facts, isOnTable) {
		return inner
	}
	return append([]term{own}, inner...)
}

// termsOfPick explains the first item that gave `lowest` or `highest` its answer.
func (x *explainer) termsOfPick(answer program.Value, s setting) []term {
	line := s.line
	x.shadow.Visit(line, s.frame, func() bool {
		return !x.shadow.Holds(line.When, s.frame) || x.shadow.Eval(line.Operands[0], s.frame) != answer
	})
	terms, loop := x.termsOf(line.Operands[0], s), line.Loops[len(line.Loops)-1]
	if first := slices.IndexFunc(terms, func(t term) bool { return t.chosen }); first >= 0 && len(x.shadow.List(loop.List, s.frame)) > 1 {
		terms[first].text += " (" + x.name(loop.Type, s.frame[loop.Slot]) + ")"
	}
	return terms
}

func (x *explainer) adjustment(s setting) term {
	line := s.line
	amount := x.shadow.Eval(line.Operands[0], s.frame)
	t := term{line: line, facts: x.because(line.When, s), adjusts: true, exception: true}
	switch line.Form {
	case grammar.Plus:
		t.value = signed("+", line.Operands[0].Type, amount)
	case grammar.Minus:
		t.value = signed("-", line.Operands[0].Type, amount)
	case grammar.AtLeast, grammar.AtMost:
		t.value = string(line.Form) + " " + x.name(line.Operands[0].Type, amount)
	default:
		panic("narrate: an unknown adjustment, " + line.Form)
	}
	t.text = t.value + ": " + words(line.Name)
	return t
}

func signed(sign string, t program.Type, amount program.Value) string {
	return strings.NewReplacer("+-", "-", "--", "+").Replace(sign + strings.TrimSuffix(t.Format(amount), "+"))
}
