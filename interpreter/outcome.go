package interpreter

import (
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// An Outcome is something whose final value is reported.
type Outcome struct {
	Name string // such as "hits" or "scouts-2.status"
	Kind OutcomeKind
	Doc  string // the comment on the measure or the attribute
	// Owner and Attribute are the two halves of a state's name, and Start is its value before play.
	Owner, Attribute, Start string
	// Entry names the scenario's entry for the team that is the owner, or that has the Weapon that is.
	// Number is the team's among those of that entry, or 0 if it is the only one or stands for several.
	Entry, Weapon string
	Number        int
	// Attacker says that the owner is a team of the attackers.
	Attacker bool
	// Numeric says that its values are whole numbers, and so have a mean.
	Numeric bool
	// Flag says that its values are "false" and "true".
	Flag bool
	// Counting marks the measure that [Odds.Counted] and [Play.Counted] follow.
	Counting bool
	// CountedAs is the value of a team's state that the Counting measure looks for, if it looks for nothing else.
	// It tells which teams would be counted among those that the measure does not go through.
	CountedAs string
	// Teams is how many like teams the outcome stands for, where they are counted together, and otherwise 0.
	// Its chances are then the expected share of those teams.
	Teams int
}

// An OutcomeKind says what an outcome describes.
type OutcomeKind string

// The kinds of outcome.
const (
	Measure      OutcomeKind = "measure" // a line of the ruleset's report
	HitCount     OutcomeKind = "hits"    // the number of hits allocated
	TeamState    OutcomeKind = "team"
	WeaponState  OutcomeKind = "weapon"
	PlatoonState OutcomeKind = "platoon"
	FactState    OutcomeKind = "facts"
)

func (f *Fight) outcome(listed board.Outcome) Outcome {
	b := f.board
	outcome := Outcome{Name: listed.Name, Kind: HitCount, Teams: len(listed.Like)}
	outcome.Numeric = listed.Type.Kind == program.Number
	outcome.Flag = listed.Type.Kind == program.Flag
	if listed.Measure != nil {
		outcome.Kind = Measure
		outcome.Doc = listed.Measure.Doc
		outcome.Counting = listed.Measure == b.Counting
		return outcome
	}
	cell := &b.Cells[listed.Cell]
	if cell.Attribute == nil {
		return outcome
	}
	outcome.Kind = OutcomeKind(cell.Attribute.Owner.String())
	outcome.Doc = cell.Attribute.Doc
	outcome.Owner = listed.Owner
	outcome.Attribute = cell.Attribute.Name
	start := cell.Start
	if listed.Like == nil { // like teams may have had their first states dealt out afresh
		start = b.Rating(cell.Attribute, cell.Owner).Value
	}
	outcome.Start = b.Format(listed.Type, start)
	team := b.TeamBehind(cell.Attribute.Owner, cell.Owner)
	if team == program.None {
		return outcome
	}
	outcome.Entry = b.Entries[b.Teams[team].Entry]
	if listed.Like == nil {
		outcome.Number = b.Teams[team].Number
	}
	if outcome.Kind == WeaponState {
		outcome.Weapon = b.WeaponName(cell.Owner)
	} else {
		outcome.Attacker = b.Teams[team].Attacker
		outcome.CountedAs = countedAs(b, cell.Attribute)
	}
	return outcome
}

// countedAs finds the value in a Counting measure such as `count team in defenders when team.status == destroyed`.
func countedAs(b *board.Board, state *program.Attribute) string {
	line := b.Counting
	if line == nil || line.When == nil || line.Measured().Op != program.Const {
		return ""
	}
	isState := func(e *program.Expr) bool {
		return e.Op == program.Read && e.Attribute == state && e.Args[0].Op == program.Local
	}
	switch {
	case isState(line.When):
		return "true"
	case line.When.Op == program.Equal && isState(line.When.Args[0]) && line.When.Args[1].Op == program.Const:
		return b.Format(state.Type, line.When.Args[1].Value)
	}
	return ""
}
