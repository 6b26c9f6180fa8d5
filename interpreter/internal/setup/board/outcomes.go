package board

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An Outcome is a cell whose final value is reported.
type Outcome struct {
	Name    string
	Owner   string        // for a state, the part of the name before its attribute
	Measure *program.Line // if it is one
	Type    program.Type
	Cell    Cell
	// Like lists the same cell of every like team, Cell included, if their fates are given together.
	Like []Cell
}

// Cells lists the cells that an outcome stands for.
func (o *Outcome) Cells() []Cell {
	if o.Like != nil {
		return o.Like
	}
	return []Cell{o.Cell}
}

// HitsOutcome is the name of the outcome that counts the hits allocated.
const HitsOutcome = "hits"

// Reported lists all that the engines give odds for: the outcomes, the losses at each price,
// and for each team whether it is counted.
func (b *Board) Reported() []Outcome {
	reported := slices.Grow(slices.Clip(b.Outcomes), len(b.Prices)+len(b.Teams))
	for _, price := range b.Prices {
		reported = append(reported, Outcome{Cell: price.Lost})
	}
	for _, team := range b.AllTeams {
		counted := func(team program.Value) Cell { return b.CellsOf[team].Counted }
		outcome := Outcome{Cell: counted(team)}
		fellows := b.fellows[team]
		if len(fellows) > 0 && fellows[0] != team {
			outcome.Like = reported[len(reported)-int(team-fellows[0])].Like
		} else {
			outcome.Like = cellsOfEach(fellows, counted)
		}
		reported = append(reported, outcome)
	}
	return reported
}

func cellsOfEach(teams []program.Value, cellOf func(team program.Value) Cell) (cells []Cell) {
	for _, team := range teams {
		cells = append(cells, cellOf(team))
	}
	return cells
}

func (b *Board) listOutcomes(fellowNames map[program.Value]string) {
	for i, line := range b.Report {
		b.Results = append(b.Results, Outcome{
			Name: line.Name, Measure: line, Cell: b.Measures[i], Type: line.Actions[0].Operands[0].Type,
		})
	}
	b.Results = append(b.Results, Outcome{Name: HitsOutcome, Cell: b.HitCount, Type: program.Type{Kind: program.Number}})
	for _, kind := range program.Owners {
		for owner := range b.Count(kind) {
			b.listStates(kind, owner)
		}
	}
	b.Outcomes = b.Results
	if b.Looped {
		b.Outcomes = b.outcomesByEntry(fellowNames)
	}
}

func (b *Board) listStates(kind program.Kind, owner program.Value) {
	path := b.Path(kind, owner)
	for _, attribute := range b.Program.AttributesOf[kind] {
		if attribute.IsReported() {
			b.Results = append(b.Results, Outcome{
				Name: path + "." + attribute.Name, Owner: path, Cell: b.Rating(attribute, owner).Cell, Type: attribute.Type,
			})
		}
	}
}

// findFellows finds the teams of each entry that nothing tells apart, where there are several. It names each
// such set by its first team. The entry's own name goes to the first set.
func (b *Board) findFellows() (names map[program.Value]string) {
	b.fellows = make([][]program.Value, len(b.Teams))
	if !b.Looped || b.Positioned {
		return nil
	}
	sets := make([][][]program.Value, len(b.Entries))
	names = map[program.Value]string{}
	for _, team := range b.AllTeams {
		entry := b.Teams[team].Entry
		if i := slices.IndexFunc(sets[entry], func(set []program.Value) bool { return b.areLike(set[0], team) }); i >= 0 {
			sets[entry][i] = append(sets[entry][i], team)
		} else {
			sets[entry] = append(sets[entry], []program.Value{team})
		}
	}
	for entry, ofEntry := range sets {
		for i, set := range slices.DeleteFunc(ofEntry, func(set []program.Value) bool { return len(set) == 1 }) {
			names[set[0]] = b.Teams[set[0]].Name
			if i == 0 {
				names[set[0]] = b.Entries[entry]
			}
			for _, team := range set {
				b.fellows[team] = set
			}
		}
	}
	return names
}

func (b *Board) outcomesByEntry(names map[program.Value]string) (outcomes []Outcome) {
	for _, outcome := range b.Results {
		team := b.Cells[outcome.Cell].Team
		if team == program.None || b.fellows[team] == nil {
			outcomes = append(outcomes, outcome)
		} else if name, first := names[team]; first {
			own := len(b.Teams[team].Name)
			offset := outcome.Cell - b.CellsOf[team].Start
			outcome.Name = name + outcome.Name[own:]
			outcome.Owner = name + outcome.Owner[own:]
			outcome.Like = cellsOfEach(b.fellows[team], func(fellow program.Value) Cell {
				return b.CellsOf[fellow].Start + offset
			})
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}
