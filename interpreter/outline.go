package interpreter

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
)

// Outline layers rulesets without checking them, for an editor whose files are half written.
// It gives every block that could be made out, with the lines and the comments that are in force.
func (l Loader) Outline(names ...string) []*grammar.Block {
	flat, _ := layer.Loader{ReadFile: l.ReadFile}.Load(refsTo(names)...)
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
