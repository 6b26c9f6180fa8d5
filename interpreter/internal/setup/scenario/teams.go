package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A kit is what all the teams of one entry have in common.
type kit struct {
	Record
	weapons    []Record
	platoon    grammar.Name
	base       Given
	distance   Given
	incomplete bool // its profile is unknown, so there is no telling what it lacks
}

// buildTeams makes the teams, weapons and platoons of the set-up. It reports whether they are within the limits.
func (b *binder) buildTeams() bool {
	b.assignEngineKeys()
	s := b.setup
	s.Teams = make([]Team, len(b.members))
	var founders []int // the first team of each platoon
	for i, m := range b.members {
		if m.entry.kit == nil {
			m.entry.kit = b.readKit(m.entry)
		}
		k := m.entry.kit
		if len(s.Weapons)+len(k.weapons) > MostWeapons {
			b.fail(tooManyWeapons, m.entry.span, MostWeapons)
			return false
		}
		team := Team{
			Record: k.Record, Entry: m.entry.index, Attacker: m.entry.side == attackers, Platoon: b.platoon(k.platoon),
			Carrier: m.carrier, Base: k.base,
		}
		team.Name = m.name
		team.Range = k.distance
		if m.entry.teams > 1 {
			team.Number = m.index + 1
		}
		for _, weapon := range k.weapons {
			team.Weapons = append(team.Weapons, len(s.Weapons))
			s.Weapons = append(s.Weapons, weapon)
		}
		if m.carrier >= 0 {
			s.Teams[m.carrier].Passengers = append(s.Teams[m.carrier].Passengers, i)
		}
		if team.Platoon == len(founders) {
			founders = append(founders, i)
		}
		if first := b.members[founders[team.Platoon]].entry; first.side != m.entry.side {
			b.add(splitPlatoon.at(k.platoon.Span, k.platoon.Text).WithNote(first.kit.platoon.Span, "an attacker joins it here"))
		}
		s.Teams[i] = team
	}
	for _, e := range b.listed {
		if e.teams == 0 {
			e.kit = b.readKit(e) // for the sake of its faults
		}
	}
	return true
}

// platoon finds a platoon, or founds it.
func (b *binder) platoon(name grammar.Name) int {
	index, exists := b.platoons[program.Fold(name.Text)]
	if !exists {
		index = len(b.setup.Platoons)
		b.platoons[program.Fold(name.Text)] = index
		b.setup.Platoons = append(b.setup.Platoons, b.record(program.Platoon, name.Text, name.Span))
	}
	return index
}

func (b *binder) readKit(e *entry) *kit {
	k := &kit{Record: b.record(program.Team, e.name.Text, e.span), platoon: b.platoonOf(e)}
	k.Stem = e.stem
	if f, given := e.fields.get("profile"); given {
		k.incomplete = !b.readProfile(k, f.value)
	} else if e.line != nil {
		b.equip(k, &e.line.Profile)
	}
	k.incomplete = k.incomplete || e.name.Text == ""
	if f, given := e.fields.get("weapons"); given {
		k.weapons = b.readWeapons(f.value, k.weapons)
	}
	if f, given := e.fields.get("base"); given {
		k.base = Given{Set: true, Value: b.size(f.value), Span: f.Span}
		if find(b.declared[program.Team], f.Text) >= 0 {
			b.give(program.Team, f, &k.Record)
		}
	}
	attributes := e.fields
	if f, given := e.fields.get(rangeKey); given && b.isRange(f.key) {
		k.distance = b.readRange(f)
		attributes = attributes.without(rangeKey)
	}
	b.giveAll(program.Team, attributes, &k.Record)
	return k
}

// platoonOf names the platoon that an entry's teams are in.
func (b *binder) platoonOf(e *entry) grammar.Name {
	if f, given := e.fields.get("platoon"); given {
		if name, ok := b.name(f.value); ok {
			return name
		}
	}
	if e.ready != nil {
		return e.ready.name
	}
	if e.mounted && e.side == defenders {
		return grammar.Name{Text: passengers, Span: e.span}
	}
	return grammar.Name{Text: e.side, Span: e.span}
}

func (b *binder) readProfile(k *kit, n *node) bool {
	name, ok := b.name(n)
	if !ok {
		return false
	}
	index := find(b.profiles, name.Text)
	if index < 0 {
		armies := namesOf(armyCards(b.program), cardName)
		if find(armies, name.Text) >= 0 {
			b.fail(armyAsTeam, name.Span, name.Text)
		} else {
			b.suggest(unknownProfile.at(name.Span, name.Text), program.Fold(name.Text), slices.Concat(b.profiles, armies))
		}
		return false
	}
	if index >= len(b.program.Profiles) {
		b.fail(platoonAsTeam, name.Span, name.Text)
		return false
	}
	b.equip(k, b.program.Profiles[index])
	return true
}

func (b *binder) equip(k *kit, profile *program.Profile) {
	k.fill(profile.Card)
	for _, card := range profile.Weapons {
		weapon := b.record(program.Weapon, card.Name, k.Span)
		weapon.fill(card)
		k.weapons = append(k.weapons, weapon)
	}
}

// readWeapons reads a list of weapons. One that is named after a weapon of the profile keeps the ratings that are
// not given.
func (b *binder) readWeapons(n *node, ofProfile []Record) []Record {
	// A blank could mean no weapons or the profile's, so it is refused.
	b.is(n, list, "a list of weapons, or [] for none,")
	var weapons []Record
	for i, item := range n.items {
		if len(weapons) <= MostWeapons && item.shape == scalar {
			weapons = append(weapons, b.weaponNamed(item, ofProfile)...)
			continue
		}
		if len(weapons) > MostWeapons || !b.is(item, mapping, "a weapon with its attributes") {
			continue
		}
		weapon := b.record(program.Weapon, numbered("weapon", i+1, len(n.items)), item.span)
		if f, named := item.fields.get("name"); named {
			name, _ := b.name(f.value)
			weapon.Name = name.Text
			if index := find(namesOf(ofProfile, recordName), name.Text); index >= 0 {
				copy(weapon.Given, ofProfile[index].Given)
			}
		}
		b.giveAll(program.Weapon, item.fields, &weapon)
		weapons = append(weapons, weapon)
	}
	return weapons
}

// weaponNamed finds a weapon of the team's profile or else a shared one, and gives nothing if there is none.
func (b *binder) weaponNamed(n *node, ofProfile []Record) []Record {
	own := namesOf(ofProfile, recordName)
	shared := namesOf(b.program.Weapons, cardName)
	if index := find(own, n.text); index >= 0 {
		return ofProfile[index : index+1]
	}
	index := find(shared, n.text)
	if index < 0 {
		b.suggest(unknownWeaponCard.at(n.span, n.text), program.Fold(n.text), append(own, shared...))
		return nil
	}
	weapon := b.record(program.Weapon, shared[index], n.span)
	weapon.fill(*b.program.Weapons[index])
	return []Record{weapon}
}
