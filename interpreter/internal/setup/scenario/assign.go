package scenario

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Assignments take effect in three rounds, so that their order matters only when two give the same key:
// first those that say which teams there are, then the engine's other keys, and last attributes.

// reshapes reports whether an assignment changes which teams there are.
func (a assignment) reshapes() bool { return a.key == "count" || a.key == passengers }

// ofEngine reports whether an assignment gives one of the engine's own keys of a team.
func (a assignment) ofEngine() bool {
	return a.owner.Text != "" && slices.Contains(engineKeys[program.Team], a.key)
}

// reshape applies the first round to an entry.
func (b *binder) reshape(e *entry) {
	for i, a := range b.document.assignments {
		owner := program.Fold(a.owner.Text)
		if a.ofEngine() && a.reshapes() && !b.substituted[i] && (e.answersTo(owner) || owner == e.side && !e.mounted) {
			e.fields = e.fields.with(a.field)
			b.reshaped[i] = true
		}
	}
}

// assignEngineKeys applies the second round.
func (b *binder) assignEngineKeys() {
	for i, a := range b.document.assignments {
		if !a.ofEngine() || b.reshaped[i] || b.substituted[i] {
			continue
		}
		switch chosen := b.choose(a.owner.Text); {
		case len(chosen) == 0:
			b.unknownOwner(a.owner)
		case a.reshapes():
			b.fail(wholeEntryOnly, a.Span, a.Text, a.owner.Text)
		default:
			b.assignEngineKey(a, chosen)
		}
	}
}

// assignEngineKey gives the chosen teams changed copies of their entries, which their fellows do not share.
func (b *binder) assignEngineKey(a assignment, chosen []int) {
	copies := map[*entry]*entry{}
	for _, i := range chosen {
		m := &b.members[i]
		if a.key == "at" {
			m.at = nil
			if program.Fold(m.name) == program.Fold(a.owner.Text) {
				m.at = &a.field
				continue
			}
		}
		if copies[m.entry] == nil {
			changed := *m.entry
			changed.fields = changed.fields.with(a.field)
			copies[m.entry] = &changed
		}
		m.entry = copies[m.entry]
	}
}

// choose finds the teams that a name stands for: a team or an entry, or else a side, or else a platoon.
// A side leaves out its passengers, since what suits a carrier seldom suits them.
func (b *binder) choose(name string) []int {
	key := program.Fold(name)
	for _, stands := range []func(member) bool{
		func(m member) bool {
			return m.called(key) || m.entry.ready != nil && m.entry.ready.goesBy(key)
		},
		func(m member) bool { return m.entry.side == key && !m.entry.mounted },
		func(m member) bool { return b.inPlatoon(m.entry, key) },
	} {
		var chosen []int
		for i, m := range b.members {
			if stands(m) {
				chosen = append(chosen, i)
			}
		}
		if chosen != nil {
			return chosen
		}
	}
	return nil
}

func (m member) called(key string) bool {
	return program.Fold(m.name) == key || m.entry.answersTo(key)
}

func (b *binder) inPlatoon(e *entry, key string) bool {
	return program.Fold(b.platoonOf(e).Text) == key || e.ready != nil && e.ready.goesBy(key)
}

// leftOut reports whether a name is that of an entry with a count of 0, or of its platoon or one of its weapons.
func (b *binder) leftOut(key string) bool {
	return slices.ContainsFunc(b.listed, func(e *entry) bool {
		return e.teams == 0 &&
			(e.answersTo(key) || b.inPlatoon(e, key) || e.kit != nil && find(namesOf(e.kit.weapons, recordName), key) >= 0)
	})
}

// unknownOwner reports a name that stands for no team, unless its teams have only been left out.
func (b *binder) unknownOwner(owner grammar.Name) {
	key := program.Fold(owner.Text)
	if b.leftOut(key) {
		b.applied[owner.Span.Source] = true
		return
	}
	var namesakes []string
	for _, l := range b.labels() {
		if program.Fold(l.stem) == key {
			namesakes = append(namesakes, l.name.Text)
		}
	}
	if len(namesakes) > 1 {
		b.suggest(ambiguousName.at(owner.Span, owner.Text), "", namesakes)
		return
	}
	names := []string{attackers, defenders}
	for _, m := range b.members {
		names = append(names, m.entry.name.Text, m.name, b.platoonOf(m.entry).Text)
	}
	slices.Sort(names)
	b.suggest(unknownTarget.at(owner.Span, owner.Text), owner.Text, slices.Compact(names))
}

func (b *binder) labels() []*label {
	labels := labelsOf(b.listed)
	for _, ready := range b.readyPlatoons {
		labels = append(labels, &ready.label)
	}
	return labels
}

// assignAttributes applies the third round.
func (b *binder) assignAttributes() {
	for i, a := range b.document.assignments {
		if a.ofEngine() || b.substituted[i] {
			continue
		}
		for _, part := range b.spellOut(b.notatedKind(a), a.field) {
			b.assignAttribute(assignment{a.owner, part, a.inFile})
		}
	}
}

// notatedKind says whose notation an assignment may be typed in.
func (b *binder) notatedKind(a assignment) program.Kind {
	if a.owner.Text == "" {
		return program.Facts
	}
	for _, kind := range program.Owners {
		if b.declares(a.Text, kind) {
			return kind
		}
	}
	return program.Team
}

