package scenario

import (
	"strconv"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func armyCards(p *program.Program) []*program.Card {
	cards := make([]*program.Card, len(p.Armies))
	for i, army := range p.Armies {
		cards[i] = &army.Card
	}
	return cards
}

func (b *binder) armyNamed(n *node) *program.Army {
	if n == nil || n.shape != scalar {
		return nil
	}
	if index := find(namesOf(armyCards(b.program), cardName), n.text); index >= 0 {
		return b.program.Armies[index]
	}
	return nil
}

// platoonsOf gives the entries that an army's entry stands for. They all have its keys, but for its name,
// and its count multiplies theirs.
func (b *binder) platoonsOf(whole *entry, army *program.Army) []*entry {
	for _, f := range whole.fields {
		if f.key == "at" || f.key == "platoon" || f.key == "weapons" || f.key == passengers {
			b.fail(notForArmy, f.Span, f.Text, army.Name)
		}
	}
	named, _ := whole.fields.get("profile")
	at := named.value.span
	armies, _ := b.countOf(whole)
	shared := whole.fields.without("name", "profile", "count", "at", "platoon", "weapons", passengers)
	entries := make([]*entry, len(army.Platoons))
	for i, contingent := range army.Platoons {
		count := &node{shape: scalar, span: at, text: strconv.Itoa(armies * min(contingent.Count, MostTeams+1))}
		e := &entry{label: label{side: whole.side}, span: whole.span, bare: whole.bare, army: whole}
		e.fields = append(fields{
			profileField(&node{shape: scalar, span: at, text: contingent.Platoon}),
			{Name: grammar.Name{Text: "count", Span: at}, key: "count", value: count},
		}, shared...)
		b.nameEntry(e)
		entries[i] = e
	}
	return entries
}

// goesBy reports whether a folded name is a ready-made platoon's own, or that of its army.
func (r *readyPlatoon) goesBy(key string) bool {
	return r.answersTo(key) || r.source.army != nil && r.source.army.answersTo(key)
}
