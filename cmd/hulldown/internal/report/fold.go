package report

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

// A stateRow is what a table says of one state, after the name of its owner.
type stateRow struct {
	interpreter.Outcome
	cells []sheet.Cell
}

// fold names the owner of each row, and joins those of an entry's teams that come in turn and read alike,
// as "scout-1..3". Of each entry's rows, those between the first and the last are minor.
func fold(rows []stateRow) [][]sheet.Cell {
	var folded [][]sheet.Cell
	for _, family := range groupBy(rows, stateRow.family) {
		start := len(folded)
		for len(family) > 0 {
			first := family[0]
			alike := 1
			for alike < len(family) && family[alike].Number == first.Number+alike && family[alike].readsLike(first) {
				alike++
			}
			folded = append(folded, append([]sheet.Cell{label(first.owners(alike))}, first.cells...))
			family = family[alike:]
		}
		for i := start + 1; i < len(folded)-1; i++ {
			folded[i][0].Minor = true
		}
	}
	return folded
}

// family is the same for the numbered teams of one entry, and for their weapons of one name.
func (r stateRow) family() string {
	if r.Number == 0 {
		return r.Owner
	}
	return r.Entry + "\x00" + r.Weapon
}

func (r stateRow) readsLike(other stateRow) bool {
	return slices.EqualFunc(r.cells, other.cells, func(a, b sheet.Cell) bool {
		return a.Text == b.Text && a.Footnote == b.Footnote
	})
}

// owners names the row's owner, and those that follow it up to a count.
func (r stateRow) owners(count int) string {
	switch {
	case count > 1:
		return withWeapon(fmt.Sprintf("%s-%d..%d", r.Entry, r.Number, r.Number+count-1), r.Weapon)
	case r.Teams > 1:
		return fmt.Sprintf("%s, each of %d", r.Owner, r.Teams)
	}
	return r.Owner
}

func withWeapon(team, weapon string) string {
	if weapon == "" {
		return team
	}
	return team + "." + weapon
}
