package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// A mentionFinder goes through a document as the binder does, but with rules that may not load.
type mentionFinder struct {
	rules    *symbols.Index
	document *Document
	found    []symbols.Mention

	labels  []*label        // of the entries
	unnamed []unnamedEntry  // those that are called after their profile
	cited   map[string]bool // the teams and platoons that the scenario refers to, folded
}

type unnamedEntry struct {
	*label
	node    *node
	mention int // of its profile, in found
}

// Mentions lists the places where the scenario writes the names of some rules.
func (d *Document) Mentions(rules *symbols.Index) []symbols.Mention {
	m := &mentionFinder{rules: rules, document: d, cited: map[string]bool{}}
	for _, f := range d.fields {
		switch f.key {
		case "play":
			m.block(f.value, grammar.Sequence)
		case "facts":
			m.attributes(f.value.fields, program.Facts)
		case "platoons":
			for _, platoon := range f.value.fields {
				m.cited[platoon.key] = true
				m.attributes(platoon.value.fields, program.Platoon)
			}
		case attackers, defenders:
			m.entries(f.value, f.key)
		case stateKey:
			for _, own := range f.value.fields {
				m.attributes(own.value.fields.without(mountedKey, "at"), m.kindsCalled(own.Text)...)
			}
		case setKey:
			for _, own := range f.value.fields {
				m.assignment(own)
			}
		case "goal":
			m.use(m.lineOfPlay(grammar.Goals, f.value.text), nameIn(f.value), 0, f.value.text)
		case "choices":
			for _, answer := range f.value.items {
				m.answer(nameIn(answer))
			}
		case "expect":
			for _, check := range f.value.fields {
				m.expectation(check)
			}
		}
	}
	m.keepNames()
	return m.found
}

// use notes a name that is all or part of a scalar, and starts so far into it.
func (m *mentionFinder) use(symbol symbols.Symbol, scalar grammar.Name, offset int, name string) {
	rest := scalar.Span.Source.Text[scalar.Span.Start:]
	start := 0
	if strings.HasPrefix(rest, "&") { // an anchor comes first
		start = max(strings.IndexAny(rest, " \n"), 0)
	}
	within := strings.Index(rest[start:], scalar.Text)
	if within < 0 { // it is written with escapes
		return
	}
	start += scalar.Span.Start + within + offset
	at := grammar.Span{Source: scalar.Span.Source, Start: start, End: start + len(name)}
	m.found = append(m.found, symbols.Mention{Symbol: symbol, Span: at})
}

func nameIn(n *node) grammar.Name { return grammar.Name{Text: n.text, Span: n.span} }

// declared gives the first of some names that is the one typed, in any spelling.
func declared(names []string, typed string) (string, bool) {
	for _, name := range names {
		if program.Fold(name) == program.Fold(typed) {
			return name, true
		}
	}
	return typed, false
}

func (m *mentionFinder) blockCalled(typed string, kinds ...grammar.Kind) (symbols.Symbol, bool) {
	key, found := declared(namesOf(m.rules.Blocks(kinds...), func(b *symbols.Block) string { return b.Key }), typed)
	return symbols.Symbol{Block: key}, found
}

func (m *mentionFinder) lineCalled(block, typed string) (symbols.Symbol, bool) {
	names := namesOf(m.rules.Block(block).Lines, func(l *grammar.Line) string { return l.Name.Text })
	name, found := declared(names, typed)
	return symbols.Symbol{Block: block, Line: name}, found
}

// block notes a scalar that names a block. A block of that name and another kind is not what is meant.
func (m *mentionFinder) block(n *node, kinds ...grammar.Kind) {
	symbol, found := m.blockCalled(n.text, kinds...)
	if n.shape == scalar && (found || !m.rules.Declares(symbol)) {
		m.use(symbol, nameIn(n), 0, n.text)
	}
}

// attributeCalled finds an attribute of the first of some owners that has it.
func (m *mentionFinder) attributeCalled(typed string, kinds ...program.Kind) symbols.Symbol {
	for _, kind := range kinds {
		if symbol, found := m.lineCalled(symbols.Attribute(kind.String(), "").Block, typed); found {
			return symbol
		}
	}
	return symbols.Attribute(kinds[0].String(), typed)
}

