// Package picture draws a fight's table as SVG. Whatever a colour says, a pattern, a mark or a word says too.
//
// A picture has a panel for each scene, such as before a play and after it. A scene is the bases on the table,
// with a note on each team, and arrows between them. A view maps the table's inches to a panel's pixels.
// Labels are placed last, each in the nearest room that is still free, so that none hides a base or another label.
package picture

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/interpreter"
)

// Play draws the table before a play, with who hit whom, and after it, with each team's fate.
func Play(fight *interpreter.Fight, play *interpreter.Play) ([]byte, error) {
	table, err := fight.Table()
	if err != nil {
		return nil, err
	}
	before := scene{title: "Before", bases: basesOf(table, nil, func(interpreter.Piece) note { return note{} })}
	for _, hits := range play.Hits {
		before.arrows = append(before.arrows, arrow{
			from: pieceNamed(table, hits.By), to: pieceNamed(table, hits.Target), hits: hits.Count,
		})
	}
	if play.CutShort {
		return nil, errors.New("there is no end to draw, because this play was cut short")
	}
	fates := fatesIn(play)
	counting := slices.IndexFunc(play.Outcomes, func(r interpreter.Result) bool { return r.Counting })
	crossed := slices.Clone(play.Counted)
	for _, fate := range play.Outcomes {
		if fate.Attacker && fate.Value == fate.CountedAs {
			crossed = append(crossed, fate.Owner)
		}
	}
	verdict, counts := tally(play)
	after := scene{title: strings.TrimSuffix("After: "+counts, ": ")}
	after.bases = basesOf(table, play.Positions, func(team interpreter.Piece) note {
		return note{text: strings.Join(fates[team.Name], ", "), crossed: slices.Contains(crossed, team.Name)}
	})
	for _, moved := range after.bases {
		if moved.Carrier != "" {
			after.arrows = append(after.arrows, arrow{from: pieceNamed(table, moved.Carrier), to: moved.Piece})
		}
	}
	keys := keysFor(table, before, after)
	if len(crossed) > 0 {
		keys = append(keys, key{crossSample, words(play.Outcomes[counting].Name)})
	}
	return page(table, verdict, keys, before, after), nil
}

// Odds draws the table with each team shaded by the chance that the report counts it, under who wins.
func Odds(fight *interpreter.Fight, odds *interpreter.Odds) ([]byte, error) {
	table, err := fight.Table()
	if err != nil {
		return nil, err
	}
	counting := slices.IndexFunc(odds.Outcomes, func(d interpreter.Distribution) bool { return d.Counting })
	if counting < 0 {
		return nil, errors.New("there is nothing to shade the teams by, because these rules have no `report`")
	}
	chances := map[string]float64{}
	for _, team := range odds.Counted {
		chances[team.Value] = team.Float
	}
	// A measure such as `destroyed` goes through the defenders alone, but attackers may end the same way.
	for _, fate := range odds.Outcomes {
		for _, chance := range fate.Values {
			if fate.Attacker && chance.Value == fate.CountedAs {
				chances[fate.Owner] = chance.Float
			}
		}
	}
	view := scene{title: "Chance that each team counts as " + words(odds.Outcomes[counting].Name)}
	if odds.Trials > 0 {
		view.title += fmt.Sprintf(", estimated from %d plays", odds.Trials)
	}
	view.bases = basesOf(table, nil, func(team interpreter.Piece) note {
		chance := chances[team.Name]
		if team.Attacker && chance == 0 {
			return note{}
		}
		return note{text: percent(chance), shade: shade(chance)}
	})
	keys := keysFor(table, view)
	for _, chance := range []float64{0.25, 0.5, 0.75, 1} {
		keys = append(keys, key{baseSample(shade(chance)), percent(chance)})
	}
	return page(table, verdictOf(odds), keys, view), nil
}

// A scene is what one panel shows.
type scene struct {
	title  string
	bases  []base
	arrows []arrow
}

// A base is a team on the table, with those aboard it.
type base struct {
	interpreter.Piece
	notes []note // its own, and then one for each passenger aboard
}

// A note is what a picture says of a team.
type note struct {
	team, text string
	shade      string // a colour, or empty for that of its side
	crossed    bool
}

// An arrow stands for hits or, if there are none, for a move.
type arrow struct {
	from, to interpreter.Piece
	hits     int
}

// basesOf lists the bases on the table. A passenger has one of its own only if it has a position.
func basesOf(table *interpreter.Table, positions map[string]interpreter.Point,
	noteOn func(interpreter.Piece) note) []base {
	var bases []base
	holder := map[string]int{} // by team, the base that it is or that it is aboard
	for _, team := range table.Teams {
		at, placed := positions[team.Name]
		if placed {
			team.At = at
		}
		holder[team.Name] = holder[team.Carrier]
		if placed || team.Carrier == "" {
			holder[team.Name] = len(bases)
			bases = append(bases, base{Piece: team})
		}
		said := noteOn(team)
		b := &bases[holder[team.Name]]
		said.team = team.Name
		b.notes = append(b.notes, said)
	}
	return bases
}

func pieceNamed(table *interpreter.Table, name string) interpreter.Piece {
	return table.Teams[slices.IndexFunc(table.Teams, func(team interpreter.Piece) bool { return team.Name == name })]
}

// fatesIn gives, by team, the states that a play changed.
func fatesIn(play *interpreter.Play) map[string][]string {
	fates := map[string][]string{}
	for _, result := range play.Outcomes {
		if result.Kind == interpreter.TeamState && result.Value != result.Start {
			fates[result.Owner] = append(fates[result.Owner], render.Fate(result))
		}
	}
	return fates
}

func words(name string) string { return strings.ReplaceAll(name, "_", " ") }

// percent never rounds a doubt away.
func percent(chance float64) string {
	switch {
	case chance > 0 && chance < 0.01:
		return "<1%"
	case chance > 0.99 && chance < 1:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

// shade runs from white to a dark orange. It darkens steadily, so that it reads in grey too.
func shade(chance float64) string {
	towards := func(darkest float64) int { return int(255 + (darkest-255)*chance) }
	return fmt.Sprintf("#%02x%02x%02x", towards(170), towards(55), towards(0))
}
