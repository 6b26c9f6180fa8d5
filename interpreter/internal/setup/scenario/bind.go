package scenario

import (
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/notation"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A binder reads one document against one ruleset.
type binder struct {
	reader
	document *Document
	setup    *Setup

	tolerate            *program.Program // or nil
	declared, tolerated vocabulary
	profiles            []string // the names of the profiles, and then of the rosters
	notations           notation.Book
	ignored             map[string]bool

	teams         int      // counted before any is made
	lines         int      // of ready-made platoons, likewise
	listed        []*entry // those with no teams too
	readyPlatoons []*readyPlatoon
	applied       map[*grammar.Source]bool // the assignments that took effect without leaving a value in a team
	members       []member                 // beside setup.Teams
	reshaped      map[int]bool             // the assignments that have changed an entry
	substituted   map[int]bool             // those that have changed which entries there are, or the tactics
	platoons      map[string]int           // by folded name
	platoonKeys   fields                   // what is under `platoons`, but for what swaps have handed over
	roles         map[*program.Attribute]role
}

// Bind reads the scenario in the vocabulary of a ruleset. The set-up is nil if there are errors.
// An attribute that only tolerate declares, if that is not nil, is let through and listed in Ignored.
func (d *Document) Bind(p, tolerate *program.Program) (*Setup, grammar.Diagnostics) {
	b := &binder{
		reader:      reader{program: p},
		document:    d,
		setup:       &Setup{Name: d.Name, Span: d.Span},
		tolerate:    tolerate,
		roles:       map[*program.Attribute]role{},
		declared:    vocabularyOf(p),
		tolerated:   vocabularyOf(tolerate),
		profiles:    namesOf(readyMade(p), cardName),
		notations:   notation.BookOf(p, tolerate),
		applied:     map[*grammar.Source]bool{},
		ignored:     map[string]bool{},
		platoons:    map[string]int{},
		reshaped:    map[int]bool{},
		substituted: map[int]bool{},
	}
	b.choosePlay()
	b.readGoal()
	if f, given := d.fields.get("platoons"); given {
		b.platoonKeys = b.fieldsOf(f.value, "a mapping from platoons to their attributes")
	}
	isMustered := b.muster()
	b.readTactics()
	b.readFacts() // which may name teams
	if isMustered && b.buildTeams() {
		b.fillReadyPlatoons()
		b.readPlatoons()
		b.assignAttributes()
		b.sharePrices()
		b.checkRequired()
		b.checkOutcomeNames()
		b.readPositions()
		b.readState()
	}
	if b.failures > 0 {
		return nil, b.found.Sorted()
	}
	b.setup.Ignored = slices.Sorted(maps.Keys(b.ignored))
	b.setup.Overridden = b.overridden()
	return b.setup, nil
}

// readyMade lists what an entry's `profile` may name.
func readyMade(p *program.Program) []*program.Card {
	var cards []*program.Card
	for _, profile := range p.Profiles {
		cards = append(cards, &profile.Card)
	}
	for _, roster := range p.Rosters {
		cards = append(cards, &roster.Card)
	}
	return cards
}

func cardName(card *program.Card) string { return card.Name }

func blockName(block *program.Block) string { return block.Name }

// playable lists every sequence that needs no arguments, even one that another block runs.
func playable(p *program.Program) []*program.Block {
	return slices.DeleteFunc(slices.Clone(p.Blocks), func(block *program.Block) bool { return !block.Playable() })
}

func (b *binder) choosePlay() {
	sequences := playable(b.program)
	plays := b.program.Plays()
	f, given := b.document.fields.get("play")
	switch {
	case len(sequences) == 0:
		b.fail(nothingToPlay, b.document.Span)
	case !given && len(plays) == 1:
		b.setup.Play = plays[0]
	case !given:
		b.suggest(missingPlay.at(b.document.Span), "", namesOf(plays, blockName))
	case b.is(f.value, scalar, "the name of a play"):
		if index := find(namesOf(sequences, blockName), f.value.text); index >= 0 {
			b.setup.Play = sequences[index]
			return
		}
		b.suggest(unknownPlay.at(f.value.span, f.value.text), program.Fold(f.value.text), namesOf(plays, blockName))
	}
}

func (b *binder) readFacts() {
	b.setup.Facts = b.record(program.Facts, "facts", b.document.Span)
	if f, given := b.document.fields.get("facts"); given {
		b.setup.Facts.Span = f.Span
		b.giveAll(program.Facts, b.fieldsOf(f.value, "a mapping from facts to values"), &b.setup.Facts)
	}
}

func recordName(record Record) string { return record.Name }

func (b *binder) readPlatoons() {
	for i, m := range b.members {
		b.giveAll(program.Platoon, m.entry.ofPlatoon, &b.setup.Platoons[b.setup.Teams[i].Platoon])
	}
	names := namesOf(b.setup.Platoons, recordName)
	for _, platoon := range b.platoonKeys {
		records := b.platoonsCalled(platoon.Text)
		if records == nil && !b.leftOut(platoon.key) {
			b.suggest(unknownPlatoon.at(platoon.Span, platoon.Text), platoon.Text, names)
		}
		for _, record := range records {
			record.Span = platoon.Span
			b.giveAll(program.Platoon, b.fieldsOf(platoon.value, "a mapping from attributes to values"), record)
		}
	}
}

// checkOutcomeNames refuses a name that two owners share, but only if they also have a state of the same name.
func (b *binder) checkOutcomeNames() {
	teamAndPlatoon := b.sharedState(program.Team, program.Platoon)
	for _, team := range b.setup.Teams {
		if _, shared := b.platoons[program.Fold(team.Name)]; shared && teamAndPlatoon != "" {
			b.fail(sharedOutcome, team.Span, team.Name, teamAndPlatoon, owners[program.Team], owners[program.Platoon])
		}
		b.checkNotFacts(program.Team, team.Record)
	}
	for _, platoon := range b.setup.Platoons {
		b.checkNotFacts(program.Platoon, platoon)
	}
}

func (b *binder) checkNotFacts(kind program.Kind, record Record) {
	if program.Fold(record.Name) != "facts" {
		return
	}
	if state := b.sharedState(kind, program.Facts); state != "" {
		b.fail(sharedOutcome, record.Span, record.Name, state, owners[kind], owners[program.Facts])
	}
}

// sharedState names a state that two kinds of owner both have, if there is one.
func (b *binder) sharedState(one, other program.Kind) string {
	for _, attribute := range b.program.AttributesOf[one] {
		namesake := b.attribute(other, attribute.Name)
		if attribute.IsReported() && namesake != nil && namesake.IsReported() {
			return attribute.Name
		}
	}
	return ""
}
