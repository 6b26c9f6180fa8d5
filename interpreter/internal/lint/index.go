package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// An index says what uses what.
type index struct {
	flat    *layer.Ruleset
	program *program.Program

	uses     map[target][]site
	callees  graph
	callers  graph
	asked    map[*program.Attribute]bool // by has()
	orphaned map[string]bool             // the words of all that overlays removed or replaced
	plays    []*program.Block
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
	args      []*program.Expr

	loops     int    // how many of the line's loops are running
	matched   bool   // the line's condition has held
	afterActs bool   // the line may have changed something since
	guards    *guard // what has been found within the expression
}

// A guard is a condition that came out one way, or a list with an item for `#` to stand for, after some others.
type guard struct {
	condition *program.Expr
	way       bool
	earlier   *guard
}

func (s site) under(condition *program.Expr, way bool) site {
	s.guards = &guard{condition, way, s.guards}
	return s
}

func (s site) block() *program.Block {
	if s.line == nil {
		return nil
	}
	return s.line.Block
}

func newIndex(flat *layer.Ruleset, p *program.Program) *index {
	x := &index{
		flat: flat, program: p, uses: map[target][]site{}, callees: graph{}, callers: graph{},
		asked: map[*program.Attribute]bool{}, orphaned: map[string]bool{},
	}
	for _, line := range p.Lines {
		x.addLine(line)
	}
	for _, attribute := range p.Attributes {
		x.addExprs(site{attribute: attribute}, attribute.Default)
	}
	for _, change := range flat.Changes {
		x.addOrphans(change)
	}
	x.plays = slices.DeleteFunc(p.Plays(), func(play *program.Block) bool { return x.orphaned[play.Name] })
	return x
}

func (x *index) addLine(line *program.Line) {
	at := site{line: line}
	for _, loop := range line.Loops {
		x.addExprs(at, loop.List)
		at.loops++
	}
	x.addExprs(at, line.When)
	at.matched = true
	x.addExprs(at, line.Operands...)
	for _, reroll := range line.Rerolls {
		x.addExprs(at, reroll.If)
	}
	for _, action := range line.Actions {
		x.addAction(at, action)
		at.afterActs = true
	}
}

func (x *index) addAction(at site, action *program.Action) {
	if action == nil {
		return
	}
	at.afterActs = at.afterActs || action.Until != nil
	x.addExprs(at, action.Times, action.Until)
	at.afterActs = at.afterActs || action.Times != nil || action.Act == grammar.Place
	x.addExprs(at, action.Operands...)
	if action.Block != nil {
		x.addCall(at, action.Block, action.Operands)
	}
	x.addAction(at, action.Then)
	x.addAction(at, action.Else)
}

func (x *index) addCall(at site, callee *program.Block, args []*program.Expr) {
	at.args = args
	x.uses[target{block: callee}] = append(x.uses[target{block: callee}], at)
	x.callees[at.block()] = append(x.callees[at.block()], callee)
	x.callers[callee] = append(x.callers[callee], at.block())
}

func (x *index) addExprs(at site, exprs ...*program.Expr) {
	for _, e := range exprs {
		if e == nil {
			continue
		}
		switch e.Op {
		case program.And, program.Or, program.Choose:
			x.addExprs(at, e.Args[0])
			x.addExprs(at.under(e.Args[0], e.Op != program.Or), e.Args[1])
			x.addExprs(at.under(e.Args[0], false), e.Args[2:]...)
			continue
		case program.Count, program.AnyOf, program.AllOf, program.Sum, program.Filter, program.Map:
			x.addExprs(at, e.Args[0])
			x.addExprs(at.under(e.Args[0], true), e.Args[1])
			continue
		case program.Call:
			x.addCall(at, e.Block, e.Args)
		case program.Rolled:
			roll := target{e.Block, rollOf(e)}
			x.uses[roll] = append(x.uses[roll], at)
		case program.Given:
			x.asked[e.Attribute] = true
		default:
		}
		x.addExprs(at, e.Args...)
	}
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

// roots lists what runs without being called. The defaults stand as nil.
func (x *index) roots() []*program.Block {
	roots := slices.Concat(x.plays, []*program.Block{nil, x.program.Report, x.program.Require})
	for _, block := range x.program.Blocks {
		if block.Report != nil {
			roots = append(roots, block.Report)
		}
	}
	return roots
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
	return slices.DeleteFunc(slices.Clone(p.Lines), func(line *program.Line) bool { return !reached[line.Block] || line.Block.Kind == grammar.Require })
}
