// Package usage is the one analysis of what rules use. The warnings, the set-up lines, `compare`, `check`
// and the workbench's form all ask it, so they cannot disagree about what a play reads.
//
// It answers at three levels. Each knows more than the one before, and so can rule more out.
//
// An *index* knows only the ruleset. A *site* is a place where a line or a default calls a block, or reads a roll,
// a choice or an attribute, and the index lists the sites of each.
//
// A *usage* is of one play, in any fight. It follows the calls down from the top of the play, and takes every
// condition to go either way. In place of each team, weapon or platoon it keeps the sides that it could be on. So a
// rule that reads the ratings of the weapon that fires is not taken to read those of its target's weapons.
//
// A *footprint* is of one fight: the lines that acted, the blocks that ran and the *ratings* that were read, where a
// rating is one attribute of one team, weapon or platoon. It is worked out from a usage or, better, from what an
// engine recorded while it followed every play.
//
// All three may hold more than is used, and never less. So what they leave out is surely idle.
package usage

import (
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An Index says what uses what in a ruleset. It is safe to share.
type Index struct {
	Rules   *layer.Ruleset
	Program *program.Program

	sites func() *sites // found when they are first wanted, since most fights need none
	plays sync.Map      // from premise to *Usage
}

// NewIndex makes the index of some rules, and of the program that they compile to.
func NewIndex(rules *layer.Ruleset, p *program.Program) *Index {
	return &Index{Rules: rules, Program: p, sites: sync.OnceValue(func() *sites { return findSites(p) })}
}

// A Site is a place where a block is called, or a roll or an attribute is read.
type Site struct {
	Line      *program.Line      // that it is in, or nil if it is in a default
	DefaultOf *program.Attribute // whose default it is in, or nil if it is in a line
	Path      []program.Node     // from the line or the default down to the use itself
	Args      []*program.Expr    // of a call
}

// Block gives the block that the site is in, or nil for a default.
func (s Site) Block() *program.Block {
	if s.Line == nil {
		return nil
	}
	return s.Line.Block
}

// Expr gives the use itself, or nil if that is an action.
func (s Site) Expr() *program.Expr {
	e, _ := s.Path[len(s.Path)-1].(*program.Expr)
	return e
}

// Asks reports whether the site only asks if an attribute was given, with `has`.
func (s Site) Asks() bool { return s.Expr().Op == program.Given }

type sites struct {
	calls   map[*program.Block][]Site
	rolls   map[*program.Line][]Site
	reads   map[*program.Attribute][]Site
	callees map[*program.Block][]*program.Block // the defaults stand as nil
}

func findSites(p *program.Program) *sites {
	s := &sites{
		calls:   map[*program.Block][]Site{},
		rolls:   map[*program.Line][]Site{},
		reads:   map[*program.Attribute][]Site{},
		callees: map[*program.Block][]*program.Block{},
	}
	for _, line := range p.Lines {
		f := &finder{s, Site{Line: line}}
		program.Walk(line, f.visit)
	}
	for _, attribute := range p.Attributes {
		f := &finder{s, Site{DefaultOf: attribute}}
		program.Walk(attribute.Default, f.visit)
	}
	return s
}

// A finder notes the sites within one line or default, and keeps the path to where it is.
type finder struct {
	*sites
	at Site
}

func (f *finder) visit(node program.Node) bool {
	f.at.Path = append(f.at.Path, node)
	f.add(f.at, node)
	program.WalkParts(node, f.visit)
	f.at.Path = f.at.Path[:len(f.at.Path)-1]
	return false
}

func (s *sites) add(at Site, node program.Node) {
	if action, ok := node.(*program.Action); ok && action.Block != nil {
		s.addCall(at.kept(), action.Block, action.Operands)
	}
	e, ok := node.(*program.Expr)
	if !ok {
		return
	}
	switch e.Op {
	case program.Call:
		s.addCall(at.kept(), e.Block, e.Args)
	case program.Rolled, program.Chosen, program.AsUsual:
		s.rolls[e.Roll()] = append(s.rolls[e.Roll()], at.kept())
	case program.Read, program.Given:
		s.reads[e.Attribute] = append(s.reads[e.Attribute], at.kept())
	default: // it names nothing
	}
}

// kept gives the site a path of its own, since the finder goes on to change the one that it has.
func (s Site) kept() Site {
	s.Path = slices.Clone(s.Path)
	return s
}

func (s *sites) addCall(at Site, callee *program.Block, args []*program.Expr) {
	at.Args = args
	s.calls[callee] = append(s.calls[callee], at)
	s.callees[at.Block()] = append(s.callees[at.Block()], callee)
}

// Calls lists the sites that call a block.
func (x *Index) Calls(block *program.Block) []Site { return x.sites().calls[block] }

// ReadsOfRoll lists the sites that read a table's roll or choice.
func (x *Index) ReadsOfRoll(roll *program.Line) []Site { return x.sites().rolls[roll] }

// Reads lists the sites that read an attribute, or ask whether it was given.
func (x *Index) Reads(attribute *program.Attribute) []Site { return x.sites().reads[attribute] }

// Reached gives some blocks, and all that they call at any depth. A nil block stands for the attributes' defaults.
func (x *Index) Reached(from ...*program.Block) map[*program.Block]bool {
	reached := map[*program.Block]bool{}
	pending := slices.Clone(from)
	for len(pending) > 0 {
		block := pending[0]
		pending = pending[1:]
		if !reached[block] {
			reached[block] = true
			pending = append(pending, x.sites().callees[block]...)
		}
	}
	return reached
}

// Words gives the bare names in some syntax, and in the constants that it names.
// That is the only way to tell who uses a constant or an enum's value, since the program holds just their numbers.
func (x *Index) Words(nodes []grammar.Node) map[string]bool {
	words := map[string]bool{}
	pending := slices.Clone(nodes)
	for len(pending) > 0 {
		next := pending[0]
		pending = pending[1:]
		grammar.Walk(next, func(node grammar.Node) bool {
			e, ok := node.(*grammar.Expr)
			if !ok || e.Shape != grammar.NameExpr || words[e.Text] {
				return true
			}
			words[e.Text] = true
			block := x.Rules.Block(e.Text)
			if block != nil && block.Syntax.Constant != nil {
				pending = append(pending, block.Syntax.Constant)
			}
			return false
		})
	}
	return words
}
