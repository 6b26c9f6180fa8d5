package exact

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// pool adds up the hits of each class, as the hits of its first source. It gives the factors that own those counts.
func (e *engine[W]) pool(w *world[W], classes []*class[W], firsts []program.Value, by *program.Line) []*factor[W] {
	pooledIn := func(cell board.Cell) board.Cell {
		if info := &e.board.Cells[cell]; info.Role == board.HitsScored {
			return e.board.Sources[classes[info.Owner].members[0]].Scored
		}
		return cell
	}
	scoring := slices.DeleteFunc(w.factors(), func(f *factor[W]) bool { return !e.hasScores(f) })
	w.dropLoose(scoring)

	// Most shots change nothing but their count, and those are added up as plain numbers.
	var pools []table[W]
	shots := map[board.Cell][]chance.Spread[W]{}
	most := map[board.Cell]int{}
	for _, f := range scoring {
		if cell := pooledIn(f.columns[0].cell); len(f.columns) == 1 {
			shots[cell] = append(shots[cell], chance.Gather(e.numbers, f.values, f.weights))
			most[cell] += int(slices.Max(f.values))
		} else {
			pools = e.joinSharing(pools, e.regroup(f.table, pooledIn), by)
		}
	}
	for _, first := range firsts {
		if cell := e.board.Sources[first].Scored; len(shots[cell]) > 0 {
			e.dealer.Machine.CheckHits(most[cell])
			total := e.calculator.Sum(shots[cell])
			pools = e.joinSharing(pools, table[W]{[]column{{cell, false}}, total.Values(), total.Weights}, by)
		}
	}

	var factors []*factor[W]
	for _, t := range pools {
		for i, c := range t.columns {
			t.columns[i].owned = c.owned || e.isScore(c) // a count starts from 0, so its change is its value
		}
		u := e.updateTo(t)
		w.install(u)
		if u.owner != nil {
			factors = append(factors, u.owner)
		}
	}
	return factors
}

func (e *engine[W]) hasScores(f *factor[W]) bool { return slices.ContainsFunc(f.columns, e.isScore) }

func (e *engine[W]) isScore(c column) bool {
	return e.board.Cells[c.cell].Role == board.HitsScored
}

// joinSharing adds a table to a list, joined with those that count hits of the same class.
func (e *engine[W]) joinSharing(pools []table[W], added table[W], by *program.Line) []table[W] {
	pools = slices.DeleteFunc(pools, func(t table[W]) bool {
		shares := slices.ContainsFunc(t.columns, func(c column) bool { return e.isScore(c) && added.find(c.cell) >= 0 })
		if shares {
			e.budget.suspect(tie{by: by, in: by}, e.budget.cases*float64(t.size()*added.size()))
			added = e.join(t, added)
		}
		return shares
	})
	return append(pools, added)
}
