package interpreter

import "github.com/hulldown/hulldown/grammar"

// A Block is a block of a ruleset as it stands after every edit.
type Block struct {
	Kind  grammar.Kind
	Name  string // as `amend` takes it, such as "report" or "attributes team"
	Doc   string
	Span  grammar.Span // its declaration, or the replacement in force
	Lines []Line
}

// A Line is one line of a block.
type Line struct {
	Name string
	Doc  string
	Span grammar.Span // from its name to its end, in the file that wrote it
	// Edit is the last edit by an overlay that added, replaced or moved it, or the zero Span if there is none.
	Edit grammar.Span
}

// Blocks lists the rules in force.
func (r *Ruleset) Blocks() []Block {
	blocks := make([]Block, len(r.flat.Blocks))
	for i, block := range r.flat.Blocks {
		blocks[i] = Block{Kind: block.Syntax.Kind, Name: block.Syntax.Key(), Doc: block.Doc, Span: block.Syntax.Span}
		for _, flat := range block.Lines {
			line := Line{Name: flat.Syntax.Name.Text, Doc: flat.Doc, Span: flat.Syntax.Span}
			if flat.Change != nil {
				line.Edit = flat.Change.Span
			}
			blocks[i].Lines = append(blocks[i].Lines, line)
		}
	}
	return blocks
}
