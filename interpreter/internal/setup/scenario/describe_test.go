package scenario_test

import (
	"fmt"
	"io"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// describe writes out all of a set-up but its spans.
func describe(out io.Writer, p *program.Program, s *scenario.Setup) {
	fmt.Fprintf(out, "%s: %s at %gin%s\n", s.Name, s.Play.Name, s.Range.Inches(), given(p, s, program.Facts, s.Facts))
	if s.TacticsSpan.Source != nil {
		fmt.Fprintf(out, "  best play by the attackers %t, by the defenders %t\n", s.Thinks[0], s.Thinks[1])
	}
	if s.Goal.Text != "" {
		fmt.Fprintf(out, "  goal %s\n", s.Goal.Text)
	}
	for i, platoon := range s.Platoons {
		if attributes := given(p, s, program.Platoon, platoon); attributes != "" {
			fmt.Fprintf(out, "  platoon %s%s\n", s.Platoons[i].Name, attributes)
		}
	}
	for _, team := range s.Teams {
		fmt.Fprintf(out, "  %s%s\n", standing(s, team), given(p, s, program.Team, team.Record))
		for _, weapon := range team.Weapons {
			fmt.Fprintf(out, "    %s%s\n", s.Weapons[weapon].Name, given(p, s, program.Weapon, s.Weapons[weapon]))
		}
	}
	if s.Positioned {
		fmt.Fprintf(out, "  table %g by %g, impassable %v\n", s.Table.Width, s.Table.Depth, s.Table.Impassable)
	}
	for _, terrain := range s.Terrain {
		fmt.Fprintf(out, "  terrain %s %v\n", terrain.Name, terrain.Outline)
	}
	if len(s.Ignored) > 0 {
		fmt.Fprintf(out, "  ignored %v\n", s.Ignored)
	}
}

func standing(s *scenario.Setup, team scenario.Team) string {
	side := "defender"
	if team.Attacker {
		side = "attacker"
	}
	text := fmt.Sprintf("%s %s of %s", side, team.Name, s.Platoons[team.Platoon].Name)
	if team.Carrier >= 0 {
		text += " on " + s.Teams[team.Carrier].Name
	}
	for _, passenger := range team.Passengers {
		text += " +" + s.Teams[passenger].Name
	}
	if s.Positioned {
		text += fmt.Sprintf(" at %v facing %g", team.At, team.Facing)
	}
	if team.Range.Set {
		text += fmt.Sprintf(" %gin away", team.Range.Value.Inches())
	}
	if team.Base.Set {
		text += " sized " + program.Type{Kind: program.Size}.Format(team.Base.Value)
	}
	return text
}

func given(p *program.Program, s *scenario.Setup, kind program.Kind, record scenario.Record) string {
	var text strings.Builder
	for i, attribute := range p.AttributesOf[kind] {
		switch given := record.Given[i]; {
		case !given.Set:
		case attribute.Type.Kind == program.Force:
			fmt.Fprintf(&text, ", %s %v", attribute.Name, s.Forces[given.Value])
		default:
			fmt.Fprintf(&text, ", %s %s", attribute.Name, attribute.Type.Format(given.Value))
		}
	}
	return text.String()
}

func describeChecks(out io.Writer, document *scenario.Document, expect scenario.Expect) {
	if document.HasDice {
		fmt.Fprintf(out, "  dice %v\n", document.Dice)
	}
	if document.Choices != nil {
		fmt.Fprintf(out, "  choices %q\n", texts(document.Choices))
	}
	for _, e := range expect.Outcomes {
		if e.Mean {
			fmt.Fprintf(out, "  expect %s has mean %s\n", e.Outcome, e.Want)
		} else {
			fmt.Fprintf(out, "  expect %s is %s with chance %s\n", e.Outcome, e.Value, e.Want)
		}
	}
	if len(expect.Acts)+len(expect.NeverActs) > 0 {
		fmt.Fprintf(out, "  expect %v to act and %v never to\n", texts(expect.Acts), texts(expect.NeverActs))
	}
}
