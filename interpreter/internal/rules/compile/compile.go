// Package compile checks a flat ruleset and turns it into a program.
//
// A declaration is a block on its way to being compiled. A scope is what the expressions of one line can see: the
// block's parameters, its rolls, and the line's loop variables, each of which has a slot in the block's frame.
// While a line is compiled its scope gathers its effects: what it reads, writes and rolls, directly or through calls.
//
// Expressions arrive parsed by expr. They are typed here and not by expr's checker, since the language has
// types that expr lacks: lengths, scores, dice, and one for each enum. Names are resolved and constants worked out,
// and the typed tree that results serves both the analyses and the machine, which runs it on expr's VM.
//
// A block is compiled when it is first called, since its caller needs its type and its effects.
// That same walk finds cycles. A faulty part gets the type Invalid, which is accepted everywhere,
// so that one mistake gives one message.
//
// The table of shapes in forms.go says which lines each kind of block may have, and is the place to start reading.
// All the wording is in the files whose names end in _messages.go.
package compile

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/notation"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

type compiler struct {
	flat        *layer.Ruleset
	program     *program.Program
	diagnostics grammar.Diagnostics

	declared             map[string]*declaration
	sortedNames          []string // of declared, once a suggestion needs them
	enums                map[string]*program.Enum
	words                map[string][]word // what each value of an enum may stand for
	texts                map[string]program.Value
	removed              map[part]grammar.Span // where an overlay removed it
	open                 []*declaration        // being compiled, outermost first
	wordCount, partCount int

	notations notation.Book // once they are compiled

	resets  []reset
	running map[watchedStep]*program.Attribute // the fact that holds while the step runs
	pooled  map[*grammar.Expr]*program.Watch   // by the `any` or `none` that reads it
}

// A part is a block, by its key, or one of its lines.
type part struct{ block, line string }

// A declaration is a named block on its way to being compiled.
type declaration struct {
	*layer.Block
	block    *program.Block
	forEach  *program.Block // see each.go
	constant *program.Constant
	started  bool
	finished bool
	depth    int // of the longest chain of calls that starts here
}

// withoutArguments gives the block that runs when the declaration is played, or called with no arguments.
func (d *declaration) withoutArguments() *program.Block { return cmp.Or(d.forEach, d.block) }

// Compile checks a ruleset. The program may be run only if no diagnostic is an error.
func Compile(flat *layer.Ruleset) (*program.Program, grammar.Diagnostics) {
	c := &compiler{
		flat: flat,
		program: &program.Program{
			CentimetresPerInch: 2.54, AttributesOf: map[program.Kind][]*program.Attribute{},
			Notations: map[program.Kind][]*program.Notation{},
		},
		declared: map[string]*declaration{},
		enums:    map[string]*program.Enum{},
		words:    map[string][]word{},
		texts:    map[string]program.Value{},
		pooled:   map[*grammar.Expr]*program.Watch{},
		running:  map[watchedStep]*program.Attribute{},
		removed:  map[part]grammar.Span{},
	}
	for _, change := range flat.Changes {
		if change.Verb == grammar.Remove {
			c.removed[part{change.Block, change.Line}] = change.Span
		}
	}
	c.checkSpellings()
	c.each(c.declareInch, grammar.Inch)
	c.each(c.declareEnum, grammar.Enum)
	defaults := c.declareAttributes()
	for _, block := range flat.Blocks {
		c.declare(block)
	}
	c.declareWatches()
	for _, block := range flat.Blocks {
		if found := c.declared[block.Syntax.Key()]; found != nil {
			c.finish(found, block.Syntax.Name.Span)
		}
	}
	c.each(c.compileLosses, grammar.Loss)
	c.checkResets()
	c.compileDefaults(defaults)
	c.compileNotations()
	c.compileCards()
	c.program.Report = c.singleton(grammar.Report)
	c.program.Require = c.singleton(grammar.Require)
	c.program.Goals = c.singleton(grammar.Goals)
	c.program.Cautions = c.singleton(grammar.Cautions)
	if c.diagnostics.Err() == nil { // a faulty line may be the very one that uses a block
		c.findCeilings()
		c.warnOfIdleAmendments()
		c.warnOfOverruledChanges()
		c.refuseOneSidedEdits()
	}
	return c.program, c.diagnostics.Sorted()
}

