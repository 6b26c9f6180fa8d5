package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
)

// fold joins the rows of owners that are numbered in turn and read alike, as "scout-1..3". The first cell of a row is its owner.
// Of each family's rows, those between the first and the last are minor.
func fold(rows [][]sheet.Cell) [][]sheet.Cell {
	var folded [][]sheet.Cell
	for _, family := range groupBy(rows, func(row []sheet.Cell) string { return numberedOf(row[0].Text).family() }) {
		start := len(folded)
		for len(family) > 0 {
			first, alike := numberedOf(family[0][0].Text), 1
			for alike < len(family) && numberedOf(family[alike][0].Text).number == first.number+alike &&
				slices.EqualFunc(family[0][1:], family[alike][1:], func(a, b sheet.Cell) bool { return a.Text == b.Text && a.Footnote == b.Footnote }) {
				alike++
			}
			row := slices.Clone(family[0])
			if alike > 1 {
				row[0].Text = first.stem + strconv.Itoa(first.number) + ".." + strconv.Itoa(first.number+alike-1) + first.rest
			}
			folded, family = append(folded, row), family[alike:]
		}
		for i := start + 1; i < len(folded)-1; i++ {
			folded[i][0].Minor = true
		}
	}
	return folded
}

// A numbered is an owner's name, such as "scout-2" or "scout-2.bow", cut around its number. The number is 0 if it has none.
type numbered struct {
	stem   string
	number int
	rest   string
}

func (n numbered) family() string { return n.stem + "\x00" + n.rest }

func (n numbered) unnumbered() string { return strings.TrimSuffix(n.stem, "-") + n.rest }

func numberedOf(name string) numbered {
	for dash := range len(name) {
		if name[dash] != '-' {
			continue
		}
		digits, _, _ := strings.Cut(name[dash+1:], ".")
		if n, err := strconv.Atoi(digits); err == nil && n > 0 && strconv.Itoa(n) == digits {
			return numbered{name[:dash+1], n, name[dash+1+len(digits):]}
		}
	}
	return numbered{stem: name}
}
