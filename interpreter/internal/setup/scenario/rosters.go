package scenario

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A unit is one use of a ready-made platoon.
type unit struct {
	label
	roster     *program.Roster
	source     *entry // which stands for several units if it has a `count`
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
			changesKind := a.key == "profile" && a.value.shape == scalar && isRoster != (b.rosterNamed(a.value) != nil)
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
	units := map[*entry][]*unit{}
	var labels []*label
	for _, e := range listed {
		units[e] = b.unitsOf(e)
		for _, u := range units[e] {
			labels = append(labels, &u.label)
		}
	}
	nameApart(labels, nil)
	b.checkUnitNames(labels)
	var entries []*entry
	for _, e := range listed {
		if b.rosterOf(e) == nil {
			entries = append(entries, e)
		}
		for _, u := range units[e] {
			entries = append(entries, b.linesOf(u)...)
		}
	}
	return entries
}

// unitsOf gives the ready-made platoons that an entry stands for. For a `count` of 0 it gives one with no teams.
func (b *binder) unitsOf(e *entry) []*unit {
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
	units := make([]*unit, max(count, 1))
	for i := range units {
		u := &unit{label: e.label, roster: roster, source: e}
		u.former = cmp.Or(e.former, e.name.Text)
		u.typed = e.typed && count <= 1
		for _, f := range e.fields {
			if !slices.Contains(engineKeys[program.Team], f.key) && b.knows(program.Platoon, f.Text) {
				u.attributes = append(u.attributes, f)
			}
		}
		units[i] = u
	}
	b.units = append(b.units, units...)
	return units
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
func (b *binder) linesOf(u *unit) []*entry {
	shared := u.source.fields.without(append(namesOf(u.attributes, func(f field) string { return f.key }), "name",
		"profile", "platoon", "at", "weapons", passengers)...)
	if count, _ := b.countOf(u.source); count > 0 {
		shared = shared.without("count")
	}
	newEntry := func(line *program.Member) *entry {
		e := &entry{span: u.source.span, fields: shared, line: line, unit: u}
		e.label = label{name: grammar.Name{Text: line.Name, Span: u.name.Span}, stem: line.Name, side: u.side}
		if u.source.typed {
			e.group = u.name.Text
		}
		return e
	}
	var entries []*entry
	for i, line := range u.roster.Members {
		if line.Carrier != "" {
			continue
		}
		carrier := newEntry(&u.roster.Members[i])
		for j, other := range u.roster.Members {
			if other.Carrier == line.Name {
				passenger := newEntry(&u.roster.Members[j])
				passenger.fields = shared.without("facing")
				carrier.passengers = append(carrier.passengers, passenger)
			}
		}
		entries = append(entries, carrier)
	}
	return entries
}

// placeUnits shares out the points of a ready-made platoon's `at` among its teams that are not carried.
func (b *binder) placeUnits() {
	standing := map[*entry][]*member{}
	for i, m := range b.members {
		if m.entry.unit != nil && m.carrier < 0 {
			standing[m.entry.unit.source] = append(standing[m.entry.unit.source], &b.members[i])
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

// fillUnits gives each ready-made platoon the values on its card, and then those in its entry.
func (b *binder) fillUnits() {
	for _, u := range b.units {
		if index, exists := b.platoons[program.Fold(u.name.Text)]; exists {
			record := &b.setup.Platoons[index]
			record.fill(u.roster.Card)
			record.Stem = u.roster.Name
			b.giveAll(program.Platoon, u.source.ofPlatoon, record)
			b.giveAll(program.Platoon, u.attributes, record)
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
	for _, u := range b.units {
		if index, exists := b.platoons[program.Fold(u.name.Text)]; exists && (u.side == key || u.answersTo(key)) {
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
	for _, u := range b.units {
		index, exists := b.platoons[program.Fold(u.name.Text)]
		if exists && slices.ContainsFunc(u.roster.Settings, func(price program.Setting) bool {
			return price.Attribute.IsPoints() && s.Platoons[index].Given[price.Attribute.Index].Span == price.Span
		}) {
			for _, line := range u.roster.Members {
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
