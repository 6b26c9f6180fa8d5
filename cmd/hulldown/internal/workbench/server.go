// Package workbench serves the page on which a player builds a fight, writes a house rule and sees the odds change.
//
// The server keeps nothing between requests, and writes nothing. The page holds two texts, a scenario and
// a house rule, and sends both with every question. They are the files that the player downloads, so the
// page and the command line cannot disagree. The form is only a view of the scenario's text: it asks for
// edits to that text, and so whatever it cannot show stays where it is.
package workbench

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"time"
)

//go:embed assets
var assets embed.FS

// The limits on a request.
const (
	largestRequest = 1 << 20 // bytes
	mostTrials     = 100_000
	mostEdits      = 1_000
	longestForm    = 100_000 // bytes of one scenario
	deepestForm    = 16      // lists and mappings inside one another
	mostAtOnce     = 4       // requests at work; the others wait their turn
	longestWork    = time.Minute
)

// Options say what a workbench may read, and whom it answers.
type Options struct {
	// Folder holds the files that can be opened. If it is nil, no file is read.
	Folder *os.Root
	// Host is a name by which the server may be reached, beside localhost and its own address.
	Host string
}

// Serve answers on a listener until the context ends, which also cancels the work in hand.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	server := &http.Server{
		Handler:     newServer(options).routes(),
		BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: 2 * longestWork, WriteTimeout: 2 * longestWork, ReadHeaderTimeout: 10 * time.Second,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

type server struct {
	folder folder
	host   string
	turns  chan struct{} // holds a token for each request at work
}

func newServer(options Options) *server {
	return &server{folder: folder{options.Folder}, host: options.Host, turns: make(chan struct{}, mostAtOnce)}
}

func (s *server) routes() http.Handler {
	page, _ := fs.Sub(assets, "assets") // fails only on a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /api/files", s.listFiles)
	mux.HandleFunc("GET /api/files/{path...}", s.sendFile)
	mux.Handle("POST /api/draft", answering(s, s.draft))
	mux.Handle("POST /api/odds", answering(s, s.odds))
	mux.Handle("POST /api/run", answering(s, s.run))
	return s.guard(mux)
}

// answering makes a handler of a function that does work. The faults of a player's files belong in its answer;
// an error means that the request itself was wrong, or was cut short.
func answering[Question, Answer any](s *server, answer func(context.Context, Question) (Answer, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var question Question
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestRequest))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, "The workbench takes at most 1 MB of text. Use the command line for larger files.", http.StatusRequestEntityTooLarge)
			return
		}
		if err != nil || json.Unmarshal(body, &question) != nil {
			http.Error(w, "The request is not JSON of the form that this route takes.", http.StatusBadRequest)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), longestWork)
		defer cancel()
		result, err := inTurn(ctx, s.turns, func() (Answer, error) { return answer(ctx, question) })
		switch {
		case ctx.Err() != nil:
			http.Error(w, "This took more than a minute, so it was stopped. The command line has no such limit.", http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, "The request cannot be met: "+err.Error()+".", http.StatusBadRequest)
		default:
			sendJSON(w, result)
		}
	}
}

func inTurn[Answer any](ctx context.Context, turns chan struct{}, work func() (Answer, error)) (none Answer, err error) {
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
		return work()
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func sendJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if the page has gone
}
