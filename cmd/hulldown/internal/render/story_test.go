package render

import (
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

func TestANarrowTerminalKeepsFileAndLine(t *testing.T) {
	event := func(text, rule, file string) interpreter.Event {
		return interpreter.Event{Depth: 1, Text: text, Rule: rule, Span: grammar.Span{Source: grammar.NewSource(file, "")}}
	}
	play := &interpreter.Play{Trace: []interpreter.Event{
		event("The ogre swings its club at the nearest goblin, and misses.", "swing.wide", "club/blows.rules"),
		event("It \x1b[2Jroars.", "roar.loud", "club/noise.rules"),
		event("They flee.", "panic.runs", "away/noise.rules"),
	}}
	const want = `Brawl
  The ogre swings its club at the nearest       blows.rules:1
     goblin, and misses.
  It [2Jroars.                                  club/noise.rules:1
  They flee.                                    away/noise.rules:1
`
	var got strings.Builder
	if err := WriteStory(&got, "Brawl", play, false, 70); err != nil || got.String() != want {
		t.Errorf("got the error %v and\n%s", err, &got)
	}
}
