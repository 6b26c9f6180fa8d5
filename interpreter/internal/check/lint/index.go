package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An index says what uses what.
type index struct {
	flat    *layer.Ruleset
	program *program.Program

	uses    map[target][]site
	callees graph
	plays   []*program.Block
	live    map[*program.Block]bool // it can run, or its author is still to call it

	asked        map[*program.Attribute]bool // by has()
	steers       map[*program.Attribute]bool // a has() asks it outside `require`, so whether it is given changes the play
	leastOnCards map[*program.Attribute]program.Value
	switches     map[string]bool // the constants that are flags
	orphaned     map[string]bool // the words of all that overlays removed or replaced
}

// A target is a block, or one roll of a table.
type target struct {
	block *program.Block
	roll  *program.Line
}

// A site is a place where a target is used: in a line, or else in an attribute's default.
type site struct {
	line      *program.Line
	attribute *program.Attribute
	nodes     []program.Node // from the line or the default down to the use itself
	args      []*program.Expr
}

func (s site) block() *program.Block {
	if s.line == nil {
		return nil
	}
	return s.line.Block
}

func newIndex(flat *layer.Ruleset, p *program.Program) *index {
	x := &index{
		flat: flat, program: p, uses: map[target][]site{}, callees: graph{},
		asked: map[*program.Attribute]bool{}, steers: map[*program.Attribute]bool{}, leastOnCards: map[*program.Attribute]program.Value{},
		switches: map[string]bool{}, orphaned: map[string]bool{},
	}
	for _, line := range p.Lines {
		program.Walk(line, x.visitor(site{line: line}))
	}
	for _, attribute := range p.Attributes {
		program.Walk(attribute.Default, x.visitor(site{attribute: attribute}))
	}
	for _, change := range flat.Changes {
		x.addOrphans(change)
	}
	for _, constant := range p.Constants {
		x.switches[constant.Name] = constant.Type.Kind == program.Flag
	}
	for _, card := range p.Cards() {
		for _, setting := range card.Settings {
			if least, set := x.leastOnCards[setting.Attribute]; !set || setting.Value < least {
				x.leastOnCards[setting.Attribute] = setting.Value
			}
		}
	}
	x.plays = slices.DeleteFunc(p.Plays(), func(play *program.Block) bool { return x.orphaned[play.Name] && len(play.Params) == 0 })
	x.live = x.callees.reachedFrom(append(x.roots(), x.unusedBlocks()...)...)
	return x
}

func (x *index) visitor(at site) func(program.Node) bool {
	return func(node program.Node) bool {
		inner := at
		inner.nodes = append(slices.Clip(at.nodes), node)
		action, _ := node.(*program.Action)
		switch e, _ := node.(*program.Expr); {
		case action != nil && action.Block != nil:
			x.addCall(inner, action.Block, action.Operands)
		case e == nil:
		case e.Op == program.Call:
			x.addCall(inner, e.Block, e.Args)
		case e.Op == program.Rolled:
			roll := target{e.Block, e.Roll()}
			x.uses[roll] = append(x.uses[roll], inner)
		case e.Op == program.Given:
			x.asked[e.Attribute] = true
			x.steers[e.Attribute] = x.steers[e.Attribute] || at.line == nil || at.line.Block.Kind != grammar.Require
		}
		program.WalkParts(node, x.visitor(inner))
		return false
	}
}

func (x *index) addCall(at site, callee *program.Block, args []*program.Expr) {
	at.args = args
	x.uses[target{block: callee}] = append(x.uses[target{block: callee}], at)
	x.callees[at.block()] = append(x.callees[at.block()], callee)
}

func (x *index) addOrphans(change *layer.Change) {
	var old string
	if change.OldLine != nil {
		old = grammar.Canonical(change.OldLine.Body)
	} else if change.OldBlock != nil {
		old = strings.Replace(grammar.Canonical(change.OldBlock.Span), " "+change.OldBlock.Name.Text, " ", 1)
	}
	for word := range strings.FieldsFuncSeq(old, func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.N, unicode.M) }) {
		x.orphaned[word] = true
	}
}

func (x *index) builtIn(at grammar.Span) bool { return x.flat.IsBuiltIn(at.Source) }

func (x *index) blocksOf(kind grammar.Kind) []*program.Block {
	return slices.DeleteFunc(slices.Clone(x.program.Blocks), func(block *program.Block) bool { return block.Kind != kind })
}

// roots lists what runs without being called. The defaults stand as nil.
func (x *index) roots() []*program.Block {
	return slices.Concat(x.plays, x.blocksOf(grammar.Report), x.blocksOf(grammar.Require), []*program.Block{nil})
}

// A graph leads from each block to some others. The defaults stand as nil.
type graph map[*program.Block][]*program.Block

func (g graph) reachedFrom(pending ...*program.Block) map[*program.Block]bool {
	reached := map[*program.Block]bool{}
	for len(pending) > 0 {
		block := pending[0]
		if pending = pending[1:]; !reached[block] {
			reached[block], pending = true, append(pending, g[block]...)
		}
	}
	return reached
}

// Coverable lists the lines that a scenario could make act: those of every block that something can reach, but for requirements.
func Coverable(flat *layer.Ruleset, p *program.Program) []*program.Line {
	x := newIndex(flat, p)
	reached := x.callees.reachedFrom(x.roots()...)
	return slices.DeleteFunc(slices.Clone(p.WrittenLines()), func(line *program.Line) bool {
		return !reached[line.Block] || line.Block.Kind == grammar.Require
	})
}
