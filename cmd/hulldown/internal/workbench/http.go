//go:build !js

package workbench

import (
	"context"
	"embed"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"
)

//go:embed assets
var assets embed.FS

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

func (s *server) routes() http.Handler {
	page, _ := fs.Sub(assets, "assets") // fails only on a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /api/files", s.serveAPI)
	mux.HandleFunc("GET /api/files/{path...}", s.serveAPI)
	for route := range s.handlers {
		mux.HandleFunc("POST /api/"+route, s.serveAPI)
	}
	return s.guard(mux)
}

func (s *server) serveAPI(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(io.LimitReader(r.Body, largestRequest+1))
	if err != nil {
		http.Error(w, "The request was cut short.", http.StatusBadRequest)
		return
	}
	answer := s.respond(r.Context(), strings.TrimPrefix(r.URL.Path, "/api/"), body)
	if answer.status != http.StatusOK {
		http.Error(w, string(answer.body), answer.status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(answer.body) // fails only if the page has gone
}
