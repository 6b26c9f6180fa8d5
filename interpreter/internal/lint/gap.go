package lint

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

func firstMatchActs(block *program.Block) bool {
	return block.Kind == grammar.Value || block.Kind == grammar.Table
}

func mayFindNothing(line *program.Line) bool {
	return !alwaysAnswers(line) && (line.When != nil || len(line.Loops) > 0)
}

func (l *linter) checkGap(block *program.Block) {
	if !firstMatchActs(block) || mayBeNone(block.Type) || !mayFindNothing(block.Lines[len(block.Lines)-1]) || l.provesNoGap(block) {
		return
	}
	w, ok := l.findGap(block)
	if !ok {
		l.report(l.blame(undecidedGap(block), editOf(block), l.editAround(block)))
		return
	}
	addsItsWord := func(change *layer.Change) bool { return slices.Contains(w.words, change.Block+"."+change.Line) }
	l.report(l.blame(gap(block, w), editOf(block), addsItsWord, l.editAround(block)))
}

// provesNoGap takes ever more callers into account, since most blocks need none and few need many.
func (l *linter) provesNoGap(block *program.Block) bool {
	for _, callers := range []int{0, 1, 2, 3, 5, allTheWay} {
		answer := l.conceivable(func(w *open) {
			f, _ := w.reach(target{block: block}, callers)
			w.passOver(block.Lines, f)
			if callers == allTheWay || !l.vetting[block] {
				w.meetRequirements()
			}
		})
		if answer != found {
			return answer == never
		}
	}
	return false
}

// findGap sketches a route to the gap, which settles what matters, and then replays it with the usual choices for
// everything else. If that fails it allows one unusual choice, and then two.
// One hopeless route can take all of a search's steps, so short searches then start down others, half of them in a crowd.
func (l *linter) findGap(block *program.Block) (w witness, ok bool) {
	const mostDetours, restarts = 2, 12
	for restart := range uint64(restarts + 1) {
		for detours := range mostDetours + 1 {
			s := &search{stepsLeft: stepsPerQuestion / 2, detours: detours}
			if restart > 0 {
				s.stepsLeft, s.shuffle = stepsPerRestart, rand.New(rand.NewPCG(restart, uint64(detours)))
			}
			if w, ok = l.stage(block, s, restart%2 == 1); ok {
				return w, true
			}
		}
	}
	return w, false
}

// stage looks for a play of the cast that runs into a gap.
func (l *linter) stage(block *program.Block, s *search, crowded bool) (w witness, ok bool) {
	l.explore(s, func(t *trial) {
		if ok {
			return
		}
		c := &cast{trial: t, crowded: crowded, changed: map[string]value{}, sought: block}
		t.world, c.onFound = c, func(f *frame) { w, ok = c.describe(block, f), true }
		insist(!crowded || !t.positioned()) // twins would stand in different places
		f, from := t.reach(target{block: block}, allTheWay)
		t.passOver(block.Lines, f)
		c.replay(from)
		panic(deadEnd)
	})
	return w, ok
}

// A witness is a situation in which no line of a block matches.
type witness struct {
	facts    []string
	words    []string // the values of enums among them, as enum.value
	calledAt grammar.Span
}

func (w *witness) add(format string, args ...any) {
	if fact := fmt.Sprintf(format, args...); !slices.Contains(w.facts, fact) {
		w.facts = append(w.facts, fact)
	}
}

// describe says why each line failed. The trial has worked them all out already, so this chooses nothing.
func (w *cast) describe(block *program.Block, f *frame) witness {
	told := witness{calledAt: f.calledAt}
	for _, line := range block.Lines {
		if len(line.Loops) > 0 {
			told.add("`%s` finds no %s", line.Name, line.Loops[0].Type)
		} else {
			w.tell(&told, line.When, f)
		}
	}
	return told
}

func (w *cast) tell(told *witness, e *program.Expr, f *frame) {
	switch compares := e.Op >= program.Equal && e.Op <= program.GreaterOrEqual; {
	case e.Op == program.Const:
	case e.Op == program.Not:
		w.tell(told, e.Args[0], f)
	case e.Op == program.And || e.Op == program.Or:
		stopsEarly := w.holds(e.Args[0], f) == (e.Op == program.Or)
		if stopsEarly || w.holds(e.Args[1], f) != (e.Op == program.Or) {
			w.tell(told, e.Args[0], f)
		}
		if !stopsEarly {
			w.tell(told, e.Args[1], f)
		}
	case compares && e.Args[0].Op != program.Const && e.Args[1].Op != program.Const && isNumeric(e.Args[0].Type):
		told.add("`%s` %s `%s`", written(e.Args[0]), relation(w.shown(e.Args[0], f), w.shown(e.Args[1], f)), written(e.Args[1]))
	case compares && e.Args[0].Type.Kind != program.Text:
		w.tell(told, e.Args[0], f)
		w.tell(told, e.Args[1], f)
	case e.Op == program.OneOf && (e.Args[0].Type.Kind == program.Word || isNumeric(e.Args[0].Type)):
		w.tell(told, e.Args[0], f)
	case e.Op == program.Given:
		told.add("`%s.%s` is %s", written(e.Args[0]), e.Attribute.Name, [...]string{"left out", "given"}[w.shown(e, f)])
	case e.Op == program.Rolled && e.Type.Kind == program.Flag:
		told.add("the `%s` test %s", rollOf(e).Name, [...]string{"fails", "passes"}[w.shown(e, f)])
	default:
		shown := e.Type.Format(w.shown(e, f))
		if told.add("`%s` is %s", written(e), shown); e.Type.Kind == program.Word {
			told.words = append(told.words, e.Type.Enum.Name+"."+shown)
		}
	}
}

func (w *cast) shown(e *program.Expr, f *frame) program.Value {
	example, ok := w.valueOf(w.eval(e, f).term)
	insist(ok)
	return example
}

func isNumeric(t program.Type) bool { return t.Kind >= program.Number && t.Kind <= program.Angle }

func written(e *program.Expr) string { return grammar.Canonical(e.Span) }

func relation(a, b program.Value) string {
	switch {
	case a < b:
		return "is less than"
	case a > b:
		return "is more than"
	}
	return "equals"
}
