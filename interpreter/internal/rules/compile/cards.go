package compile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A card is a weapon, a profile, a platoon or an army. Each starts as a copy of the one that it is `like`, and a line
// then takes the place of any inherited one with the same name. The program holds them with all of that written out.
type card struct {
	program.Profile
	members []program.Member
	list    armyList
	own     []*program.Attribute // those that its own lines have given
}

// A cardCompiler compiles each card when it is first needed, as the compiler does with blocks.
type cardCompiler struct {
	*compiler
	cards map[string]*card
	open  []string

	sharesWeapons bool
}

// none is what a line says to leave out an inherited weapon, or inherited teams.
const none = "none"

func (c *compiler) compileCards() {
	cc := &cardCompiler{compiler: c, cards: map[string]*card{}}
	for _, source := range c.flat.Blocks {
		cc.sharesWeapons = cc.sharesWeapons || source.Syntax.Kind == grammar.SharedWeapon
	}
	p := c.program
	for _, source := range c.flat.Blocks {
		name := source.Syntax.Name
		kind := source.Syntax.Kind
		switch kind {
		case grammar.SharedWeapon:
			p.Weapons = append(p.Weapons, new(labelled(cc.named(name, kind).Card)))
		case grammar.Profile:
			p.Profiles = append(p.Profiles, new(labelledProfile(cc.named(name, kind).Profile)))
		case grammar.Platoon:
			p.Rosters = append(p.Rosters, cc.rosterOf(cc.named(name, kind)))
		case grammar.Army:
			p.Armies = append(p.Armies, cc.armyOf(cc.named(name, kind)))
		default:
		}
	}
}

// named finds a card. After reporting an error it gives an empty one.
func (c *cardCompiler) named(name grammar.Name, kind grammar.Kind) *card {
	source := c.flat.Block(name.Text)
	switch start := slices.Index(c.open, name.Text); {
	case source == nil:
		c.suggest(unknownBlock(name, []grammar.Kind{kind}), part{block: name.Text}, func() []string {
			return c.namesOfKind(kind)
		})
	case source.Syntax.Kind != kind:
		c.report(wrongBlock(name, source.Syntax, []grammar.Kind{kind}))
	case c.cards[name.Text] != nil:
		return c.cards[name.Text]
	case start >= 0:
		c.report(cardCycle(name.Span, c.open[start:]))
	case len(c.open) == deepestCalls:
		c.report(tooDeep(name.Span))
	default:
		c.open = append(c.open, name.Text)
		c.cards[name.Text] = c.compileCard(source)
		c.open = c.open[:len(c.open)-1]
		return c.cards[name.Text]
	}
	return &card{}
}

func (c *cardCompiler) namesOfKind(kind grammar.Kind) []string {
	var names []string
	c.each(func(source *layer.Block) { names = append(names, source.Syntax.Key()) }, kind)
	slices.Sort(names)
	if kind == grammar.SharedWeapon {
		names = append(names, string(grammar.Weapon))
	}
	return names
}

// copyOf starts a card from another. What it copies counts towards the size of the ruleset.
func (c *cardCompiler) copyOf(base *card, name grammar.Name, doc string) *card {
	fresh := &card{Profile: program.Profile{Card: program.Card{Name: name.Text, Doc: doc, Span: name.Span}}}
	copied := len(base.Ratings) + len(base.Weapons) + len(base.members) + len(base.list.lines)
	if c.partCount <= mostParts && c.partCount+copied > mostParts {
		c.report(tooManyParts(name.Span))
	}
	c.partCount += copied
	if c.partCount <= mostParts {
		fresh.Ratings = slices.Clone(base.Ratings)
		fresh.Weapons = slices.Clone(base.Weapons)
		fresh.members = slices.Clone(base.members)
		fresh.list = base.list
		fresh.list.lines = slices.Clone(base.list.lines)
		fresh.Labels = base.Labels
	}
	return fresh
}

func (c *cardCompiler) compileCard(source *layer.Block) *card {
	syntax := source.Syntax
	base := &card{}
	if syntax.Base != nil {
		base = c.named(*syntax.Base, syntax.Kind)
	}
	own := c.copyOf(base, syntax.Name, source.Doc)
	own.Title = "" // what is only like another is not called the same
	for _, line := range source.Lines {
		switch {
		case !c.allow(line.Syntax, syntax.Kind):
		case syntax.Kind == grammar.Army:
			c.addToArmy(own, line.Syntax)
		case syntax.Kind == grammar.SharedWeapon:
			c.addSetting(own, program.Weapon, line.Syntax)
		case syntax.Kind == grammar.Profile:
			c.addToProfile(own, line.Syntax, line.Doc)
		default:
			c.addToPlatoon(own, line.Syntax, line.Doc)
		}
	}
	if syntax.Kind == grammar.Platoon {
		c.checkMembers(own, source)
	}
	if syntax.Kind == grammar.Army && !slices.ContainsFunc(own.list.lines, armyLine.hasPlatoons) &&
		c.diagnostics.Err() == nil {
		c.report(emptyBlock(syntax))
	}
	return own
}

// bareName gives the body of a line, if that is one word.
func bareName(line *grammar.Line) (grammar.Name, bool) {
	if line.Form != grammar.Plain || line.Value.Shape != grammar.NameExpr {
		return grammar.Name{}, false
	}
	return grammar.Name{Text: line.Value.Text, Span: line.Value.Span}, true
}

