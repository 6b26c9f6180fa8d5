package interpreter

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

// Blocks lists the rules in force: each block with the lines and the comments that it has after every edit.
// A line's span is in the file that wrote it. The ruleset shares their parts, so they must not be changed.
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
		block.Doc, block.Lines = layered.Doc, nil
		for _, inForce := range layered.Lines {
			line := *inForce.Syntax
			line.Doc = inForce.Doc
			block.Lines = append(block.Lines, &line)
		}
		blocks[i] = &block
	}
	return blocks
}
