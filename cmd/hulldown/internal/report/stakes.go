package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/interpreter"
)

func (r Result) hasPoints() bool { return r.Attackers.Points+r.Defenders.Points > 0 }

// net is the mean of the points destroyed, less that of the points lost.
func (r Result) net() interpreter.Figure {
	net := figures.Minus(r.Defenders.Lost, r.Attackers.Lost)
	net.Low, net.High = r.Defenders.Lost.Low-r.Attackers.Lost.High, r.Defenders.Lost.High-r.Attackers.Lost.Low
	return net
}

func (r Result) losses(stake interpreter.Stake) sheet.Cell {
	if stake.Points == 0 {
		return absent()
	}
	return r.mean(stake.Lost)
}

func pointsOf(stake interpreter.Stake) sheet.Cell {
	if stake.Points == 0 {
		return absent()
	}
	return label(strings.TrimSuffix(strconv.FormatFloat(stake.Points, 'f', 1, 64), ".0"))
}

// unpriced says which teams the points leave out, if any.
func unpriced(results ...Result) string {
	var entries []string
	for _, r := range results {
		entries = slices.Concat(entries, r.Attackers.Unpriced, r.Defenders.Unpriced)
	}
	if len(entries) == 0 {
		return ""
	}
	return " These have no points: " + strings.Join(slices.Compact(slices.Sorted(slices.Values(entries))), ", ") + "."
}

func (r Result) pointsTable() sheet.Table {
	return sheet.Table{
		Title: "points", Caption: "What each side is worth, and its mean loss." + unpriced(r),
		Columns: []sheet.Column{labelColumn(""), figureColumn("worth"), figureColumn("loses")},
		Rows: [][]sheet.Cell{
			{label("attackers"), pointsOf(r.Attackers), r.losses(r.Attackers)},
			{label("defenders"), pointsOf(r.Defenders), r.losses(r.Defenders)},
		},
	}
}

// ranks places the options from 1, by their net points. Equals share a place. An option gets 0 if
// there is nothing to weigh it by, or no other to weigh it against.
func (sweep Sweep) ranks() []int {
	var nets []float64
	for _, r := range sweep {
		if r.canRank() {
			nets = append(nets, r.net().Float)
		}
	}
	slices.Sort(nets)
	ranks := make([]int, len(sweep))
	for i, r := range sweep {
		if r.canRank() && len(nets) > 1 {
			const agreement = 1e-9 // two sums of the same terms may round differently
			notBetter, _ := slices.BinarySearch(nets, r.net().Float+agreement)
			ranks[i] = 1 + len(nets) - notBetter
		}
	}
	return ranks
}

func (r Result) canRank() bool { return r.Defenders.Points > 0 }

// rankingTable weighs the options in points, with the best for the attackers first.
func (sweep Sweep) rankingTable() sheet.Table {
	const alwaysShown = 10
	table := sheet.Table{
		Title: "in points", Summary: "the best for the attackers first",
		Caption: "What each side is worth, then means. Net is destroyed less lost." + unpriced(sweep...),
		Columns: []sheet.Column{
			figureColumn(""), labelColumn(""), figureColumn("worth"), figureColumn("facing"),
			figureColumn("destroyed"), figureColumn("lost"), figureColumn("net"), {Heading: "net", Kind: sheet.Chart},
		},
	}
	ranks := sweep.ranks()
	order := make([]int, len(sweep))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(cmp.Or(ranks[a], len(sweep)+1), cmp.Or(ranks[b], len(sweep)+1)) })
	for place, i := range order {
		r := sweep[i]
		rank, net, bar := absent(), absent(), sheet.Cell{}
		if ranks[i] > 0 {
			rank, net, bar.Share = label(strconv.Itoa(ranks[i])), r.mean(r.net()), r.net().Float
		}
		rank.Minor = place >= alwaysShown && place < len(order)-1
		table.Rows = append(table.Rows, []sheet.Cell{
			rank, label(r.option()), pointsOf(r.Attackers), pointsOf(r.Defenders), r.losses(r.Defenders), r.losses(r.Attackers), net, bar,
		})
	}
	if slices.Max(ranks) == 0 {
		table.Summary = ""
	}
	return scaleBars(table)
}

// option names the values of --vary that a result is for.
func (r Result) option() string {
	values := make([]string, len(r.Vary))
	for i, setting := range r.Vary {
		values[i] = setting.Value
	}
	return strings.Join(values, ", ")
}

type pointsJSON struct {
	Attackers float64         `json:"attackers,omitzero"`
	Defenders float64         `json:"defenders,omitzero"`
	Destroyed *figures.Number `json:"destroyed,omitzero"`
	Lost      *figures.Number `json:"lost,omitzero"`
	Rank      int             `json:"rank,omitzero"`
	Unpriced  []string        `json:"unpriced,omitempty"`
}

func (r Result) pointsJSON() *pointsJSON {
	if !r.hasPoints() {
		return nil
	}
	lost := func(stake interpreter.Stake) *figures.Number {
		if stake.Points == 0 {
			return nil
		}
		return new(figures.Number(stake.Lost))
	}
	return &pointsJSON{
		r.Attackers.Points, r.Defenders.Points, lost(r.Defenders), lost(r.Attackers), r.rank,
		slices.Concat(r.Attackers.Unpriced, r.Defenders.Unpriced),
	}
}
