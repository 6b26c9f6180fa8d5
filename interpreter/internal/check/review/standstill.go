package review

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// findStandstill warns of a play that rolls no die, lands no hit and changes no reported state,
// and says what held it back.
func (f *Fight) findStandstill(ctx context.Context) grammar.Diagnostics {
	if !f.Play.Effects.Rolls && !f.Play.Effects.Allocates || somethingHappens(ctx, f.Board) {
		return nil
	}
	const nothing = "nothing happens in this `%s`"
	warning := grammar.Warningf(f.Span, "idle-play", nothing+": no die is rolled, and no hit lands", f.Play.Name)
	at := f.shortestRange()
	if at.Source != nil && somethingHappens(ctx, f.pointBlank()) {
		warning = grammar.Warningf(at, "idle-play", nothing+", because the range is too great", f.Play.Name)
	}
	reason := f.firstReason(ctx)
	if reason != nil {
		warning = warning.WithHint("%s.", reason.Text).WithNote(reason.Line.Span, "this is the step")
	}
	return grammar.Diagnostics{warning}
}

// pointBlank gives the same board at a range of 0.
func (f *Fight) pointBlank() *board.Board {
	setup := *f.Setup
	setup.Range = 0
	setup.Teams = slices.Clone(setup.Teams)
	for i := range setup.Teams {
		setup.Teams[i].Range.Value = 0
	}
	nearer := *f.Board
	nearer.Setup = &setup
	return &nearer
}

var errHappens = errors.New("something happens")

// mostTurns is how long an open-ended loop has to stand still.
const mostTurns = 20

// somethingHappens plays as far as the first die.
func somethingHappens(ctx context.Context, b *board.Board) bool {
	g := play.NewGame(ctx, b, func(*program.Line, int) int {
		machine.Halt(errHappens)
		return 0
	})
	g.Machine.KeepRosters()
	g.Machine.IsStuck = func(_ machine.Loop, turns int) bool { return turns > mostTurns }
	err := machine.Catch(func() { g.Machine.Run(b.Play) })
	if err != nil && !errors.Is(err, machine.ErrCutShort) {
		return true
	}
	return slices.ContainsFunc(b.Results, func(o board.Outcome) bool {
		return o.Measure == nil && g.State[o.Cell] != b.Cells[o.Cell].Start // a measure may count turns that go by
	})
}

// firstReason finds the first team that the story says was left out, or else the first hit that was lost.
func (f *Fight) firstReason(ctx context.Context) *narrate.Event {
	story, _ := narrate.Play(&fuse{ctx, 1000}, f.Board, narrate.Players{Answers: scenario.Answers{HasDice: true}}, false)
	for _, event := range story.Events {
		if event.Kind == narrate.Skip || event.Kind == narrate.Lost {
			return &event
		}
	}
	return nil
}

// A fuse is a context that ends after it has been asked so many times.
// It cuts a story short at the same place on any machine.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		return context.DeadlineExceeded
	}
	return f.Context.Err()
}
