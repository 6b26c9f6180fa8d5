// Package symbols says what each name in a rule file refers to.
//
// A symbol is something that has a name: a block, a line of one, or a variable. Attributes, the values
// of enums, rolls, choices, measures and goals are all lines. A mention is a place where a file writes a symbol's name.
//
// The compiler resolves names too, but only in the lines that are in force, and only once the files have
// been layered without a fault. Renaming must also reach a line that a later file replaces, and is most
// needed when a name is declared twice. Completion is needed on a line that is half typed. So this package
// works on the files as written, and never fails. Where a name has several declarations, it means the last.
//
// It knows just enough of types to tell whose attribute `x.points` is, and which enum a word belongs to.
// A type is the name of one, such as "team", or for a list that of its items in brackets: "[team]".
package symbols

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Symbol is a block, a line, a parameter of a block, or a variable of a line.
type Symbol struct {
	Block    string // its key
	Line     string
	Variable string
}

// Name gives the word by which files mention the symbol.
func (s Symbol) Name() string { return cmp.Or(s.Variable, s.Line, s.Block) }

// Attribute gives the symbol for an attribute of a team, a weapon, a platoon, an entry or the facts.
func Attribute(owner, name string) Symbol {
	return Symbol{Block: string(grammar.Attributes) + " " + owner, Line: name}
}

// A Mention is one use of a name. Its symbol need not be declared anywhere.
type Mention struct {
	Symbol
	Span     grammar.Span
	Declares bool
	// Along holds the patches that must go with a change of the name, because it stands for something else as well.
	Along []grammar.Patch
	// Label holds the patches that write out the name of a scenario's entry, if it is called after this profile.
	Label []grammar.Patch
}

// An Index holds the declarations of some files.
type Index struct {
	blocks map[string]*Block
	order  []*Block        // the latest declaration first
	texts  map[string]bool // what the rules have in quotes, folded
	// constants holds the words that were last declared as constants, and not as the values of enums.
	constants map[string]bool
}

// A Block is the last declaration or replacement of a key.
type Block struct {
	Key    string
	Kind   grammar.Kind
	Params []grammar.Param
	Lines  []*grammar.Line // its own and those of later edits, the latest first

	answer   string // the type of a value
	answered bool
	options  map[*grammar.Line]string // the types of a table's choices
}

// NewIndex indexes files, each of which comes after those that it uses. It takes no notice of removals.
func NewIndex(files []*grammar.File) *Index {
	x := &Index{blocks: map[string]*Block{}, texts: map[string]bool{}, constants: map[string]bool{}}
	for _, file := range files {
		for _, statement := range file.Statements {
			x.add(statement)
		}
		grammar.Walk(file, func(node grammar.Node) bool {
			if e, ok := node.(*grammar.Expr); ok && e.Shape == grammar.TextExpr {
				x.texts[program.Fold(e.Text)] = true
			}
			return true
		})
	}
	x.order = slices.DeleteFunc(x.order, func(b *Block) bool { return x.blocks[b.Key] != b })
	slices.Reverse(x.order)
	for _, b := range x.order {
		slices.Reverse(b.Lines)
	}
	return x
}

func (x *Index) add(statement *grammar.Statement) {
	key := statement.Block.Key()
	if isWhole(statement) {
		x.blocks[key] = x.define(statement)
		x.order = append(x.order, x.blocks[key])
	}
	if statement.Block.Constant != nil {
		x.constants[key] = true
	}
	if x.Block(key).Kind == grammar.Enum {
		for _, line := range statement.Block.Lines {
			delete(x.constants, line.Name.Text)
		}
		for _, edit := range statement.Edits {
			delete(x.constants, edit.Line.Name.Text)
		}
	}
	for _, edit := range statement.Edits {
		if x.blocks[key] != nil && (edit.Verb == grammar.Add || edit.Verb == grammar.Replace) {
			x.blocks[key].Lines = append(x.blocks[key].Lines, edit.Line)
		}
	}
}

func isWhole(statement *grammar.Statement) bool {
	return statement.Verb == grammar.Add || statement.Verb == grammar.Replace
}

