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

// cursorFor gives nil if no name could stand at the position.
func (s *server) cursorFor(at protocol.TextDocumentPositionParams) (*cursor, page) {
	d, ok := s.open[pathOf(at.TextDocument.URI)]
	source, err := grammar.Decode(d.path, []byte(d.text))
	if !ok || err != nil {
		return nil, nil
	}
	rows := pageOf(d.text)
	return s.open.cursorAt(source, rows.offset(source, at.Position)), rows
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	items := protocol.CompletionItemSlice{}
	c, rows := s.cursorFor(params.TextDocumentPositionParams)
	// A slash asks for what is in a folder, but not when it starts a comment.
	if c == nil || c.before.back(1).is("/") {
		return items, nil
	}
	replaced, offered := rows.rangeOf(c.word), map[string]bool{}
	for _, candidate := range c.candidates() {
		if offered[candidate.name] {
			continue
		}
		offered[candidate.name] = true
		item := protocol.CompletionItem{
			Label: candidate.name, Kind: candidate.kind, Detail: protocol.NewOptional(candidate.detail),
			SortText: protocol.NewOptional(fmt.Sprintf("%05d", len(items))),
			TextEdit: &protocol.TextEdit{Range: replaced, NewText: candidate.name},
		}
		if candidate.doc != "" {
			item.Documentation = protocol.String(candidate.doc)
		}
		items = append(items, item)
	}
	return items, nil
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	c, _ := s.cursorFor(params.TextDocumentPositionParams)
	if c == nil {
		return protocol.LocationSlice{}, nil
	}
	at := c.meaning().at
	if at.Source == nil || at.Source == engine().Source {
		return protocol.LocationSlice{}, nil
	}
	location, err := s.open.locate(at)
	return protocol.LocationSlice{location}, err
}

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	c, rows := s.cursorFor(params.TextDocumentPositionParams)
	if c == nil {
		return nil, nil
	}
	found := c.meaning()
	if found.at.Source == nil {
		return nil, nil
	}
	paragraphs := []string{asCode(found.text), asText(found.doc), asText(c.origin(found))}
	markdown := strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown},
		Range:    new(rows.rangeOf(c.word)),
	}, nil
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

// Formatting leaves a file that does not parse alone: its diagnostics say why.
func (s *server) Formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	d := s.open[pathOf(params.TextDocument.URI)]
	source, err := grammar.Decode(d.path, []byte(d.text))
	if err != nil {
		return nil, nil //nolint:nilerr // as above
	}
	formatted, problems := grammar.Format(source)
	if problems != nil || formatted == source.Text {
		return nil, nil
	}
	if strings.Contains(d.text, "\r\n") {
		formatted = strings.ReplaceAll(formatted, "\n", "\r\n")
	}
	rows := pageOf(d.text)
	_, start := rows.row(0)
	return []protocol.TextEdit{{Range: protocol.Range{Start: start, End: rows.end()}, NewText: formatted}}, nil
}
