package interpreter

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Table is the ground and the teams before play. Lengths are in inches, and angles in degrees clockwise from +y.
type Table struct {
	Name         string  // the scenario's
	Width, Depth float64 // both 0 if it has no edges
	Terrain      []Terrain
	Teams        []Piece // as listed, each carrier directly before its passengers
}

// A Point is a place on the table.
type Point struct {
	X, Y float64
}

// Terrain is a named outline.
type Terrain struct {
	Name       string
	Impassable bool
	Outline    []Point
}

// A Piece is a team's rectangular base.
type Piece struct {
	Name     string
	Attacker bool
	// Carrier names the team that carries it at the start, if one does. It then has that team's centre and facing.
	Carrier              string
	At                   Point
	Width, Depth, Facing float64
	Parts                []Part
}

// A Part is something on a team that points its own way. The team has a part X if the rules
// declare the angle X_facing, and either the scenario gives that angle or the team's flag X is true.
type Part struct {
	Name   string
	Facing float64
}

// Table gives the layout, or an error if the teams have no positions.
func (f *Fight) Table() (*Table, error) {
	b := f.board
	if !b.Positioned {
		return nil, grammar.Diagnostics{
			grammar.Errorf(b.Span, "needs-positions",
				"there is no table to draw, because the teams of this scenario have no positions").
				WithHint("Give each team the centre of its base, as in `at: [24, 14]`."),
		}
	}
	table := &Table{Name: f.scenario.Name(), Width: b.Table.Width, Depth: b.Table.Depth}
	for _, listed := range b.Terrain {
		terrain := Terrain{Name: listed.Name, Impassable: listed.Impassable}
		for _, corner := range listed.Outline {
			terrain.Outline = append(terrain.Outline, Point(corner))
		}
		table.Terrain = append(table.Terrain, terrain)
	}
	for _, team := range b.AllTeams {
		listed := &b.Teams[team]
		piece := Piece{
			Name: listed.Name, Attacker: listed.Attacker, At: Point(listed.At), Facing: listed.Facing, Parts: partsOf(b, team),
		}
		piece.Width, piece.Depth = b.SizeOf(team)
		if spot := b.FirstSpot(team); spot != board.Aboard {
			piece.At = Point(b.BaseAt(team, spot).Centre)
		} else if listed.Carrier >= 0 {
			piece.Carrier = b.Teams[listed.Carrier].Name
		}
		table.Teams = append(table.Teams, piece)
	}
	return table, nil
}

func partsOf(b *board.Board, team program.Value) []Part {
	attributes := b.Program.AttributesOf[program.Team]
	flagged := map[string]bool{}
	for _, attribute := range attributes {
		flagged[attribute.Name] = attribute.Type.Kind == program.Flag && b.Rating(attribute, team).Value != 0
	}
	var parts []Part
	for _, attribute := range attributes {
		name, isFacing := strings.CutSuffix(attribute.Name, "_facing")
		rating := b.Rating(attribute, team)
		isFitted := rating.Status == board.Ready && (rating.Given || flagged[name])
		if isFacing && attribute.Type.Kind == program.Angle && isFitted {
			parts = append(parts, Part{Name: name, Facing: rating.Value.Degrees()})
		}
	}
	return parts
}