func (m *mentionFinder) attributes(given fields, kinds ...program.Kind) {
	for _, f := range given {
		attribute := m.attributeCalled(f.Text, kinds...)
		notation, found := m.lineCalled(string(grammar.Notation)+" "+kinds[0].String(), f.Text)
		if found && !m.rules.Declares(attribute) {
			attribute = notation
		}
		m.use(attribute, f.Name, 0, f.Text)
		typ := m.rules.TypeOf(attribute)
		m.word(nameIn(f.value), typ)
		if typ == program.Force.String() {
			m.cite(f.value.text)
		}
	}
}

// cite notes that the scenario refers to a platoon, an entry or one of its teams, such as tiger-2.
func (m *mentionFinder) cite(name string) {
	key := program.Fold(name)
	m.cited[key] = true
	m.cited[strings.TrimSuffix(strings.TrimRight(key, "0123456789"), "_")] = true
}

// kindsCalled cites the owner of a state or an assignment, and gives what it may be, the likeliest first.
func (m *mentionFinder) kindsCalled(owner string) []program.Kind {
	team, _, hasWeapon := strings.Cut(owner, ".")
	m.cite(team)
	switch {
	case owner == "" || program.Fold(owner) == "facts":
		return []program.Kind{program.Facts}
	case hasWeapon:
		return []program.Kind{program.Weapon, program.Team, program.Platoon}
	default:
		return []program.Kind{program.Team, program.Platoon, program.Weapon}
	}
}

// assignment notes a key of `set`, with its value.
func (m *mentionFinder) assignment(f field) {
	a, _ := assignmentTo(f.Name)
	a.value = f.value
	kinds := m.kindsCalled(a.owner.Text)
	switch {
	case a.owner.Text == "" && !m.rules.Declares(m.attributeCalled(a.Text, kinds...)): // a swap
		m.cite(a.Text)
		m.entries(a.value, "")
	case a.key == "profile":
		m.block(a.value, grammar.Profile, grammar.Platoon, grammar.Army)
	case a.ofEngine():
		m.entryKeys(fields{a.field}, "", "")
	case a.key != rangeKey || m.rules.Declares(m.attributeCalled(a.Text, kinds...)):
		m.attributes(fields{a.field}, kinds...)
	}
}

// answer notes an item of `choices`. Only a play could tell which choice it is for, so it means any option of its name.
func (m *mentionFinder) answer(typed grammar.Name) {
	m.cite(typed.Text)
	for _, typ := range m.rules.OptionTypes() {
		if _, found := m.lineCalled(typ, typed.Text); found {
			m.word(typed, typ)
			return
		}
	}
}

// word notes a value, if its type is an enum.
func (m *mentionFinder) word(value grammar.Name, typ string) {
	if value.Text != "" && m.rules.Block(typ).Kind == grammar.Enum {
		symbol, _ := m.lineCalled(typ, value.Text)
		m.use(symbol, value, 0, value.Text)
	}
}

func itemsIn(n *node) []*node {
	if n.shape == list {
		return n.items
	}
	return []*node{n}
}

func (m *mentionFinder) entries(listed *node, side string) {
	for _, n := range itemsIn(listed) {
		profile := n
		if f, given := n.fields.get("profile"); given {
			profile = f.value
		}
		before := len(m.found)
		m.block(profile, grammar.Profile, grammar.Platoon, grammar.Army)
		l := &label{stem: profile.text, side: side}
		if f, named := n.fields.get("name"); named {
			l = &label{stem: f.value.text, side: side, typed: true}
		} else if len(m.found) > before {
			m.unnamed = append(m.unnamed, unnamedEntry{l, n, before})
		}
		m.labels = append(m.labels, l)
		m.entryKeys(n.fields, profile.text, side)
	}
}

func (m *mentionFinder) entryKeys(given fields, profile, side string) {
	kinds := []program.Kind{program.Team}
	if _, isPlatoon := m.blockCalled(profile, grammar.Platoon, grammar.Army); isPlatoon {
		kinds = []program.Kind{program.Platoon, program.Team}
	}
	for _, f := range given {
		switch {
		case f.key == passengers:
			m.entries(f.value, side)
		case f.key == "platoon":
			m.cited[program.Fold(f.value.text)] = true
		case f.key == "weapons":
			for _, weapon := range f.value.items {
				m.block(weapon, grammar.SharedWeapon)
				m.attributes(weapon.fields.without("name"), program.Weapon)
			}
		case f.key == rangeKey && !m.rules.Declares(m.attributeCalled(f.Text, kinds...)):
		case !slices.Contains(engineKeys[program.Team], f.key):
			m.attributes(fields{f}, kinds...)
		}
	}
}