func (b *binder) assignAttribute(a assignment) {
	owner := program.Fold(a.owner.Text)
	chosen := b.choose(a.owner.Text)
	platoons := b.platoonsCalled(owner)
	ofTeam := b.knows(program.Team, a.Text)
	isTeam := len(chosen) > 0 && b.members[chosen[0]].called(owner)
	switch {
	case owner == "" && !b.knows(program.Facts, a.Text):
		b.unknownSetting(a)
	case owner == "", owner == "facts" && (chosen == nil || b.knows(program.Facts, a.Text)):
		b.give(program.Facts, a.field, &b.setup.Facts)
	case platoons != nil && b.knows(program.Platoon, a.Text) && (!isTeam || !ofTeam):
		b.give(program.Platoon, a.field, platoons...)
	case chosen == nil:
		b.assignToNamedWeapon(a)
	case b.movesTeams(a, chosen):
		b.assignRange(a, chosen)
	case ofTeam:
		records := make([]*Record, len(chosen))
		for i, team := range chosen {
			records[i] = b.setup.Teams[team].unshared()
		}
		b.give(program.Team, a.field, records...)
	case b.knows(program.Weapon, a.Text):
		b.assignToMainWeapon(a, chosen)
		b.doubtRange(a, chosen)
	default:
		b.undeclared(program.Team, a.field, b.declared[program.Weapon], b.declared[program.Platoon])
	}
}

func (b *binder) unknownSetting(a assignment) {
	diagnostic := unknownSetting.at(a.Span, a.Text)
	if b.knows(program.Team, a.Text) || b.knows(program.Weapon, a.Text) ||
		slices.Contains(engineKeys[program.Team], a.key) {
		b.add(diagnostic)
		return
	}
	if slices.ContainsFunc(b.listed, func(e *entry) bool { return e.answersTo(a.key) }) {
		b.add(diagnostic.WithHint("To change a passenger or a part of a platoon, write %s.profile=NAME.", a.Text))
		return
	}
	b.suggest(diagnostic, a.key, slices.Concat(scenarioKeys, b.declared[program.Facts]))
}

// unshared gives a record values of its own, so that changing them leaves the other teams of its entry alone.
func (r *Record) unshared() *Record {
	r.Given = slices.Clone(r.Given)
	return r
}

func (b *binder) assignToMainWeapon(a assignment, chosen []int) {
	var records []*Record
	for _, i := range chosen {
		// A profile may gain weapons in a later edition, and its first is its main one.
		switch team := b.setup.Teams[i]; {
		case len(team.Weapons) == 0:
		case len(team.Weapons) == 1 || !b.members[i].entry.fields.has("weapons"):
			records = append(records, b.setup.Weapons[team.Weapons[0]].unshared())
		default:
			b.fail(ambiguousWeapon, a.Span, team.Name, a.owner.Text, b.setup.Weapons[team.Weapons[0]].Name, a.Text)
			return
		}
	}
	if records == nil {
		b.fail(unarmed, a.Span, a.Text, a.owner.Text)
	}
	b.give(program.Weapon, a.field, records...)
}

// assignToNamedWeapon reads the owner as WEAPON or TEAM.WEAPON, where either name may hold dots of its own.
func (b *binder) assignToNamedWeapon(a assignment) {
	var everywhere []*Record
	for i := range b.setup.Weapons {
		if weapon := &b.setup.Weapons[i]; program.Fold(weapon.Name) == program.Fold(a.owner.Text) {
			everywhere = append(everywhere, weapon.unshared())
		}
	}
	if everywhere != nil {
		b.give(program.Weapon, a.field, everywhere...)
		return
	}
	team := a.owner
	for dot := strings.LastIndex(team.Text, "."); dot > 0; dot = strings.LastIndex(team.Text, ".") {
		team = partOf(team, 0, dot)
		if chosen := b.choose(team.Text); chosen != nil {
			weapon := partOf(a.owner, dot+1, len(a.owner.Text))
			b.give(program.Weapon, a.field, b.weaponsCalled(weapon, team.Text, chosen)...)
			return
		}
	}
	b.unknownOwner(team)
}

// weaponsCalled finds the weapons of a name. Where a team has several alike, NAME-2 is the second of them.
func (b *binder) weaponsCalled(name grammar.Name, owner string, teams []int) []*Record {
	var records []*Record
	var names []string
	for _, team := range teams {
		alike := map[string]int{}
		for _, i := range b.setup.Teams[team].Weapons {
			weapon := &b.setup.Weapons[i]
			key := program.Fold(weapon.Name)
			alike[key]++
			if program.Fold(name.Text) == key || program.Fold(name.Text) == key+"_"+strconv.Itoa(alike[key]) {
				records = append(records, weapon.unshared())
			}
			names = append(names, weapon.Name)
		}
	}
	if records == nil {
		slices.Sort(names)
		b.suggest(unknownWeapon.at(name.Span, owner, name.Text), name.Text, slices.Compact(names))
	}
	return records
}

// overridden lists the assignments whose values no team, weapon, platoon or fact has kept. Each has a source of its
// own.
func (b *binder) overridden() (spans []grammar.Span) {
	if len(b.document.assignments) < 2 {
		return nil
	}
	kept := maps.Clone(b.applied)
	for _, e := range b.listed {
		for _, f := range e.fields {
			kept[f.Span.Source] = true
		}
	}
	records := slices.Concat(b.setup.Weapons, b.setup.Platoons, []Record{b.setup.Facts})
	for i, m := range b.members {
		records = append(records, b.setup.Teams[i].Record)
		kept[b.setup.Teams[i].Range.Span.Source] = true
		for _, f := range m.entry.fields {
			kept[f.Span.Source] = true
		}
		if m.at != nil {
			kept[m.at.Span.Source] = true
		}
	}
	for _, record := range records {
		for _, given := range record.Given {
			kept[given.Span.Source] = true
		}
	}
	for _, a := range b.document.assignments {
		if !kept[a.Span.Source] && find(b.setup.Ignored, a.Text) < 0 {
			spans = append(spans, a.Span)
		}
	}
	return spans
}
