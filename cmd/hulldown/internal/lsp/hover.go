package lsp

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/assist"
)

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	caret, rows, ok := s.caretAt(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	found, ok := caret.Explain()
	if !ok {
		return nil, nil
	}
	paragraphs := []string{found.Text, found.Doc, found.Origin}
	if s.markup == protocol.MarkupKindMarkdown {
		paragraphs = []string{asCode(found.Text), asText(found.Doc), asText(found.Origin)}
		if found.Kind == assist.Keyword {
			paragraphs[1] = found.Doc // which is ours, and not a user's
		}
	}
	text := strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
	contents := &protocol.MarkupContent{Kind: s.markup, Value: text}
	return &protocol.Hover{Contents: contents, Range: new(rows.rangeOf(caret.Word()))}, nil
}

// markupFor gives Markdown only to an editor that says that it prefers it.
func markupFor(editor protocol.ClientCapabilities) protocol.MarkupKind {
	text := editor.TextDocument
	if text != nil && text.Hover != nil && slices.Index(text.Hover.ContentFormat, protocol.MarkupKindMarkdown) == 0 {
		return protocol.MarkupKindMarkdown
	}
	return protocol.MarkupKindPlainText
}

// markup matches what Markdown would act on. An underscore inside a word is not such.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>&#~|]|\\b_|_\\b")

func asText(text string) string { return markup.ReplaceAllString(text, `\$0`) }

func asCode(text string) string {
	if text == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "hulldown\n" + text + "\n" + fence
}
