package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// fillCard gives a card a clause for each rating, inherited or not. So two versions of it differ just where a
// printed card would, however the change was written.
func (w *Writer) fillCard(p *Passage) {
	add := func(what, value string) {
		p.Clauses = append(p.Clauses, Clause{Rule: p.Block + "." + what, When: capital(narrate.Words(what)), Then: value})
	}
	addRatings := func(owner string, card program.Card) {
		for _, rating := range card.Ratings {
			value := rating.Attribute.Type.Format(rating.Value)
			add(owner+rating.Attribute.Name, cmp.Or(answers[value], narrate.Words(value)))
		}
	}
	addProfile := func(owner string, profile program.Profile) {
		addRatings(owner, profile.Card)
		for _, weapon := range profile.Weapons {
			addRatings(owner+weapon.Name+": ", weapon)
		}
	}
	is := func(card program.Card) bool {
		if card.Name == p.Block {
			p.Title = cmp.Or(card.Title, p.Title)
		}
		return card.Name == p.Block
	}
	for _, weapon := range w.Program.Weapons {
		if is(*weapon) {
			addRatings("", *weapon)
		}
	}
	for _, profile := range w.Program.Profiles {
		if is(profile.Card) {
			addProfile("", *profile)
		}
	}
	for _, roster := range w.Program.Rosters {
		if !is(roster.Card) {
			continue
		}
		addRatings("", roster.Card)
		for _, member := range roster.Members {
			add(member.Name, fmt.Sprintf("%d %s", member.Count, narrate.Words(member.Base)))
			addProfile(member.Name+": ", w.beyondBase(member))
		}
	}
	for _, army := range w.Program.Armies {
		if !is(army.Card) {
			continue
		}
		add("points", strconv.Itoa(army.Points))
		for _, contingent := range army.Platoons {
			add(contingent.Platoon, strconv.Itoa(contingent.Count))
		}
	}
}

// beyondBase keeps the ratings that a line of a platoon gives its teams, and not those of their profile.
func (w *Writer) beyondBase(member program.Member) program.Profile {
	i := slices.IndexFunc(w.Program.Profiles, func(p *program.Profile) bool { return p.Name == member.Base })
	base := w.Program.Profiles[i]
	isInherited := func(rating program.Rating) bool {
		isOn := func(card program.Card) bool { return slices.Contains(card.Ratings, rating) }
		return isOn(base.Card) || slices.ContainsFunc(base.Weapons, isOn)
	}
	beyond := func(card program.Card) program.Card {
		card.Ratings = slices.DeleteFunc(slices.Clone(card.Ratings), isInherited)
		return card
	}
	own := program.Profile{Card: beyond(member.Card)}
	for _, weapon := range member.Weapons {
		own.Weapons = append(own.Weapons, beyond(weapon))
	}
	return own
}
