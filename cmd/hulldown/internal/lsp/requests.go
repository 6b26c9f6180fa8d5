package lsp

import (
	"context"
	"fmt"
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
	replaced := rows.rangeOf(c.word)
	offered := map[string]bool{}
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

// DocumentSymbol gives the outline of a file: its blocks, and the lines that each declares or edits.
func (s *server) DocumentSymbol(
	_ context.Context, params *protocol.DocumentSymbolParams,
) (protocol.DocumentSymbolResult, error) {
	outline := protocol.SymbolInformationSlice{}
	d := s.open[pathOf(params.TextDocument.URI)]
	source, err := grammar.Decode(d.path, []byte(d.text))
	if err != nil {
		return outline, nil //nolint:nilerr // its diagnostics say why it cannot be read
	}
	file, _ := grammar.Parse(source)
	rows := pageOf(d.text)
	var block *string
	add := func(name string, kind protocol.SymbolKind, at grammar.Span) {
		location := protocol.Location{URI: params.TextDocument.URI, Range: rows.rangeOf(at)}
		entry := protocol.SymbolInformation{Location: location}
		entry.Name = name
		entry.Kind = kind
		entry.ContainerName = block
		outline = append(outline, entry)
	}
	grammar.Walk(file, func(node grammar.Node) bool {
		switch n := node.(type) {
		case *grammar.Statement:
			block = nil
			if n.Block.Key() == "" {
				return false // its head did not parse
			}
			add(n.Block.Key(), protocol.SymbolKindModule, n.Span)
			block = new(n.Block.Key())
		case *grammar.Line:
			add(n.Name.Text, protocol.SymbolKindProperty, n.Span)
			return false
		}
		return true
	})
	return outline, nil
}

func (s *server) Formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	return s.open[pathOf(params.TextDocument.URI)].format(), nil
}

// format leaves a file that does not parse alone: its diagnostics say why.
func (d document) format() []protocol.TextEdit {
	source, err := grammar.Decode(d.path, []byte(d.text))
	if err != nil {
		return nil
	}
	formatted, problems := grammar.Format(source)
	if problems != nil || formatted == source.Text {
		return nil
	}
	if strings.Contains(d.text, "\r\n") {
		formatted = strings.ReplaceAll(formatted, "\n", "\r\n")
	}
	rows := pageOf(d.text)
	_, start := rows.row(0)
	return []protocol.TextEdit{{Range: protocol.Range{Start: start, End: rows.end()}, NewText: formatted}}
}
