package upgrade

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/hulldown/hulldown/interpreter/internal/check/expect"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// rehearsals is how often a scenario is played. A house rule that replaces a sequence may load, and yet leave out
// a step that newer lines rely on.
const rehearsals = 10

// rehearse gives the errors that stop a scenario from being played or tested.
func rehearse(ctx context.Context, rules *program.Program, document *scenario.Document) error {
	setup, found := document.Bind(rules, nil)
	if err := found.Err(); err != nil {
		return err
	}
	b, _, err := play.LayOut(ctx, rules, setup)
	if err != nil {
		return err
	}
	_, found = expect.Read(document, b)
	if found.Err() != nil || document.HasDice { // other dice may need ratings that it does not give
		return found.Err()
	}
	random := rand.New(rand.NewPCG(1, 1))
	dice := func(_ *program.Line, sides int) int { return 1 + random.IntN(sides) }
	for range rehearsals {
		err := play.NewGame(ctx, b, dice).Play()
		if errors.Is(err, machine.ErrCutShort) {
			break
		}
		if err != nil {
			return err
		}
	}
	return nil
}
