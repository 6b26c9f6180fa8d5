package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/amend"
	"github.com/hulldown/hulldown/grammar"
)

// CodeAction offers the fixes of the findings on some rows. It checks the file again, since the diagnostics
// that the editor sends may be of older text.
func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	d, isOpen := s.open[pathOf(params.TextDocument.URI)]
	// Editors ask at every move of the cursor, and mostly where there is nothing to fix.
	if !isOpen || len(params.Context.Diagnostics) == 0 || isCopyOfBuiltIn(d.path) {
		return actions, nil
	}
	for _, found := range s.open.findings(ctx, d.path) {
		shown := s.open.convert(d, found)
		if shown.Range.End.Line < params.Range.Start.Line || shown.Range.Start.Line > params.Range.End.Line {
			continue
		}
		offer := func(title string, patch grammar.Patch) {
			in, err := s.open.asShown(patch.Span.Source.Name)
			if err != nil {
				return // the file has just gone
			}
			changes := map[uri.URI][]protocol.TextEdit{in.uri: in.editsFor([]grammar.Patch{patch})}
			actions = append(actions, &protocol.CodeAction{
				Title:       title,
				Kind:        new(protocol.CodeActionKindQuickFix),
				Diagnostics: []protocol.Diagnostic{shown},
				Edit:        &protocol.WorkspaceEdit{Changes: changes},
			})
		}
		if found.Fix != nil {
			offer("Change to "+found.Fix.Text, *found.Fix)
		}
		if found.Undeclared == nil {
			continue
		}
		edit := amend.Declaring(*found.Undeclared)
		if patch, ok := s.open.declaration(found.Span.Source, edit); ok {
			offer(fmt.Sprintf("Declare %s in %s", edit.Line, edit.Block), patch)
		}
	}
	return actions, nil
}

// declaration gives the patch that declares an attribute for a file. A file can amend only what it builds on,
// so that of a part goes into the user's file that has the block, if there is one.
func (w workspace) declaration(source *grammar.Source, edit amend.Edit) (patch grammar.Patch, ok bool) {
	folder := w.folderAround(source.Name)
	blocks := folder.Outline(source.Name)
	isAmended := func(block *grammar.Block) bool { return block.Key() == edit.Block }
	i := slices.IndexFunc(blocks, isAmended)
	switch {
	case i < 0:
		edit.NewBlock = true
	case folder.IsPart(source.Name) && !isBuiltIn(blocks[i].Span.Source):
		source = blocks[i].Span.Source
	case !slices.ContainsFunc(w.loader().Outline(source.Name), isAmended):
		return grammar.Patch{}, false
	}
	file, _ := grammar.Parse(source)
	return edit.Patch(file), true
}
