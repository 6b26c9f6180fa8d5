package interpreter

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// PlayOptions say where the dice of a play come from, and how much its trace tells.
type PlayOptions struct {
	// Dice, if not nil, are the faces to play with, in place of any that the scenario lists.
	Dice []int
	// Choices, if not nil, are the players' answers in order, in place of any that the scenario lists. The rest are
	// made as usual if the dice or any allocations are given, and otherwise by the scenario's tactics.
	Choices []string
	// Allocations, if not nil, likewise say who took each hit. An illegal one is an [*IllegalError].
	Allocations []Allocation
	// Seed decides the dice if neither gives any. It repeats a play only within one release.
	Seed uint64
	// Explain adds to the trace the lines that did not apply, the values that made them fail, and changes to locals.
	// Without it, the trace of a play with an open-ended loop is brief, and one event may tell several rolls.
	Explain bool
}

// A Play is one playing of a fight.
type Play struct {
	Seeded bool // the dice came from Seed, and were not given
	Seed   uint64
	Dice   []int // all that were rolled; as [PlayOptions.Dice], they replay it
	// Choices are the answers as far as the last that was not the usual one, and Allocations are all in which a hit
	// had a team to go to. With the dice, they replay it.
	Choices     []string
	Allocations []Allocation
	// Replay is the least of those that a scenario needs to replay it.
	Replay Answers
	// Tactics says how the choices that were not given were made.
	Tactics Tactics
	Trace   []Event
	// CutShort says that the play was stopped in an open-ended loop, which could never end or had reached a limit.
	// It then has only its seed, dice and trace.
	CutShort bool

	// Outcomes are in the order of [Odds.Outcomes], but each team has its own even where the odds count like teams
	// together.
	Outcomes []Result
	// Positions gives the final centre of each base, by team. Passengers that are still aboard have none.
	Positions map[string]Point
	// Hits says who hit whom, with each pair once.
	Hits []Hits
	// Counted names the teams that the report's first measure counts.
	Counted []string
	// Acted names the rules that acted, the criteria of orders included, in the ruleset's order.
	Acted []string

	state  []program.Value
	isOver bool
}

// A Result is the final value of an outcome.
type Result struct {
	Outcome
	Value string
}

// Hits are those that one team scored and another took.
type Hits struct {
	By, Target string
	Count      int
}

// An Event is one line of the story of a play.
type Event struct {
	Kind  EventKind
	Depth int    // it belongs to the last event of a lesser depth
	Text  string // for people; the wording may change between releases
	Dice  []int  // the faces of a roll, re-rolls last
	Rule  string
	Span  grammar.Span // the rule's line
}

// An EventKind says what an event tells.
type EventKind string

// The kinds of event.
const (
	StepEvent       EventKind = "step"       // a step of the play starts
	SubjectEvent    EventKind = "subject"    // it turns to a team, weapon, platoon or hit
	RollEvent       EventKind = "roll"       // a roll is made
	ChoiceEvent     EventKind = "choice"     // a player chooses
	ReasonEvent     EventKind = "reason"     // a value or a measurement behind another event
	RowEvent        EventKind = "row"        // a row of a table applies
	ScoreEvent      EventKind = "score"      // hits are scored
	AllocationEvent EventKind = "allocation" // hits go to a team
	LostEvent       EventKind = "lost"       // hits have nowhere to go
	WastedEvent     EventKind = "wasted"     // a hit comes too late to matter
	ChangeEvent     EventKind = "change"     // a state changes
	PlacingEvent    EventKind = "placing"    // a passenger finds room, or finds none
	SkipEvent       EventKind = "skip"       // a line does not apply
	StandingEvent   EventKind = "standing"   // how the teams of an entry stand at the end of a turn
	CutEvent        EventKind = "cut"        // part of the play is not told, since the trace is full or nothing changes
)

