package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A role says whose a key of an entry is, and so what becomes of it when another unit is swapped in.
type role uint8

const (
	situation role = iota // the fight's, such as cover: it stays
	unsure                // no card gives it, and yet it may be the unit's
	rating                // the unit's own: it goes with the unit
)

// roleOf reads a key's role from the rules. Two rulesets that are being compared must swap alike, so both have a say.
// A key that neither knows stays, and is reported like any other.
func (b *binder) roleOf(s setting) role {
	if s.key == "weapons" || s.key == "base" {
		return rating
	}
	found := situation
	for _, p := range []*program.Program{b.program, b.tolerate} {
		if p == nil {
			continue
		}
		for _, notation := range p.Notations[s.kind] {
			if program.Fold(notation.Name) == s.key {
				return rating
			}
		}
		for _, attribute := range p.AttributesOf[s.kind] {
			if program.Fold(attribute.Name) == s.key {
				found = max(found, b.roleOfAttribute(p, attribute))
			}
		}
	}
	return found
}

func (b *binder) roleOfAttribute(p *program.Program, attribute *program.Attribute) role {
	found, known := b.roles[attribute]
	switch {
	case known:
		return found
	case attribute.Printed || attribute.Required || attribute.IsForEngine() || isOnCard(p, attribute):
		found = rating
	case attribute.State:
		found = situation
	case attribute.Default == nil:
		found = unsure // every fight has some cover and some movement, so those have defaults
	default:
		// What is worked out from ratings is one too.
		for e := range program.All[*program.Expr](attribute.Default) {
			if e.Attribute != nil {
				found = max(found, b.roleOfAttribute(p, e.Attribute))
			}
		}
	}
	b.roles[attribute] = found
	return found
}

func isOnCard(p *program.Program, attribute *program.Attribute) bool {
	for _, notation := range p.Notations[attribute.Owner] {
		if slices.Contains(notation.Parts, attribute) {
			return true
		}
	}
	return p.IsOnCard(attribute)
}

// cannotTell reports whether a setting might be a rating for all that the rules show, as they have no cards.
func (b *binder) cannotTell(s setting) bool {
	attribute := b.attribute(s.kind, s.Text)
	return len(b.program.Profiles) == 0 && s.kind == program.Team && attribute != nil && !attribute.State
}

// A setting is a key that was typed for an entry's teams, or for its platoon.
type setting struct {
	field
	kind program.Kind
}

func (s setting) hasSameKey(other setting) bool { return s.key == other.key && s.kind == other.kind }

// settingsOf lists all that the scenario says of an entry, but for which unit it is and how many there are.
func (b *binder) settingsOf(e *entry) []setting {
	var settings []setting
	ofPlatoon := e.ofPlatoon
	isRoster := b.rosterOf(e) != nil
	for _, f := range e.fields.without("name", "profile", "count", "platoon") {
		if isRoster && b.knows(program.Platoon, f.Text) {
			ofPlatoon = ofPlatoon.with(f)
		} else {
			settings = append(settings, setting{f, program.Team})
		}
	}
	for _, platoon := range b.platoonKeys {
		if b.isAbout(platoon, e) {
			for _, f := range b.fieldsOf(platoon.value, "a mapping from attributes to values") {
				ofPlatoon = ofPlatoon.with(f)
			}
		}
	}
	for _, f := range ofPlatoon {
		settings = append(settings, setting{f, program.Platoon})
	}
	return settings
}

// isAbout reports whether a key under `platoons` names the platoon of an entry that has not yet been expanded.
func (b *binder) isAbout(platoon field, e *entry) bool {
	if b.rosterOf(e) != nil {
		return platoon.key == e.side || e.answersTo(platoon.key) || e.army != nil && e.army.answersTo(platoon.key)
	}
	return platoon.key == program.Fold(b.platoonOf(e).Text)
}

// agrees reports whether some settings come to the same as one, however it is spelt, and even if it is left out.
func (b *binder) agrees(settings []setting, s setting) bool {
	at := slices.IndexFunc(settings, s.hasSameKey)
	attribute := b.attribute(s.kind, s.Text)
	spelt := b.spellOut(s.kind, s.field)
	isOneValue := func(parts fields) bool { return len(parts) == 1 && parts[0].key == s.key }
	switch {
	case at >= 0 && s.kind == program.Team && b.isRange(s.key):
		return b.readRange(settings[at].field).Value == b.readRange(s.field).Value
	case attribute == nil, !isOneValue(spelt):
		return at >= 0 && plain(settings[at].value.text) == plain(s.value.text)
	case at >= 0:
		other := b.spellOut(s.kind, settings[at].field)
		return isOneValue(other) && b.value(other[0].value, attribute.Type) == b.value(spelt[0].value, attribute.Type)
	}
	usual := attribute.Default
	return usual != nil && usual.Op == program.Const && usual.Value == b.value(spelt[0].value, attribute.Type)
}
