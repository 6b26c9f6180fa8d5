package machine

import (
	"errors"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Prepare works out a new board's defaults, seals it, and checks the scenario against the
// ruleset's requirements and the table.
func (m *Machine) Prepare() error {
	b := m.Board
	if b.Positioned {
		if err := Catch(m.sizeBases); err != nil {
			return err
		}
	}
	if err := Catch(m.workOutDefaults); err != nil {
		return err
	}
	faults := m.checkRequirements()
	if b.Positioned {
		faults = append(faults, b.CheckPositions()...)
	}
	faults = append(faults, b.Resume()...)
	err := faults.Err()
	if err == nil {
		err = Catch(m.setStakes)
	}
	b.Seal()
	if err != nil {
		return err
	}
	return b.ChooseGoal()
}

// setStakes leaves out the teams that are lost already, since they are worth nothing to either side.
func (m *Machine) setStakes() {
	b := m.Board
	losses := b.Program.Losses
	if losses == nil {
		return
	}
	var atStake []program.Value
	for _, team := range b.AllTeams {
		if b.HasPoints(team) && !m.Holds(losses.When, Frame{team}) {
			atStake = append(atStake, team)
		}
	}
	if len(atStake) > 0 {
		b.SetStakes(atStake)
	}
}

func (m *Machine) sizeBases() {
	b := m.Board
	attribute := b.Program.Attribute(program.Team, "base")
	sizes := make([]program.Value, len(b.Teams))
	for _, team := range b.AllTeams {
		listed := &b.Teams[team]
		switch {
		case listed.Base.Set:
			sizes[team] = listed.Base.Value
		case attribute != nil && b.Rating(attribute, team).Status != board.Missing:
			sizes[team] = m.readUnready(attribute, team, attribute.Span)
		default:
			missing := grammar.Errorf(listed.Span, "missing-attribute",
				"%s has no `base`, and these rules give no default", listed.Name).
				WithHint("Give its width and depth, as in `base: [1, 1]`.")
			missing.Missing = "base"
			Stop(missing)
		}
	}
	b.SetSizes(sizes)
}

func (m *Machine) workOutDefaults() {
	for _, kind := range program.Owners {
		for owner := range m.Board.Count(kind) {
			for _, attribute := range m.Board.Program.AttributesOf[kind] {
				rating := m.Board.Rating(attribute, owner)
				if rating.Status == board.AwaitsDefault {
					m.workOutDefault(attribute, owner)
				}
				if attribute.State && rating.Failure != nil {
					Stop(*rating.Failure)
				}
			}
		}
	}
}

// workOutDefault gives a rating its default or, if that fails, keeps the reason for when a rule reads it.
func (m *Machine) workOutDefault(attribute *program.Attribute, owner program.Value) {
	rating := m.Board.Rating(attribute, owner)
	if attribute.Default.Op == program.Const {
		rating.Value = attribute.Default.Value
		rating.Status = board.Ready
		return
	}
	line := m.Line
	depth := len(m.stack)
	m.Line = nil
	rating.Status = board.BeingWorkedOut
	err := Catch(func() { rating.Value = m.Eval(attribute.Default, Frame{owner}) })
	m.Line = line
	m.stack = m.stack[:depth]
	rating.Status = board.Ready
	var faults grammar.Diagnostics
	switch {
	case err == nil:
	case errors.As(err, &faults) && faults[0].Code != "limit":
		rating.Status = board.Missing
		rating.Failure = &faults[0]
	default:
		Halt(err)
	}
}

func (m *Machine) readUnready(attribute *program.Attribute, owner program.Value, at grammar.Span) program.Value {
	rating := m.Board.Rating(attribute, owner)
	if rating.Status == board.AwaitsDefault {
		m.workOutDefault(attribute, owner)
	}
	switch {
	case rating.Failure != nil:
		Stop(*rating.Failure)
	case rating.Status == board.BeingWorkedOut:
		m.failInRule(at, "cycle", "the default of `%s` needs `%[1]s` itself", attribute.Name)
	case rating.Status == board.Missing:
		m.failMissing(attribute, owner, at)
	}
	return rating.Value
}