func (c *compiler) each(visit func(*layer.Block), kind grammar.Kind) {
	for _, block := range c.flat.Blocks {
		if block.Syntax.Kind == kind {
			visit(block)
		}
	}
}

func (c *compiler) report(d grammar.Diagnostic) {
	switch {
	case c.partCount > mostParts: // the rest is not being read
	case len(c.diagnostics) < grammar.MaxErrors:
		c.diagnostics = append(c.diagnostics, d)
	case len(c.diagnostics) == grammar.MaxErrors:
		c.diagnostics = append(c.diagnostics, tooManyErrors(d))
	}
}

// succeeds does some work on trial: it reports whether there was no fault, and says nothing of any.
func (c *compiler) succeeds(work func()) bool {
	earlier := c.diagnostics
	c.diagnostics = nil
	work()
	isSound := len(c.diagnostics) == 0
	c.diagnostics = earlier
	return isSound
}

func (c *compiler) declare(source *layer.Block) {
	syntax := source.Syntax
	found := &declaration{Block: source}
	switch syntax.Kind {
	case grammar.Inch, grammar.Enum, grammar.Attributes, grammar.Notation, grammar.Profile, grammar.SharedWeapon,
		grammar.Platoon, grammar.Army:
		return
	case grammar.Let:
		if words := c.words[syntax.Name.Text]; len(words) > 0 {
			c.report(hidesWord(syntax.Name, words[0]))
		}
		c.checkHidesNoGlobal(syntax.Name)
		found.constant = &program.Constant{Name: syntax.Name.Text, Span: syntax.Name.Span}
		c.program.Constants = append(c.program.Constants, found.constant)
	case grammar.Value, grammar.Table, grammar.Order, grammar.Placement, grammar.Sequence,
		grammar.Report, grammar.Require, grammar.Goals, grammar.Cautions, grammar.Loss:
		if functions[syntax.Key()].claim == reserved {
			c.report(builtInName(syntax.Name, "function"))
		}
		found.block = c.newBlock(syntax.Kind.Like(), syntax.Key())
		found.block.Doc = source.Doc
		found.block.Span = syntax.Name.Span
		if eachCall(syntax) != nil {
			found.forEach = c.newBlock(grammar.Sequence, syntax.Key())
		}
	case grammar.Unstated:
		panic("compile: layering left the kind of " + syntax.Key() + " unstated")
	}
	c.declared[syntax.Key()] = found
}

func (c *compiler) newBlock(kind grammar.Kind, name string) *program.Block {
	block := &program.Block{ID: len(c.program.Blocks), Kind: kind, Name: name}
	c.program.Blocks = append(c.program.Blocks, block)
	return block
}

func (c *compiler) singleton(kind grammar.Kind) *program.Block {
	if c.flat.Has(string(kind), kind) {
		return c.declared[string(kind)].block
	}
	return c.newBlock(kind, string(kind))
}

// finish compiles a declaration if that is still to do, and reports whether it can be used from a place.
func (c *compiler) finish(d *declaration, from grammar.Span) bool {
	switch {
	case d.started && !d.finished:
		c.report(cycle(from, c.open[slices.Index(c.open, d):]))
		return false
	case !d.started && len(c.open) < deepestCalls:
		c.compileDeclaration(d)
	}
	if len(c.open) == 0 {
		return true
	}
	if !d.finished || d.depth >= deepestCalls {
		c.report(tooDeep(from))
		return false
	}
	caller := c.open[len(c.open)-1]
	caller.depth = max(caller.depth, d.depth+1)
	return true
}

func (c *compiler) compileDeclaration(d *declaration) {
	d.started = true
	d.depth = 1
	c.open = append(c.open, d)
	if d.constant != nil {
		c.compileConstant(d)
	} else {
		c.compileBlock(d)
	}
	c.open = c.open[:len(c.open)-1]
	d.finished = true
}

// text gives one value to all the spellings of a name, as a scenario does.
func (c *compiler) text(words string) program.Value {
	key := program.Fold(words)
	id, known := c.texts[key]
	if !known {
		id = program.Value(len(c.program.Texts))
		c.texts[key] = id
		c.program.Texts = append(c.program.Texts, words)
	}
	return id
}
