package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/hulldown/hulldown/grammar"
)

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	c, rows := s.cursorFor(params.TextDocumentPositionParams)
	if c == nil {
		return nil, nil
	}
	found := c.meaning()
	origin := ""
	if found.at.Source != nil {
		origin = c.origin(found)
	} else {
		found = c.keyword()
	}
	if origin == "" && found.doc == "" {
		return nil, nil
	}
	paragraphs := []string{found.text, found.doc, origin}
	if s.markup == protocol.MarkupKindMarkdown {
		paragraphs = []string{asCode(found.text), asText(found.doc), asText(origin)}
		if found.kind == protocol.CompletionItemKindKeyword {
			paragraphs[1] = found.doc // which is ours, and not a user's
		}
	}
	text := strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
	contents := &protocol.MarkupContent{Kind: s.markup, Value: text}
	return &protocol.Hover{Contents: contents, Range: new(rows.rangeOf(c.word))}, nil
}

// markupFor gives Markdown only to an editor that says that it prefers it.
func markupFor(editor protocol.ClientCapabilities) protocol.MarkupKind {
	text := editor.TextDocument
	if text != nil && text.Hover != nil && slices.Index(text.Hover.ContentFormat, protocol.MarkupKindMarkdown) == 0 {
		return protocol.MarkupKindMarkdown
	}
	return protocol.MarkupKindPlainText
}

// origin says where a symbol is declared and, for a block, where other lines came from.
func (c *cursor) origin(s symbol) string {
	if s.at.Source == engine().Source {
		return "Built into the language."
	}
	text := "From " + c.describe(s.at)
	if s.block != nil {
		declared := s.block.Span
		for _, line := range s.block.Lines {
			if at := line.Span; at.Source != declared.Source || at.Start > declared.End {
				text += fmt.Sprintf("; %s from %s", line.Name.Text, c.describe(at))
			}
		}
	}
	return text + "."
}

func (c *cursor) describe(at grammar.Span) string {
	place := at.Position()
	if isBuiltIn(at.Source) {
		return fmt.Sprintf("%s:%d (built in)", place.File, place.Line)
	}
	return fmt.Sprintf("%s:%d", relativeTo(c.path(), place.File), place.Line)
}

// relativeTo names a file as it would be named from another.
func relativeTo(from, path string) string {
	if relative, err := filepath.Rel(filepath.Dir(from), path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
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
