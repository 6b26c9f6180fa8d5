package lint

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// A draft is a small scenario that has what a sketch assumed, and leaves all else to chance. Each side is one platoon,
// with one kind of team and perhaps one of passenger. Nothing rests on its being faithful: it is a guess, which the
// machine then plays.
type draft struct {
	scenario.Setup
	*survey
	sketch sketch
	random *rand.Rand

	given    map[field]scenario.Given // one that is not Set is to be left out
	names    map[field]string
	counts   map[role]int
	sides    map[*object]program.Value
	optional map[*program.Attribute]bool // whether to give it where the sketch does not say
	faces    map[*program.Line][]int     // for each roll of the sketch, dice that give its total
}

// A role is a kind of team in a draft. Weapons and platoons have the roles of their teams.
type role struct {
	side   program.Value
	riding bool
}

// A field is an attribute of the teams of a role, or of their weapons or platoon. With no attribute, it is their name.
type field struct {
	role
	owner     program.Kind
	attribute *program.Attribute
}

// mostInRole is the most teams that a draft has in one role.
const mostInRole = 30

func newDraft(x *survey, s sketch, random *rand.Rand) *draft {
	d := &draft{
		survey:   x,
		sketch:   s,
		random:   random,
		given:    map[field]scenario.Given{},
		names:    map[field]string{},
		counts:   map[role]int{},
		sides:    map[*object]program.Value{},
		optional: map[*program.Attribute]bool{},
		faces:    map[*program.Line][]int{},
	}
	for _, a := range s.atoms {
		d.follow(a, d.example(s.values[a]))
	}
	d.Facts = d.record(role{}, program.Facts)
	d.Table = tabletop.Table{Width: 2000, Depth: 2000}
	for side := range program.Value(2) {
		d.Platoons = append(d.Platoons, d.record(role{side: side}, program.Platoon))
		force := scenario.Force{Name: d.Platoons[side].Name}
		first := len(d.Teams)
		d.addTeams(role{side: side}, -1)
		for team := first; team < len(d.Teams); team++ {
			force.Teams = append(force.Teams, team)
		}
		d.Forces = append(d.Forces, force)
	}
	return d
}

func (d *draft) example(v value) program.Value {
	example, _ := d.sketch.valueOf(v.linear)
	return example
}

// follow makes the scenario agree with one thing that the sketch assumed.
func (d *draft) follow(a atom, v program.Value) {
	op := a.op
	switch {
	case op == program.Read:
		kind := a.attribute.Type.Kind
		if a.attribute.Local || kind == program.Dice || kind == program.Size || kind == program.Force {
			return
		}
		// Two objects may disagree about a field, and a state that was read late in the play may not have begun so.
		at := d.fieldOf(a)
		if !d.given[at].Set && a.version <= 1 || d.random.IntN(2) == 0 {
			d.given[at] = scenario.Given{Set: true, Value: v}
		}
	case op == program.Given && v == 0 && d.steers(a.attribute) && d.random.IntN(4) > 0:
		d.given[d.fieldOf(a)] = scenario.Given{}
	case op == program.NameOf && v != 0:
		d.names[d.fieldOf(a)] = d.Program.Texts[a.version]
	case op == program.Positioned:
		d.Positioned = v != 0
	case op == program.Distance && d.random.IntN(2) == 0:
		d.Range = v
	case op == program.ToDice: // the version is the number of dice
		for i := range a.version {
			d.faces[a.line] = append(d.faces[a.line], (int(v)+i)/a.version)
		}
	case op == program.TeamsOn || op == program.TeamsOf || op == program.PassengersOf:
		r := role{side: program.Value(a.version)}
		if a.of != nil {
			r = role{d.sideOf(a.of), op == program.PassengersOf}
		}
		length := d.example(d.sketch.values[atom{op: program.Len, of: d.sketch.values[a].object}])
		if length > 0 {
			d.counts[r] = int(min(length, mostInRole))
		}
	case op == program.CarrierOf:
		r := d.roleOf(a.of)
		if r.riding {
			d.counts[r] = max(d.counts[r], 1)
		}
	}
}

func (d *draft) fieldOf(a atom) field {
	if a.of.kind == program.Entry { // it has its teams' name, and a scenario can give it nothing else
		return field{d.roleOf(a.of), program.Team, nil}
	}
	return field{d.roleOf(a.of), a.of.kind, a.attribute}
}

func (d *draft) roleOf(o *object) role {
	if o.kind == program.Facts {
		return role{}
	}
	known := d.sketch.values
	team := cmp.Or(known[atom{op: program.TeamOf, of: o}].object, o)
	carrier := known[atom{op: program.CarrierOf, of: team}].object
	return role{d.sideOf(o), known[atom{op: program.Exists, of: carrier}].constant != 0}
}

