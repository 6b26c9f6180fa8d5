package interpreter

import (
	"errors"
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/judge"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Answers are what has happened at the table: the dice, the choices and the allocations. The zero value has none.
// Their text is the lines that a scenario would have for them.
type Answers struct{ given scenario.Answers }

// Answers gives those that the scenario has.
func (s *Scenario) Answers() Answers { return Answers{s.document.Answers} }

func (a Answers) String() string { return a.given.String() }

// Keys names the keys of a scenario that they are written under.
func (a Answers) Keys() []string { return a.given.Keys() }

// MarshalText implements [encoding.TextMarshaler].
func (a Answers) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (a *Answers) UnmarshalText(text []byte) error {
	given, found := scenario.ParseAnswers("answers", text)
	a.given = given
	return found.Err()
}

// An Allocation gives, for each team that is hit, who scored each of its hits. A scorer is a team or an entry,
// perhaps with a weapon, as in "scouts.rifle". An empty one stands for the usual allocation.
type Allocation map[string][]string

// String writes it as a scenario would.
func (a Allocation) String() string { return a.typed().String() }

func (a Allocation) typed() (typed scenario.Allocation) {
	for _, team := range slices.Sorted(maps.Keys(a)) {
		typed.Teams = append(typed.Teams, scenario.Struck{Team: grammar.Name{Text: team}, By: namesOf(a[team])})
	}
	return typed
}

func allocationOf(typed scenario.Allocation) Allocation {
	allocation := Allocation{}
	for _, struck := range typed.Teams {
		allocation[struck.Team.Text] = spellingsOf(struck.By)
	}
	return allocation
}

func namesOf(texts []string) (names []grammar.Name) {
	for _, text := range texts {
		names = append(names, grammar.Name{Text: text})
	}
	return names
}

func spellingsOf(names []grammar.Name) (texts []string) {
	for _, name := range names {
		texts = append(texts, name.Text)
	}
	return texts
}

// An IllegalError says that an allocation breaks a line of its order. It wraps a [grammar.Diagnostics].
type IllegalError struct {
	Rule string
	// Words are the line's own, with its mark of origin.
	Words   string
	Nearest Allocation // a legal one that moves as few hits as may be

	illegal *judge.Illegal
}

func (e *IllegalError) Error() string { return e.illegal.Error() }

func (e *IllegalError) Unwrap() error { return e.illegal }

func publicError(err error) error {
	if illegal, is := errors.AsType[*judge.Illegal](err); is {
		return &IllegalError{illegal.Line.Rule(), illegal.Words, allocationOf(illegal.Nearest), illegal}
	}
	return err
}
