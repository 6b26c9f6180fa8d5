package script

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

func (b *builder) sequence(block *program.Block, f machine.Frame, at scope) {
	at = at.beforeResets(block)
	lines := block.Lines
	for b.board.Looped && b.weighs(block.Effects) {
		next, spent := b.nextSpent(block, lines, at.spent)
		if spent == nil {
			break
		}
		b.lines(lines[:next], f, at.beforeAll(lines[next:]))
		lines = lines[next:]
		b.reset(block, spent, at.beforeAll(lines))
		for _, attribute := range spent {
			at.spent = at.spent.With(attribute.ID)
		}
	}
	b.lines(lines, f, at)
	b.reset(block, block.Resets, at)
}

// nextSpent finds the first of a sequence's last lines that has a choice, and before which some locals have had
// their last use. To reset those at once spares a state at the choice for each value that they could have.
// A team's locals are left alone, since like teams are ranked by them.
func (b *builder) nextSpent(
	sequence *program.Block, lines []*program.Line, known program.AttributeSet,
) (next int, spent []*program.Attribute) {
	for i, line := range lines {
		rest := scope{}.beforeAll(lines[i:]).later
		spent = slices.DeleteFunc(slices.Clone(sequence.Resets), func(local *program.Attribute) bool {
			return local.Owner == program.Team || local.Owner == program.Weapon ||
				known.Has(local.ID) || rest.Reads.Has(local.ID) || rest.Writes.Has(local.ID)
		})
		if len(spent) > 0 && b.weighs(line.Effects) {
			return i, spent
		}
	}
	return 0, nil
}

// reset puts a sequence's locals back to their start, where anything can have changed them. Each cell has a
// step of its own, so as not to tie teams together, except where a whole part is one number anyway.
func (b *builder) reset(sequence *program.Block, locals []*program.Attribute, at scope) {
	var runs [][]board.Cell
	ofPart := make([][]board.Cell, len(b.board.Parts))
	for _, attribute := range locals {
		if !b.volatile.Has(attribute.ID) {
			continue
		}
		for owner := range b.board.Count(attribute.Owner) {
			cell := b.board.Rating(attribute, owner).Cell
			if b.board.Looped && cell >= b.board.Shared {
				part := b.board.UnitOf(b.board.Cells[cell].Team).Part
				ofPart[part] = append(ofPart[part], cell)
			} else {
				runs = append(runs, []board.Cell{cell})
			}
		}
	}
	for _, cells := range append(runs, ofPart...) {
		if len(cells) > 0 {
			b.restart(sequence, cells, at)
		}
	}
}

func (b *builder) restart(sequence *program.Block, cells []board.Cell, at scope) {
	line := &program.Line{Block: sequence, Name: b.board.Cells[cells[0]].Attribute.Name, Span: sequence.Span}
	for _, cell := range cells {
		line.Effects.Writes = line.Effects.Writes.With(b.board.Cells[cell].Attribute.ID)
	}
	line.Effects.Reads = line.Effects.Writes
	run := func(m *machine.Machine, _ machine.Frame) {
		for _, cell := range cells {
			m.Restart(cell)
		}
	}
	b.step(piece{code: code{line: line, form: bookkeeping, number: int(cells[0])}, scope: at, run: run}, 1)
}
