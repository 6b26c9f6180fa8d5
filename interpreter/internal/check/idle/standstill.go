package idle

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

// standstill warns of a play that rolls no die, lands no hit and changes no reported state, and says what held it back.
func (f Fight) standstill() grammar.Diagnostics {
	if !f.Play.Effects.Rolls && !f.Play.Effects.Allocates || somethingHappens(f.Board) {
		return nil
	}
	warning := grammar.Warningf(f.Span, "idle-play", "nothing happens in this `%s`: no die is rolled, and no hit lands", f.Play.Name)
	if at := f.shortestRange(); at.Source != nil && somethingHappens(f.pointBlank()) {
		warning = grammar.Warningf(at, "idle-play", "nothing happens in this `%s`, because the range is too great", f.Play.Name)
	}
	if reason := f.firstReason(); reason != nil {
		warning = warning.WithHint("%s.", reason.Text).WithNote(reason.Line.Span, "this is the step")
	}
	return grammar.Diagnostics{warning}
}

// pointBlank gives the same board at a range of 0.
func (f Fight) pointBlank() *board.Board {
	nearer, setup := *f.Board, *f.Setup
	nearer.Setup, setup.Range = &setup, 0
	setup.Teams = slices.Clone(setup.Teams)
	for i := range setup.Teams {
		setup.Teams[i].Range.Value = 0
	}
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
	if l.turns++; l.turns > mostTurns {
		machine.Halt(machine.ErrCutShort)
	}
}

func somethingHappens(b *board.Board) bool {
	l := &lookout{Game: play.NewGame(context.Background(), b, nil)}
	l.Machine.World, l.Machine.Observer = l, l
	l.WatchLoops()
	err := machine.Catch(func() { l.Machine.Run(b.Play) })
	return err != nil && !errors.Is(err, machine.ErrCutShort) ||
		slices.ContainsFunc(b.Results, func(o board.Outcome) bool {
			return o.Measure == nil && l.State[o.Cell] != b.Cells[o.Cell].Start // a measure may count the turns that go by
		})
}

// firstReason finds the first team that the story says was left out, or else the first hit that was lost.
func (f Fight) firstReason() *narrate.Event {
	story, _ := narrate.Play(&fuse{context.Background(), 1000}, f.Board, narrate.Cup{Given: true}, false)
	if i := slices.IndexFunc(story.Events, func(e narrate.Event) bool { return e.Kind == narrate.Skip || e.Kind == narrate.Lost }); i >= 0 {
		return &story.Events[i]
	}
	return nil
}

// A fuse is a context that ends after it has been asked so many times. It cuts a story short at the same place on any machine.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}
