package upgrade

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/hulldown/hulldown/interpreter/internal/check/expect"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// How often a scenario is played.
const (
	rehearsals       = 10
	choiceRehearsals = 30
)

// rehearse gives the errors that stop a scenario from being played or tested as usual. A house rule that replaces
// a sequence may load, and yet leave out a step that newer lines rely on.
func rehearse(ctx context.Context, rules *program.Program, document *scenario.Document) error {
	b, _, err := layOut(ctx, rules, document)
	if err != nil || document.HasDice { // other dice may need ratings that it does not give
		return err
	}
	return playOften(ctx, b, rehearsals, nil)
}

// rehearseChoices takes options at random, of those that best play weighs. It reports whether there were any.
func rehearseChoices(ctx context.Context, b *board.Board) (chooses bool, err error) {
	random := rand.New(rand.NewPCG(2, 2))
	err = playOften(ctx, b, choiceRehearsals, func(c *machine.Choice) int {
		if !c.IsWeighed(b) {
			return 0
		}
		chooses = true
		return random.IntN(c.Weighed)
	})
	return chooses, err
}

func layOut(ctx context.Context, rules *program.Program, d *scenario.Document) (*board.Board, *expect.Checks, error) {
	setup, found := d.Bind(rules, nil)
	if err := found.Err(); err != nil {
		return nil, nil, err
	}
	b, _, err := play.LayOut(ctx, rules, setup)
	if err != nil {
		return nil, nil, err
	}
	checks, found := expect.Read(d, b)
	return b, checks, found.Err()
}

func playOften(ctx context.Context, b *board.Board, plays int, pick machine.Pick) error {
	random := rand.New(rand.NewPCG(1, 1))
	dice := func(_ *program.Line, sides int) int { return 1 + random.IntN(sides) }
	for range plays {
		game := play.NewGame(ctx, b, dice)
		game.Machine.Pick = pick
		err := game.Play()
		if errors.Is(err, machine.ErrCutShort) {
			break
		}
		if err != nil {
			return err
		}
	}
	return nil
}
