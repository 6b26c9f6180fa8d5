// Package board lays a scenario out for play. It holds what never changes, and numbers what can.
//
// A cell is one piece of state, such as a team's status or the hits that it has scored. The state of a play is one
// value for each cell, so the board itself never changes, and any number of plays can share it.
//
// A unit is a team that nothing carries, with its passengers. Its cells are one run, so that the state of one
// unit can be read as that of another. That is what lets the engines work out for one unit what serves for its
// twins, the units that differ from it in nothing but their names.
//
// In a play with a loop, which means a `repeat until` and not a `for`, twins must also be of one entry, and are like
// teams: they are listed in the order of their state, and so can be counted rather than told apart.
//
// A source is who scores a hit: a team, or one of its weapons. Sources are numbered in the order that breaks ties
// between hits.
package board

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Board is a scenario laid out for one ruleset. It is immutable once [Board.Seal] has run.
type Board struct {
	*scenario.Setup
	Program *program.Program

	// Lists of the language.
	AllTeams, Attackers, Defenders, AllPlatoons []program.Value
	WeaponsOf, PassengersOf, TeamsOf            [][]program.Value
	PlatoonsOn, EntriesOn                       [2][]program.Value // by side
	teamsOfEntry, teamsOfForce                  [][]program.Value
	entries                                     []scenario.Record

	TeamOfWeapon []program.Value
	Sources      []Source // in tie order

	Report   []*program.Line // the measures of this play
	Counting *program.Line   // the one of them that says who is counted, or nil
	Prices   []*Price        // empty unless the rules declare a loss, and there are points to lose
	Tallies  []*program.Line // what is worked out when the play ends: most measures, and perhaps the losses

	// Goal is what the players play for, or nil if there is nothing.
	Goal *Goal

	// Looped says that the play contains an open-ended loop, and so lists like teams in the order of their state.
	Looped bool
	// Reads holds the attributes that the play or its report may read.
	Reads program.AttributeSet
	// Uneven holds the attributes in which twins may differ from the start, since an earlier play has changed them.
	Uneven program.AttributeSet
	Units  []Unit
	Groups [2][]Group // by side
	Parts  []Part     // in a play with a loop

	Cells    []CellInfo
	Shared   Cell        // how many cells come before the teams' own
	CellsOf  []TeamCells // by team
	SpotOf   []Cell      // by team; NoCell for one that is not a passenger
	Measures []Cell      // by line of Report
	HitCount Cell        // how many hits have been allocated in all
	Pending  Cell        // where the engines note how a table has begun, to go on from there

	// Results are what one play reports. Outcomes are what odds are given for: the same, but with like teams together.
	Results, Outcomes []Outcome

	// KeepsEveryChoice says that people may take any option, so the engines must be ready to go on from each.
	KeepsEveryChoice bool

	// Listing is the value below which exact odds list an unbounded state. It is 0 in any other work.
	Listing program.Value

	ratings           [program.List]ratingTable
	inputs            int
	texts             []string
	names             [program.List][]program.Value
	aliases           [][]program.Value // by text: the texts of the rules that a name also answers to
	teamSource        []int
	weaponSource      []int
	patterns          []program.UpdatePattern // by attribute
	unitOf            []int                   // by team
	firstLike         []program.Value         // by team
	fellows           [][]program.Value       // by team: those whose fates are given with its own
	sizes             []program.Value
	origins           map[scenario.Slot]program.Value // the values that `state` has replaced
	firstSpots        map[program.Value]program.Value // by team
	namedStart        []program.Value
	priceOf           []*Price // by team
	shooters          program.ShooterUse
	tellsEntriesApart bool
}

// A Rating is one attribute of one team, weapon or platoon.
type Rating struct {
	Value  program.Value // for a state, its value at the start
	Cell   Cell          // NoCell unless it is a state
	Status Status
	Given  bool
	// Failure says why its default could not be worked out. That matters only if a rule reads it.
	Failure *grammar.Diagnostic
}

// Status says whether a rating has a value.
type Status uint8

// The statuses. Once the board is sealed only Ready and Missing are left.
const (
	Ready Status = iota
	Missing
	AwaitsDefault
	BeingWorkedOut
)

type ratingTable struct {
	ratings    []Rating
	width      int
	firstInput int
}

