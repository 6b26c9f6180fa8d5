package scenario

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

const (
	stateKey   = "state"
	mountedKey = "mounted"
)

// A State is what earlier plays have changed. It is laid over the start that the rest of the scenario gives,
// once the defaults have been worked out from that start.
type State struct {
	Values map[Slot]program.Value
	Off    map[int]Footing // by team: the passengers that have got off
}

// A Slot is one attribute of one team, weapon or platoon, or of the facts.
type Slot struct {
	Attribute *program.Attribute
	Owner     int
}

// A Footing is where a passenger stands. Without positions it is the zero value.
type Footing struct {
	At   tabletop.Point
	Span grammar.Span
}

// NewState makes a state in which nothing has changed.
func NewState() State { return State{map[Slot]program.Value{}, map[int]Footing{}} }

// A holder is all the teams, weapons or platoons that one name under `state` stands for.
type holder struct {
	name   string
	kind   program.Kind
	owners []int
}

// holders lists the names that `state` takes. Those of several teams come before those of each.
// The name of a team never stands for an entry as well.
func (s *Setup) holders() []holder {
	isTeam := map[string]bool{}
	members := make([][]int, len(s.Entries))
	for i, team := range s.Teams {
		isTeam[program.Fold(team.Name)] = true
		members[team.Entry] = append(members[team.Entry], i)
	}
	var all []holder
	for entry, teams := range members {
		if !isTeam[program.Fold(s.Entries[entry])] {
			all = append(all, s.withWeapons(s.Entries[entry], teams)...)
		}
		for _, team := range teams {
			all = append(all, s.withWeapons(s.Teams[team].Name, []int{team})...)
		}
	}
	for i, platoon := range s.Platoons {
		all = append(all, holder{platoon.Name, program.Platoon, []int{i}})
	}
	return append(all, holder{s.Facts.Name, program.Facts, []int{0}})
}

func (s *Setup) withWeapons(name string, teams []int) []holder {
	all := []holder{{name, program.Team, teams}}
	places := map[string]int{}
	for _, team := range teams {
		for _, weapon := range s.Teams[team].Weapons {
			own := s.NameOfWeapon(team, weapon)
			if places[own] == 0 {
				places[own] = len(all)
				all = append(all, holder{name: name + "." + own, kind: program.Weapon})
			}
			all[places[own]].owners = append(all[places[own]].owners, weapon)
		}
	}
	return all
}

// NameOfWeapon numbers a weapon by its place in its team's list, if an earlier one has the same name.
func (s *Setup) NameOfWeapon(team, weapon int) string {
	listed := s.Teams[team].Weapons
	name := s.Weapons[weapon].Name
	key := program.Fold(name)
	place := slices.Index(listed, weapon)
	if slices.ContainsFunc(listed[:place], func(other int) bool { return program.Fold(s.Weapons[other].Name) == key }) {
		name += "-" + strconv.Itoa(place+1)
	}
	return name
}

func (b *binder) readState() {
	b.setup.State = NewState()
	f, given := b.document.fields.get(stateKey)
	if !given {
		return
	}
	holders := b.setup.holders()
	called := map[string][]holder{}
	for _, h := range holders {
		called[program.Fold(h.name)] = append(called[program.Fold(h.name)], h)
	}
	for _, own := range b.fieldsOf(f.value, "a mapping from teams and platoons to their states") {
		switch changes := b.fieldsOf(own.value, "a mapping such as {status: destroyed}"); {
		case called[own.key] != nil:
			b.readChanges(called[own.key], changes)
		case !b.full() && !b.leftOut(own.key):
			names := namesOf(holders, func(h holder) string { return h.name })
			b.suggest(unknownHolder.at(own.Span, own.Text), own.Text, names)
		}
	}
}

// readChanges reads what is under one name, which a team and a platoon may share.
func (b *binder) readChanges(holders []holder, changes fields) {
	if holders[0].kind == program.Team {
		b.readFooting(holders[0], changes)
		changes = changes.without(mountedKey, "at")
	}
	for _, f := range changes {
		if i := slices.IndexFunc(holders, func(h holder) bool { return b.attribute(h.kind, f.Text) != nil }); i >= 0 {
			b.readChange(holders[i], f)
		} else {
			b.undeclared(holders[0].kind, f)
		}
	}
}

func (b *binder) readChange(h holder, f field) {
	attribute := b.attribute(h.kind, f.Text)
	switch {
	case attribute.Local:
		b.fail(localGiven, f.Span, f.Text)
	case !attribute.State:
		b.fail(notState, f.Span, f.Text)
	default:
		value := b.value(f.value, attribute.Type)
		for _, owner := range h.owners {
			if !b.isAssignedLater(b.setup.Record(h.kind, owner).Given[attribute.Index]) {
				b.setup.State.Values[Slot{attribute, owner}] = value
			}
		}
	}
}

