package narrate

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Placed implements [machine.Observer].
func (n *narrator) Placed(p machine.Placing) {
	if !n.listening() || !n.board.Positioned {
		return
	}
	lines := p.Placement.Lines
	within := slices.IndexFunc(lines, func(line *program.Line) bool { return line.Form == grammar.Within })
	event := Event{Kind: Placing, Line: lines[within]}
	team := n.board.Teams[p.Team].Name
	result := p.Result
	if !result.Found || len(result.TakenOff) > 0 {
		event.Text = fmt.Sprintf("%s finds no room within %vin", team, p.Search.Within)
		n.tellRefusals(p, n.tell(event)+1, event.Line, "all")
	}
	if !result.Found {
		return
	}
	at := result.Spot.Base(p.Search.From, p.Search.Width, p.Search.Depth).Centre
	spot := fmt.Sprintf("[%s, %s]", hundredths(at.X), hundredths(at.Y))
	event.Text = fmt.Sprintf("%s goes to %s, a move of %sin", team, spot, hundredths(result.Moved))
	if len(result.TakenOff) > 0 {
		event.Text += ", once room is made"
		n.tell(event)
		return
	}
	depth := n.tell(event)
	if n.thorough {
		n.tellRefusals(p, depth+1, event.Line, "the nearer")
	}
}

// tellRefusals says what ruled out the spots that a search tried.
func (n *narrator) tellRefusals(p machine.Placing, depth int, within *program.Line, which string) {
	refused := p.Result.Refused
	total := refused.OffTable + refused.Terrain + refused.Closer + refused.Crowded
	for _, cause := range []struct {
		spots int
		text  string
		form  grammar.Form
	}{
		{refused.OffTable, "off the table", ""},
		{refused.Terrain, "on or beyond impassable terrain", ""},
		{refused.Closer, "closer to ", grammar.NoCloser},
		{refused.Crowded, "blocked by ", grammar.ClearOf},
	} {
		if cause.spots == 0 {
			continue
		}
		line := within
		others := []string{}
		for _, heed := range p.Heeded {
			if heed.Line.Form == cause.form {
				line = heed.Line
				others = append(others, n.board.Teams[heed.Other].Name)
			}
		}
		text := fmt.Sprintf("%s of %s spots are %s%s", percentOf(cause.spots, total), which, cause.text, listed(others))
		n.add(Event{Kind: Reason, Depth: depth, Line: line, Text: text})
	}
}

// percentOf never rounds a few to none, or most to all.
func percentOf(part, whole int) string {
	percent := (200*part + whole) / (2 * whole)
	switch {
	case percent == 0:
		return "under 1%"
	case percent == 100 && part < whole:
		return "over 99%"
	default:
		return fmt.Sprintf("%d%%", percent)
	}
}
