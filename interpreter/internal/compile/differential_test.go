package compile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
)

// A writer makes random expressions that mean the same to expr and to rules.
// It leaves brackets out wherever the types still fit, so that precedence is tested too.
type writer struct{ *rand.Rand }

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) bracket(text string) string {
	if w.IntN(3) == 0 {
		return "(" + text + ")"
	}
	return text
}

func (w writer) number(depth int) string {
	if depth == 0 {
		return w.pick("a", "b", "c", "0", "1", "2", "7")
	}
	x, y := w.number(w.IntN(depth)), w.number(depth-1)
	switch w.IntN(8) {
	case 0:
		return "- " + y
	case 1:
		return fmt.Sprintf("%s(%s, %s)", w.pick("min", "max"), x, y)
	case 2:
		return fmt.Sprintf("(%s ? %s : %s)", w.condition(depth-1), x, y)
	case 3:
		return w.bracket(y + " % " + w.pick("3", "-4", "c"))
	}
	return w.bracket(x + w.pick(" + ", " - ", " * ") + y)
}

func (w writer) condition(depth int) string {
	if depth == 0 {
		return w.pick("p", "q", "true", "false")
	}
	x, y, order := w.number(depth-1), w.number(w.IntN(depth)), w.pick(" < ", " <= ", " > ", " >= ")
	switch w.IntN(8) {
	case 0:
		return w.pick("not ", "!") + "(" + w.condition(depth-1) + ")"
	case 1:
		return x + w.pick(order, " == ", " != ") + y
	case 2:
		return x + order + y + w.pick(" < ", " >= ") + w.number(0)
	case 3:
		return fmt.Sprintf("(%s) %s [%s, %s]", x, w.pick("in", "not in"), y, w.number(0))
	case 4:
		return fmt.Sprintf("(%s) == (%s)", w.condition(depth-1), w.condition(w.IntN(depth)))
	}
	return w.bracket(w.condition(w.IntN(depth)) + w.pick(" and ", " or ", " && ", " || ") + w.condition(depth-1))
}

// Each expression is worked out twice: from constants when the rules load, and from parameters in play.
func TestExpressionsAgreeWithExpr(t *testing.T) {
	const rules = `
attributes facts { folded: TYPE = ZERO, played: TYPE = ZERO }
let a = %d
let b = %d
let c = %d
let p = %t
let q = %t
let folded = EXPRESSION
value played(a: int, b: int, c: int, p: bool, q: bool) { answer: EXPRESSION }
sequence s { both: set facts.folded = folded, set facts.played = played(a, b, c, p, q) }`
	w := writer{rand.New(rand.NewPCG(6, 7))}
	for i := range 500 {
		text, kind, zero := w.number(4), "state int", "0"
		if i%2 == 0 {
			text, kind, zero = w.condition(4), "state bool", "false"
		}
		a, b, c, p, q := w.IntN(11)-5, w.IntN(11)-5, 1+w.IntN(5), w.IntN(2) == 0, w.IntN(2) == 0
		want, err := expr.Eval(text, map[string]any{"a": a, "b": b, "c": c, "p": p, "q": q})
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		filled := strings.NewReplacer("TYPE", kind, "ZERO", zero, "EXPRESSION", text).Replace(fmt.Sprintf(rules, a, b, c, p, q))
		got, err := playOnce(t.Context(), mustLoad(t, filled), "s", abstractFight)
		if err != nil || got["facts.folded"] != fmt.Sprint(want) || got["facts.played"] != fmt.Sprint(want) {
			t.Fatalf("want %v, got %v, %v from:%s", want, got, err, filled)
		}
	}
}
