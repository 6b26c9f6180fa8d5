package scenario

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// The sides. Each is also the platoon of the teams on it that name none, but for a defender's passengers.
const (
	attackers  = "attackers"
	defenders  = "defenders"
	passengers = "passengers"
)

// An entry is one item in a list of teams, or one line of a ready-made platoon.
type entry struct {
	label
	index      int // in Setup.Entries, once it has a team
	span       grammar.Span
	fields     fields
	mounted    bool
	teams      int // in all, over every carrier
	enlisted   int // of those, so far
	passengers []*entry
	kit        *kit // once it has been read

	bare      bool   // it was typed as just the name of a unit
	swappedIn bool   // it took the place of another
	ofPlatoon fields // what it took over for its platoon
	army      *entry // the item that named an army, if this is one of its platoons

	line  *program.Member // for a line of a ready-made platoon
	ready *readyPlatoon   // that platoon
}

// A member is one of the teams that an entry stands for.
type member struct {
	name    string
	entry   *entry
	index   int // among its entry's teams
	carrier int
	at      *field // a place given to this team alone
}

// muster works out which teams there are, and what they are called. It reports whether that could be done.
func (b *binder) muster() bool {
	carriers := b.expand(b.substitute(slices.Concat(b.entriesOn(attackers), b.entriesOn(defenders))))
	for _, e := range carriers {
		b.readPassengers(e)
	}
	nameApart(labelsOf(withPassengers(carriers)), nil)
	// An assignment needs the carrier's name before it can give it other passengers.
	settled := slices.Clone(carriers)
	var assigned []*entry
	for _, e := range carriers {
		listed, _ := e.fields.get(passengers)
		b.countEntry(e, nil)
		if carried, _ := e.fields.get(passengers); carried.value != listed.value {
			b.readPassengers(e)
			assigned = append(assigned, e.passengers...)
		} else {
			settled = append(settled, e.passengers...)
		}
	}
	b.listed = withPassengers(carriers)
	nameApart(labelsOf(assigned), labelsOf(settled))
	for _, e := range carriers {
		for _, passenger := range e.passengers {
			b.countEntry(passenger, e)
		}
	}
	if b.teams > MostTeams {
		return false
	}
	for _, e := range carriers {
		b.enlistAll(e)
	}
	b.checkSides()
	b.checkTeamNames()
	b.placeReadyPlatoons()
	return true
}

func (b *binder) readPassengers(e *entry) {
	if f, given := e.fields.get(passengers); given {
		e.passengers = b.entries(b.itemsOf(f.value, "a list of teams"), e.side)
	}
}

func withPassengers(carriers []*entry) []*entry {
	var all []*entry
	for _, e := range carriers {
		all = append(append(all, e), e.passengers...)
	}
	return all
}

// entriesOn reads a side's list of teams, or the one name that may stand for it.
func (b *binder) entriesOn(side string) []*entry {
	f, given := b.document.fields.get(side)
	isSwapped := slices.ContainsFunc(b.document.assignments, func(a assignment) bool {
		return a.swapsSide() && a.key == side
	})
	switch {
	case isSwapped && (!given || f.value.blank()):
		return nil
	case !given:
		b.fail(emptySide, b.document.Span, side)
		return nil
	case f.value.blank():
		b.fail(emptySide, f.Span, side)
	}
	return b.entries(b.oneOrMore(f.value), side)
}

func (b *binder) oneOrMore(n *node) []*node {
	if n.shape == scalar || n.shape == mapping && !n.blank() {
		return []*node{n}
	}
	return b.itemsOf(n, "a list of teams")
}

