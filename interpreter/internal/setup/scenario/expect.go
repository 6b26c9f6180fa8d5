package scenario

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// Expect is what a scenario's `expect` asks for. Its names are as typed.
type Expect struct {
	Outcomes        []Expectation
	Acts, NeverActs []grammar.Name // rules, as block.line
	Illegal         *Illegal       // nil if it is not asked
}

// An Expectation is the chance of one value of an outcome, or the outcome's mean.
type Expectation struct {
	Outcome   string
	Span      grammar.Span // the outcome's name
	Value     string       // as typed; "" for a mean
	Mean      bool
	Endless   bool // it is of no outcome, but is the chance that the play never ends
	Goal      bool // nor this, which is the mean of the goal
	Want      Figure
	ValueSpan grammar.Span // the value, or the word `mean`
}

// HasExpect reports whether the scenario has an `expect`.
func (d *Document) HasExpect() bool {
	_, given := d.fields.get("expect")
	return given
}

// Expect reads the scenario's `expect`. If there is none, it asks for nothing, and that is no error.
// The words `endless`, `goal` and `illegal` give way to outcomes of those names.
func (d *Document) Expect(outcomes ...string) (Expect, grammar.Diagnostics) {
	var expect Expect
	f, given := d.fields.get("expect")
	if !given {
		return expect, nil
	}
	var r report
	if r.checksSomething(f) {
		r.is(f.value, mapping, "a mapping from outcomes to what is expected")
	}
	for _, check := range f.value.fields {
		switch {
		case !r.checksSomething(check):
		case check.key == "acts":
			expect.Acts = r.names(check.value)
		case check.key == "never_acts":
			expect.NeverActs = r.names(check.value)
		case check.key == "endless" && find(outcomes, check.Text) < 0:
			endless := Expectation{
				Outcome: check.Text, Span: check.Span, Endless: true, Want: r.chance(check.value), ValueSpan: check.value.span,
			}
			expect.Outcomes = append(expect.Outcomes, endless)
		case check.key == "illegal" && find(outcomes, check.Text) < 0:
			expect.Illegal = r.illegal(check.value)
		case check.key == "goal" && find(outcomes, check.Text) < 0:
			expect.Outcomes = append(expect.Outcomes, r.goal(check))
		default:
			expect.Outcomes = append(expect.Outcomes, r.expectations(check)...)
		}
	}
	if r.failures > 0 {
		return Expect{}, r.found.Sorted()
	}
	return expect, nil
}

// An Illegal says whether the given allocations break a rule.
type Illegal struct {
	Is   bool
	Rule grammar.Name // its text is empty if any will do
}

func (r *report) illegal(n *node) *Illegal {
	if n.shape == scalar && strings.Contains(n.text, ".") {
		return &Illegal{true, grammar.Name{Text: n.text, Span: n.span}}
	}
	return &Illegal{r.flag(n), grammar.Name{Span: n.span}}
}

// goal reads the goal's mean, which may be written as a chance.
func (r *report) goal(check field) Expectation {
	read := r.mean
	if strings.Contains(check.value.text, "%") {
		read = r.chance
	}
	return Expectation{
		Outcome: check.Text, Span: check.Span, Goal: true, Mean: true, Want: read(check.value), ValueSpan: check.value.span,
	}
}

func (r *report) checksSomething(f field) bool {
	if f.value.blank() {
		r.fail(checksNothing, f.Span, f.Text)
	}
	return !f.value.blank()
}

func (r *report) expectations(outcome field) []Expectation {
	n := outcome.value
	if n.shape == scalar {
		return []Expectation{{Outcome: outcome.Text, Span: outcome.Span, Value: n.text, Want: certain(), ValueSpan: n.span}}
	}
	r.is(n, mapping, "one value, or a mapping from values to chances,")
	expectations := make([]Expectation, len(n.fields))
	for i, f := range n.fields {
		e := Expectation{Outcome: outcome.Text, Span: outcome.Span, Mean: f.key == "mean", ValueSpan: f.Span}
		if e.Mean {
			e.Want = r.mean(f.value)
		} else {
			e.Value = f.Text
			e.Want = r.chance(f.value)
		}
		expectations[i] = e
	}
	return expectations
}
