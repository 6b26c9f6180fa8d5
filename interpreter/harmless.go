package interpreter

import (
	"cmp"
	"context"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/stalemate"
)

// Harmless reports whether neither side can do harm: no play changes anything that the rules' `loss` reads or,
// without one, that the counting measure does. Odds cannot tell this of a fight that never ends.
// It is true only if that can be proved. Its only error is the context's.
func (f *Fight) Harmless(ctx context.Context) (bool, error) {
	harm := cmp.Or(f.board.Program.Losses, f.board.Counting)
	if harm == nil {
		return false, nil
	}
	harmless := false
	err := machine.Catch(func() { harmless = stalemate.NewJudge(ctx, f.board).Keeps(harm.Effects.Reads) })
	return harmless, err
}
