package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/mattn/go-colorable"
	"golang.org/x/term"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/grammar"
)

// An env is all that a command knows of the world outside its flags.
type env struct {
	ctx            context.Context // cancelled by Ctrl-C
	stdin          io.Reader
	stdout, stderr stream

	stdinIsTerminal bool
	stdinIsSpent    bool
	pipedRules      []byte                // what standard input held, if it was named as rules
	loaded          map[string]loadResult // by the names of the rules
	saved           *savedOutput          // nil without --output
}

// A stream is standard output or standard error.
type stream struct {
	io.Writer
	isTerminal bool // and one that understands escape sequences
	style      terminal.Style
}

func newEnv(ctx context.Context) *env {
	return &env{
		ctx: ctx, stdin: os.Stdin, stdout: newStream(os.Stdout), stderr: newStream(os.Stderr),
		stdinIsTerminal: term.IsTerminal(int(os.Stdin.Fd())),
		loaded:          map[string]loadResult{},
	}
}

func newStream(file *os.File) stream {
	if !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return stream{Writer: file}
	}
	// A Windows console would otherwise print escape sequences as they are.
	return stream{Writer: colorable.NewColorable(file), isTerminal: true, style: os.Getenv("NO_COLOR") == ""}
}

// screenWidth counts the columns of standard output, and is 0 unless that is a terminal.
func screenWidth() int {
	columns, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return columns
}

// report prints an error, or a list of warnings, on standard error. A message about a file starts with its place.
func (e *env) report(err error) {
	_, placed := errors.AsType[grammar.Diagnostics](err)
	message := terminal.PrintableLines(err.Error())
	if !placed && !isOverBudget(err) {
		message = "hulldown: " + message
	}
	fmt.Fprintln(e.stderr, message)
}

// printJSON prints a value as one line of JSON.
func (e *env) printJSON(value any) error {
	encoder := json.NewEncoder(e.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
