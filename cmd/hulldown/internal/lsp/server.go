package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/assist"
)

// ErrNoShutdown is the end of a conversation that the editor cut short.
var ErrNoShutdown = errors.New("the editor said to exit before it said to shut down")

// Serve speaks the Language Server Protocol until the editor says to exit, or goes away.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(pipe{io.NopCloser(in), out}), jsonrpc2.WithCodec(codec{}))
	s := &server{
		version: version,
		editor:  protocol.ClientDispatcher(conn),
		open:    workspace{},
		exit:    make(chan error, 1),
	}
	defer s.stopChecking()
	defer cancel()
	conn.Go(ctx, s.handler())
	select {
	case err := <-s.exit:
		return err
	case <-conn.Done():
		if len(s.exit) > 0 {
			return <-s.exit
		}
		if conn.Err() != nil {
			return fmt.Errorf("lost touch with the editor: %w", conn.Err())
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

type pipe struct {
	io.ReadCloser
	io.Writer
}

// codec stands in for the library's own, which comes only with a server that handles messages out of order.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// A stage is how far the conversation has come.
type stage uint8

const (
	awaitingInitialize stage = iota
	serving
	shutDown
)

type server struct {
	protocol.UnimplementedServer
	version string
	editor  protocol.Client
	open    workspace
	folders []string // that the editor has open
	stage   stage
	markup  protocol.MarkupKind // of hovers
	exit    chan error

	checking    sync.Mutex // guards cancelCheck, and is held while diagnostics are sent
	cancelCheck context.CancelFunc
}

func (s *server) handler() jsonrpc2.Handler {
	dispatch := protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		initializes := request.Method() == protocol.MethodInitialize
		switch {
		case request.Method() == protocol.MethodExit:
			err = s.Exit(ctx)
		case s.stage == awaitingInitialize && !initializes:
			err = jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be `initialize`")
		case s.stage == shutDown, s.stage == serving && initializes:
			err = jsonrpc2.ErrInvalidRequest
		default:
			if fault := survive(func() { result, err = dispatch(ctx, request) }); fault != nil {
				result = nil
				err = jsonrpc2.NewError(jsonrpc2.InternalError, fault.Error())
			}
		}
		if !request.IsCall() {
			// A notification has no reply, and the library would hang up over an error.
			return nil, nil
		}
		return result, err
	}
}

// survive turns a panic into an error, so that a fault in one piece of work never takes the server down.
func survive(work func()) (fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("hulldown has a fault of its own, which is worth reporting: %v", cause)
		}
	}()
	work()
	return nil
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.stage = serving
	s.markup = markupFor(params.Capabilities)
	s.folders = foldersOf(params)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "hulldown", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: assist.Triggers()},
			HoverProvider:              protocol.Boolean(true),
			DefinitionProvider:         protocol.Boolean(true),
			DocumentSymbolProvider:     protocol.Boolean(true),
			DocumentFormattingProvider: protocol.Boolean(true),
			CodeActionProvider:         protocol.Boolean(true),
			RenameProvider:             protocol.Boolean(true),
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
					Supported: new(true), ChangeNotifications: protocol.Boolean(true),
				},
			},
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.stage = shutDown
	s.stopChecking()
	return nil
}

func (s *server) Exit(context.Context) error {
	var verdict error
	if s.stage != shutDown {
		verdict = ErrNoShutdown
	}
	select {
	case s.exit <- verdict:
	default:
	}
	return nil
}

func (s *server) DidOpen(ctx context.Context, params *protocol.DidOpenTextDocumentParams) error {
	opened := params.TextDocument
	s.update(ctx, newDocument(opened.URI, opened.Version, opened.Text))
	return nil
}

func (s *server) DidChange(ctx context.Context, params *protocol.DidChangeTextDocumentParams) error {
	for _, change := range params.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
			s.update(ctx, newDocument(params.TextDocument.URI, params.TextDocument.Version, whole.Text))
		}
	}
	return nil
}

func (s *server) DidClose(ctx context.Context, params *protocol.DidCloseTextDocumentParams) error {
	delete(s.open, pathOf(params.TextDocument.URI))
	s.startChecking(ctx, "")
	return s.editor.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: params.TextDocument.URI})
}

// DidSave looks at the disk again, for editors that do not watch files.
func (s *server) DidSave(ctx context.Context, _ *protocol.DidSaveTextDocumentParams) error {
	s.startChecking(ctx, "")
	return nil
}

func (s *server) DidChangeWatchedFiles(ctx context.Context, _ *protocol.DidChangeWatchedFilesParams) error {
	s.startChecking(ctx, "")
	return nil
}

func (s *server) update(ctx context.Context, d document) {
	s.open[d.path] = d
	s.startChecking(ctx, d.path)
}

// startChecking diagnoses every open file, since any of them may use the one that changed, which goes first.
func (s *server) startChecking(ctx context.Context, changed string) {
	s.stopChecking()
	ctx, cancel := context.WithCancel(jsonrpc2.DetachContext(ctx))
	s.checking.Lock()
	s.cancelCheck = cancel
	s.checking.Unlock()
	go s.check(ctx, maps.Clone(s.open), changed)
}

// stopChecking returns once nothing more can be sent about the text as it was.
func (s *server) stopChecking() {
	s.checking.Lock()
	defer s.checking.Unlock()
	if s.cancelCheck != nil {
		s.cancelCheck()
	}
}

func (s *server) check(ctx context.Context, open workspace, first string) {
	for _, d := range open.startingWith(first) {
		if ctx.Err() != nil {
			return
		}
		found := &protocol.PublishDiagnosticsParams{
			URI:         d.uri,
			Version:     protocol.NewOptional(d.version),
			Diagnostics: open.diagnose(ctx, d),
		}
		s.checking.Lock()
		if ctx.Err() == nil {
			_ = s.editor.PublishDiagnostics(ctx, found) // if the editor has gone, Serve hears of it
		}
		s.checking.Unlock()
	}
}