func (m *mentionFinder) expectation(check field) {
	if check.key == "acts" || check.key == "never_acts" {
		for _, rule := range itemsIn(check.value) {
			m.rule(nameIn(rule))
		}
		return
	}
	dot := strings.LastIndex(check.Text, ".")
	name := check.Text[dot+1:]
	outcome := m.lineOfPlay(grammar.Report, name)
	switch {
	case strings.HasPrefix(check.key, "facts."):
		outcome = m.attributeCalled(name, program.Facts)
	case dot >= 0:
		outcome = m.attributeCalled(name, program.Team, program.Platoon, program.Weapon)
		owner, _, _ := strings.Cut(check.key, ".")
		m.cite(owner)
	}
	m.use(outcome, check.Name, dot+1, name)
	typ := m.rules.TypeOf(outcome)
	m.word(nameIn(check.value), typ)
	for _, f := range check.value.fields {
		m.word(f.Name, typ)
	}
}

// lineOfPlay finds a measure or a goal: the play's own, or else a common one.
func (m *mentionFinder) lineOfPlay(kind grammar.Kind, typed string) symbols.Symbol {
	own := string(kind)
	if f, given := m.document.fields.get("play"); given {
		play, _ := m.blockCalled(f.value.text, grammar.Sequence)
		own += " " + play.Block
	} else if blocks := m.rules.Blocks(kind); len(blocks) > 0 { // there is only one play
		own = slices.MaxFunc(blocks, func(a, b *symbols.Block) int { return len(a.Key) - len(b.Key) }).Key
	}
	if line, found := m.lineCalled(own, typed); found {
		return line
	}
	line, _ := m.lineCalled(string(kind), typed)
	return line
}

// rule notes both halves of "block.line".
func (m *mentionFinder) rule(typed grammar.Name) {
	blockName, lineName, _ := strings.Cut(typed.Text, ".")
	block, _ := m.blockCalled(blockName,
		grammar.Value, grammar.Table, grammar.Sequence, grammar.Order, grammar.Placement, grammar.Report)
	line, _ := m.lineCalled(block.Block, lineName)
	if play, ok := strings.CutPrefix(block.Block, string(grammar.Report)+" "); ok {
		m.use(symbols.Symbol{Block: play}, typed, len(blockName)-len(play), play)
	} else {
		m.use(block, typed, 0, blockName)
	}
	m.use(line, typed, len(typed.Text)-len(lineName), lineName)
}

// keepNames sees that an entry which is called after its profile keeps its name when the profile loses it,
// if the scenario or a rule refers to it.
func (m *mentionFinder) keepNames() {
	nameApart(m.labels, nil)
	for _, e := range m.unnamed {
		m.found[e.mention].Label = e.naming()
		if m.cited[program.Fold(e.name.Text)] || m.rules.Quotes(e.stem) {
			m.found[e.mention].Along = m.found[e.mention].Label
		}
	}
}

// naming gives the patches that write out an entry's name, in the style of the entry.
func (e unnamedEntry) naming() []grammar.Patch {
	first := e.node.span
	if f, given := e.node.fields.get("profile"); given {
		first = f.Span
	}
	quote := ""
	if strings.HasPrefix(first.Text(), `"`) { // the file may be JSON
		quote = `"`
	}
	name := fmt.Sprintf("%[1]sname%[1]s: %[1]s%[2]s%[1]s", quote, e.name.Text)
	ahead := first.Source.Text[:first.Start]
	row := ahead[strings.LastIndex(ahead, "\n")+1:]
	switch {
	case e.node.shape == scalar:
		return []grammar.Patch{first.Before(fmt.Sprintf("{%s, %[2]sprofile%[2]s: ", name, quote)), first.After("}")}
	case quote == "" && strings.Trim(row, " -") == "" && !strings.HasPrefix(e.node.span.Text(), "{"):
		return []grammar.Patch{first.Before(name + "\n" + strings.Repeat(" ", len(row)))}
	}
	return []grammar.Patch{first.Before(name + ", ")}
}
