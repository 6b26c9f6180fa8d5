// Package overview says in a few lines what a fight assumes: the range, who attacks whom with what, how many
// dice they roll, and the score that they need.
//
// It knows no game. It has the real machine rehearse the play with dice that always lead on to the next step,
// in a world where no hit lands and no team comes to harm. So each side is seen to attack at full strength.
// An attack is a table that rolls before any table around it has, together with all that the table goes on to do.
package overview

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Of gives the lines for a board. Its only error is the context's: if the rules stop
// the rehearsal, it leaves the attacks out, and working out the odds will say why.
func Of(ctx context.Context, b *board.Board, used *usage.Usage) ([]string, error) {
	r := newRehearsal(ctx, b)
	err := machine.Catch(func() { r.Machine.Run(b.Play) })
	var lines []string
	if used.Distance {
		lines = append(lines, rangeLine(b))
	}
	if err != nil && !errors.Is(err, errSeenEnough) {
		return lines, ctx.Err()
	}
	return append(lines, attackLines(b, r.attacks, r.repeats)...), nil
}