func (c *cardCompiler) addToProfile(profile *card, line *grammar.Line, doc string) {
	inherited := slices.IndexFunc(profile.Weapons, func(weapon program.Card) bool { return weapon.Name == line.Name.Text })
	base := &card{}
	switch word, bare := bareName(line); {
	case bare && word.Text == none && inherited >= 0:
		profile.Weapons = slices.Delete(profile.Weapons, inherited, inherited+1)
		return
	case bare && word.Text == none && c.isRemovedFromBase(line.Name.Text):
		return
	case bare && c.meansWeapon(line.Name.Text, word.Text):
		base = c.named(word, grammar.SharedWeapon)
	case line.Form != grammar.Weapon:
		c.addSetting(profile, program.Team, line)
		return
	case line.Base != nil:
		base = c.named(*line.Base, grammar.SharedWeapon)
	case inherited >= 0:
		base.Card = profile.Weapons[inherited]
		base.Title = "" // with other ratings, it may be another weapon
	}
	weapon := c.copyOf(base, line.Name, cmp.Or(doc, base.Doc))
	c.addFields(weapon, program.Weapon, line.Fields)
	profile.Weapons = put(profile.Weapons, inherited, weapon.Card)
}

// isRemovedFromBase reports whether an overlay took a line out of a card that the open one is like.
// There is then nothing left for `none` to leave out, and that is no slip.
func (c *cardCompiler) isRemovedFromBase(line string) bool {
	source := c.flat.Block(c.open[len(c.open)-1])
	for range deepestCalls { // a circle has been reported
		if source.Syntax.Base == nil || c.flat.Block(source.Syntax.Base.Text) == nil {
			return false
		}
		source = c.flat.Block(source.Syntax.Base.Text)
		if slices.ContainsFunc(source.Changes, func(change *layer.Change) bool {
			return change.Line == line || change.Line == "" && change.Verb == grammar.Replace
		}) {
			return true
		}
	}
	return false
}

// meansWeapon tells `aa: fifty_cal` from `type: tank`. A line in which neither word is known is taken for a weapon,
// if there are any.
func (c *cardCompiler) meansWeapon(name, word string) bool {
	attribute := c.program.Attribute(program.Team, name)
	isWeapon := c.flat.Has(word, grammar.SharedWeapon)
	if attribute == nil && (slices.Contains(program.LabelNames, name) || c.notations.Key(program.Team, name) != nil) {
		return isWeapon
	}
	if attribute != nil {
		return isWeapon && (attribute.Type.Enum == nil || !slices.Contains(attribute.Type.Enum.Values, word))
	}
	return isWeapon || c.flat.Block(word) == nil && len(c.words[word]) == 0 && c.sharesWeapons
}

func (c *cardCompiler) addToPlatoon(platoon *card, line *grammar.Line, doc string) {
	inherited := slices.IndexFunc(platoon.members, func(member program.Member) bool {
		return member.Name == line.Name.Text
	})
	isAttribute := c.program.Attribute(program.Platoon, line.Name.Text) != nil
	switch word, bare := bareName(line); {
	case program.IsLabel(line):
		c.addLabel(&platoon.Card, line)
	case bare && word.Text == none && inherited >= 0:
		platoon.members = slices.Delete(platoon.members, inherited, inherited+1)
	case bare && c.flat.Has(word.Text, grammar.Profile) && !isAttribute:
		c.report(missingCount(line, word.Text))
	case line.Form == grammar.Plain && c.flat.Block(line.Name.Text) != nil && !isAttribute:
		c.report(missingCount(line, line.Name.Text))
	case line.Form != grammar.Teams:
		c.addSetting(platoon, program.Platoon, line)
	default:
		base := c.named(*line.Base, grammar.Profile)
		teams := c.copyOf(base, line.Name, cmp.Or(doc, base.Doc))
		for i, field := range line.Fields {
			if c.checkOnce(line.Fields[:i], field) {
				c.addToProfile(teams, field, field.Doc)
			}
		}
		member := program.Member{Profile: teams.Profile, Base: line.Base.Text, Count: int(line.Count.Number)}
		if line.Carrier != nil {
			member.Carrier = line.Carrier.Text
		}
		platoon.members = put(platoon.members, inherited, member)
	}
}

// checkMembers holds that a platoon has teams, and that each carrier is one of its lines and is not itself carried.
func (c *cardCompiler) checkMembers(platoon *card, source *layer.Block) {
	carriers := map[string]bool{}
	places := map[string]grammar.Span{}
	for _, member := range platoon.members {
		if member.Carrier == "" {
			carriers[member.Name] = true
		}
	}
	for _, line := range source.Lines {
		if carrier := line.Syntax.Carrier; carrier != nil {
			places[line.Syntax.Name.Text] = carrier.Span
		}
	}
	for _, member := range platoon.members {
		if member.Carrier != "" && !carriers[member.Carrier] {
			c.suggest(unknownCarrier(cmp.Or(places[member.Name], platoon.Span), member), part{platoon.Name, member.Carrier},
				func() []string { return slices.Sorted(maps.Keys(carriers)) })
		}
	}
	if len(platoon.members) == 0 && c.diagnostics.Err() == nil {
		c.report(emptyBlock(source.Syntax))
	}
}

func (c *compiler) checkOnce(earlier []*grammar.Line, field *grammar.Line) bool {
	isRepeated := len(c.diagnostics) > grammar.MaxErrors ||
		slices.ContainsFunc(earlier, func(other *grammar.Line) bool { return other.Name.Text == field.Name.Text })
	if isRepeated {
		c.report(duplicate(field.Name))
	}
	return !isRepeated
}

// put sets the item at an index, or appends it if the index is -1.
func put[T any](items []T, index int, item T) []T {
	if index < 0 {
		return append(items, item)
	}
	items[index] = item
	return items
}
