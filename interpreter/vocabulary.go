package interpreter

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Vocabulary is what a ruleset lets a scenario say. Each list is in the ruleset's order.
type Vocabulary struct {
	Plays []Term // the sequences that make a whole play
	// The attributes of each kind of thing.
	Team, Weapon, Platoon, Facts []Attribute
	// What is ready-made. An entry's `profile` may name a profile or a platoon.
	Profiles []Profile
	Weapons  []Card
	Platoons []Roster
	Armies   []Army
	// Notations says which ratings a card prints together.
	Notations []Notation
}

// A Term is a name, with its comment.
type Term struct {
	Name string `json:"name"`
	Doc  string `json:"doc,omitempty"`
}

// An Attribute is something that a team, weapon or platoon has, or a fact.
type Attribute struct {
	Term
	// Type is as a rule file writes it: bool, int, score, distance, angle, dice, size, or the name of an enum.
	Type    string   `json:"type"`
	Choices []string `json:"choices,omitempty"` // the values of an enum
	// Default is a value as a scenario would give it or, if Derived, the expression that works it out.
	// It is empty if there is none.
	Default  string `json:"default,omitempty"`
	Derived  bool   `json:"derived,omitempty"`
	Required bool   `json:"required,omitempty"`
	// Temporary marks what describes a passing situation, and not a unit.
	Temporary bool `json:"temporary,omitempty"`
}

// A Profile is a ready-made team.
type Profile struct {
	Card
	Weapons []Card
}

// A Roster is a ready-made platoon. Its card gives values to the attributes of the platoon itself.
type Roster struct {
	Card
	Members []Member
	Points  int // its own `points`, or else the total of its teams'; 0 if it has no price
}

// An Army is a list of ready-made platoons. Its card has no settings.
type Army struct {
	Card
	Platoons []Contingent // one for each distinct platoon, in order
	// Points is the total of the platoons' prices. Limit is the size that the list is built to, or 0 if it does not say.
	Points, Limit int
}

// A Contingent is the platoons of an army that are alike.
type Contingent struct {
	Platoon string
	Count   int
}

// A Notation is a key under which a card prints attributes, as in `armour: 7/4/1`.
// With one part, it is another name for that attribute, as in `skill: 3+`.
type Notation struct {
	Term
	Owner string   // "team", "weapon", "platoon" or "facts"
	Parts []string // attributes, in the order in which slashes join them
}

// A Member is some like teams of a ready-made platoon, with all their ratings. Its card has the name of their entry.
type Member struct {
	Profile
	Base    string // the profile that they build on
	Count   int
	Carrier string // the member that carries them, if one does
}

// A Card gives values to the attributes of a team or a weapon.
type Card struct {
	Term
	// The labels, any of which may be empty. Title is the name as it is printed.
	Title, Nation, Kind string
	Settings            []Setting
}

// A Setting is the value of an attribute, as a scenario would give it.
type Setting struct {
	Attribute, Value string
}

// Vocabulary describes the ruleset's plays, attributes and profiles, for forms and editors.
func (r *Ruleset) Vocabulary() Vocabulary {
	v := Vocabulary{
		Team: r.attributesOf(program.Team), Weapon: r.attributesOf(program.Weapon),
		Platoon: r.attributesOf(program.Platoon), Facts: r.attributesOf(program.Facts),
	}
	for _, play := range r.program.Plays() {
		v.Plays = append(v.Plays, Term{Name: play.Name, Doc: play.Doc})
	}
	for _, declared := range r.program.Profiles {
		v.Profiles = append(v.Profiles, profileOf(*declared))
	}
	for _, declared := range r.program.Weapons {
		v.Weapons = append(v.Weapons, cardOf(*declared))
	}
	for _, declared := range r.program.Rosters {
		roster := Roster{Card: cardOf(declared.Card), Points: declared.Points}
		for _, m := range declared.Members {
			member := Member{Profile: profileOf(m.Profile), Base: m.Base, Count: m.Count, Carrier: m.Carrier}
			roster.Members = append(roster.Members, member)
		}
		v.Platoons = append(v.Platoons, roster)
	}
	for _, declared := range r.program.Armies {
		army := Army{Card: cardOf(declared.Card), Points: declared.Points, Limit: declared.Limit}
		for _, contingent := range declared.Platoons {
			army.Platoons = append(army.Platoons, Contingent(contingent))
		}
		v.Armies = append(v.Armies, army)
	}
	for _, owner := range program.Owners {
		for _, declared := range r.program.Notations[owner] {
			v.Notations = append(v.Notations, notationOf(declared, owner))
		}
	}
	return v
}

