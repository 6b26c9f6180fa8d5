package scenario

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// A Setup is a scenario read in the vocabulary of one ruleset, with counts and profiles expanded.
// It holds only what was given: working out defaults takes an evaluator.
type Setup struct {
	Name     string
	Span     grammar.Span
	Play     *program.Block
	Teams    []Team   // attackers and then defenders, as listed, each carrier directly before its passengers
	Entries  []string // the name of each entry that has teams, in the order of its first team
	Weapons  []Record // in the order of their teams
	Platoons []Record // in the order of first mention
	Facts    Record
	Forces   []Force // what the values of the type `teams` stand for
	State    State

	// Thinks says, by side, whether it plays its best and not as usual.
	Thinks      [2]bool
	TacticsSpan grammar.Span // the last key that said so, if any did
	Goal        grammar.Name // as typed; empty for the default

	Range     program.Value // between enemies that have neither positions nor ranges of their own
	RangeSpan grammar.Span  // its key, if it was given

	Positioned bool
	Table      tabletop.Table
	Terrain    []Terrain

	// Ignored names the attributes that were let through although this ruleset does not declare them.
	Ignored []string
	// Overridden holds the assignments of which later ones left nothing.
	Overridden []grammar.Span
	// Doubts warns of the assignments that may have been meant otherwise.
	Doubts grammar.Diagnostics
}

// A Record is a team, weapon or platoon, or the facts.
type Record struct {
	Name string
	// a name that it also answers to: of a team, its entry's before that was told apart; of a platoon, its roster's
	Stem  string
	Span  grammar.Span // its entry
	Given []Given      // by the Index of its kind's attributes; the copies of one entry may share the slice
}

// Record finds a team, a weapon or a platoon, or else gives the facts.
func (s *Setup) Record(kind program.Kind, owner int) *Record {
	switch kind {
	case program.Team:
		return &s.Teams[owner].Record
	case program.Weapon:
		return &s.Weapons[owner]
	case program.Platoon:
		return &s.Platoons[owner]
	default:
		return &s.Facts
	}
}

// Given is the value that the scenario or a profile gave to an attribute, if either did.
type Given struct {
	Set   bool
	Value program.Value
	Span  grammar.Span // its key
	Under string       // as for a [program.Rating]
}

// A Team is one base.
type Team struct {
	Record
	// the item of a list of teams that it came from. Positions and assignments may tell an entry's teams apart
	Entry      int
	Number     int // its place among that entry's teams, from 1, or 0 if it is the only one
	Attacker   bool
	Platoon    int
	Carrier    int // -1 if it starts on the table
	Weapons    []int
	Passengers []int
	// Shares is how many teams its platoon's points are the price of, or 0 if it is not one of them.
	Shares int

	// Range is how far it is from the enemy, if it has a range of its own. A passenger has its carrier's.
	Range Given

	// With positions, a passenger has its carrier's place and facing.
	At     tabletop.Point
	AtSpan grammar.Span
	Facing float64
	Turned bool // the scenario gave no facing, so it faces the nearest enemy
	// Base is the size that the scenario gave with `base`, if it did. It is also among the given
	// attributes if the ruleset declares `base`, as it must to give a default.
	Base Given
}

// A Force is the teams that the name of an entry or a platoon stands for.
type Force struct {
	Name  string
	Teams []int
}

// Terrain is a named outline. Table holds the impassable ones too.
type Terrain struct {
	Name       string
	Impassable bool
	Outline    tabletop.Outline
	Span       grammar.Span
}
