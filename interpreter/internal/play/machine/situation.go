package machine

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Situation is a choice, with the state in which it has come up.
type Situation struct {
	*Choice
	// State gives every cell. That may take some work, and they last only until the play goes on.
	State func() []program.Value
	// Machine gives meaning to the hits and the hands of dice in it.
	Machine *Machine
}

// A Strategy gives the index of the option to take. It stops as a machine does, and is safe for concurrent use.
type Strategy interface{ Pick(Situation) int }

// Adopt puts a situation in this machine's terms, in a copy of its own. Where a play has noted the ranks of like
// teams, it moves their states instead, as the engines do.
func (m *Machine) Adopt(s Situation) Situation {
	before := s.State()
	a := adoption{from: s.Machine, to: m, places: m.Board.PlacesIn(before)}
	state := a.state(before)
	return Situation{Choice: a.choice(*s.Choice), State: func() []program.Value { return state }, Machine: m}
}

type adoption struct {
	from, to *Machine
	places   []program.Value // by team: the one that takes its state
}

func (a adoption) state(before []program.Value) []program.Value {
	b := a.to.Board
	state := slices.Clone(before)
	for team, place := range a.places {
		own := &b.CellsOf[team]
		moved := &b.CellsOf[place]
		copy(state[moved.Start:], before[own.Start:own.End])
		state[moved.Received] = a.hits(before[own.Received])
		if own.Aimed != board.NoCell {
			state[moved.Aimed] = a.hits(before[own.Aimed])
		}
		if own.Rank != board.NoCell {
			state[own.Rank] = 0
		}
	}
	for i, source := range b.Sources {
		state[b.Sources[a.source(i)].Scored] = before[source.Scored]
	}
	clear(state[:board.Tokens])
	for _, side := range board.Sides {
		isInOrder := !b.Looped || slices.Equal(b.NewRegrouper(state, a.to.HitLists).Side(side), b.TeamsOn(side))
		if isInOrder {
			state[board.Shuffled.Of(side)] = 0
		}
	}
	return state
}

func (a adoption) source(source int) int {
	return a.to.Board.SameSourceOf(source, a.places[a.to.Board.Sources[source].Team])
}

func (a adoption) hits(list program.Value) program.Value {
	adopted := board.NoHits
	for _, source := range a.from.HitLists.Sources(list) {
		adopted = a.to.HitLists.With(adopted, a.source(int(source)))
	}
	return adopted
}

func (a adoption) choice(c Choice) *Choice {
	c.Trail = slices.Clone(c.Trail)
	for i, footprint := range c.Trail {
		c.Trail[i].Value = a.value(footprint)
	}
	c.Options = convertEach(c.Options, func(option program.Value) program.Value {
		return a.value(Footprint{c.Line.OptionType().Kind, option})
	})
	if len(c.Frame) > 0 {
		// The trail ends with the same variables, but for the mark that comes after the arguments.
		own := c.Trail[len(c.Trail)-len(c.Frame)-1:].Values()
		params := len(c.Line.Block.Params)
		c.Frame = slices.Delete(own, params, params+1)
	}
	return &c
}

func (a adoption) value(f Footprint) program.Value {
	b := a.to.Board
	switch {
	case f.Kind == program.List:
		return a.to.Dice.Lay(a.from.Dice.Throw(f.Value), a.from.Dice.Shown(f.Value).Kept)
	case f.Value == program.None:
	case f.Kind == program.Team:
		return a.places[f.Value]
	case f.Kind == program.Weapon:
		return b.SameWeaponOf(f.Value, a.places[b.TeamOfWeapon[f.Value]])
	case f.Kind == program.Hit:
		return board.HitOf(a.source(board.SourceOf(f.Value)), a.places[board.TargetOf(f.Value)])
	}
	return f.Value
}

// IsLandmark reports whether an engine can take up a play that is about to run an action, if the board keeps every
// choice. It can at each turn of a loop, and at each sequence that has a choice, an allocation or a loop in it.
func IsLandmark(action *program.Action) bool {
	if action.Act != grammar.Run {
		return false
	}
	effects := &action.Block.Effects
	hasPhases := effects.Allocates || effects.Open || effects.Chooses
	return action.Until != nil || action.Block.Kind == grammar.Sequence && hasPhases
}
