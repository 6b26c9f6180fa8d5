package program

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A Profile is a ready-made team.
type Profile struct {
	Card
	Weapons []Card
}

// A Card gives values to the attributes of a team or a weapon.
type Card struct {
	Name    string
	Doc     string
	Span    grammar.Span
	Ratings []Rating
}

// CardOwners says whose ratings each kind of card gives.
var CardOwners = map[grammar.Kind]Kind{grammar.Profile: Team, grammar.SharedWeapon: Weapon, grammar.Platoon: Platoon}

// A Rating is one value on a card.
type Rating struct {
	Attribute *Attribute
	Value     Value
	Span      grammar.Span
}

// A Roster is a ready-made platoon. Its card gives values to the attributes of the platoon itself.
type Roster struct {
	Card
	Members []Member
}

// A Member is some like teams of a roster. Its card has the name of its line.
type Member struct {
	Profile
	Base    string // the name of the profile that it builds on
	Count   int
	Carrier string // the name of the member that carries it, if one does
}

// A Notation is a key under which a scenario may give attributes as a unit's card prints them, as in `armour: 6/4/1`.
type Notation struct {
	Name  string
	Doc   string
	Parts []*Attribute
}

// Cards lists every card that can give a value to an attribute.
func (p *Program) Cards() []Card {
	var cards []Card
	for _, weapon := range p.Weapons {
		cards = append(cards, *weapon)
	}
	for _, profile := range p.Profiles {
		cards = append(append(cards, profile.Card), profile.Weapons...)
	}
	for _, roster := range p.Rosters {
		cards = append(cards, roster.Card)
		for _, member := range roster.Members {
			cards = append(append(cards, member.Card), member.Weapons...)
		}
	}
	return cards
}

// IsOnCard reports whether some card gives a value to an attribute.
func (p *Program) IsOnCard(attribute *Attribute) bool {
	return slices.ContainsFunc(p.Cards(), func(card Card) bool {
		return slices.ContainsFunc(card.Ratings, func(r Rating) bool { return r.Attribute == attribute })
	})
}
