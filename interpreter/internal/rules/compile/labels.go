package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// While cards are compiled they hold only the labels that some line gave, since only those are inherited.
// The others are filled in as each card goes into the program.

// meansLabel reports whether a line is a label, or can only be a slip for one.
func (c *compiler) meansLabel(owner program.Kind, line *grammar.Line) bool {
	name := line.Name.Text
	return program.IsLabel(line) || isQuoted(line) && c.program.Attribute(owner, name) == nil
}

func isQuoted(line *grammar.Line) bool {
	return line.Form == grammar.Plain && line.Value.Shape == grammar.TextExpr
}

func (c *compiler) addLabel(card *program.Card, line *grammar.Line) {
	which := slices.Index(program.LabelNames, line.Name.Text)
	if which < 0 {
		c.report(unknownLabel(line.Name))
		return
	}
	labels := []*string{&card.Title, &card.Nation, &card.Kind}
	*labels[which] = strings.Join(strings.Fields(line.Value.Text), " ")
}

// labelled lets a card's ratings stand for the labels that it lacks.
func labelled(card program.Card) program.Card {
	rated := func(name string) string {
		if rating, given := card.Rating(name); given {
			return rating.Attribute.Type.Format(rating.Value)
		}
		return ""
	}
	card.Nation = cmp.Or(card.Nation, rated("nation"))
	card.Kind = cmp.Or(card.Kind, rated("kind"))
	return card
}

func labelledProfile(profile program.Profile) program.Profile {
	finished := program.Profile{Card: labelled(profile.Card), Weapons: slices.Clone(profile.Weapons)}
	for i, weapon := range profile.Weapons {
		finished.Weapons[i] = labelled(weapon)
	}
	return finished
}

// mainTeams gives the labels of a platoon's first line that is not merely a carrier.
func mainTeams(members []program.Member) program.Labels {
	carries := map[string]bool{}
	for _, member := range members {
		carries[member.Carrier] = carries[member.Carrier] || member.Count > 0
	}
	for _, member := range members {
		if member.Count > 0 && !carries[member.Name] {
			return member.Labels
		}
	}
	return program.Labels{}
}
