package interpreter

import (
	"reflect"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// ShowOptions choose a part of a ruleset. The zero ShowOptions choose all of it.
type ShowOptions struct {
	Block   string // only this block, named as `amend` takes it
	Changes bool   // only what the user's own files changed or, if there are none, the edition
}

// Show writes the ruleset as one rule file, with each changed line marked with its origin.
// The whole of it loads again and means the same.
func (r *Ruleset) Show(options ShowOptions) (string, error) {
	return r.flat.Print(layer.PrintOptions(options))
}

// Blocks lists the rules in force: each block with the lines and the comments that it has after every edit.
// A line's span is in the file that wrote it. The syntax is a copy, which shares only its sources.
func (r *Ruleset) Blocks() []*grammar.Block { return blocksOf(r.flat) }

// Outline is like [Ruleset.Blocks], for an editor whose files are half written.
// It layers rulesets without checking them, and gives every block that could be made out.
func (l Loader) Outline(names ...string) []*grammar.Block {
	flat, _ := layer.Loader{ReadFile: l.ReadFile}.Load(refsTo(names)...)
	return blocksOf(flat)
}

func blocksOf(flat *layer.Ruleset) []*grammar.Block {
	blocks := make([]*grammar.Block, len(flat.Blocks))
	for i, layered := range flat.Blocks {
		block := *layered.Syntax
		block.Doc = layered.Doc
		block.Lines = nil
		for _, inForce := range layered.Lines {
			line := *inForce.Syntax
			line.Doc = inForce.Doc
			block.Lines = append(block.Lines, &line)
		}
		unshare(reflect.ValueOf(&block).Elem())
		blocks[i] = &block
	}
	return blocks
}

// unshare replaces all that some syntax points to with copies, but for its sources, by which spans are compared.
// It goes by reflection so that no new field of a node can be forgotten.
func unshare(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[grammar.Span]():
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
	case v.Kind() == reflect.Pointer && !v.IsNil():
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		v.Set(copied)
		unshare(v.Elem())
	case v.Kind() == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	}
}

// A Scope tells an editor the types of a line's expressions, even in rules that do not load.
// It knows those that have attributes, members or named values: a type is a name such as "team", or "[team]"
// for a list of them. It gives "" where it cannot tell.
type Scope struct{ scope *symbols.Scope }

// NewScope gives the scope of a line that has some loops, in one of the blocks of an outline.
func NewScope(outline []*grammar.Block, block *grammar.Block, loops []grammar.Loop) Scope {
	var file grammar.File
	for _, inForce := range outline {
		file.Statements = append(file.Statements, &grammar.Statement{Verb: grammar.Add, Block: inForce})
	}
	return Scope{symbols.NewIndex([]*grammar.File{&file}).ScopeIn(block, loops)}
}

// TypeOf gives the type of an expression.
func (s Scope) TypeOf(e *grammar.Expr) string { return s.scope.TypeOf(e) }

// ItemOf gives the type of the items of an expression, if it is a list or stands for one.
func (s Scope) ItemOf(e *grammar.Expr) string { return symbols.ItemOf(s.TypeOf(e)) }
