package narrate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/judge"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Question is what the players must answer for a play to go on: some dice, a choice or an allocation.
type Question struct {
	Line *program.Line
	Side program.Value // None if the rules do not say
	Text string

	Dice *Handful    // nil unless it asks for dice
	Pool *judge.Pool // nil unless it asks for an allocation
	// Teams says how each team that a hit of the pool might go to stands.
	Teams map[program.Value]string
	// Options has the usual one first. Those of an allocation are only some that are legal: one for each total.
	Options []Offered
	// Choice has the same options. Its Choice is nil for an allocation that has no total to pick.
	Choice machine.Situation
}

// Offered is one answer to a question.
type Offered struct {
	Text       string
	Spelling   string // of a choice
	Allocation scenario.Allocation
}

var errAsked = errors.New("the players have been asked")

func (n *narrator) ask(question *Question) {
	n.question = question
	machine.Halt(errAsked)
}

// mustAsk reports whether a choice or an allocation that is not given is asked for. If later dice are given,
// it was made as usual.
func (n *narrator) mustAsk() bool { return n.players.AreAsked && n.handfuls == len(n.players.Dice) }

func (n *narrator) askChoice(choice *machine.Choice) {
	q := &Question{Line: choice.Line, Side: choice.Side, Text: n.chooser(choice) + "…", Choice: n.situation(choice)}
	for option := range choice.Options {
		q.Options = append(q.Options, Offered{Text: n.option(choice, option), Spelling: n.spelling(choice, option)})
	}
	n.ask(q)
}

func (n *narrator) askAllocation(order *program.Block, pool *judge.Pool, total *machine.Choice) {
	q := &Question{Line: n.acting().line, Side: program.None, Pool: pool, Teams: n.describeEach(pool.Targets())}
	q.Text = fmt.Sprintf("Allocate %s by the %s", Counted(len(pool.Landing()), "hit", "hits"), Words(order.Name))
	if total == nil {
		q.Options = []Offered{{Text: "as usual", Allocation: pool.Write(pool.Dealt())}}
		n.ask(q)
	}
	q.Side = total.Side
	q.Choice = n.situation(total)
	for option, hits := range total.Options {
		allocation := pool.Write(pool.WithTotal(total, hits))
		q.Options = append(q.Options, Offered{Text: n.option(total, option), Allocation: allocation})
	}
	n.ask(q)
}

// describeEach tells the states that have changed, but for flags that none of the teams has.
func (n *narrator) describeEach(teams []program.Value) map[program.Value]string {
	attributes := slices.DeleteFunc(n.changedAttributes(), func(attribute *program.Attribute) bool {
		has := func(team program.Value) bool { return n.game.State[n.board.Rating(attribute, team).Cell] != 0 }
		return attribute.Type.Kind == program.Flag && !slices.ContainsFunc(teams, has)
	})
	states := map[program.Value]string{}
	if len(attributes) > 0 {
		for _, team := range teams {
			states[team] = n.describe(team, attributes)
		}
	}
	return states
}

// A Landmark is a place at which an engine can take a play up. If it has options, one has just been taken.
type Landmark struct {
	machine.Situation
	Taken int
}

func (n *narrator) passLandmark() {
	if n.players.AreAsked && n.probe == nil {
		n.landmark = Landmark{Situation: n.situation(&machine.Choice{Trail: n.game.Machine.Trail()})}
	}
}

func (n *narrator) passChoice(choice *machine.Choice, taken int) {
	if n.players.AreAsked && n.probe == nil {
		n.landmark = Landmark{n.situation(choice), taken}
	}
}
