package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/interpreter"
)

// A Serial tells a story in instalments, between the referee's questions. Nothing shows until it is flushed.
type Serial struct {
	*teller
	columns int
	told    []interpreter.Event
	outlook string // as last told
}

// NewSerial starts the story of the named scenario. Columns is as for [WriteStory].
func NewSerial(to io.Writer, name string, style terminal.Style, columns int) *Serial {
	s := &Serial{teller: newTeller(to, style, columns), columns: plainWidth}
	if columns > 0 {
		s.columns = max(leastWidth, min(columns-1, plainWidth))
	}
	fmt.Fprintln(s, style.Bold(terminal.Printable(name)))
	return s
}

// plainWidth is for the lines that have no rule beside them.
const plainWidth = 100

// Tell tells what is new in a ruling's story, and then any ending. A line that has grown is told again.
func (s *Serial) Tell(r *interpreter.Ruling) {
	events := eventsSoFar(r)
	same := 0
	for same < min(len(events), len(s.told)) && events[same].Text == s.told[same].Text {
		same++
	}
	s.files = shortNames(events)
	for _, event := range events[same:] {
		s.event(event)
	}
	s.told = events
	if r.Question == nil {
		s.ending(r.Play)
	}
}

// Skip takes a ruling's story as told, as it is after an answer has been undone.
func (s *Serial) Skip(r *interpreter.Ruling) { s.told = eventsSoFar(r) }

// eventsSoFar leaves out the roll that is still to be made, which the question tells, and whose it is.
func eventsSoFar(r *interpreter.Ruling) []interpreter.Event {
	events := r.Play.Trace
	if r.Question == nil || r.Question.Kind != interpreter.DiceQuestion {
		return events
	}
	events, _ = cutLast(events, interpreter.RollEvent)
	for isCut := true; isCut; {
		events, isCut = cutLast(events, interpreter.SubjectEvent)
	}
	return events
}

// cutLast takes off the last event with its reasons, if it is of a kind.
func cutLast(events []interpreter.Event, kind interpreter.EventKind) (rest []interpreter.Event, isCut bool) {
	last := len(events) - 1
	for last >= 0 && events[last].Kind == interpreter.ReasonEvent {
		last--
	}
	if last < 0 || events[last].Kind != kind {
		return events, false
	}
	return events[:last], true
}

// TellOutlook says who is winning, if that is known and is news.
func (s *Serial) TellOutlook(goal *interpreter.Goal) {
	if goal == nil {
		return
	}
	outlook := Outlook(goal)
	if outlook == s.outlook {
		return
	}
	fmt.Fprintln(s)
	s.say(s.style.Cyan, "With best play from here: "+outlook+".")
	if s.outlook == "" && !goal.Flag {
		s.Note(purposeOf(goal))
	}
	s.outlook = outlook
}

// Note says something that is no part of the story.
func (s *Serial) Note(text string) { s.say(s.style.Dim, text) }

// Warn says why an answer was not taken.
func (s *Serial) Warn(text string) { s.say(s.style.Red, text) }

// List writes answers as the lines of a scenario.
func (s *Serial) List(answers interpreter.Answers) { s.answers(answers) }

// say wraps each line of a text, and keeps its indent.
func (s *Serial) say(paint func(string) string, text string) {
	for paragraph := range strings.Lines(text) {
		indent := paragraph[:len(paragraph)-len(strings.TrimLeft(paragraph, " "))]
		for _, line := range wrap(paragraph, s.columns-len(indent)) {
			fmt.Fprintln(s, indent+paint(line))
		}
	}
}
