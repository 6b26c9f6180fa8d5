// Package workbench answers the page on which a player builds a fight, writes a house rule and sees the odds change.
//
// The server keeps no work between requests, and writes nothing. The page holds two texts, a scenario and
// a house rule, and sends both with every question. They are the files that the player downloads, so the
// page and the command line cannot disagree. The form is only a view of the scenario's text: it asks for
// edits to that text, and so whatever it cannot show stays where it is.
//
// Requests come over HTTP or, on the static site, as messages to a web worker. Both end in [server.respond].
// The worker's build leaves net/http out, which would add much to its size.
package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
)

// The limits on a request.
const (
	largestRequest = 1 << 20 // bytes
	mostTrials     = 160_000
	mostEdits      = 1_000
	longestForm    = 100_000 // bytes of one scenario
	deepestForm    = 16      // lists and mappings inside one another
	mostAtOnce     = 4       // requests at work; the others wait their turn
	longestWork    = time.Minute
)

// The HTTP statuses of a response.
const (
	statusOK         = 200
	statusBadRequest = 400
	statusNotFound   = 404
	statusTooLarge   = 413
	statusUnreadable = 422
	statusFault      = 500
	statusOutOfTime  = 503
)

// Options say what a workbench may read, and whom it answers.
type Options struct {
	// Folder holds the files that can be opened. If it is nil, no file is read.
	Folder *os.Root
	// Host is a name by which the server may be reached, beside localhost and its own address.
	Host string
}

type server struct {
	folder   folder
	host     string
	handlers map[string]handler // the routes that take a question, by name
	turns    chan struct{}      // holds a token for each request at work
	rulesets rulesetCache
	fights   fightCache
}

func newServer(options Options) *server {
	s := &server{folder: folder{options.Folder}, host: options.Host, turns: make(chan struct{}, mostAtOnce)}
	s.handlers = map[string]handler{
		"draft":   answering(s.draft),
		"check":   answering(s.check),
		"odds":    answering(s.odds),
		"options": answering(s.options),
		"pack":    answering(s.pack),
		"run":     answering(s.run),
		"referee": answering(s.referee),
		"save":    answering(s.save),
		"decode":  answering(decode),
		"upgrade": answering(s.upgrade),
		"amend":   answering(s.amend),
		"assist":  answering(s.assist),
	}
	return s
}

// A response is JSON if its status is 200, and otherwise a sentence.
type response struct {
	status int
	body   []byte
}

func refuse(status int, format string, args ...any) response {
	return response{status, fmt.Appendf(nil, format, args...)}
}

// A refusal is an error that has its own status and words.
type refusal response

func (r refusal) Error() string { return string(r.body) }

func respondWith[Answer any](answer Answer, err error) response {
	if refused, ok := errors.AsType[refusal](err); ok {
		return response(refused)
	}
	if err != nil {
		return refuse(statusBadRequest, "The request cannot be met: %v.", err)
	}
	body, err := json.Marshal(answer)
	if err != nil {
		panic(err) // a figure that is not a number
	}
	return response{statusOK, body}
}

type handler func(ctx context.Context, body []byte) response

// answering makes a handler of a function that does work. The faults of a player's files belong in its answer;
// an error means that the request itself was wrong.
func answering[Question, Answer any](answer func(context.Context, Question) (Answer, error)) handler {
	return func(ctx context.Context, body []byte) response {
		var question Question
		if json.Unmarshal(body, &question) != nil {
			return refuse(statusBadRequest, "The request is not JSON of the form that this route takes.")
		}
		return respondWith(answer(ctx, question))
	}
}

// respond answers a request for a route, which is what follows "api/" in its address.
func (s *server) respond(ctx context.Context, route string, body []byte) (r response) {
	defer func() {
		if fault := recover(); fault != nil {
			const apology = "Hulldown met a fault of its own, and not of your files: %v. Your work is kept."
			r = refuse(statusFault, apology, fault)
		}
	}()
	name, isFile := strings.CutPrefix(route, "files/")
	switch {
	case isFile:
		return respondWith(s.folder.open(name))
	case route == "files":
		return respondWith(s.listing(), nil)
	case s.handlers[route] == nil:
		return refuse(statusNotFound, "The workbench has no such route.")
	case len(body) > largestRequest:
		const advice = "The workbench takes at most 1 MB of text. Use the command line for larger files."
		return refuse(statusTooLarge, advice)
	default:
		return s.inTurn(ctx, s.handlers[route], body)
	}
}

// inTurn runs a handler once few enough others are at work, and for a limited time.
func (s *server) inTurn(ctx context.Context, handle handler, body []byte) response {
	ctx, cancel := context.WithTimeout(ctx, longestWork)
	defer cancel()
	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
		if r := handle(ctx, body); ctx.Err() == nil {
			return r
		}
	case <-ctx.Done():
	}
	const advice = "This took more than a minute, so it was stopped. The command line has no such limit."
	return refuse(statusOutOfTime, advice)
}
