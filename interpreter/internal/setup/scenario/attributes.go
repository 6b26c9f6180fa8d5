package scenario

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

var (
	owners = map[program.Kind]string{
		program.Team: "a team", program.Weapon: "a weapon", program.Platoon: "a platoon", program.Facts: "`facts`",
		program.Entry: "the rules' notes on an entry",
	}
	engineKeys = map[program.Kind][]string{
		program.Team:   {"name", "count", "profile", "platoon", "weapons", "passengers", "at", "facing", "base"},
		program.Weapon: {"name"},
	}
)

// A vocabulary is the names of a ruleset's attributes, by owner and then by Index.
type vocabulary map[program.Kind][]string

func vocabularyOf(p *program.Program) vocabulary {
	if p == nil {
		return nil
	}
	names := vocabulary{}
	for _, kind := range program.Owners {
		names[kind] = namesOf(p.AttributesOf[kind], func(attribute *program.Attribute) string { return attribute.Name })
	}
	return names
}

func (b *binder) knows(kind program.Kind, typed string) bool {
	return find(b.declared[kind], typed) >= 0 || find(b.tolerated[kind], typed) >= 0
}

func (b *binder) attribute(kind program.Kind, typed string) *program.Attribute {
	if index := find(b.declared[kind], typed); index >= 0 {
		return b.program.AttributesOf[kind][index]
	}
	return nil
}

func (b *binder) record(kind program.Kind, name string, at grammar.Span) Record {
	return Record{Name: name, Span: at, Given: make([]Given, len(b.declared[kind]))}
}

// fill gives a record the values on a profile's card.
func (r *Record) fill(card program.Card) {
	for _, rating := range card.Ratings {
		r.Given[rating.Attribute.Index] = Given{Set: true, Value: rating.Value, Span: rating.Span, Under: rating.Under}
	}
}

// give reads a field as an attribute, into records whose values are not shared.
func (b *binder) give(kind program.Kind, f field, records ...*Record) {
	if b.full() {
		return
	}
	attribute := b.attribute(kind, f.Text)
	if attribute == nil {
		b.undeclared(kind, f)
		return
	}
	if attribute.Local {
		b.fail(localGiven, f.Span, f.Text)
		return
	}
	given := Given{Set: true, Span: f.Span, Under: f.under}
	if attribute.Type.Kind == program.Force {
		given.Value, given.Set = b.force(f.value)
	} else {
		given.Value = b.value(f.value, attribute.Type)
	}
	for _, record := range records {
		record.retract(f)
		record.Given[attribute.Index] = given
	}
}

// giveAll reads every field that is not one of the engine's own.
func (b *binder) giveAll(kind program.Kind, given fields, record *Record) {
	for _, f := range b.spellOutAll(kind, given) {
		if !slices.Contains(engineKeys[kind], f.key) {
			b.give(kind, f, record)
		}
	}
}

// undeclared lets an attribute through if it is tolerated. Otherwise it suggests one of its kind, or of the other
// lists.
func (b *binder) undeclared(kind program.Kind, f field, others ...[]string) {
	if index := find(b.tolerated[kind], f.Text); index >= 0 {
		b.ignored[b.tolerated[kind][index]] = true
		return
	}
	isMisspelt := kind == program.Team && b.isDistance(f.key)
	if b.isRange(rangeKey) && (isMisspelt || kind == program.Platoon && f.key == rangeKey) {
		b.fail(misplacedRange, f.Span, f.Text, owners[kind])
		return
	}
	if kind == program.Team && b.isRange(rangeKey) {
		others = append(others, []string{rangeKey})
	}
	for _, other := range program.Owners {
		if other != kind && b.declares(f.Text, other) {
			b.fail(misplaced, f.Span, f.Text, owners[other], owners[kind])
			return
		}
	}
	unknown := unknownAttribute.at(f.Span, f.Text, owners[kind])
	asName := strings.NewReplacer(" ", "_", "-", "_")
	unknown.Undeclared = &grammar.Undeclared{Owner: kind.String(), Name: asName.Replace(f.Text)}
	b.suggest(unknown, f.key,
		slices.Concat(append(others, b.declared[kind], engineKeys[kind])...))
}

func (b *binder) checkRequired() {
	for i, team := range b.setup.Teams {
		if entry := b.members[i].entry; !entry.kit.incomplete {
			b.require(program.Team, entry.name.Text, team.Record)
		}
	}
	for _, weapon := range b.setup.Weapons {
		b.require(program.Weapon, weapon.Name, weapon)
	}
	for _, platoon := range b.setup.Platoons {
		b.require(program.Platoon, platoon.Name, platoon)
	}
	b.require(program.Facts, b.setup.Facts.Name, b.setup.Facts)
}

func (b *binder) require(kind program.Kind, name string, record Record) {
	for i, attribute := range b.program.AttributesOf[kind] {
		if !attribute.Required || record.Given[i].Set {
			continue
		}
		var choices []string
		if attribute.Type.Kind == program.Word {
			choices = attribute.Type.Enum.Values
		}
		missing := missingAttribute.at(record.Span, name, attribute.Name, attribute.Type.Describe())
		missing.Missing = attribute.Name
		b.suggest(missing, "", choices)
	}
}
