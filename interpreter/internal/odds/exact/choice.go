package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A crossroads is a choice, with the way to go on from it.
type crossroads[W any] struct {
	choice *machine.Choice // nil if there is just the usual way
	take   func(choice *machine.Choice, option int, w *world[W])
	// pooling is the number of the way in which the hits that wait have been pooled, if they have.
	pooling program.Value
}

// A dilemma is a choice in a world that has only what can still matter, all of it certain.
type dilemma[W any] struct {
	crossroads[W]
	world  *world[W]
	state  []program.Value // the world's, with the hits that wait
	worths []chance.Figure // of the options that are weighed
	best   int
	visits float64
}

// weighing is what an engine needs for choices.
type weighing[W any] struct {
	dilemmas []*dilemma[W]
	keys     chance.Tuples // by dilemma
	scorer   *goal.Scorer
	// valuation, if not nil, takes the worlds that end in place of the outcomes.
	valuation *valuation[W]
	// intercept, if not nil, takes the dilemmas in place of best play.
	intercept func(d *dilemma[W], w *world[W])
	// isAskedAbout says that the next choice is a dilemma even if it is not weighed.
	isAskedAbout bool
}

// offer plays a world on from a table's choice.
func (e *engine[W]) offer(node *script.Choice, w *world[W]) {
	d := e.ask(&node.Question, w)
	if !d.isMade() {
		splitBefore(e, node, w, d)
		return
	}
	take := func(choice *machine.Choice, option int, w *world[W]) { e.run(node.Take(choice, option), w) }
	e.choose(node, crossroads[W]{choice: node.Offered(d.answer), take: take}, w)
}

// choose plays a world on from a crossroads.
func (e *engine[W]) choose(node script.Node, at crossroads[W], w *world[W]) {
	if at.choice == nil || !at.choice.IsWeighed(e.board) && !e.isAskedAbout {
		at.take(at.choice, 0, w)
		return
	}
	site := node.Place()
	later := site.Later
	later.Include(site.Line.Effects)
	e.reveal(site, later, w, func(w *world[W]) {
		d := e.dilemmaFor(site, later, at, w)
		switch {
		case e.intercept != nil:
			e.intercept(d, w)
		case e.valuation != nil:
			e.weigh(d)
			e.valuation.add(&w.weight, d.worths[d.best])
		default:
			e.weigh(d)
			d.visits += e.numbers.Figure(&w.weight).Float
			at.take(at.choice, d.best, w)
		}
	})
}

// matters reports whether a cell can make a difference to some later rules.
func (e *engine[W]) matters(cell board.Cell, later program.Effects) bool {
	info := &e.board.Cells[cell]
	readsHits := later.ReadsHits || later.Reads.Has(program.LatestHits)
	switch {
	case info.Attribute != nil:
		return e.isLive(cell, later) || info.Attribute.ID == program.LatestHits && readsHits
	case info.Team != program.None && cell == e.board.CellsOf[info.Team].Received:
		return readsHits
	}
	return cell != e.board.HitCount
}

// reveal visits a world for each way in which all that matters can be.
func (e *engine[W]) reveal(site *script.Site, later program.Effects, w *world[W], visit func(*world[W])) {
	e.retire(w, later, site.Counting)
	for len(w.scattered) > 0 {
		e.gather(w, w.scattered[0], site)
	}
	scores := slices.DeleteFunc(slices.Clone(w.loose), func(f *factor[W]) bool { return !e.hasScores(f) })
	w.dropLoose(scores)
	isSeen := func(c column) bool { return e.isScore(c) || c.owned && e.matters(c.cell, later) }
	factors := slices.DeleteFunc(w.factors(), func(f *factor[W]) bool { return !slices.ContainsFunc(f.columns, isSeen) })
	var totals []table[W]
	for _, f := range scores {
		totals = e.joinSharing(totals, f.table, site.Line)
	}
	for _, t := range totals {
		factors = append(factors, e.newFactor(t))
	}
	e.split(w, factors, tie{by: site.Line, in: site.Line}, visit)
}

// dilemmaFor finds the dilemma of a world that has been revealed.
func (e *engine[W]) dilemmaFor(site *script.Site, later program.Effects, at crossroads[W], w *world[W]) *dilemma[W] {
	state := slices.Clone(w.state)
	for cell, value := range state {
		if value == recorded || !e.matters(board.Cell(cell), later) {
			state[cell] = e.board.Cells[cell].Start
		}
	}
	bare := e.newWorld(slices.Clone(state))
	bare.classes = w.classes
	for _, f := range w.loose {
		if e.hasScores(f) {
			bare.loose = append(bare.loose, f)
			state[f.columns[0].cell] += f.values[0]
		}
	}
	e.budget.Spend(40 * len(state))
	number, isNew := e.keys.Number(append(state, program.Value(site.ID), at.pooling))
	if isNew {
		e.dilemmas = append(e.dilemmas, &dilemma[W]{crossroads: at, world: bare, state: state})
		e.budget.Hold(400 + 40*len(state))
	}
	return e.dilemmas[number]
}

// weigh finds the worths of a dilemma's options, and the best.
func (e *engine[W]) weigh(d *dilemma[W]) {
	if d.worths != nil {
		return
	}
	for option := range d.choice.Weighed {
		worth := e.worth(d, d.choice, option)
		if option > 0 && goal.Prefers(d.choice.Side, worth, d.worths[d.best]) {
			d.best = option
		}
		d.worths = append(d.worths, worth)
	}
}

func (e *engine[W]) worth(d *dilemma[W], choice *machine.Choice, option int) chance.Figure {
	return e.value(func() {
		var w world[W]
		w.splitFrom(d.world)
		w.weight = e.one
		d.take(choice, option, &w)
	})
}
