package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/assist"
	"github.com/hulldown/hulldown/grammar"
)

// caretAt reports false if no name could stand at the position.
func (s *server) caretAt(at protocol.TextDocumentPositionParams) (assist.Caret, page, bool) {
	d, ok := s.open[pathOf(at.TextDocument.URI)]
	source, err := grammar.Decode(d.path, []byte(d.text))
	if !ok || err != nil {
		return assist.Caret{}, nil, false
	}
	rows := pageOf(d.text)
	caret, ok := assist.At(surroundings{s.open, d.path}, source, rows.offset(source, at.Position))
	return caret, rows, ok
}

var completionKinds = map[assist.Kind]protocol.CompletionItemKind{
	assist.Attribute: protocol.CompletionItemKindField,
	assist.Callable:  protocol.CompletionItemKindFunction,
	assist.Card:      protocol.CompletionItemKindStruct,
	assist.Constant:  protocol.CompletionItemKindConstant,
	assist.Enum:      protocol.CompletionItemKindEnum,
	assist.EnumValue: protocol.CompletionItemKindEnumMember,
	assist.File:      protocol.CompletionItemKindFile,
	assist.Folder:    protocol.CompletionItemKindFolder,
	assist.Keyword:   protocol.CompletionItemKindKeyword,
	assist.Line:      protocol.CompletionItemKindProperty,
	assist.Ruleset:   protocol.CompletionItemKindModule,
	assist.Variable:  protocol.CompletionItemKindVariable,
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	items := protocol.CompletionItemSlice{}
	caret, rows, ok := s.caretAt(params.TextDocumentPositionParams)
	if !ok {
		return items, nil
	}
	replaced := rows.rangeOf(caret.Word())
	for i, name := range caret.Complete() {
		item := protocol.CompletionItem{
			Label: name.Text, Kind: completionKinds[name.Kind], Detail: protocol.NewOptional(name.Detail),
			SortText: protocol.NewOptional(fmt.Sprintf("%05d", i)),
			TextEdit: &protocol.TextEdit{Range: replaced, NewText: name.Text},
		}
		if name.Doc != "" {
			item.Documentation = protocol.String(name.Doc)
		}
		items = append(items, item)
	}
	return items, nil
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	caret, _, ok := s.caretAt(params.TextDocumentPositionParams)
	if !ok {
		return protocol.LocationSlice{}, nil
	}
	at, ok := caret.Declaration()
	if !ok {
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
