// Package program is a checked ruleset: every name resolved, every expression typed, and every
// block marked with what it reads and writes. Play, exact odds and simulation all run from it.
//
// The rule files are gone by now, but for the places that messages point at. A block is a list of lines, a line has
// expressions and actions, and an attribute is known by its number. Every value, be it a distance, a team or a side,
// is one whole number, which its type says how to read.
//
// Nothing in a Program changes once it is built, except that its expressions keep their [Code].
package program

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A Program is a whole ruleset, ready to run.
type Program struct {
	CentimetresPerInch float64
	Enums              []*Enum
	Attributes         []*Attribute          // by ID; the engine's own come first
	AttributesOf       map[Kind][]*Attribute // the declared ones, by owner and then by Index
	Profiles           []*Profile
	Weapons            []*Card // the shared ones
	Rosters            []*Roster
	Armies             []*Army
	Notations          map[Kind][]*Notation // by owner
	Glossaries         []*Glossary
	Constants          []*Constant
	Blocks             []*Block // by ID, Report and Require included
	Report, Require    *Block   // never nil, but perhaps empty; they serve every play
	Goals, Cautions    *Block   // likewise
	Lines              []*Line  // by ID
	Texts              []string // what each Text value in the rules stands for
	// Losses is the measure `count team in teams when loss(team)`, or nil if the rules declare no loss.
	Losses *Line
}

// WrittenLines lists the lines that stand in the rule files.
func (p *Program) WrittenLines() []*Line {
	return slices.DeleteFunc(slices.Clone(p.Lines), func(line *Line) bool { return line.Implied })
}

// Plays lists the sequences that a scenario can play: those that need no arguments, and are no mere part of another.
func (p *Program) Plays() []*Block {
	var plays []*Block
	for _, block := range p.Blocks {
		if block.Playable() && !block.Included {
			plays = append(plays, block)
		}
	}
	return plays
}

// Measures lists what a play reports: its own measures, and then the common ones that those do not hide.
func (p *Program) Measures(play *Block) []*Line { return ownAndCommon(play.Report, p.Report) }

// Requirements does the same for what a play asks of a scenario.
func (p *Program) Requirements(play *Block) []*Line { return ownAndCommon(play.Require, p.Require) }

// GoalsOf does the same for what it may be played for. It leaves out a common goal that reads a hidden measure.
func (p *Program) GoalsOf(play *Block) []*Line {
	return p.measurable(play, ownAndCommon(play.Goals, p.Goals))
}

// CautionsOf does likewise for what may be said beside its odds.
func (p *Program) CautionsOf(play *Block) []*Line {
	return p.measurable(play, ownAndCommon(play.Cautions, p.Cautions))
}

func (p *Program) measurable(play *Block, lines []*Line) []*Line {
	measures := p.Measures(play)
	return slices.DeleteFunc(slices.Clone(lines), func(line *Line) bool {
		return slices.ContainsFunc(line.Addends, func(a Addend) bool {
			return a.Measure != nil && !slices.Contains(measures, a.Measure)
		})
	})
}

func ownAndCommon(ofPlay, ofAll *Block) []*Line {
	if ofPlay == nil {
		return ofAll.Lines
	}
	own := ofPlay.Lines
	return slices.Concat(own, slices.DeleteFunc(slices.Clone(ofAll.Lines), func(common *Line) bool {
		return slices.ContainsFunc(own, func(line *Line) bool { return line.Name == common.Name })
	}))
}

// An Enum is a named list of words. A value of it is an index into Values.
type Enum struct {
	Name   string
	Values []string
	Docs   []string // beside Values
	Faces  []Value  // the value on each face, when it is rolled as a die
	Span   grammar.Span
	Used   bool
}

// A Constant is a `let`. Expressions hold its value, not a reference to it.
type Constant struct {
	Name  string
	Type  Type
	Value Value
	Span  grammar.Span
	Used  bool
}

// The IDs of the engine's own state, which rules change only through `place` and `allocate`.
const (
	Spot = iota
	HitsTaken
	LatestHits
	// EngineAttributes counts them, and so is the ID of the first declared attribute.
	EngineAttributes
)

// An Attribute is something that a team, weapon or platoon has, or a fact.
type Attribute struct {
	ID        int
	Owner     Kind // one of the Owners
	Index     int  // among its owner's attributes
	Name      string
	Doc       string
	Span      grammar.Span
	Type      Type
	State     bool
	Local     bool // a state that is not reported, and that no scenario or profile can give
	Temporary bool // a state that is not reported, but that they can give
	OfOnePlay bool // it describes one play, so a saved fight does not keep it
	Required  bool
	Printed   bool  // it is a unit's own, even if no card gives it
	Default   *Expr // its owner is in slot 0; nil if it has none
	Used      bool  // some expression or action names it
	// Unbounded says that it is given the totals of exploding dice, and that nothing but the report reads it.
	Unbounded bool
	Watches   []*Watch
	// Only is for a platoon's flag that a [Watch] sets. It says which teams count, with the team as the Item.
	Only *Expr
}