func (b *binder) entries(items []*node, side string) []*entry {
	var entries []*entry
	for _, item := range items {
		e := &entry{label: label{side: side}, span: item.span, fields: item.fields}
		switch platoon, _ := item.fields.get("platoon"); {
		case item.shape == scalar:
			e.fields = fields{profileField(item)}
			e.bare = true
		case !b.is(item, mapping, "a team such as {name: scouts, count: 2}"):
			continue
		case !item.fields.has("name") && !item.fields.has("profile") && b.rosterNamed(platoon.value) != nil:
			e.fields = e.fields.without("platoon").with(profileField(platoon.value))
		}
		b.nameEntry(e)
		if profile, _ := e.fields.get("profile"); b.armyNamed(profile.value) != nil {
			entries = append(entries, b.platoonsOf(e, b.armyNamed(profile.value))...)
		} else {
			entries = append(entries, e)
		}
	}
	return entries
}

func profileField(name *node) field {
	return field{Name: grammar.Name{Text: "profile", Span: name.span}, key: "profile", value: name}
}

// nameEntry leaves the name empty if it has reported an error.
func (b *binder) nameEntry(e *entry) {
	f, named := e.fields.get("name")
	if !named && b.rosterOf(e) != nil {
		f, named = e.fields.get("platoon")
	}
	e.typed = named
	if !named {
		f, named = e.fields.get("profile")
	}
	if !named {
		b.fail(missingName, e.span)
		return
	}
	e.name, _ = b.name(f.value)
	if index := find(b.profiles, e.name.Text); index >= 0 && !e.typed {
		e.name.Text = b.profiles[index]
	}
	e.stem = e.name.Text
}

// countEntry applies the first round of assignments to an entry, and counts its teams.
// A passenger's `count` is for each carrier, but a ready-made platoon gives its passengers' total.
func (b *binder) countEntry(e, carrier *entry) {
	if b.teams > MostTeams {
		return
	}
	e.mounted = carrier != nil && (e.line == nil || carrier.teams > 0)
	b.reshape(e)
	count, at := b.countOf(e)
	e.teams = count
	if carrier != nil && e.line == nil {
		e.teams *= carrier.teams
	}
	b.teams += e.teams
	if b.teams > MostTeams {
		b.fail(tooManyTeams, at, MostTeams)
	}
	if f, given := e.fields.get(passengers); given && carrier != nil && len(b.itemsOf(f.value, "a list of teams")) > 0 {
		b.fail(nestedPassengers, f.Span)
	}
}

func (b *binder) countOf(e *entry) (int, grammar.Span) {
	if f, given := e.fields.get("count"); given {
		before := b.failures
		if count := b.whole(f.value, 0, program.LargestNumber); b.failures == before {
			return int(min(count, MostTeams+1)), f.value.span
		}
	}
	if e.line != nil {
		return min(e.line.Count, MostTeams+1), e.span
	}
	return 1, e.span
}

// enlistAll makes the members of an entry, each followed by its share of the passengers. They are dealt
// in turn, so no carrier has two more than another. A platoon with no carriers left goes on foot.
func (b *binder) enlistAll(e *entry) {
	for i := range e.teams {
		carrier := b.enlist(e, -1)
		dealt := 0
		for _, passenger := range e.passengers {
			for turn := (i + e.teams - dealt%e.teams) % e.teams; turn < passenger.teams; turn += e.teams {
				b.enlist(passenger, carrier)
			}
			dealt += passenger.teams
		}
	}
	for _, passenger := range e.passengers {
		for passenger.enlisted < passenger.teams {
			b.enlist(passenger, -1)
		}
	}
}

func (b *binder) enlist(e *entry, carrier int) int {
	if e.enlisted == 0 {
		e.index = len(b.setup.Entries)
		b.setup.Entries = append(b.setup.Entries, e.name.Text)
	}
	b.members = append(b.members, member{
		name: numbered(e.name.Text, e.enlisted+1, e.teams), entry: e, index: e.enlisted, carrier: carrier,
	})
	e.enlisted++
	return len(b.members) - 1
}

// checkSides refuses a side of which counts of 0 have left nothing.
func (b *binder) checkSides() {
	for _, side := range []string{attackers, defenders} {
		if b.failures == 0 && !slices.ContainsFunc(b.members, func(m member) bool { return m.entry.side == side }) {
			f, _ := b.document.fields.get(side)
			b.fail(emptySide, cmp.Or(f.Span, b.document.Span), side)
		}
	}
}
