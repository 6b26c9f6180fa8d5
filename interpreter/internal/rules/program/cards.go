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
	Labels
}

// Labels are what a card says of itself in words. No rule reads them, and any may be empty.
type Labels struct{ Title, Nation, Kind string }

// LabelNames lists the lines that give labels.
var LabelNames = []string{"name", "nation", "kind"}

// IsLabel reports whether a line of a card gives a label. Without quotes, it would give the rating of that name.
func IsLabel(line *grammar.Line) bool {
	return line.Form == grammar.Plain && line.Value.Shape == grammar.TextExpr &&
		slices.Contains(LabelNames, line.Name.Text)
}

// Rating finds the value that the card gives to the attribute with some name.
func (c *Card) Rating(name string) (Rating, bool) {
	for _, rating := range c.Ratings {
		if rating.Attribute.Name == name {
			return rating, true
		}
	}
	return Rating{}, false
}

// CardOwners says whose ratings each kind of card gives.
var CardOwners = map[grammar.Kind]Kind{grammar.Profile: Team, grammar.SharedWeapon: Weapon, grammar.Platoon: Platoon}

// A Rating is one value on a card.
type Rating struct {
	Attribute *Attribute
	Value     Value
	Span      grammar.Span
	// Under is the key that implied it, as `rof: ARTILLERY` implies `artillery`. It goes if that key is typed again.
	Under string
}

// A Roster is a ready-made platoon. Its card gives values to the attributes of the platoon itself.
type Roster struct {
	Card
	Members []Member
	Points  int // its price, or 0 if it has none
}

// An Army is a list of ready-made platoons. Its card has no ratings.
type Army struct {
	Card
	Platoons []Contingent // one for each distinct platoon
	Points   int          // the total of their prices
	Limit    int          // the size that it is built to, or 0 if it does not say
}

// A Contingent is the platoons of an army that are alike.
type Contingent struct {
	Platoon string
	Count   int
}

// A Member is some like teams of a roster. Its card has the name of its line.
type Member struct {
	Profile
	Base    string // the name of the profile that it builds on
	Count   int
	Carrier string // the name of the member that carries it, if one does
}

// A Notation is a key under which attributes may be given as a unit's card prints them, as in `armour: 6/4/1`.
type Notation struct {
	Name  string
	Doc   string
	Parts []*Attribute
}

// A Glossary lists the words that may be typed under a key, as in `hit_on: Careful 4+`.
type Glossary struct {
	Owner     Kind
	Key       string
	Attribute *Attribute // that the key gives; nil if it gives only several at once
	Glosses   []Gloss
}

// A Gloss is a word that stands for a value of its glossary's attribute, or else for some other ratings.
type Gloss struct {
	Word    string
	Value   Value
	Ratings []Rating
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