// New lays out what the scenario gave. The board has no cells or units until the caller has worked out the
// defaults and called [Board.Seal].
func New(rules *program.Program, setup *scenario.Setup) *Board {
	b := &Board{Setup: setup, Program: rules, TeamsOf: make([][]program.Value, len(setup.Platoons))}
	b.TeamOfWeapon = make([]program.Value, len(setup.Weapons))
	for i, team := range setup.Teams {
		id := program.Value(i)
		b.AllTeams = append(b.AllTeams, id)
		if team.Attacker {
			b.Attackers = append(b.Attackers, id)
		} else {
			b.Defenders = append(b.Defenders, id)
		}
		b.TeamsOf[team.Platoon] = append(b.TeamsOf[team.Platoon], id)
		b.WeaponsOf = append(b.WeaponsOf, valuesOf(team.Weapons))
		b.PassengersOf = append(b.PassengersOf, valuesOf(team.Passengers))
		b.SpotOf = append(b.SpotOf, NoCell)
		for _, weapon := range team.Weapons {
			b.TeamOfWeapon[weapon] = id
		}
	}
	for i := range setup.Platoons {
		id := program.Value(i)
		side := b.SideOf(program.Platoon, id)
		b.AllPlatoons = append(b.AllPlatoons, id)
		b.PlatoonsOn[side] = append(b.PlatoonsOn[side], id)
	}
	b.listEntries()
	for _, kind := range program.Owners {
		b.layOutRatings(kind)
	}
	b.internNames()
	b.Report = rules.Measures(setup.Play)
	b.Counting = b.findCounting()
	return b
}

func (b *Board) listEntries() {
	b.teamsOfEntry = make([][]program.Value, len(b.Entries))
	for team := range b.Teams {
		listed := &b.Teams[team]
		b.teamsOfEntry[listed.Entry] = append(b.teamsOfEntry[listed.Entry], program.Value(team))
	}
	for entry, teams := range b.teamsOfEntry {
		first := &b.Teams[teams[0]]
		side := b.SideOf(program.Team, teams[0])
		b.entries = append(b.entries, scenario.Record{Name: b.Entries[entry], Stem: first.Stem, Span: first.Span})
		b.EntriesOn[side] = append(b.EntriesOn[side], program.Value(entry))
	}
	for _, force := range b.Forces {
		b.teamsOfForce = append(b.teamsOfForce, valuesOf(force.Teams))
	}
}

// TeamsIn lists the teams of a platoon, an entry or a force.
func (b *Board) TeamsIn(kind program.Kind, group program.Value) []program.Value {
	switch kind {
	case program.Entry:
		return b.teamsOfEntry[group]
	case program.Force:
		return b.teamsOfForce[group]
	default:
		return b.TeamsOf[group]
	}
}

// findCounting picks the common report's first measure that goes through a list, or else the play's own.
// It goes by name, since the play may hide a common measure with one of its own.
func (b *Board) findCounting() *program.Line {
	for _, wanted := range slices.Concat(b.Program.Report.Lines, b.Report) {
		i := slices.IndexFunc(b.Report, func(line *program.Line) bool { return line.Name == wanted.Name })
		if len(b.Report[i].Loops) > 0 {
			return b.Report[i]
		}
	}
	return nil
}

// SideOf gives the side of a team, a platoon or an entry.
func (b *Board) SideOf(kind program.Kind, owner program.Value) program.Value {
	if kind != program.Team {
		owner = b.TeamsIn(kind, owner)[0]
	}
	if b.Teams[owner].Attacker {
		return program.Attacking
	}
	return program.Defending
}

// TeamsOn lists the teams of a side.
func (b *Board) TeamsOn(side program.Value) []program.Value {
	if side == program.Attacking {
		return b.Attackers
	}
	return b.Defenders
}

func valuesOf(indexes []int) []program.Value {
	values := make([]program.Value, len(indexes))
	for i, index := range indexes {
		values[i] = program.Value(index)
	}
	return values
}

// Count says how many owners of a kind there are.
func (b *Board) Count(kind program.Kind) program.Value {
	switch kind {
	case program.Team:
		return program.Value(len(b.Teams))
	case program.Weapon:
		return program.Value(len(b.Weapons))
	case program.Platoon:
		return program.Value(len(b.Platoons))
	case program.Entry:
		return program.Value(len(b.Entries))
	case program.Facts:
		return 1
	default:
		panic("board: a " + kind.String() + " has no attributes")
	}
}

// Record finds what the scenario says of an owner.
func (b *Board) Record(kind program.Kind, owner program.Value) *scenario.Record {
	if kind == program.Entry {
		return &b.entries[owner]
	}
	return b.Setup.Record(kind, int(owner))
}

