package cli

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
)

func TestProgressShowsOnATerminalAfterASecond(t *testing.T) {
	var screen strings.Builder
	e := &env{ctx: t.Context(), stderr: stream{Writer: &screen}}
	if e.startJob(methodFlags{}).options.Progress != nil {
		t.Error("progress is shown without a terminal")
	}

	e.stderr.isTerminal = true
	j := e.startJob(methodFlags{})
	j.fights = 2
	j.started = time.Now().Add(time.Hour)
	j.options.Progress(0.5)
	if screen.Len() > 0 {
		t.Errorf("within the first second it shows %q", &screen)
	}
	j.started = time.Now().Add(-time.Hour)
	j.done = 1
	j.options.Progress(0.5)
	if !strings.Contains(screen.String(), "75%") {
		t.Errorf("half way through the second of two fights it shows %q", &screen)
	}
}

func TestInterruptionEndsAWaitForInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	var screen strings.Builder
	e := &env{ctx: ctx, stdin: silent, stderr: stream{Writer: &screen}}
	interrupt()
	command := oddsCommand{Scenarios: []string{stdinPath}, methodFlags: methodFlags{Format: render.Text}}
	if status := e.finish(command.Run(e)); status != statusInterrupted || screen.String() != "hulldown: interrupted\n" {
		t.Errorf("it exits with %d and says %q", status, &screen)
	}
}