// Play plays the fight once. It is an error if given dice run out, are left over, or show a face
// that their die lacks. Beside any error it returns the play so far, with only its seed, dice and trace.
func (f *Fight) Play(ctx context.Context, options PlayOptions) (*Play, error) {
	players := narrate.Players{Answers: options.over(f.scenario.document.Answers), Seed: options.Seed}
	play := &Play{Seeded: !players.HasDice, Tactics: UsualTactics}
	if play.Seeded {
		play.Seed = options.Seed
	}
	if !players.IsPlayed() && f.board.WeighsAny() {
		play.Tactics = BestPlay
		players.Plan = f.planFor(ctx, play, len(players.Choices) > 0)
	}
	story, err := narrate.Play(ctx, f.board, players, options.Explain)
	return play, f.fillIn(play, story, err)
}

// over gives some answers, with those that the options give in their place.
func (o PlayOptions) over(answers scenario.Answers) scenario.Answers {
	if o.Dice != nil {
		answers.Dice = scenario.OneByOne(o.Dice)
		answers.HasDice = true
		answers.DiceSpan = grammar.Span{}
	}
	if o.Choices != nil {
		answers.Choices = namesOf(o.Choices)
	}
	if o.Allocations != nil {
		answers.Allocations = nil
		for _, allocation := range o.Allocations {
			answers.Allocations = append(answers.Allocations, allocation.typed())
		}
	}
	return answers
}

// fillIn fills a play in from its story, and gives whatever is an error of that which ended it.
func (f *Fight) fillIn(play *Play, story narrate.Story, err error) error {
	play.Dice = story.Dice
	play.Choices = spellingsOf(story.Replay.Choices)
	for _, allocation := range story.Answers.Allocations {
		play.Allocations = append(play.Allocations, allocationOf(allocation))
	}
	play.Replay = Answers{story.Replay}
	play.state = story.State
	play.isOver = err == nil && story.Question == nil
	play.Trace = make([]Event, len(story.Events))
	for i, event := range story.Events {
		play.Trace[i] = Event{
			Kind: EventKind(event.Kind), Depth: event.Depth, Text: event.Text, Dice: event.Dice,
			Rule: event.Line.Rule(), Span: event.Line.Span,
		}
	}
	play.CutShort = errors.Is(err, machine.ErrCutShort)
	if play.CutShort {
		return nil
	}
	if err != nil {
		return publicError(err)
	}
	b := f.board
	for _, outcome := range b.Results {
		play.Outcomes = append(play.Outcomes, Result{f.outcome(outcome), b.Format(outcome.Type, story.State[outcome.Cell])})
	}
	for _, hits := range story.Hits {
		play.Hits = append(play.Hits, Hits{b.Teams[hits.By].Name, b.Teams[hits.Target].Name, hits.Count})
	}
	for team, own := range b.CellsOf {
		if story.State[own.Counted] != 0 {
			play.Counted = append(play.Counted, b.Teams[team].Name)
		}
	}
	play.Positions = positionsIn(b, story.State)
	play.Acted = f.rulesOf(story.Acted)
	return nil
}

// planFor gives the way to a play's plan. After choices that were given, that must be ready for any state.
func (f *Fight) planFor(ctx context.Context, play *Play, afterGiven bool) func() narrate.Plan {
	planner := f.planner
	if afterGiven {
		planner = f.openPlanner
	}
	return func() narrate.Plan {
		plan, err := planner.Plan(ctx, 1)
		if err != nil {
			machine.Halt(err)
		}
		if plan.Orders != nil {
			play.Tactics = StandingOrders
		}
		return plan
	}
}

func positionsIn(b *board.Board, state []program.Value) map[string]Point {
	if !b.Positioned {
		return nil
	}
	positions := map[string]Point{}
	for _, team := range b.AllTeams {
		spot := board.Aboard
		if cell := b.SpotOf[team]; cell != board.NoCell {
			spot = state[cell]
			if spot == board.Aboard {
				continue
			}
		}
		centre := b.BaseAt(team, spot).Centre
		positions[b.Teams[team].Name] = Point{program.LengthOf(centre.X).Inches(), program.LengthOf(centre.Y).Inches()}
	}
	return positions
}

// MostTurns is how often one open-ended loop may go round before a play or a trial is cut short.
const MostTurns = machine.MostTurns
