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
	j := e.startJob(methodFlags{})
	j.fights = 4
	j.started = time.Now().Add(-time.Hour)
	if _, err := j.answer(); err != nil || screen.Len() > 0 {
		t.Errorf("without a terminal it gives %v and shows %q", err, &screen)
	}

	e.stderr.isTerminal = true
	j.started = time.Now().Add(time.Hour)
	slow := j.newStep()
	slow(0.25)
	if _, err := j.answer(); err != nil || screen.Len() > 0 {
		t.Errorf("within the first second it gives %v and shows %q", err, &screen)
	}
	j.started = time.Now().Add(-time.Hour)
	j.newStep()(0.5)
	slow(0.5)
	if !strings.Contains(screen.String(), "50%") {
		t.Errorf("with one of four fights done, and two half done, it shows %q", &screen)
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
