package compile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A writer makes random expressions that mean the same to expr and to rules.
// It leaves brackets out wherever the types still fit, so that precedence is tested too.
type writer struct {
	*rand.Rand
	lists bool // which no constant may have
}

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
	x := w.number(w.IntN(depth))
	y := w.number(depth - 1)
	if w.lists && w.IntN(8) == 0 {
		return w.pick(
			fmt.Sprintf("count(%s, # > %s)", w.list(), y), fmt.Sprintf("sum(%s, # * (%s))", w.list(), y), "len("+w.list()+")",
			fmt.Sprintf("max([%s, %s])", x, y), fmt.Sprintf("[%s, %s][c %% 3 - 1]", x, y), fmt.Sprintf("min(%s, %s, b)", x, y),
		)
	}
	switch w.IntN(8) {
	case 0:
		return "- " + y
	case 1:
		return fmt.Sprintf("%s(%s, %s)", w.pick("min", "max"), x, y)
	case 2:
		return fmt.Sprintf("(%s ? %s : %s)", w.condition(depth-1), x, y)
	case 3:
		return w.bracket(y + " % " + w.pick("3", "-4", "c"))
	case 4:
		return "abs(" + y + ")"
	}
	return w.bracket(x + w.pick(" + ", " - ", " * ") + y)
}

func (w writer) list() string {
	return w.pick("(a..b)", "(1..c)", "[a, b, 2]", "filter(-2..c, # != a)", "map(1..c, # - b)")
}

func (w writer) condition(depth int) string {
	if depth == 0 {
		return w.pick("p", "q", "true", "false")
	}
	x := w.number(depth - 1)
	y := w.number(w.IntN(depth))
	order := w.pick(" < ", " <= ", " > ", " >= ")
	if w.lists && w.IntN(8) == 0 {
		return w.pick(fmt.Sprintf("%s(%s, #%s%s)", w.pick("any", "all", "none"), w.list(), order, x),
			fmt.Sprintf("(%s) in %s", x, w.list()))
	}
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
	w := writer{Rand: rand.New(rand.NewPCG(6, 7))}
	for i := range thorough.Cases(t, 500) {
		text := w.number(4)
		kind := "state int"
		zero := "0"
		if i%2 == 0 {
			text = w.condition(4)
			kind = "state bool"
			zero = "false"
		}
		a := w.IntN(11) - 5
		b := w.IntN(11) - 5
		c := 1 + w.IntN(5)
		p := w.IntN(2) == 0
		q := w.IntN(2) == 0
		want, err := expr.Eval(text, map[string]any{"a": a, "b": b, "c": c, "p": p, "q": q})
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		filled := strings.NewReplacer("TYPE", kind, "ZERO", zero, "EXPRESSION",
			text).Replace(fmt.Sprintf(rules, a, b, c, p, q))
		got, err := playOnce(t.Context(), mustLoad(t, filled), "s", abstractFight)
		if err != nil || got["facts.folded"] != fmt.Sprint(want) || got["facts.played"] != fmt.Sprint(want) {
			t.Fatalf("want %v, got %v, %v from:%s", want, got, err, filled)
		}
	}
}

// Machines share an expression's bytecode, so several work each one out at once, on many inputs.
func TestConcurrentRunsAgreeWithExpr(t *testing.T) {
	w := writer{Rand: rand.New(rand.NewPCG(8, 9)), lists: true}
	for i := range thorough.Cases(t, 200) {
		text := w.number(3)
		if i%2 == 0 {
			text = w.condition(3)
		}
		rules := mustLoad(t, "sequence s { a: nothing }\nvalue v(a: int, b: int, c: int, p: bool, q: bool) { answer: ("+text+
			") }")
		answer := rules.Blocks[1].Lines[0].Operands[0]
		oracle, err := expr.Compile(text, expr.Optimize(false))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		board, err := layOut(t.Context(), rules, "s", abstractFight)
		if err != nil {
			t.Fatal(err)
		}
		var machines sync.WaitGroup
		for seed := range uint64(3) {
			machines.Go(func() {
				m := play.NewGame(t.Context(), board, nil).Machine
				random := rand.New(rand.NewPCG(seed, 0))
				for range 50 {
					a := random.IntN(12) - 5
					b := random.IntN(3)
					c := 1 + random.IntN(2)
					p := random.IntN(2)
					q := random.IntN(2)
					want, err := expr.Run(oracle, map[string]any{"a": a, "b": b, "c": c, "p": p == 1, "q": q == 1})
					got := m.Eval(answer, machine.Frame{
						program.Value(a), program.Value(b), program.Value(c), program.Value(p), program.Value(q),
					})
					if err != nil || answer.Type.Format(got) != fmt.Sprint(want) {
						t.Errorf("%s with %v: got %v, want %v, %v", text, []int{a, b, c, p, q}, got, want, err)
						return
					}
				}
			})
		}
		machines.Wait()
	}
}
