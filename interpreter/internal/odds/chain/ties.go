package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// tie notes that the turns are not independent. The line in hand is then swept by itself or, if it was, explored whole.
func (s *sweep[W]) tie() {
	if len(s.nodes) > 1 {
		s.ties[s.node.Line] = unfused
	} else {
		s.ties[s.node.Line] = whole
	}
	machine.Halt(errStartAgain)
}

// isOwn reports whether a cell that the turn in hand reads is of its own unit. If not, it checks that it may be read.
func (s *sweep[W]) isOwn(unit *board.Unit, cell board.Cell) bool {
	if unit == s.unit {
		return true
	}
	s.checkFusing(cell)
	if part := &s.board.Parts[unit.Part]; part == s.part {
		s.looksAround = true
		attribute := s.board.Cells[cell].Attribute
		if attribute != nil && slices.ContainsFunc(s.met, func(f *fate[W]) bool { return f.changes.Has(attribute.ID) }) {
			s.tie()
		}
	} else if slices.Contains(s.posted, cell) && s.Read(cell, nil) != 0 {
		s.tie()
	}
	return false
}

// Read gives a variable to the turn in hand, and notes that it was read.
func (s *sweep[W]) Read(variable board.Cell, _ *program.Line) program.Value {
	e := s.engine
	for _, read := range s.reads {
		if read.Cell == variable {
			return read.Value
		}
	}
	if slices.Contains(s.pending, variable) || s.hasSwept(variable) {
		s.tie()
	}
	s.checkFusing(variable)
	value := e.need(variable)
	s.reads = append(s.reads, explore.Read{Cell: variable, Value: value})
	return value
}

// hasSwept reports whether a variable is the census of a part that the line has been through.
func (s *sweep[W]) hasSwept(variable board.Cell) bool {
	return slices.ContainsFunc(s.earlier, func(part *board.Part) bool {
		return part.Census == variable && (!areOverHits(s.nodes) || s.need(board.Struck.Of(part.Side)) != 0)
	})
}

func areOverHits(nodes []*script.Sweep) bool {
	return !slices.ContainsFunc(nodes, func(node *script.Sweep) bool { return !node.OverHits })
}
