package house

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// A role is what a piece does to the rules below it.
type role uint8

const (
	editing   role = iota // it changes how they play
	declaring             // it adds a name, which does nothing until something uses it
	mustering             // it makes one of the club's own units, or says how their cards are typed
)

// A piece is a statement, or one edit of an `amend`.
type piece struct {
	index     int // in the order of the files
	statement *grammar.Statement
	edit      *grammar.Edit // nil for a whole statement
	span      grammar.Span
	place     layer.Place
	role      role
	mentions  []symbols.Symbol
	// ties says that what it adds is no mere helper: rules that both mention it make no sense apart.
	ties bool
}

// A pieceIndex holds the pieces of a ruleset's house files.
type pieceIndex struct {
	all        []*piece
	declarerOf map[symbols.Symbol]*piece
}

// vocabulary lists the kinds of block to which a line can be added with no effect on play.
var vocabulary = []grammar.Kind{grammar.Attributes, grammar.Enum, grammar.Report}

func piecesOf(flat *layer.Ruleset) *pieceIndex {
	x := &pieceIndex{declarerOf: map[symbols.Symbol]*piece{}}
	names := symbols.NewIndex(flat.Files)
	for _, file := range flat.HouseFiles() {
		first := len(x.all)
		for _, statement := range file.Statements {
			kind := names.Block(statement.Block.Key()).Kind
			if statement.Verb != grammar.Amend {
				x.addStatement(statement, kind)
			}
			for _, edit := range statement.Edits {
				x.addEdit(statement, edit, kind)
			}
		}
		mentions := names.Mentions(file)
		for i, p := range x.all[first:] {
			p.index = first + i
			p.place = flat.PlaceOf(p.span)
			for _, mention := range mentions {
				if p.span.Contains(mention.Span) || mention.Span == p.statement.Block.Name.Span {
					p.mentions = append(p.mentions, mention.Symbol)
				}
			}
		}
	}
	return x
}

func (x *pieceIndex) addStatement(statement *grammar.Statement, kind grammar.Kind) {
	block := statement.Block
	p := &piece{statement: statement, span: statement.Span}
	x.all = append(x.all, p)
	switch {
	case kind == grammar.Notation, statement.Verb == grammar.Add && kind.IsCard():
		p.role = mustering
	case statement.Verb == grammar.Add && kind != grammar.Require && kind != grammar.Goals:
		p.role = declaring
	}
	if statement.Verb == grammar.Add {
		x.declarerOf[symbols.Symbol{Block: block.Key()}] = p
		for _, line := range block.Lines {
			x.declarerOf[symbols.Symbol{Block: block.Key(), Line: line.Name.Text}] = p
		}
	}
}

func (x *pieceIndex) addEdit(statement *grammar.Statement, edit *grammar.Edit, kind grammar.Kind) {
	key := statement.Block.Key()
	p := &piece{statement: statement, edit: edit, span: edit.Span}
	x.all = append(x.all, p)
	switch {
	case kind == grammar.Notation, x.goesOnWithUnit(statement, edit):
		p.role = mustering
	case edit.Verb == grammar.Add && slices.Contains(vocabulary, kind):
		p.role = declaring
	}
	if edit.Verb == grammar.Add {
		x.declarerOf[symbols.Symbol{Block: key, Line: edit.Line.Name.Text}] = p
		p.ties = p.role == editing || edit.Line.CanChange()
	}
}

// goesOnWithUnit reports whether an edit is of a card that its own file declares, and has no words to make it a rule.
func (x *pieceIndex) goesOnWithUnit(statement *grammar.Statement, edit *grammar.Edit) bool {
	declarer := x.declarerOf[symbols.Symbol{Block: statement.Block.Key()}]
	return declarer != nil && declarer.role == mustering && declarer.span.Source == edit.Span.Source &&
		statement.Block.Doc+edit.Line.Doc == ""
}

func (p *piece) names(block string) bool {
	return slices.Contains(p.mentions, symbols.Symbol{Block: block})
}

// overlaps reports whether two edits are of the same line, or one is of the whole block.
func (p *piece) overlaps(other *piece) bool {
	return p.role == editing && other.role == editing && p.statement.Block.Key() == other.statement.Block.Key() &&
		(p.edit == nil || other.edit == nil || p.edit.Line.Name.Text == other.edit.Line.Name.Text)
}

// those gives the pieces that pass a test.
func those(pieces []*piece, passes func(*piece) bool) []*piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return !passes(p) })
}

// neededBy gives the declarations that some pieces mention, and those that these mention in turn.
func (x *pieceIndex) neededBy(pieces []*piece) map[*piece]bool {
	needed := map[*piece]bool{}
	pending := slices.Clone(pieces)
	for len(pending) > 0 {
		for _, symbol := range pending[0].mentions {
			declarer := x.declarerOf[symbol]
			if declarer != nil && declarer != pending[0] && declarer.role == declaring && !needed[declarer] {
				needed[declarer] = true
				pending = append(pending, declarer)
			}
		}
		pending = pending[1:]
	}
	return needed
}

// ties reports whether some pieces overlap another or, if what that adds is no mere helper, mention it or need it.
func (x *pieceIndex) ties(pieces []*piece, shared *piece) bool {
	if slices.ContainsFunc(pieces, shared.overlaps) {
		return true
	}
	mentionsIt := func(p *piece) bool {
		return slices.ContainsFunc(p.mentions, func(symbol symbols.Symbol) bool { return x.declarerOf[symbol] == shared })
	}
	return shared.ties &&
		(slices.ContainsFunc(pieces, mentionsIt) || shared.role == declaring && x.neededBy(pieces)[shared])
}