// A Watch sets a flag whenever a state changes while some fact holds. The flag is what `changed` reads.
type Watch struct {
	Running *Attribute
	Changed *Attribute // of the state's owner, or else of the team's platoon
}

// IsReported reports whether the attribute is a state whose odds are given.
func (a *Attribute) IsReported() bool { return a.State && !a.Local && !a.Temporary }

// StartsAsNone reports whether it holds a thing that may not be there, and so needs no value to start from.
func (a *Attribute) StartsAsNone() bool { return a.Type.Kind == Entry || a.Type.Kind == Platoon }

// IsPoints reports whether the attribute says what a team or a platoon is worth.
func (a *Attribute) IsPoints() bool {
	return a.Name == "points" && a.Type.Kind == Number && !a.State && (a.Owner == Team || a.Owner == Platoon)
}

// IsForEngine reports whether the attribute has a use even if no rule reads it.
func (a *Attribute) IsForEngine() bool { return a.IsPoints() || a.Owner == Team && a.Name == "base" }

// A Block is a value, table, order, placement or sequence, or else a report, requirements, goals or cautions.
type Block struct {
	ID     int
	Kind   grammar.Kind
	Name   string
	Doc    string
	Span   grammar.Span // its name
	Params []Variable   // in the first slots
	// Defaults are the constants that stand for the last parameters when a call leaves them out. A play is run with
	// all of its own.
	Defaults []*Expr
	Slots    int  // how many variables it has at most
	Type     Type // of a value
	Used     bool // another block, or a default, calls it
	ForEach  bool // its parameter defaults to each item of a list, so it is the body of a play
	Included bool // another block calls it with no arguments

	Lines       []*Line // all but the two kinds below
	Adjustments []*Line // of a value
	Rolls       []*Line // of a table, its choices included; each has the slot after the last
	Effects     Effects

	Resets          []*Attribute        // of a sequence: the locals that go back to their start each time it ends
	Report, Require *Block              // of a play: its own, if it has them
	Goals, Cautions *Block              // likewise
	Faults          grammar.Diagnostics // of a play: why it cannot be played, though the rules have others that can
}

// Playable reports whether the block is a sequence that needs no arguments.
func (b *Block) Playable() bool {
	return b.Kind == grammar.Sequence && len(b.Defaults) == len(b.Params)
}

// A Variable is a parameter, a loop's variable or a roll.
type Variable struct {
	Name string
	Type Type
	Slot int
}

// A Line is one named line of a block.
type Line struct {
	ID    int
	Block *Block
	Name  string
	Doc   string
	Span  grammar.Span
	Body  grammar.Span
	Form  grammar.Form
	// Implied says that the compiler made it, and that it stands in no file.
	Implied bool

	// Operands are as in the source, except that a roll's are always the dice and then, for a test, the score.
	Operands []*Expr
	RollRules
	Choice  *Choice  // if it leaves something to a player that best play weighs
	Usually bool     // of a line of an order: it is no law, but what a player usually does
	Once    bool     // of such a line: even so, each team that can must take a hit that meets it
	Addends []Addend // of a goal, whose one operand they add up to; of a caution, the measure that it compares
	Loops   []Loop
	When    *Expr     // nil if the line always applies
	Actions []*Action // a measure has the one action Tally
	Effects Effects
}

// Rule is the line's full name, such as "to_hit.distant".
func (l *Line) Rule() string { return l.Block.Name + "." + l.Name }

// RunsForEach reports whether the line runs a sequence for each item of its parameter's default.
func (l *Line) RunsForEach() bool {
	return l.Implied && len(l.Loops) > 0 && l.Block.Kind == grammar.Sequence
}

// Measured gives what a measure's line adds up, or nil for any other line.
func (l *Line) Measured() *Expr {
	if len(l.Actions) == 0 || l.Actions[0].Act != Tally {
		return nil
	}
	return l.Actions[0].Operands[0]
}

// A Loop runs its variable over a list.
type Loop struct {
	Variable
	List *Expr
}

// Tally is the act of a measure's line: add its one operand to the measure, which starts at 0 and has the operand's
// type.
const Tally grammar.Act = "tally"

// An Action is something that a step or a row does.
type Action struct {
	Act grammar.Act
	// Operands are the arguments of Run, the owner and the value for Set and Increase,
	// the team and perhaps the weapon for ScoreHit, and the team for Place. Decrease becomes Increase.
	Operands   []*Expr
	Block      *Block     // for Run, Allocate and Place
	Attribute  *Attribute // for Set and Increase
	On         *Expr      // for ScoreHit: the team that takes the hit, or nil if an order is to decide
	Times      *Expr      // repeat N times, where N is a number or dice
	Until      *Expr      // repeat until a condition holds, which is tested before each time
	Then, Else *Action
	Span       grammar.Span
}

// Owners lists the kinds of thing that have attributes.
var Owners = []Kind{Team, Weapon, Platoon, Entry, Facts}

// Attribute finds a declared attribute by its name, or gives nil.
func (p *Program) Attribute(owner Kind, name string) *Attribute {
	for _, attribute := range p.AttributesOf[owner] {
		if attribute.Name == name {
			return attribute
		}
	}
	return nil
}
