package explore

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A scope is a task or a call that is being explored. It sees the state as its caller had it, under an
// overlay of its own changes, and records what it reads from there.
type scope[W any] struct {
	board  *board.Board
	outer  Reader
	caller *scope[W]
	depth  int

	reads  []Read
	readAt []int32 // by cell: 1 more than its index in reads, or 0

	overlay []Change // in the order of their cells
	path    path[W]
	// undecided says that the last choice on the path has not been applied yet. If the run ends
	// first, all of that choice's branches are taken at once, and the run need not be repeated for each.
	undecided bool
}

func (x *Explorer[W]) open(outer Reader) *scope[W] {
	depth := 0
	if x.scope != nil {
		depth = x.scope.depth + 1
	}
	if depth == len(x.scopes) {
		x.scopes = append(x.scopes, &scope[W]{board: x.board, depth: depth, readAt: make([]int32, len(x.board.Cells))})
	}
	s := x.scopes[depth]
	for _, read := range s.reads {
		s.readAt[read.Cell] = 0
	}
	s.outer = outer
	s.caller = x.scope
	s.reads = s.reads[:0]
	s.overlay = s.overlay[:0]
	s.undecided = false
	s.path = path[W]{choices: s.path.choices[:0]}
	x.scope = s
	return s
}

func (s *scope[W]) find(cell board.Cell) (index int, changed bool) {
	low := 0
	high := len(s.overlay)
	for low < high {
		if middle := (low + high) / 2; s.overlay[middle].Cell < cell {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(s.overlay) && s.overlay[low].Cell == cell
}

// Read implements [Reader].
func (s *scope[W]) Read(cell board.Cell, by *program.Line) program.Value {
	i, changed := s.find(cell)
	if !changed {
		return s.start(cell, by)
	}
	info := &s.board.Cells[cell]
	// Going through a side is told by the read of this cell, even where its value is known.
	if info.Update == program.Counter || info.Attribute == nil {
		return info.Apply(s.start(cell, by), s.overlay[i].By)
	}
	return info.Apply(info.Start, s.overlay[i].By)
}

// start reads the value that a cell had when the scope was opened.
func (s *scope[W]) start(cell board.Cell, by *program.Line) program.Value {
	if s.readAt[cell] == 0 {
		s.reads = append(s.reads, Read{cell, s.outer.Read(cell, by), by})
		s.readAt[cell] = int32(len(s.reads))
	}
	return s.reads[s.readAt[cell]-1].Value
}

func (s *scope[W]) change(cell board.Cell, by program.Value) {
	info := &s.board.Cells[cell]
	i, changed := s.find(cell)
	if changed {
		by = info.Then(s.overlay[i].By, by)
	}
	// A change that is known to leave a cell as it began is dropped, so that more runs end alike.
	idle := by == 0
	if info.Update == program.Overwrite {
		idle = s.readAt[cell] != 0 && s.reads[s.readAt[cell]-1].Value == by
	}
	switch {
	case changed && idle:
		s.overlay = slices.Delete(s.overlay, i, i+1)
	case changed:
		s.overlay[i].By = by
	case !idle:
		s.overlay = slices.Insert(s.overlay, i, Change{cell, by})
	}
}

// decide applies the last choice on the path, if that is still to do.
func (s *scope[W]) decide() {
	if s.undecided {
		s.undecided = false
		made := &s.path.choices[s.path.next-1]
		s.apply(made, made.taken)
	}
}

func (s *scope[W]) apply(c *choice[W], branch int) {
	if c.overlays != nil {
		s.overlay = append(s.overlay[:0], c.overlays.at(branch)...)
		return
	}
	for i, by := range c.call.Row(branch) {
		if by != Unchanged {
			s.change(c.call.Cells[i], by)
		}
	}
}

// A path is the choices of the run in progress. A run makes the same ones as the last, as far as they go.
type path[W any] struct {
	choices []choice[W]
	next    int
}

// A choice is among the results of a draw, the endings of a call, or the overlays that a loop can end with.
type choice[W any] struct {
	weights  []W
	results  []program.Value
	call     *Transition[W]
	overlays *endings[W]
	taken    int
}

func (p *path[W]) atEnd() bool     { return p.next == len(p.choices) }
func (p *path[W]) add(c choice[W]) { p.choices = append(p.choices, c) }

func (p *path[W]) follow() *choice[W] {
	p.next++
	return &p.choices[p.next-1]
}

// advance goes on to the next path, like an odometer, and reports whether there is one.
func (p *path[W]) advance() bool {
	for p.next = 0; len(p.choices) > 0; p.choices = p.choices[:len(p.choices)-1] {
		last := &p.choices[len(p.choices)-1]
		last.taken++
		if last.taken < len(last.weights) {
			return true
		}
	}
	return false
}
