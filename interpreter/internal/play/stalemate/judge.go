// Package stalemate proves that a loop can never end, so that a play need not go on to the limit on turns.
//
// A position is the state at the head of a loop, with the cells that are unlikely to matter left blank. A [Judge]
// looks at a play's position now and then, and tries for a proof from there.
//
// The proof is an abstract interpretation. The machine runs the loop with a set of values in each cell, along every
// path of the dice and the choices, until the sets stop growing. They then cover every state that the play can reach.
// If the loop's condition is false for them all, the play is stuck. Whatever cannot be followed, such as a rule that
// reads a total with no bound, is taken to do all that it could. So a stalemate may be missed, but a play that can end
// is never taken for one. The same sets, for a whole play, can show that it harms nobody.
//
// Like teams that could change places in their order are peers. They are given the same sets, so one can stand for all.
package stalemate

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A proof is tried every so many turns. Each failure doubles that, so that slow fights spend little on it.
const (
	shortestWait = 32
	longestWait  = 1024
)

const mostVerdicts = 100_000

// blank stands in a position for a value that is left open.
const blank program.Value = math.MinInt64

// A Judge watches the loops of a series of plays. It stops as a machine does.
type Judge struct {
	// MayStray says, by side, whether it may give other than the usual answers. At first that is as the board has it.
	MayStray [2]bool

	ctx   context.Context
	board *board.Board

	// What it says follows from the plays since it was reset. The verdicts outlive that, but only save work.
	wait     int
	proven   map[digest]bool
	previous []program.Value // the state when it last looked
	verdicts map[digest]bool

	position []program.Value
	key      []byte
}

type digest [sha256.Size]byte

// NewJudge makes a judge for a board.
func NewJudge(ctx context.Context, b *board.Board) *Judge {
	j := &Judge{ctx: ctx, board: b, wait: shortestWait, proven: map[digest]bool{}, verdicts: map[digest]bool{}}
	for _, side := range board.Sides {
		j.MayStray[side] = b.Weighs(side)
	}
	return j
}

// Reset starts a new series of plays.
func (j *Judge) Reset() {
	j.wait = shortestWait
	j.previous = j.previous[:0]
	clear(j.proven)
}

// Hurry has a proof tried after a loop's second turn.
func (j *Judge) Hurry() { j.wait = 2 }

// Looks reports whether it would look at the state of a loop that has had some turns.
func (j *Judge) Looks(turns int) bool {
	const recallEvery = 8
	return turns > 0 && (len(j.proven) > 0 && turns%recallEvery == 0 || (turns+1)%j.wait <= 1)
}

// IsStuck reports whether a loop that has had some turns, and is about to have another, is known never to end.
func (j *Judge) IsStuck(loop machine.Loop, turns int, state []program.Value) bool {
	if !j.Looks(turns) {
		return false
	}
	isAimedAt := func(cells board.TeamCells) bool { return state[cells.Aimed] != board.NoHits }
	if j.board.Play.Effects.Aims && slices.ContainsFunc(j.board.CellsOf, isAimedAt) {
		return false // a position has no place for hits that wait on a team
	}
	position := j.look(loop, state)
	if j.proven[position] {
		return true
	}
	return turns > 0 && turns%j.wait == 0 && j.try(loop, position)
}

func (j *Judge) try(loop machine.Loop, position digest) bool {
	stuck, known := j.verdicts[position]
	if !known {
		if len(j.verdicts) == mostVerdicts {
			clear(j.verdicts)
		}
		stuck = j.prove(loop)
		j.verdicts[position] = stuck
	}
	if !stuck {
		j.wait = min(2*j.wait, longestWait)
		return false
	}
	j.wait = max(j.wait/2, shortestWait)
	j.proven[position] = true
	return true
}

// look notes the position. It leaves open whatever is unlikely to matter, so that one proof serves many states.
func (j *Judge) look(loop machine.Loop, state []program.Value) digest {
	b := j.board
	j.position = append(j.position[:0], state...)
	j.key = binary.AppendUvarint(j.key[:0], uint64(loop.Line.ID))
	j.key = binary.AppendUvarint(j.key, uint64(slices.Index(loop.Line.Actions, loop.Action)))
	for _, value := range loop.Frame {
		j.key = binary.AppendVarint(j.key, int64(value))
	}
	for cell := range board.Cell(len(state)) {
		info := &b.Cells[cell]
		switch {
		case info.Role == board.Constant || isBookkeeping(info, cell):
			j.position[cell] = info.Start
			continue
		case info.Update == program.Counter && len(j.previous) > 0 && state[cell] != j.previous[cell],
			info.Role == board.Ordinary && info.Attribute != nil && !b.Reads.Has(info.Attribute.ID):
			j.position[cell] = blank
		}
		j.key = binary.AppendVarint(j.key, int64(j.position[cell]))
	}
	j.previous = append(j.previous[:0], state...)
	return sha256.Sum256(j.key)
}

// isBookkeeping reports whether a proof can do without a cell. Of the latest hits, it needs only who was struck.
func isBookkeeping(info *board.CellInfo, cell board.Cell) bool {
	if info.Attribute != nil {
		return info.Attribute.ID == program.LatestHits
	}
	return info.Role != board.HitsScored && !cell.IsOf(board.Struck)
}