func notationOf(declared *program.Notation, owner program.Kind) Notation {
	notation := Notation{Term: Term{Name: declared.Name, Doc: declared.Doc}, Owner: owner.String()}
	for _, part := range declared.Parts {
		notation.Parts = append(notation.Parts, part.Name)
	}
	return notation
}

func profileOf(declared program.Profile) Profile {
	profile := Profile{Card: cardOf(declared.Card)}
	for _, weapon := range declared.Weapons {
		profile.Weapons = append(profile.Weapons, cardOf(weapon))
	}
	return profile
}

func (r *Ruleset) attributesOf(owner program.Kind) []Attribute {
	var attributes []Attribute
	for _, declared := range r.program.AttributesOf[owner] {
		if declared.Local {
			continue
		}
		attribute := Attribute{
			Term: Term{Name: declared.Name, Doc: declared.Doc},
			Type: declared.Type.String(), Required: declared.Required, Temporary: declared.Temporary,
		}
		if declared.Type.Kind == program.Word {
			attribute.Choices = slices.Clone(declared.Type.Enum.Values)
		}
		usual := declared.Default
		switch {
		case usual == nil:
		case usual.Op == program.Const:
			attribute.Default = declared.Type.Format(usual.Value)
		default:
			attribute.Default = usual.Span.Text()
			attribute.Derived = true
		}
		attributes = append(attributes, attribute)
	}
	return attributes
}

func cardOf(declared program.Card) Card {
	card := Card{
		Term:  Term{Name: declared.Name, Doc: declared.Doc},
		Title: declared.Title, Nation: declared.Nation, Kind: declared.Kind,
	}
	for _, rating := range declared.Ratings {
		value := rating.Attribute.Type.Format(rating.Value)
		card.Settings = append(card.Settings, Setting{Attribute: rating.Attribute.Name, Value: value})
	}
	return card
}

// Reads names what a play could read in some fight, so that a form can show those fields first.
type Reads struct {
	Attackers Fields   `json:"attackers"`
	Defenders Fields   `json:"defenders"`
	Facts     []string `json:"facts"`
	Range     bool     `json:"range"`
	// These say whether it can tell where teams stand, which carries which, and which share a platoon.
	Positions  bool `json:"positions"`
	Passengers bool `json:"passengers"`
	Platoons   bool `json:"platoons"`
}

// Fields names some attributes of one side, in the ruleset's order.
type Fields struct {
	Team    []string `json:"team"`
	Weapon  []string `json:"weapon"`
	Platoon []string `json:"platoon"`
	// Order names the rules to which the order of the side's entries can matter.
	Order []string `json:"order,omitempty"`
	// Lone says that the play requires the side to be one team.
	Lone bool `json:"lone,omitempty"`
}

// Reads gives what a play could read. An empty name stands for the ruleset's only play. An unknown play reads nothing.
func (r *Ruleset) Reads(play string) Reads {
	plays := r.program.Plays()
	i := slices.IndexFunc(plays, func(block *program.Block) bool {
		return program.Fold(block.Name) == program.Fold(play) || play == "" && len(plays) == 1
	})
	if i < 0 {
		return Reads{}
	}
	used := r.usage.Of(plays[i])
	names := func(owner program.Kind, on usage.Sides) (names []string) {
		for _, attribute := range r.program.AttributesOf[owner] {
			if used.Reads[attribute]&on != 0 && !attribute.Local {
				names = append(names, attribute.Name)
			}
		}
		return names
	}
	fields := func(on usage.Sides) Fields {
		side := Fields{
			Team: names(program.Team, on), Weapon: names(program.Weapon, on), Platoon: names(program.Platoon, on),
			Lone: r.usage.IsLone(plays[i], on),
		}
		for _, line := range used.OrderedBy(on) {
			side.Order = append(side.Order, line.Rule())
		}
		return side
	}
	return Reads{
		Attackers: fields(usage.Attacking),
		Defenders: fields(usage.Defending),
		Facts:     names(program.Facts, usage.Either),
		Range:     used.Distance,
		Positions: used.Uses(program.Distance, program.Positioned, program.AheadOf, program.AheadOfCentre,
			program.Bearing, program.FacingOf),
		Passengers: used.Uses(program.PassengersOf, program.CarrierOf, program.Mounted),
		Platoons:   used.Uses(program.PlatoonOf, program.Platoons, program.PlatoonsOn),
	}
}
