package lsp

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// An editor talks to a server over the wire, as a real one does.
type editor struct {
	protocol.UnimplementedClient
	check     func(error)
	conn      jsonrpc2.Conn
	server    protocol.Server
	published chan *protocol.PublishDiagnosticsParams

	version     int32
	buffers     map[uri.URI]string
	diagnostics map[uri.URI][]protocol.Diagnostic
}

var background = context.Background()

// startEditor also gives the function that ends the conversation.
func startEditor(check func(error)) (*editor, func()) {
	e, stop := connect(check)
	e.initialize(protocol.MarkupKindMarkdown, protocol.MarkupKindPlainText)
	return e, stop
}

func (e *editor) initialize(formats ...protocol.MarkupKind) {
	var params protocol.InitializeParams
	params.Capabilities.TextDocument = &protocol.TextDocumentClientCapabilities{
		Hover: &protocol.HoverClientCapabilities{ContentFormat: formats},
	}
	_, err := e.server.Initialize(background, &params)
	e.check(err)
	e.check(e.server.Initialized(background, &protocol.InitializedParams{}))
}

func connect(check func(error)) (*editor, func()) {
	toServer, fromEditor := io.Pipe()
	toEditor, fromServer := io.Pipe()
	ended := make(chan error, 1)
	go func() { ended <- Serve(background, toServer, fromServer, "test") }()
	e := &editor{
		check:       check,
		conn:        jsonrpc2.NewConn(jsonrpc2.NewStream(pipe{toEditor, fromEditor}), jsonrpc2.WithCodec(codec{})),
		published:   make(chan *protocol.PublishDiagnosticsParams, 1000),
		buffers:     map[uri.URI]string{},
		diagnostics: map[uri.URI][]protocol.Diagnostic{},
	}
	e.conn.Go(background, protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	e.server = protocol.ServerDispatcher(e.conn)
	return e, func() {
		check(e.server.Shutdown(background))
		check(e.server.Exit(background))
		check(<-ended)
		check(fromEditor.Close())
		check(e.conn.Close())
	}
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.published <- params
	return nil
}

// send opens a buffer or changes it, without waiting.
func (e *editor) send(address uri.URI, text string) {
	_, open := e.buffers[address]
	e.buffers[address] = text
	e.version++
	if !open {
		item := protocol.TextDocumentItem{URI: address, LanguageID: "hulldown", Version: e.version, Text: text}
		e.check(e.server.DidOpen(background, &protocol.DidOpenTextDocumentParams{TextDocument: item}))
		return
	}
	change := &protocol.DidChangeTextDocumentParams{
		ContentChanges: []protocol.TextDocumentContentChangeEvent{
			&protocol.TextDocumentContentChangeWholeDocument{Text: text},
		},
	}
	change.TextDocument.URI = address
	change.TextDocument.Version = e.version
	e.check(e.server.DidChange(background, change))
}

// set opens a buffer or changes it, and waits to hear about every open one.
func (e *editor) set(address uri.URI, text string) {
	e.send(address, text)
	e.await(len(e.buffers))
}

func (e *editor) close(address uri.URI) {
	delete(e.buffers, address)
	closed := protocol.TextDocumentIdentifier{URI: address}
	e.check(e.server.DidClose(background, &protocol.DidCloseTextDocumentParams{TextDocument: closed}))
	e.await(len(e.buffers) + 1)
}

func (e *editor) await(messages int) (last *protocol.PublishDiagnosticsParams) {
	for range messages {
		select {
		case last = <-e.published:
			e.diagnostics[last.URI] = last.Diagnostics
		case <-time.After(time.Minute):
			e.check(os.ErrDeadlineExceeded)
		}
	}
	return last
}

// text is what the editor would show of a file.
func (e *editor) text(address uri.URI) string {
	if text, open := e.buffers[address]; open {
		return text
	}
	data, err := os.ReadFile(address.FsPath())
	e.check(err)
	return strings.TrimPrefix(string(data), "\uFEFF")
}

// offsetIn and placeAfter count as the protocol says, and share no code with the server.
func offsetIn(text string, at protocol.Position) int {
	rows := strings.SplitAfter(text, "\n")
	before := utf16.Encode([]rune(rows[at.Line]))[:at.Character]
	return len(strings.Join(rows[:at.Line], "")) + len(string(utf16.Decode(before)))
}

func placeAfter(address uri.URI, before string) protocol.TextDocumentPositionParams {
	row := before[strings.LastIndex(before, "\n")+1:]
	return protocol.TextDocumentPositionParams{
		TextDocument: protocol.TextDocumentIdentifier{URI: address},
		Position: protocol.Position{
			Line:      uint32(strings.Count(before, "\n")),
			Character: uint32(len(utf16.Encode([]rune(row)))),
		},
	}
}

func (e *editor) complete(at protocol.TextDocumentPositionParams) protocol.CompletionItemSlice {
	result, err := e.server.Completion(background, &protocol.CompletionParams{TextDocumentPositionParams: at})
	e.check(err)
	return result.(protocol.CompletionItemSlice)
}

func (e *editor) hover(at protocol.TextDocumentPositionParams) string {
	result, err := e.server.Hover(background, &protocol.HoverParams{TextDocumentPositionParams: at})
	e.check(err)
	if result == nil {
		return ""
	}
	return result.Contents.(*protocol.MarkupContent).Value
}

func (e *editor) define(at protocol.TextDocumentPositionParams) protocol.LocationSlice {
	result, err := e.server.Definition(background, &protocol.DefinitionParams{TextDocumentPositionParams: at})
	e.check(err)
	locations, _ := result.(protocol.LocationSlice)
	return locations
}

// formatted gives a buffer with the server's edits applied.
func (e *editor) formatted(address uri.URI) string {
	edits, err := e.server.Formatting(background,
		&protocol.DocumentFormattingParams{TextDocument: protocol.TextDocumentIdentifier{URI: address}})
	e.check(err)
	return edited(e.buffers[address], edits)
}

// edited takes edits that are in the order of the text.
func edited(text string, edits []protocol.TextEdit) string {
	for _, edit := range slices.Backward(edits) {
		text = text[:offsetIn(text, edit.Range.Start)] + edit.NewText + text[offsetIn(text, edit.Range.End):]
	}
	return text
}

func (e *editor) covered(at protocol.Location) string {
	text := e.text(at.URI)
	return text[offsetIn(text, at.Range.Start):offsetIn(text, at.Range.End)]
}
