package scenario

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// The sides. Each is also the platoon of the teams on it that name none, but for a defender's passengers.
const (
	attackers  = "attackers"
	defenders  = "defenders"
	passengers = "passengers"
)

// An entry is one item in a list of teams.
type entry struct {
	name       grammar.Name
	index      int // in Setup.Entries, once it has a team
	span       grammar.Span
	fields     fields
	side       string
	mounted    bool
	count      int // for each carrier, if it is mounted
	teams      int // in all
	passengers []*entry
	kit        *kit // once it has been read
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
	var entries []*entry
	for _, side := range []string{attackers, defenders} {
		f, given := b.document.fields.get(side)
		if !given {
			b.fail(emptySide, b.document.Span, side)
			continue
		}
		if f.value.blank() {
			b.fail(emptySide, f.Span, side)
		}
		entries = append(entries, b.entries(f, side, nil)...)
	}
	if b.teams > MostTeams {
		return false
	}
	for _, e := range entries {
		for i := range e.count {
			carrier := b.enlist(e, i, -1)
			for _, passenger := range e.passengers {
				for j := range passenger.count {
					b.enlist(passenger, i*passenger.count+j, carrier)
				}
			}
		}
	}
	b.checkTeamNames()
	return true
}

func (b *binder) entries(f field, side string, carrier *entry) []*entry {
	var entries []*entry
	for _, item := range b.itemsOf(f.value, "a list of teams") {
		if b.teams > MostTeams || !b.is(item, mapping, "a team such as {name: scouts, count: 2}") {
			continue
		}
		e := &entry{span: item.span, fields: item.fields, side: side, mounted: carrier != nil}
		b.nameEntry(e)
		b.reshape(e)
		b.countEntry(e, carrier)
		switch carried, carries := e.fields.get(passengers); {
		case carries && carrier == nil:
			e.passengers = b.entries(carried, side, e)
		case carries && len(b.itemsOf(carried.value, "a list of teams")) > 0:
			b.fail(nestedPassengers, carried.Span)
		}
		entries = append(entries, e)
	}
	return entries
}

// nameEntry leaves the name empty if it has reported an error.
func (b *binder) nameEntry(e *entry) {
	if f, named := e.fields.get("name"); named {
		e.name, _ = b.name(f.value)
		return
	}
	f, given := e.fields.get("profile")
	if !given {
		b.fail(missingName, e.span)
		return
	}
	e.name, _ = b.name(f.value)
	if index := find(b.profiles, e.name.Text); index >= 0 {
		e.name.Text = b.profiles[index]
	}
}

func (b *binder) countEntry(e, carrier *entry) {
	count, at := program.Value(1), e.span
	if f, given := e.fields.get("count"); given {
		count = b.whole(f.value, 1, program.LargestNumber)
		at = f.value.span
	}
	e.count = int(min(count, MostTeams+1))
	e.teams = e.count
	if carrier != nil {
		e.teams *= carrier.count
	}
	if b.teams += e.teams; b.teams > MostTeams {
		b.fail(tooManyTeams, at, MostTeams)
	}
}

func (b *binder) enlist(e *entry, index, carrier int) int {
	if index == 0 {
		e.index = len(b.setup.Entries)
		b.setup.Entries = append(b.setup.Entries, e.name.Text)
	}
	b.members = append(b.members, member{name: numbered(e.name.Text, index+1, e.teams), entry: e, index: index, carrier: carrier})
	return len(b.members) - 1
}

// checkTeamNames keeps the names of entries apart as well as those of teams, since an assignment may use either.
func (b *binder) checkTeamNames() {
	taken, reported := map[string]*entry{}, map[*entry]bool{}
	for _, m := range b.members {
		for _, name := range []string{m.entry.name.Text, m.name} {
			switch first := taken[program.Fold(name)]; {
			case m.entry.name.Text == "" || reported[m.entry]:
			case first == nil:
				taken[program.Fold(name)] = m.entry
			case first != m.entry:
				reported[m.entry] = true
				b.add(repeatedTeam.at(m.entry.name.Span, name).WithNote(first.name.Span, "the other is here"))
			}
		}
	}
}