// isAssignedLater reports whether a value came from [Document.Set], and so is newer than the state.
func (b *binder) isAssignedLater(given Given) bool {
	return slices.ContainsFunc(b.document.assignments, func(a assignment) bool {
		return !a.inFile && a.Span.Source == given.Span.Source
	})
}

func (b *binder) readFooting(h holder, changes fields) {
	mounted, saysMounted := changes.get(mountedKey)
	at, isPlaced := changes.get("at")
	isOff := saysMounted && !b.flag(mounted.value)
	isOnFoot := func(team int) bool { return b.setup.Teams[team].Carrier < 0 }
	switch {
	case isPlaced && slices.ContainsFunc(h.owners, isOnFoot):
		b.fail(notPassenger, at.Span, h.name, at.Text)
	case saysMounted && slices.ContainsFunc(h.owners, isOnFoot):
		b.fail(notPassenger, mounted.Span, h.name, mounted.Text)
	case isPlaced && !isOff:
		b.add(placedPassenger.at(at.Span, at.Text).WithHint("Add `mounted: false` if it has got off."))
	case isPlaced && !b.setup.Positioned:
		b.fail(needsPlaces, at.Span, at.Text)
	case isPlaced && len(h.owners) > 1:
		b.add(wrongPlaces.at(at.value.span, 1, len(h.owners)).WithHint("Give each team its own `at`, under its own name."))
	case isPlaced:
		b.setup.State.Off[h.owners[0]] = Footing{b.point(at.value), at.value.span}
	case isOff && b.setup.Positioned:
		b.add(unplaced.at(mounted.Span, h.name).WithHint("Say where it stands, as in `at: [10, 4]`."))
	case isOff:
		for _, team := range h.owners {
			b.setup.State.Off[team] = Footing{}
		}
	case saysMounted:
		for _, team := range h.owners {
			delete(b.setup.State.Off, team)
		}
	}
}

// SetState replaces the `state`. What has befallen all the teams of an entry is written once, under its name.
func (w *Draft) SetState(p *program.Program, s *Setup, state State) {
	left := State{maps.Clone(state.Values), maps.Clone(state.Off)}
	var written fields
	for _, h := range s.holders() {
		changes := append(left.takeValues(p, h), left.takeFooting(s, h)...)
		if len(changes) == 0 {
			continue
		}
		if namesake, shared := written.get(program.Fold(h.name)); shared {
			namesake.value.fields = append(namesake.value.fields, changes...)
		} else {
			written = append(written, fieldOf(h.name, mappingOf(changes)))
		}
	}
	w.changed[stateKey] = ""
	if written != nil {
		w.put(stateKey, mappingOf(written))
	}
}

// takeValues removes the values on which all of a holder's owners agree, and gives them as keys.
func (s State) takeValues(p *program.Program, h holder) (changes fields) {
	for _, attribute := range p.AttributesOf[h.kind] {
		value := s.Values[Slot{attribute, h.owners[0]}]
		differs := func(owner int) bool {
			own, isChanged := s.Values[Slot{attribute, owner}]
			return !isChanged || own != value
		}
		if slices.ContainsFunc(h.owners, differs) {
			continue
		}
		for _, owner := range h.owners {
			delete(s.Values, Slot{attribute, owner})
		}
		changes = append(changes, fieldOf(attribute.Name, scalarOf(attribute.Type.Format(value))))
	}
	return changes
}

// takeFooting does the same for passengers that have got off.
func (s State) takeFooting(setup *Setup, h holder) fields {
	isAboard := func(team int) bool {
		_, isOff := s.Off[team]
		return !isOff
	}
	if h.kind != program.Team || slices.ContainsFunc(h.owners, isAboard) || setup.Positioned && len(h.owners) > 1 {
		return nil
	}
	changes := fields{fieldOf(mountedKey, scalarOf("false"))}
	if at := s.Off[h.owners[0]].At; setup.Positioned {
		changes = append(changes, fieldOf("at", listOfScalars(formatInches(at.X), formatInches(at.Y))))
	}
	for _, team := range h.owners {
		delete(s.Off, team)
	}
	return changes
}

// formatInches is fine enough to find the same spot of the grid again.
func formatInches(inches float64) string {
	return strconv.FormatFloat(math.Round(inches*1000)/1000, 'f', -1, 64)
}