func (b *Board) layOutRatings(kind program.Kind) {
	attributes := b.Program.AttributesOf[kind]
	ratings := make([]Rating, 0, int(b.Count(kind))*len(attributes))
	for owner := range b.Count(kind) {
		given := b.Record(kind, owner).Given
		for i, attribute := range attributes {
			rating := Rating{Cell: NoCell, Status: Missing}
			if i < len(given) && given[i].Set {
				rating.Value = given[i].Value
				rating.Status = Ready
				rating.Given = true
			} else if attribute.Default != nil {
				rating.Status = AwaitsDefault
			}
			ratings = append(ratings, rating)
		}
	}
	b.ratings[kind] = ratingTable{ratings, len(attributes), b.inputs}
	b.inputs += len(ratings)
}

// Rating finds an attribute of an owner.
func (b *Board) Rating(attribute *program.Attribute, owner program.Value) *Rating {
	table := &b.ratings[attribute.Owner]
	return &table.ratings[int(owner)*table.width+attribute.Index]
}

// Inputs counts what a rule can consult: each attribute of each owner.
func (b *Board) Inputs() int { return b.inputs }

// Input gives the number of an owner's attribute among the inputs.
func (b *Board) Input(attribute *program.Attribute, owner program.Value) int {
	table := &b.ratings[attribute.Owner]
	return table.firstInput + int(owner)*table.width + attribute.Index
}

func (b *Board) ratingsOf(kind program.Kind, owner int) []Rating {
	table := b.ratings[kind]
	return table.ratings[owner*table.width:][:table.width]
}

// Seal finds the twins, orders the sources and numbers the cells, once every default is worked out.
func (b *Board) Seal() {
	b.Looped = b.Play.Effects.Open
	b.Reads = b.Play.Effects.Reads
	b.tellsEntriesApart = b.Play.Effects.Entries
	for _, measure := range b.Report {
		b.Reads = b.Reads.Union(measure.Effects.Reads)
		b.tellsEntriesApart = b.tellsEntriesApart || measure.Effects.Entries
	}
	if len(b.Prices) > 0 {
		b.Reads = b.Reads.Union(b.Program.Losses.Effects.Reads)
		b.tellsEntriesApart = b.tellsEntriesApart || b.Program.Losses.Effects.Entries
	}
	hasPassengers := slices.ContainsFunc(b.Teams, func(team scenario.Team) bool { return team.Carrier >= 0 })
	b.patterns = b.Program.UpdatePatterns(b.Play, hasPassengers)
	b.findUneven()
	b.findUnits()
	b.orderSources()
	names := b.findFellows() // before the ratings of twins come to differ in their cells
	b.numberCells()
	b.sortStarts()
	b.findClasses()
	b.listOutcomes(names)
}

// Limits on a board. Each team, weapon and platoon has all the attributes of its kind, given or not.
const (
	mostAttributes = 2_000_000
	mostStates     = 100_000
)

// CheckSize refuses a scenario whose board would be too large. It points at the first entry that does not fit.
func CheckSize(rules *program.Program, setup *scenario.Setup) error {
	b := &Board{Setup: setup}
	attributes := 0
	states := 0
	for _, kind := range []program.Kind{program.Facts, program.Team, program.Weapon, program.Platoon} {
		statesEach := 0
		for _, attribute := range rules.AttributesOf[kind] {
			statesEach += int(program.FlagOf(attribute.State))
		}
		for owner := range b.Count(kind) {
			states += statesEach
			if states > mostStates {
				return b.tooLarge(kind, owner, "states and locals", statesEach, mostStates)
			}
			attributes += len(rules.AttributesOf[kind])
			if attributes > mostAttributes {
				return b.tooLarge(kind, owner, "attributes", len(rules.AttributesOf[kind]), mostAttributes)
			}
		}
	}
	return nil
}

func (b *Board) tooLarge(kind program.Kind, owner program.Value, what string, each, most int) error {
	at := cmp.Or(b.Record(kind, owner).Span, b.Span)
	const format = "a scenario may have at most %d %s in all, and these rules give %d to each of its %d %ss"
	fault := grammar.Errorf(at, "limit", format, most, what, each, b.Count(kind), kind)
	return grammar.Diagnostics{fault.WithHint("Use fewer %ss, or rules that declare less for each.", kind)}
}
