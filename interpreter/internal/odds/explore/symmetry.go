package explore

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A view shows a state with a task's subject in the place of its first twin, so that twins share one memo.
type view struct {
	State
	swap       board.Swap
	subject    program.Value
	singledOut bool
}

func (v *view) Read(cell board.Cell, by *program.Line) program.Value {
	if cell == board.Subject {
		v.singledOut = true
		return v.subject
	}
	return v.State.Read(v.swap.Cell(cell), by)
}

// A watch records what a task reads, and is the one place that decides whether the task tells twins apart.
//
// Twins differ only in name and state. So a task does for its subject what it would do for a twin in the
// same state, unless it reaches the others: by going through their side, or through a hit. And a hit is as good
// as one from a twin of its source, unless the task touches that team's state, or could compare it with another.
// When either happens, the watch adds a read of which twin it is. A memo then branches there, as on any other cell.
type watch struct {
	board *board.Board
	view  view
	task  *script.Task
	reads []Read // as the view numbers them

	noted   []int // by cell: the last task that read it
	touched []int // by team: the last task that read or changed a cell of its unit
	tasks   int
	listed  [2]bool       // by side: its teams were gone through
	sources []*board.Unit // those that a rule found to have scored a hit
	inHand  bool          // the hit in hand was asked for its source
	named   bool          // the result may depend on which twin a team is
	allHits bool          // the list of hits was gone through
}

func newWatch(b *board.Board) watch {
	return watch{board: b, noted: make([]int, len(b.Cells)), touched: make([]int, len(b.Teams))}
}

func (w *watch) begin(task *script.Task) {
	w.task = task
	w.reads = w.reads[:0]
	w.sources = w.sources[:0]
	w.listed = task.Holds
	w.inHand = false
	w.allHits = false
	w.tasks++
	w.named = false
	if task.Names {
		w.name(task.Line)
	}
}

func (w *watch) name(by *program.Line) {
	w.named = true
	if w.task.Subject != program.None {
		w.note(board.Subject, by)
	}
}

// Read gives a cell's value at the start of the task. The outermost scope asks only once for each.
func (w *watch) Read(cell board.Cell, by *program.Line) program.Value {
	info := &w.board.Cells[cell]
	switch {
	case cell == board.SourceInHand:
		w.note(board.TwinInHand, by)
		w.inHand = true
		return w.view.AnySource()
	case cell == board.NameAsked:
		w.name(by)
	case cell == board.HitsListed:
		w.allHits = true
	case info.Role == board.Provenance:
		w.sources = append(w.sources, w.board.UnitOf(info.Team))
		w.reach(w.board.UnitOf(info.Team).Side, by)
	case cell.IsOf(board.Shuffled):
		w.listed[cell.SideIn(board.Shuffled)] = true
		w.reach(cell.SideIn(board.Shuffled), by)
		if w.board.Looped {
			w.checkSources(by)
			return w.note(cell, by)
		}
	case info.Attribute != nil && !w.task.Volatile.Has(info.Attribute.ID):
		return info.Start // which is the same for twins
	default:
		w.touch(cell, by)
		return w.note(cell, by)
	}
	w.checkSources(by)
	return 0
}

// note makes the result depend on a cell.
func (w *watch) note(cell board.Cell, by *program.Line) (value program.Value) {
	if w.noted[cell] != w.tasks {
		seen := w.view.swap.Cell(cell)
		value = w.view.Read(seen, by)
		w.noted[cell] = w.tasks
		w.reads = append(w.reads, Read{seen, value, by})
	}
	return value
}

// reach notes that the task has come to a side's teams other than through its variables.
func (w *watch) reach(side program.Value, by *program.Line) {
	if subject := w.task.Subject; subject != program.None && w.board.UnitOf(subject).Side == side {
		w.note(board.Subject, by)
	}
}

// touch notes that the task reads or changes a cell.
func (w *watch) touch(cell board.Cell, by *program.Line) {
	if team := w.board.Cells[cell].Team; team != program.None {
		w.touched[w.board.UnitOf(team).Teams[0]] = w.tasks
		w.checkSources(by)
	}
}

func (w *watch) checkSources(by *program.Line) {
	if len(w.sources) == 0 {
		return
	}
	apart := w.named || slices.ContainsFunc(w.sources, func(unit *board.Unit) bool {
		return w.touched[unit.Teams[0]] == w.tasks || w.task.Line.Effects.Compares && (w.allHits || w.listed[unit.Side])
	})
	if w.inHand && apart {
		w.note(board.SourceInHand, by)
	}
	if w.allHits || !w.inHand {
		w.note(board.TwinsListed, by)
		if apart {
			w.note(board.SourcesListed, by)
		}
	}
}
