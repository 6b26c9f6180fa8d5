package tactics

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Sign is something that a player can see at a glance, as a number.
type Sign struct {
	Kind SignKind
	// Owner names the entry, the side or the platoon. It is empty for a fact, and for what a table knows.
	Owner string
	// Name is that of the attribute or the variable or, for a count, of the state that is counted.
	Name string
	Type program.Type
	Size int // of a count, the teams that it is out of; of a die, how many are higher

	read func(at machine.Situation, state []program.Value) program.Value
}

// A SignKind says what a sign tells.
type SignKind uint8

// The kinds.
const (
	Count  SignKind = iota // how many teams are in some state
	Amount                 // a number or a flag
	Die                    // one die of a roll
	Hits                   // how many are to be allocated
)

// signsOf lists the signs for a line's choice, those that are easiest to see first.
func signsOf(b *board.Board, line *program.Line) (signs []Sign) {
	if line.Block.Kind == grammar.Order {
		signs = append(signs, signOfHits(b))
	} else {
		signs = signsOfTable(line)
	}
	for entry, name := range b.Entries {
		signs = appendSignsOfTeams(signs, b, name, b.TeamsIn(program.Entry, program.Value(entry)))
	}
	for _, side := range board.Sides {
		if len(b.EntriesOn[side]) > 1 {
			signs = appendSignsOfTeams(signs, b, program.Type{Kind: program.Side}.Format(side), b.TeamsOn(side))
		}
	}
	for _, kind := range []program.Kind{program.Platoon, program.Facts} {
		for owner := range b.Count(kind) {
			signs = appendSignsOfOwner(signs, b, kind, owner)
		}
	}
	return signs
}

func isAmount(t program.Type) bool {
	return t.Kind == program.Flag || t.Kind == program.Number || t.Kind == program.Score
}

func signOfHits(b *board.Board) Sign {
	return Sign{Kind: Hits, read: func(_ machine.Situation, state []program.Value) (hits program.Value) {
		for _, source := range b.Sources {
			hits += state[source.Scored]
		}
		return hits
	}}
}

// signsOfTable lists the arguments of a choice's table, and the dice that it has rolled.
func signsOfTable(choice *program.Line) (signs []Sign) {
	const mostDice = 3
	table := choice.Block
	variables := slices.Clone(table.Params)
	for _, roll := range table.Rolls[:slices.Index(table.Rolls, choice)] {
		switch {
		case roll.Choice != nil:
		case !roll.Hand:
			variables = append(variables, roll.Result)
		case roll.Symbols == nil:
			for rank := range mostDice {
				signs = append(signs, signOfDie(roll, rank))
			}
		}
	}
	for _, v := range variables {
		if isAmount(v.Type) {
			read := func(at machine.Situation, _ []program.Value) program.Value { return at.Frame[v.Slot] }
			signs = append(signs, Sign{Kind: Amount, Name: v.Name, Type: v.Type, read: read})
		}
	}
	return signs
}

func signOfDie(roll *program.Line, rank int) Sign {
	return Sign{Kind: Die, Name: roll.Name, Size: rank, read: func(at machine.Situation, _ []program.Value) program.Value {
		if dice := at.Machine.Dice.Shown(at.Frame[roll.Result.Slot]).Kept; rank < len(dice) {
			return program.Value(dice[rank])
		}
		return 0
	}}
}

func appendSignsOfTeams(signs []Sign, b *board.Board, owner string, teams []program.Value) []Sign {
	for _, attribute := range b.Program.AttributesOf[program.Team] {
		isTotal := attribute.State && attribute.Type.Kind == program.Number
		if !attribute.IsReported() && !isTotal || !b.Reads.Has(attribute.ID) {
			continue
		}
		add := func(kind SignKind, name string, amount func(program.Value) program.Value) {
			read := func(_ machine.Situation, state []program.Value) (total program.Value) {
				for _, team := range teams {
					total += amount(valueIn(state, b.Rating(attribute, team)))
				}
				return total
			}
			signs = append(signs, Sign{kind, owner, name, attribute.Type, len(teams), read})
		}
		itself := func(value program.Value) program.Value { return value }
		switch t := attribute.Type; t.Kind {
		case program.Flag:
			add(Count, attribute.Name, itself)
		case program.Number:
			add(Amount, attribute.Name, itself)
		case program.Word:
			for i, word := range t.Enum.Values {
				add(Count, word, func(value program.Value) program.Value { return program.FlagOf(value == program.Value(i)) })
			}
		default:
		}
	}
	return signs
}

func appendSignsOfOwner(signs []Sign, b *board.Board, kind program.Kind, owner program.Value) []Sign {
	for _, attribute := range b.Program.AttributesOf[kind] {
		if !attribute.State || !b.Reads.Has(attribute.ID) || !isAmount(attribute.Type) {
			continue
		}
		sign := Sign{Kind: Amount, Name: attribute.Name, Type: attribute.Type}
		if kind != program.Facts {
			sign.Owner = b.Record(kind, owner).Name
		}
		rating := b.Rating(attribute, owner)
		sign.read = func(_ machine.Situation, state []program.Value) program.Value { return valueIn(state, rating) }
		signs = append(signs, sign)
	}
	return signs
}

func valueIn(state []program.Value, rating *board.Rating) program.Value {
	if rating.Cell == board.NoCell {
		return rating.Value
	}
	return state[rating.Cell]
}
