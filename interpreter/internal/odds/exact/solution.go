package exact

import (
	"iter"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A solution is an engine that has played its board through. It implements [goal.Solution].
type solution[W any] struct {
	budget    *meter
	build     scriptBuilder
	newEngine func() *engine[W]

	// These are made afresh whenever a class is cut, or the work is cut off.
	engine *engine[W]
	odds   *chance.Odds
}

type scriptBuilder func(*machine.Machine, script.Solver) script.Node

// solve plays the board through. Where forks at tables are in doubt, only the rules can show whether they pay.
// If they do they tend to pay well, so they get a short try first, and at the last any work that is left.
func (s *solution[W]) solve(b *board.Board) {
	const share = 1.0 / 32
	play := func() { s.attempt(func() {}) }
	if !script.SuitsForks(b) && !s.budget.Try(share, play) {
		s.build = script.BuildWithWholeTables
		if !budget.Fits(play) {
			s.build = script.Build
		}
	}
	play()
}

// attempt asks something of the engine, and has that play first if it must.
func (s *solution[W]) attempt(ask func()) {
	work := func() {
		if s.engine == nil {
			s.engine = s.newEngine()
			s.odds = s.engine.play(s.build)
		}
		ask()
	}
	machine.Retry(errStartAgain, work, func() { s.engine = nil })
}

// ask is [solution.attempt] for a question that comes after the odds.
func (s *solution[W]) ask(question func(*engine[W])) {
	s.budget.Renew()
	s.attempt(func() { question(s.engine) })
}

// Pick implements [goal.Solution].
func (s *solution[W]) Pick(at machine.Situation) (pick int) {
	s.ask(func(e *engine[W]) {
		choice, d := e.adopt(at)
		e.weigh(d)
		pick = slices.Index(choice.Options, d.choice.Options[d.best])
	})
	return pick
}

// Worths implements [goal.Solution].
func (s *solution[W]) Worths(at machine.Situation) (worths []float64) {
	s.ask(func(e *engine[W]) {
		choice, d := e.adopt(at)
		worths = nil
		for option := range choice.Options {
			worths = append(worths, e.worth(d, choice, option).Float)
		}
	})
	return worths
}

// Worth implements [goal.Solution].
func (s *solution[W]) Worth(at machine.Situation) (worth float64) {
	s.ask(func(e *engine[W]) { worth = e.valueFrom(e.dealer.Machine.Adopt(at)).Float })
	return worth
}

// adopt gives the choice of a situation, in the engine's own terms, and its dilemma.
func (e *engine[W]) adopt(at machine.Situation) (choice *machine.Choice, found *dilemma[W]) {
	at = e.dealer.Machine.Adopt(at)
	e.intercept = func(d *dilemma[W], _ *world[W]) { found = d }
	e.isAskedAbout = true
	e.valueFrom(at)
	e.intercept = nil
	e.isAskedAbout = false
	return at.Choice, found
}

// valueFrom gives the goal's mean from a situation that has been adopted.
func (e *engine[W]) valueFrom(at machine.Situation) chance.Figure {
	w := e.newWorld(at.State())
	var scores update[W]
	for i, source := range e.board.Sources {
		e.fix(&scores, column{source.Scored, false}, w.state[source.Scored])
		w.state[source.Scored] = 0
		w.classes = append(w.classes, e.classOf([]program.Value{program.Value(i)}))
	}
	w.install(&scores)
	w.state[board.TwinsListed] = e.numberOf(w.classes)
	w.split = true
	return e.value(func() { e.run(script.Seek(e.first, at.Trail), w) })
}

// MeanWith implements [goal.Solution].
func (s *solution[W]) MeanWith(policy goal.Policy) (mean chance.Figure, met iter.Seq[*goal.Decision]) {
	s.ask(func(e *engine[W]) {
		values := map[*dilemma[W]]chance.Figure{}
		e.intercept = func(d *dilemma[W], w *world[W]) {
			if _, known := values[d]; !known {
				option := 0
				if policy != nil {
					option = policy(e.shown(d))
				}
				values[d] = e.worth(d, d.choice, option)
			}
			e.valuation.add(&w.weight, values[d])
		}
		mean = e.value(func() { e.run(e.first, e.newWorld(e.board.StartState())) })
		e.intercept = nil
	})
	return mean, slices.Values([]*goal.Decision(nil))
}

// Decisions implements [goal.Solution].
func (s *solution[W]) Decisions() iter.Seq[*goal.Decision] {
	return func(yield func(*goal.Decision) bool) {
		s.ask(func(*engine[W]) {})
		for _, d := range s.engine.dilemmas {
			if d.visits > 0 && !yield(s.engine.shown(d)) {
				return
			}
		}
	}
}

func (e *engine[W]) shown(d *dilemma[W]) *goal.Decision {
	state := func() []program.Value { return d.state }
	worths := func() (floats []float64) {
		for _, worth := range d.worths {
			floats = append(floats, worth.Float)
		}
		return floats
	}
	at := machine.Situation{Choice: d.choice, State: state, Machine: e.dealer.Machine}
	return &goal.Decision{Situation: at, Worths: worths, Best: d.best, Visits: d.visits, Opening: d.visits}
}
