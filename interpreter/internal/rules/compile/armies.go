package compile

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An armyList is what the lines of an army say.
type armyList struct {
	lines   []armyLine
	limit   int
	limitAt grammar.Span
}

type armyLine struct {
	name    string
	platoon *card
	count   int
}

func (l armyLine) hasPlatoons() bool { return l.count > 0 }

// points is the attribute that prices a team or a platoon, and the line that limits an army.
const points = "points"

func (c *cardCompiler) addToArmy(army *card, line *grammar.Line) {
	list := &army.list
	name := line.Name.Text
	inherited := slices.IndexFunc(list.lines, func(other armyLine) bool { return other.name == name })
	enlist := func(platoon grammar.Name, count int) {
		list.lines = put(list.lines, inherited, armyLine{name, c.platoonOfArmy(platoon), count})
	}
	switch word, bare := bareName(line); {
	case isQuoted(line):
		c.addLabel(&army.Card, line)
	case line.Form == grammar.Bare:
		enlist(line.Name, 1)
	case line.Form == grammar.Teams && (line.Carrier != nil || line.Fields != nil):
		c.report(alteredPlatoon(line))
	case line.Form == grammar.Teams:
		enlist(*line.Base, int(min(line.Count.Number, mostParts)))
	case name == points:
		limit := c.newScope().constant(line.Value, number)
		if !failed(limit) && limit.Value < 1 {
			c.report(belowLeast(limit, "1"))
		}
		list.limit = int(limit.Value)
		list.limitAt = line.Span
	case bare && word.Text == none && inherited >= 0:
		list.lines = slices.Delete(list.lines, inherited, inherited+1)
	case bare && word.Text == none && c.isRemovedFromBase(name):
	case bare && word.Text == none:
		c.report(nothingToLeaveOut(line.Name))
	case slices.Contains(program.LabelNames, name) && !c.flat.Has(word.Text, grammar.Platoon):
		c.report(unquotedLabel(line))
	case bare:
		enlist(word, 1)
	case line.Value.Shape == grammar.NumberExpr && c.flat.Has(name, grammar.Platoon):
		c.report(countWithoutPlatoon(line))
	default:
		c.report(wrongForm(line, grammar.Army))
	}
}

func (c *cardCompiler) platoonOfArmy(name grammar.Name) *card {
	if c.flat.Has(name.Text, grammar.Profile) {
		c.report(profileInArmy(name, c.flat.Block(name.Text).Syntax))
		return &card{}
	}
	return c.named(name, grammar.Platoon)
}

// rosterOf gives a platoon as the program holds it, with its labels and its price.
func (c *cardCompiler) rosterOf(platoon *card) *program.Roster {
	roster := &program.Roster{Card: labelled(platoon.Card), Members: slices.Clone(platoon.members)}
	var ofTeams program.Value
	for i, member := range platoon.members {
		roster.Members[i].Profile = labelledProfile(member.Profile)
		ofTeams += program.Value(min(member.Count, mostParts)) * c.pointsOn(&member.Card, program.Team)
		ofTeams = min(ofTeams, dearest)
	}
	roster.Points = int(cmp.Or(c.pointsOn(&platoon.Card, program.Platoon), ofTeams))
	main := mainTeams(roster.Members)
	roster.Nation = cmp.Or(roster.Nation, main.Nation)
	roster.Kind = cmp.Or(roster.Kind, main.Kind)
	return roster
}

// dearest caps a price, so that totals fit an int on any processor.
const dearest = 1_000_000_000

// pointsOn gives the points that a card states, or else their default if that is a fixed number.
func (c *compiler) pointsOn(card *program.Card, owner program.Kind) program.Value {
	attribute := c.program.Attribute(owner, points)
	if attribute == nil || !attribute.IsPoints() {
		return 0
	}
	rating, given := card.Rating(points)
	if usual := attribute.Default; !given && usual != nil && usual.Op == program.Const {
		rating.Value = usual.Value
	}
	return min(max(rating.Value, 0), dearest)
}

// armyOf gives an army as the program holds it, and warns if it may be over its limit.
func (c *cardCompiler) armyOf(written *card) *program.Army {
	list := written.list
	army := &program.Army{Card: written.Card, Limit: list.limit}
	// A house rule that changes a price is not to blame for what a sample army then comes to.
	isBound := army.Limit > 0 && c.flat.IsOwn(list.limitAt.Source)
	var nations []string
	for _, line := range list.lines {
		if !line.hasPlatoons() || line.platoon.Name == "" {
			continue
		}
		roster := c.rosterOf(line.platoon)
		nations = append(nations, roster.Nation)
		army.Points = int(min(int64(army.Points)+int64(line.count)*int64(roster.Points), dearest))
		i := slices.IndexFunc(army.Platoons, func(other program.Contingent) bool { return other.Platoon == roster.Name })
		if i >= 0 {
			army.Platoons[i].Count += line.count
			continue
		}
		army.Platoons = append(army.Platoons, program.Contingent{Platoon: roster.Name, Count: line.count})
		if roster.Points == 0 && isBound {
			c.report(unpricedPlatoon(list.limitAt, army, roster))
		}
	}
	isMixed := slices.ContainsFunc(nations, func(nation string) bool {
		return program.Fold(nation) != program.Fold(nations[0])
	})
	if army.Nation == "" && len(nations) > 0 && !isMixed {
		army.Nation = nations[0]
	}
	if isBound && army.Points > army.Limit {
		c.report(overLimit(list.limitAt, army))
	}
	return army
}
