package scenario

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A readyPlatoon is one use of a ready-made platoon.
type readyPlatoon struct {
	label
	roster     *program.Roster
	source     *entry // which stands for several if it has a `count`
	attributes fields // of the platoon itself
}

func (b *binder) rosterNamed(n *node) *program.Roster {
	if n == nil || n.shape != scalar {
		return nil
	}
	if index := find(b.profiles, n.text) - len(b.program.Profiles); index >= 0 {
		return b.program.Rosters[index]
	}
	return nil
}

func (b *binder) rosterOf(e *entry) *program.Roster {
	f, _ := e.fields.get("profile")
	return b.rosterNamed(f.value)
}

// substitute applies the assignments that have to come before ready-made platoons are expanded:
// swaps, a change of profile between a team and a platoon, and the engine's keys of a whole platoon.
func (b *binder) substitute(listed []*entry) []*entry {
	nameApart(labelsOf(listed), nil)
	listed = b.swapSides(listed)
	for i, a := range b.document.assignments {
		name := a.owner.Text
		if name == "" && !b.knows(program.Facts, a.Text) && !a.swapsSide() {
			name = a.Text
		}
		var changed []*entry
		for _, e := range listed {
			isRoster := b.rosterOf(e) != nil
			changesKind := a.key == "profile" && a.value.shape == scalar &&
				(isRoster != (b.rosterNamed(a.value) != nil) || b.armyNamed(a.value) != nil)
			switch {
			case !e.answersTo(program.Fold(name)):
			case a.owner.Text == "" || changesKind:
				b.substituted[i] = true
				changed = append(changed, b.swapEntry(a, e, listed)...)
				continue
			case a.ofEngine() && isRoster:
				b.substituted[i] = true
				b.reassign(e, a.field)
			}
			changed = append(changed, e)
		}
		listed = changed
	}
	return listed
}

// reassign gives one of the engine's keys to an entry that is a ready-made platoon.
func (b *binder) reassign(e *entry, f field) {
	e.fields = e.fields.with(f)
	e.former = cmp.Or(e.former, e.name.Text)
	b.applied[f.Span.Source] = true
	b.nameEntry(e)
}

// expand puts the lines of each ready-made platoon in place of its entry.
func (b *binder) expand(listed []*entry) []*entry {
	platoons := map[*entry][]*readyPlatoon{}
	var labels []*label
	for _, e := range listed {
		platoons[e] = b.readyPlatoonsOf(e)
		for _, ready := range platoons[e] {
			labels = append(labels, &ready.label)
		}
	}
	nameApart(labels, nil)
	b.checkUnitNames(labels)
	var entries []*entry
	for _, e := range listed {
		if b.rosterOf(e) == nil {
			entries = append(entries, e)
		}
		for _, ready := range platoons[e] {
			entries = append(entries, b.linesOf(ready)...)
		}
	}
	return entries
}

// readyPlatoonsOf gives the ready-made platoons that an entry stands for. A `count` of 0 gives one with no teams.
func (b *binder) readyPlatoonsOf(e *entry) []*readyPlatoon {
	roster := b.rosterOf(e)
	if roster == nil || b.lines > MostTeams {
		return nil
	}
	for _, f := range e.fields {
		if f.key == "weapons" || f.key == passengers {
			b.fail(notForPlatoon, f.Span, f.Text, roster.Name)
		}
	}
	count, at := b.countOf(e)
	b.lines += max(count, 1) * max(len(roster.Members), 1)
	if b.lines > MostTeams {
		b.fail(tooManyTeams, at, MostTeams)
		b.teams = b.lines
		return nil
	}
	platoons := make([]*readyPlatoon, max(count, 1))
	for i := range platoons {
		ready := &readyPlatoon{label: e.label, roster: roster, source: e}
		ready.former = cmp.Or(e.former, e.name.Text)
		ready.typed = e.typed && count <= 1
		for _, f := range e.fields {
			if !slices.Contains(engineKeys[program.Team], f.key) && b.knows(program.Platoon, f.Text) {
				ready.attributes = append(ready.attributes, f)
			}
		}
		platoons[i] = ready
	}
	b.readyPlatoons = append(b.readyPlatoons, platoons...)
	return platoons
}

func (b *binder) checkUnitNames(labels []*label) {
	taken := map[string]*label{}
	for _, l := range labels {
		if first := taken[program.Fold(l.name.Text)]; first != nil {
			b.add(repeatedPlatoon.at(l.name.Span, l.name.Text).WithNote(first.name.Span, "the other is here"))
		}
		taken[program.Fold(l.name.Text)] = l
	}
}

