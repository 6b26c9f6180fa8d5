package review

import (
	"context"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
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

// A lookout is a world and an observer that stops at the first die, or after a few turns of a loop.
type lookout struct {
	*play.Game
	machine.Bystander
	turns int
}

// mostTurns is how long an open-ended loop has to stand still.
const mostTurns = 20

func (l *lookout) Draw(*program.Line, *dice.Draw) program.Value {
	machine.Halt(errHappens)
	return 0
}

func (l *lookout) Enter(call *program.Action, _, _ machine.Frame) {
	if call.Until == nil {
		return
	}
	l.turns++
	if l.turns > mostTurns {
		machine.Halt(machine.ErrCutShort)
	}
}

func somethingHappens(ctx context.Context, b *board.Board) bool {
	l := &lookout{Game: play.NewGame(ctx, b, nil)}
	l.Machine.World = l
	l.Machine.Observer = l
	l.WatchLoops()
	err := machine.Catch(func() { l.Machine.Run(b.Play) })
	if err != nil && !errors.Is(err, machine.ErrCutShort) {
		return true
	}
	return slices.ContainsFunc(b.Results, func(o board.Outcome) bool {
		return o.Measure == nil && l.State[o.Cell] != b.Cells[o.Cell].Start // a measure may count turns that go by
	})
}

// firstReason finds the first team that the story says was left out, or else the first hit that was lost.
func (f *Fight) firstReason(ctx context.Context) *narrate.Event {
	story, _ := narrate.Play(&fuse{ctx, 1000}, f.Board, narrate.Cup{Given: true}, false)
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
