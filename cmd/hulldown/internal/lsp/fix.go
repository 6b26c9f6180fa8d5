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
			changes := map[uri.URI][]protocol.TextEdit{d.uri: d.editsFor([]grammar.Patch{patch})}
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
		if found.Undeclared != nil {
			edit := amend.Declaring(*found.Undeclared)
			offer(fmt.Sprintf("Declare %s in %s", edit.Line, edit.Block), s.open.declaration(found.Span.Source, edit))
		}
	}
	return actions, nil
}

// declaration gives the patch that declares an attribute in a file.
func (w workspace) declaration(source *grammar.Source, edit amend.Edit) grammar.Patch {
	isItsBlock := func(block *grammar.Block) bool { return block.Key() == edit.Block }
	edit.NewBlock = !slices.ContainsFunc(w.folderAround(source.Name).Outline(source.Name), isItsBlock)
	file, _ := grammar.Parse(source)
	return edit.Patch(file)
}