// define gives the block that a statement declares. A replacement keeps what it does not say.
func (x *Index) define(statement *grammar.Statement) *Block {
	written := statement.Block
	b := &Block{Key: written.Key(), Kind: written.Kind.Like(), Params: written.Params}
	b.Lines = slices.Clone(written.Lines)
	old := x.blocks[b.Key]
	hasKeyword := written.Span.Start != written.Name.Span.Start
	if old == nil || statement.Verb == grammar.Add || hasKeyword {
		return b
	}
	b.Kind = old.Kind
	if len(b.Params) == 0 {
		b.Params = old.Params
	}
	return b
}

// Block finds a block by its key. If there is none, it gives an empty one.
func (x *Index) Block(key string) *Block { return cmp.Or(x.blocks[key], &Block{}) }

// Blocks lists the blocks of some kinds, the latest declaration first.
func (x *Index) Blocks(kinds ...grammar.Kind) []*Block {
	return slices.DeleteFunc(slices.Clone(x.order), func(b *Block) bool { return !slices.Contains(kinds, b.Kind) })
}

// Line finds a line by its name, or gives nil.
func (b *Block) Line(name string) *grammar.Line {
	for _, line := range b.Lines {
		if line.Name.Text == name {
			return line
		}
	}
	return nil
}

// Declares reports whether the files declare a block or a line.
func (x *Index) Declares(s Symbol) bool {
	b := x.blocks[s.Block]
	return b != nil && (s.Line == "" || b.Line(s.Line) != nil)
}

// Quotes reports whether some rule has a name in quotes, as `team.name == "tiger"` does.
func (x *Index) Quotes(name string) bool { return x.texts[program.Fold(name)] }

// TypeOf gives the type of an attribute or a measure, or "" if it cannot tell.
func (x *Index) TypeOf(s Symbol) string {
	b := x.Block(s.Block)
	line := b.Line(s.Line)
	switch {
	case line == nil || line.WrittenType() == nil:
		return ""
	case b.Kind == grammar.Attributes:
		return line.WrittenType().Text
	}
	return x.walkerOf(b).line(line)
}

// answerOf gives the type of a value, from the first of its answers that shows one.
func (x *Index) answerOf(b *Block) string {
	if b.answered || b.Kind != grammar.Value {
		return b.answer
	}
	b.answered = true // before it is known, since a faulty value may call itself
	for _, line := range b.Lines {
		b.answer = cmp.Or(b.answer, x.walkerOf(b).line(line))
	}
	return b.answer
}

// optionOf gives the type of a choice's options.
func (x *Index) optionOf(table *Block, choice *grammar.Line) string {
	if table.options == nil {
		table.options = map[*grammar.Line]string{}
	}
	if _, asked := table.options[choice]; !asked {
		table.options[choice] = "" // until it is known, since a faulty choice may name itself
		table.options[choice] = eachOf(x.walkerOf(table).expr(choice.Value, ""))
	}
	return table.options[choice]
}

// OptionTypes lists the type of each choice's options, the latest table first.
func (x *Index) OptionTypes() (types []string) {
	for _, table := range x.Blocks(grammar.Table) {
		for _, line := range table.Lines {
			if line.Form == grammar.Choose {
				types = append(types, x.optionOf(table, line))
			}
		}
	}
	return types
}

// measureFor finds a measure that a block of goals or cautions can see: one of its play, or else a common one.
func (x *Index) measureFor(goals *Block, name string) (Symbol, bool) {
	if goals.Kind != grammar.Goals && goals.Kind != grammar.Cautions {
		return Symbol{}, false
	}
	report := string(grammar.Report)
	for _, key := range []string{report + strings.TrimPrefix(goals.Key, string(goals.Kind)), report} {
		if measure := (Symbol{Block: key, Line: name}); x.Declares(measure) {
			return measure, true
		}
	}
	return Symbol{}, false
}

// enumOf finds the enum that has a value: the one that is wanted, or else the latest.
func (x *Index) enumOf(value, wanted string) (string, bool) {
	if x.constants[value] {
		return "", false
	}
	if b := x.Block(wanted); b.Kind == grammar.Enum && b.Line(value) != nil {
		return wanted, true
	}
	for _, b := range x.order {
		if b.Kind == grammar.Enum && b.Line(value) != nil {
			return b.Key, true
		}
	}
	return "", false
}