// linesOf makes an entry of each line of a ready-made platoon, and gives those that are not carried.
// They all have the keys of the platoon's entry that are not the platoon's own.
func (b *binder) linesOf(ready *readyPlatoon) []*entry {
	shared := ready.source.fields.without(append(namesOf(ready.attributes, func(f field) string { return f.key }), "name",
		"profile", "platoon", "at", "weapons", passengers)...)
	if count, _ := b.countOf(ready.source); count > 0 {
		shared = shared.without("count")
	}
	newEntry := func(line *program.Member) *entry {
		e := &entry{span: ready.source.span, fields: shared, line: line, ready: ready}
		e.label = label{name: grammar.Name{Text: line.Name, Span: ready.name.Span}, stem: line.Name, side: ready.side}
		if ready.source.typed {
			e.group = ready.name.Text
		}
		return e
	}
	var entries []*entry
	for i, line := range ready.roster.Members {
		if line.Carrier != "" {
			continue
		}
		carrier := newEntry(&ready.roster.Members[i])
		for j, other := range ready.roster.Members {
			if other.Carrier == line.Name {
				passenger := newEntry(&ready.roster.Members[j])
				passenger.fields = shared.without("facing")
				carrier.passengers = append(carrier.passengers, passenger)
			}
		}
		entries = append(entries, carrier)
	}
	return entries
}

// placeReadyPlatoons shares out the points of a ready-made platoon's `at` among its teams that are not carried.
func (b *binder) placeReadyPlatoons() {
	standing := map[*entry][]*member{}
	for i, m := range b.members {
		if m.entry.ready != nil && m.carrier < 0 {
			standing[m.entry.ready.source] = append(standing[m.entry.ready.source], &b.members[i])
		}
	}
	for source, members := range standing {
		at, given := source.fields.get("at")
		if !given {
			continue
		}
		points := pointsOf(at.value)
		if len(points) != len(members) {
			b.refusePlaces(source, at, len(members))
			continue
		}
		for i, m := range members {
			m.at = &field{Name: at.Name, key: at.key, value: points[i]}
		}
	}
}

// fillReadyPlatoons gives each ready-made platoon the values on its card, and then those in its entry.
func (b *binder) fillReadyPlatoons() {
	for _, ready := range b.readyPlatoons {
		if index, exists := b.platoons[program.Fold(ready.name.Text)]; exists {
			record := &b.setup.Platoons[index]
			record.fill(ready.roster.Card)
			record.Stem = ready.roster.Name
			b.giveAll(program.Platoon, ready.source.ofPlatoon, record)
			b.giveAll(program.Platoon, ready.attributes, record)
		}
	}
}

// platoonsCalled finds the platoons that a name stands for. The name of a side takes in its ready-made platoons.
func (b *binder) platoonsCalled(name string) []*Record {
	key := program.Fold(name)
	var records []*Record
	if index, exists := b.platoons[key]; exists {
		records = append(records, &b.setup.Platoons[index])
	}
	for _, ready := range b.readyPlatoons {
		if index, exists := b.platoons[program.Fold(ready.name.Text)]; exists && (ready.side == key || ready.goesBy(key)) {
			records = append(records, &b.setup.Platoons[index])
		}
	}
	return records
}

// sharePrices says how many teams each platoon's points pay for. The price on a ready-made platoon's card is for the
// teams that the card lists, so each keeps its worth when a count is changed, and a team of another sort has no
// part in it.
func (b *binder) sharePrices() {
	s := b.setup
	sizes := make([]int, len(s.Platoons))
	listed := make([]int, len(s.Platoons))
	for _, team := range s.Teams {
		sizes[team.Platoon]++
	}
	for _, ready := range b.readyPlatoons {
		index, exists := b.platoons[program.Fold(ready.name.Text)]
		if exists && slices.ContainsFunc(ready.roster.Ratings, func(price program.Rating) bool {
			return price.Attribute.IsPoints() && s.Platoons[index].Given[price.Attribute.Index].Span == price.Span
		}) {
			for _, line := range ready.roster.Members {
				listed[index] += line.Count
			}
		}
	}
	for i, m := range b.members {
		team := &s.Teams[i]
		e := m.entry
		switch {
		case listed[team.Platoon] == 0:
			team.Shares = sizes[team.Platoon]
		case e.line != nil && !e.fields.has("platoon") && !b.changesProfile(e):
			team.Shares = listed[team.Platoon]
		}
	}
}

func (b *binder) changesProfile(e *entry) bool {
	f, given := e.fields.get("profile")
	return given && program.Fold(f.value.text) != program.Fold(e.line.Base)
}
