// Package tactics turns best play into something that a player can follow, and stands in for it where it cannot be had.
//
// Both rest on a [Preference], which is a way to choose without looking at the state. [Orders] give one to each
// chooser, and are found by simulation (search.go). A rule of thumb picks among a few of them by a question or two
// about the state, and is fitted to the decisions of best play (thumb.go).
package tactics

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Preference takes the first of its options that is weighed, or else the usual one.
type Preference struct {
	Options []program.Value
	Least   bool // it takes the least of some numbers instead
}

// Among gives the index of the option that it takes.
func (p Preference) Among(options []program.Value) int {
	if p.Least {
		return slices.Index(options, slices.Min(options))
	}
	for _, wanted := range p.Options {
		if i := slices.Index(options, wanted); i >= 0 {
			return i
		}
	}
	return 0
}

// IsUsual reports whether it always takes the usual option.
func (p Preference) IsUsual() bool { return !p.Least && len(p.Options) == 0 }

func (p Preference) equals(other Preference) bool {
	return p.Least == other.Least && slices.Equal(p.Options, other.Options)
}

// withAt moves an option to a place in the preference, or to its end if that is shorter.
func (p Preference) withAt(place int, option program.Value) Preference {
	others := slices.DeleteFunc(slices.Clone(p.Options), func(other program.Value) bool { return other == option })
	return Preference{Options: slices.Insert(others, min(place, len(others)), option)}
}

func weighed(choice *machine.Choice) []program.Value { return choice.Options[:choice.Weighed] }

// Orders are a fixed preference for each chooser. They are a [machine.Strategy], and with none all is done as usual.
type Orders struct {
	Board       *board.Board
	Preferences map[machine.Chooser]Preference
}

// Pick implements [machine.Strategy].
func (o Orders) Pick(at machine.Situation) int {
	return o.Preferences[at.Chooser(o.Board)].Among(weighed(at.Choice))
}

// AreUsual reports whether they always take the usual option.
func (o Orders) AreUsual() bool {
	return !slices.ContainsFunc(o.Choosers(), func(c machine.Chooser) bool { return !o.Preferences[c].IsUsual() })
}

// Choosers lists those who have an order, in the order in which a player would meet them.
func (o Orders) Choosers() []machine.Chooser {
	return slices.SortedFunc(maps.Keys(o.Preferences), byTurn)
}

func byTurn(a, b machine.Chooser) int {
	return cmp.Or(cmp.Compare(a.Side, b.Side), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Line.ID, b.Line.ID))
}
