// Package narrate plays a scenario once and tells the story of it.
//
// A story is a list of events, each indented beneath a heading, such as a step, or a subject, which is the team,
// weapon or hit being dealt with. The narrator knows no game, so its words are the ruleset's: the comment on a line
// if it has one, and else its name.
//
// A condition is explained by facts, such as "the scout is marked hidden". A number is explained by its grounds,
// which are the lines that gave and adjusted it. To find either, the narrator works the expression out again on a
// second machine, the shadow, which can read the state but cannot roll. So the telling never changes the play.
//
// A story stays short by leaving out what a player would not say aloud: a heading with nothing under it,
// a row that only passes a hit on to another table, and the reasons for a roll when they are those of the last.
// A play with an open-ended loop is condensed further: see brief.go.
package narrate

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// These limit a story. The play goes on to its end untold.
const (
	MostEvents = 50_000
	mostText   = 16 << 20 // bytes
)

// A Story is a play and its telling.
type Story struct {
	Events []Event
	Dice   []int
	Hits   []Hits
	State  []program.Value
	Acted  []bool
	// Answers has every choice and allocation that was made, and the dice as they were given, with any that the play
	// did not come to. Replay has the dice one by one, and the rest only as far as the last that was not the usual.
	Answers, Replay scenario.Answers

	// The rest are only for players who are asked.
	Question *Question         // nil if the play is over
	Undone   *scenario.Answers // as they were before the last question, or nil if there was none
	Landmark Landmark          // the last that was passed
}

// An Event is one line of a story.
type Event struct {
	Kind  Kind
	Depth int
	Text  string
	Dice  []int
	Line  *program.Line

	// These are for condensing the story.
	label label // of a subject
	turn  int   // the number of a loop's turn, if it is the heading of one
	roll  *briefRoll
	hits  int // of a score
}

// A label is how a brief story names a subject.
type label struct {
	short string
	entry string // the name of its entry, if it may share a line with others of that
}

// A Kind is a sort of event. The public API documents them.
type Kind string

// The kinds.
const (
	Step       Kind = "step"
	Subject    Kind = "subject"
	Roll       Kind = "roll"
	Choice     Kind = "choice"
	Reason     Kind = "reason"
	Row        Kind = "row"
	Score      Kind = "score"
	Allocation Kind = "allocation"
	Lost       Kind = "lost"
	Wasted     Kind = "wasted"
	Change     Kind = "change"
	Placing    Kind = "placing"
	Skip       Kind = "skip"
	Standing   Kind = "standing"
	Cut        Kind = "cut"
)

// Hits are those that one team scored and another took.
type Hits struct {
	By, Target program.Value
	Count      int
}

type exchange struct{ by, target program.Value }

// A narrator is the observer of one play.
type narrator struct {
	teller
	explainer
	dealer
	clerk
	players Players
	game    *play.Game

	// isBrief says that the play is a fight, to be told in few words.
	isBrief   bool
	hidden    map[*program.Attribute]bool
	said      map[string]bool // what a brief story says only once
	standing  []string        // as last told
	mixedFire bool            // the latest hits came from more than one entry or weapon

	reasonsGiven map[*program.Line]string // for each roll, what its reasons were when last told
	atAllocation []program.Value          // the state when hits were last allocated
	lastOffer    *allocate.Offer          // of the last volley told
	hits         []Hits
	hitsIndex    map[exchange]int
}

// Players are where the dice, the choices and the allocations of a play come from.
type Players struct {
	scenario.Answers
	Seed uint64 // for the dice, if none are given
	// Plan makes the choices that are not given, and is asked for only once one is weighed.
	// If it is nil, they are made as usual.
	Plan func() Plan
	// AreAsked stops the play with a [Question] where the answers run out.
	AreAsked bool
}

// Play plays a board once. Beside an error it gives the story so far.
func Play(ctx context.Context, b *board.Board, players Players, explain bool) (Story, error) {
	n := newNarrator(ctx, b, players, explain)
	err := n.game.Play()
	switch {
	case errors.Is(err, errAsked) && n.question.Dice != nil:
		err = n.question.Dice.gather(func() *narrator { return newNarrator(ctx, b, players, explain) })
		n.question.Text = n.question.Dice.prompt()
	case errors.Is(err, errAsked):
		err = nil
	case err == nil:
		n.dropHandfuls(true)
		err = n.leftOver()
	}
	if n.isBrief {
		n.events = condense(n.events)
	}
	story := Story{
		Events: n.finish(b.Play), Dice: n.dice, Hits: n.hits, State: n.game.State, Acted: n.game.Machine.Acted,
		Question: n.question, Landmark: n.landmark,
	}
	n.writeAnswers(&story)
	return story, err
}

func newNarrator(ctx context.Context, b *board.Board, players Players, explain bool) *narrator {
	n := &narrator{
		players:      players,
		dealer:       dealer{random: rand.New(rand.NewPCG(players.Seed, 0)), dice: []int{}},
		isBrief:      b.Play.Effects.Open && !explain,
		said:         map[string]bool{},
		reasonsGiven: map[*program.Line]string{},
		hitsIndex:    map[exchange]int{},
	}
	if !explain {
		n.hidden = bookkeeping(b)
	}
	n.blocks = []*blockRun{{block: b.Play}}
	n.game = play.NewGame(ctx, b, n.nextDie)
	n.game.State = b.NamedStart()
	n.game.Dealt = n.dealt
	n.explainer = explainer{
		thorough: explain, board: b, ownRanges: b.HasOwnRanges(), instances: map[instance]*program.Expr{},
	}
	m := n.game.Machine
	n.shadow = m.Second(&explainingWorld{Game: n.game, ctx: ctx, stepsLeft: 4 * play.MostSteps(b), tired: &n.full})
	m.World = playingWorld{n.game, &n.dealer}
	m.Observer = n
	m.TracksOrders = true
	if len(players.Choices) > 0 || players.Plan != nil || players.AreAsked {
		m.Pick = n.pick
		n.game.IsLed = func() bool { return len(n.choices) < len(players.Choices) }
		n.game.AsksPeople = players.AreAsked
	}
	n.passLandmark()
	return n
}

// isFirst reports whether something has not been said before, and notes that it now has.
func (n *narrator) isFirst(what ...any) bool {
	key := fmt.Sprintln(what...)
	first := !n.said[key]
	n.said[key] = true
	return first
}

// listening reports whether the story goes on, and readies the shadow for a state that may have changed.
func (n *narrator) listening() bool {
	n.shadow.Reset()
	return !n.full
}

// playingWorld is the world of the play itself. It shows each throw to the dealer before its dice are rolled.
type playingWorld struct {
	*play.Game
	dealer *dealer
}

func (w playingWorld) Draw(line *program.Line, draw *dice.Draw) program.Value {
	w.dealer.throw = draw.Throw
	w.dealer.firstDie = len(w.dealer.dice)
	return w.Game.Draw(line, draw)
}

// An explainingWorld is the world of the shadow. Its steps do not count against the play's.
type explainingWorld struct {
	*play.Game
	ctx       context.Context
	stepsLeft int
	tired     *bool // set when its own steps run out, which ends the story
}

func (*explainingWorld) Draw(*program.Line, *dice.Draw) program.Value {
	machine.Halt(errors.New("a roll cannot be explained before it is made"))
	return 0
}

func (w *explainingWorld) Tick() {
	w.stepsLeft -= machine.StepsPerTick
	if w.stepsLeft < 0 {
		*w.tired = true
	}
	if err := w.ctx.Err(); err != nil {
		machine.Halt(err)
	}
}
