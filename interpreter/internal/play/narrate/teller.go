package narrate

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A teller writes events down. It keeps track of where the play is, and puts a heading
// into the story only when there is something to tell beneath it.
type teller struct {
	events []Event
	text   int // their bytes
	full   bool
	blocks []*blockRun
	lines  []*lineRun

	measured []string // the measurements told since the last heading
	repeats  int      // how many happenings the last event stands for
}

// A blockRun is a table or a sequence that is running.
type blockRun struct {
	block   *program.Block
	frame   machine.Frame
	origins []origin // by parameter

	step      *program.Line // the latest that has acted
	announced *program.Line // the step whose heading is in the story
	lastRoll  *toldRoll     // nil until the table has made one
	passed    []fact        // the measurements that ruled out its earlier rows
}

// A lineRun is a line that is acting, for one choice of its loop variables.
type lineRun struct {
	lastCall explainedCall
	run      *blockRun
	line     *program.Line
	subject  string // what it is about, if it is about anything new
	label    label
	heading  string    // stands above it without being a subject, as "Turn 2" and "Defenders" do
	number   int       // of a turn of an open-ended loop
	facts    []fact    // why it applies
	told     bool      // the subject is in the story
	headed   bool      // the heading is
	isCall   bool      // it stands for a block that the line runs
	rounds   int       // how many blocks it has run
	merged   *toldRoll // the roll whose event tells this row too
}

func (t *teller) running() *blockRun { return t.blocks[len(t.blocks)-1] }

func (t *teller) acting() *lineRun { return t.lines[len(t.lines)-1] }

// subject says what the play is dealing with just now.
func (t *teller) subject() string {
	for _, active := range slices.Backward(t.lines) {
		if active.subject != "" {
			return active.subject
		}
	}
	return ""
}

// tell adds an event under its headings, and gives its depth.
func (t *teller) tell(event Event) int { return t.tellUnder(event, always) }

func always(*lineRun) bool { return true }

// tellUnder is like tell, but leaves out the untold subjects that the event has no need of.
func (t *teller) tellUnder(event Event, needs func(*lineRun) bool) int {
	event.Depth = t.open(needs)
	t.add(event)
	return event.Depth
}

// tellAgain adds an event that names its own subject or, if the last event was just the same, counts it into that.
func (t *teller) tellAgain(kind Kind, line *program.Line, text func(times int) string) {
	depth := t.open(func(active *lineRun) bool { return active != t.acting() })
	event := Event{Kind: kind, Line: line, Text: text(1), Depth: depth}
	if last := len(t.events) - 1; last >= 0 && t.events[last].Line == line && t.events[last].Text == text(t.repeats) {
		t.repeats++
		t.events[last].Text = text(t.repeats)
		return
	}
	t.add(event)
}

// open tells the headings above the running line that are not yet in the story, and the subjects that are needed.
// It gives the depth beneath them.
func (t *teller) open(needs func(*lineRun) bool) (depth int) {
	for _, active := range t.lines {
		if !active.isCall && hasHeading(active.line) {
			if active.run.announced != active.line {
				active.run.announced = active.line
				t.measured = nil
				t.add(Event{Kind: Step, Depth: depth, Text: headingOf(active.line), Line: active.line})
			}
			depth++
		}
		if active.heading != "" {
			if !active.headed {
				active.headed = true
				t.measured = nil
				event := Event{Kind: Subject, Depth: depth, Text: active.heading, Line: active.line, turn: active.number}
				if active.number > 0 {
					event.Kind = Step
				}
				t.add(event)
			}
			depth++
		}
		if active.subject != "" && !active.told && needs(active) {
			active.told = true
			t.measured = nil
			t.add(Event{Kind: Subject, Depth: depth, Text: active.subject, Line: active.line, label: active.label})
			t.addReason(depth+1, active.line, t.news(active.facts))
		}
		if active.told {
			depth++
		}
	}
	return depth
}

// hasHeading reports whether a line is a phase of the play, and more than a name for further phases.
func hasHeading(line *program.Line) bool {
	if len(line.Loops) == 1 && line.Loops[0].Type.Kind == program.Side && line.Doc == "" {
		return false // each side has a heading
	}
	if !isPhases(line.Block) || len(line.Loops) > 0 || len(line.Actions) != 1 {
		return isPhases(line.Block)
	}
	action := line.Actions[0]
	if action.Until != nil && action.Act == grammar.Run {
		return false // each turn has a heading
	}
	hasOwnWords := line.When != nil && line.Doc != ""
	return action.Times != nil || !isPhases(action.Block) || sideNamedBy(line) != "" || hasOwnWords
}

// isPhases reports whether a block is a sequence that deals with the whole fight or a whole side,
// and not with some one thing.
func isPhases(block *program.Block) bool {
	if block == nil {
		return false
	}
	takesSide := slices.ContainsFunc(block.Params, func(v program.Variable) bool { return v.Type.Kind == program.Side })
	takesThing := slices.ContainsFunc(block.Params, func(v program.Variable) bool { return isThing(v.Type) })
	return block.Playable() || block.ForEach || block.Kind == grammar.Sequence && takesSide && !takesThing
}

// sideNamedBy gives the side that a step hands to a block, if it is always the same.
func sideNamedBy(line *program.Line) string {
	if len(line.Actions) != 1 {
		return ""
	}
	for _, arg := range line.Actions[0].Operands {
		if line.Span.Contains(arg.Span) && arg.Op == program.Const && arg.Type.Kind == program.Side {
			return arg.Type.Format(arg.Value)
		}
	}
	return ""
}

func headingOf(step *program.Line) string {
	if side := sideNamedBy(step); side != "" && step.Doc == "" && step.Name != side {
		return title(step.Name) + ": " + side + "."
	}
	return sentence(step)
}

// news picks out the measurements on the table that have not just been told.
func (t *teller) news(facts []fact) []fact {
	var fresh []fact
	for _, f := range facts {
		if f.onTable && !slices.Contains(t.measured, f.text) {
			fresh = append(fresh, f)
			t.measured = append(t.measured, f.text)
		}
	}
	return fresh
}

func (t *teller) addReason(depth int, line *program.Line, facts []fact) {
	for _, f := range facts {
		t.add(Event{Kind: Reason, Depth: depth, Text: f.text, Line: line})
	}
}

func (t *teller) add(event Event) {
	t.text += len(event.Text)
	t.full = t.full || len(t.events) == MostEvents || t.text > mostText
	if !t.full {
		t.events = append(t.events, event)
		t.repeats = 1
	}
}

func (t *teller) finish(play *program.Block) []Event {
	if !t.full {
		return t.events
	}
	line := play.Lines[0]
	if len(t.events) > 0 {
		line = t.events[len(t.events)-1].Line
	}
	return append(t.events, Event{Kind: Cut, Text: "The rest of the play is too long to tell.", Line: line})
}