func (d *draft) sideOf(o *object) program.Value {
	if o.ally != nil {
		return d.sideOf(o.ally) ^ program.FlagOf(o.opposed)
	}
	if side, assumed := d.sketch.values[atom{op: program.SideOf, of: o}]; assumed {
		return side.constant
	}
	if _, chosen := d.sides[o]; !chosen {
		d.sides[o] = program.FlagOf(d.random.IntN(4) == 0) // mostly the attackers, who score most hits
	}
	return d.sides[o]
}

// addTeams lines the teams of a role up opposite the other side. The first of them carries any passengers.
func (d *draft) addTeams(r role, carrier int) {
	team := scenario.Team{
		Record:   d.record(r, program.Team),
		Entry:    len(d.Entries),
		Attacker: r.side == program.Attacking,
		Platoon:  int(r.side),
		Carrier:  carrier,
	}
	team.Base = scenario.Given{Set: true, Value: program.SizeOf(program.Inch, program.Inch)}
	weapon := d.record(r, program.Weapon)
	armed := d.random.IntN(8) > 0
	d.Entries = append(d.Entries, team.Name)
	for i := range cmp.Or(d.counts[r], []int{1, 1, 1, 2, 3, 10}[d.random.IntN(6)]) {
		team.Name = fmt.Sprint(d.Entries[team.Entry], "-", i+1)
		if r.riding {
			team.At = d.Teams[carrier].At
			team.Facing = d.Teams[carrier].Facing
			d.Teams[carrier].Passengers = append(d.Teams[carrier].Passengers, len(d.Teams))
		} else if d.Positioned {
			team.At = tabletop.Point{X: float64(10 + 2*i), Y: 10 + float64(r.side)*(d.Range.Inches()+1.5)}
			team.Facing = float64(45 * d.random.IntN(8))
		}
		if armed {
			team.Weapons = []int{len(d.Weapons)}
			d.Weapons = append(d.Weapons, weapon)
		}
		d.Teams = append(d.Teams, team)
		riders := role{r.side, true}
		if i == 0 && !r.riding && d.counts[riders] > 0 {
			d.addTeams(riders, len(d.Teams)-1)
		}
	}
}

// record fills in what the sketch left open.
func (d *draft) record(r role, owner program.Kind) scenario.Record {
	record := scenario.Record{Name: cmp.Or(d.names[field{r, owner, nil}], fmt.Sprint(owner, r))}
	for _, attribute := range d.Program.AttributesOf[owner] {
		given, settled := d.given[field{r, owner, attribute}]
		if !settled && d.gives(attribute) {
			// What the sketch gave the other side is known to meet the requirements.
			given = d.given[field{role{side: 1 - r.side}, owner, attribute}]
			if !given.Set || d.random.IntN(2) == 0 {
				given = scenario.Given{Set: true, Value: d.anyValue(attribute.Type)}
			}
		}
		if attribute.Type.Kind == program.Force { // mostly the enemy, as a target is
			given.Value = r.side ^ program.FlagOf(d.random.IntN(8) > 0)
		}
		record.Given = append(record.Given, given)
	}
	return record
}

// gives chooses whether to give an attribute. What a play would stop without is always given, and what changes the
// play seldom.
func (d *draft) gives(attribute *program.Attribute) bool {
	switch {
	case attribute.Default != nil:
		return !attribute.Local && d.random.IntN(4*len(d.Program.AttributesOf[attribute.Owner])) == 0
	case attribute.Required || !d.steers(attribute):
		return true
	}
	if _, chosen := d.optional[attribute]; !chosen {
		_, onCard := d.leastOnCards[attribute]
		d.optional[attribute] = d.random.IntN(3) <= int(program.FlagOf(onCard))
	}
	return d.optional[attribute]
}

func (d *draft) anyValue(t program.Type) program.Value {
	upTo := func(most int) program.Value { return program.Value(d.random.IntN(most + 1)) }
	switch t.Kind {
	case program.Flag, program.Side:
		return upTo(1)
	case program.Word:
		return upTo(len(t.Enum.Values) - 1)
	case program.Score:
		return 1 + upTo(5)
	case program.Length:
		return upTo(100) * program.Inch
	case program.Dice:
		return program.DiceOf(1, 6, 0)
	case program.Size:
		return program.SizeOf(program.Inch, program.Inch)
	default:
		return upTo(4) + upTo(1)*upTo(8)
	}
}
