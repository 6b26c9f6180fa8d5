package prose

import (
	"cmp"
	"fmt"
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
			addProfile(member.Name+": ", member.Profile)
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
