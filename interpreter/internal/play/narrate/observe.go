package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

func (n *narrator) siteOf(line *program.Line, f machine.Frame) site {
	if running := n.running(); running.block == line.Block {
		return site{line: line, frame: f, origins: running.origins}
	}
	return site{line: line, frame: f}
}

// An explainedCall is the origins of the arguments of a call, which stand until the state changes.
type explainedCall struct {
	action  *program.Action
	epoch   uint64
	origins []origin
}

// Enter implements [machine.Observer].
func (n *narrator) Enter(call *program.Action, caller, frame machine.Frame) {
	acting := n.acting()
	entered := &blockRun{block: call.Block, frame: frame}
	// The turns of a repeated call have the same origins until the state changes, and those can be costly.
	last := &acting.lastCall
	epoch := n.game.Machine.Epoch()
	if n.listening() && (last.action != call || last.epoch != epoch) {
		*last = explainedCall{call, epoch, n.originsOf(call.Operands, n.siteOf(acting.line, caller))}
	}
	entered.origins = acting.lastCall.origins
	// The call has a lineRun of its own, in case it has a subject that the line lacks.
	own := &lineRun{run: n.running(), line: acting.line, isCall: true}
	acting.rounds++
	if call.Until != nil || call.Times != nil && isPhases(call.Block) {
		own.heading = fmt.Sprintf("%s %d", title(call.Block.Name), acting.rounds)
	}
	if call.Until != nil {
		own.number = acting.rounds
	}
	if n.subject() == "" {
		own.subject, own.label = n.nameThings(call.Block.Params, frame)
	}
	if machine.IsLandmark(call) {
		n.passLandmark()
	}
	n.blocks = append(n.blocks, entered)
	n.lines = append(n.lines, own)
}

// Leave implements [machine.Observer].
func (n *narrator) Leave() {
	n.running().step = nil
	n.dropHandfuls(false)
	if call := n.acting(); call.number > 0 && n.listening() {
		call.subject = ""
		call.told = false // the standing is that of every team
		n.tellStanding(call.line)
	}
	n.blocks = n.blocks[:len(n.blocks)-1]
	n.lines = n.lines[:len(n.lines)-1]
}

// Begin implements [machine.Observer].
func (n *narrator) Begin(line *program.Line, f machine.Frame) {
	n.running().step = line
	n.dropHandfuls(false)
	begun := &lineRun{run: n.running(), line: line}
	begun.subject, begun.label = n.subjectOf(line, f)
	for _, loop := range line.Loops {
		if loop.Type.Kind == program.Side {
			begun.heading = title(n.name(loop.Type, f[loop.Slot]))
		}
	}
	n.lines = append(n.lines, begun)
	if !n.listening() {
		return
	}
	s := n.siteOf(line, f)
	if line.Form != grammar.TakeOff { // which was settled before any team was taken off
		begun.facts = n.because(line.When, s)
	}
	if line.Block.Kind != grammar.Sequence {
		n.tellRow(begun)
	}
	if len(line.Actions) > 0 && line.Actions[0].Times != nil {
		n.tellRepeats(line.Actions[0].Times, s)
	}
}

// End implements [machine.Observer].
func (n *narrator) End() { n.lines = n.lines[:len(n.lines)-1] }

// tellRow tells a row that has words of its own, that reads the dice, that rests on a measurement,
// or that ends the matter.
func (n *narrator) tellRow(row *lineRun) {
	line := row.line
	roll := row.run.lastRoll
	facts := slices.Concat(row.run.passed, row.facts)
	isPlain := line.Doc == "" && !slices.ContainsFunc(facts, isOnTable)
	if isPlain && roll != nil && roll.isLatest(n.events) {
		n.events[roll.index].Text = roll.text + arrow + Words(line.Name)
		row.merged = roll
		roll.brief.verdict = Words(line.Name)
		return
	}
	if isPlain && !n.thorough && roll == nil && len(line.Actions) > 0 {
		return
	}
	depth := n.open(always)
	facts = n.news(facts)
	if n.thorough || roll == nil && line.Doc == "" && len(facts) == 0 {
		facts = row.facts
	}
	n.add(Event{Kind: Row, Depth: depth, Line: line, Text: sentence(line)})
	n.addReason(depth+1, line, facts)
}

// tellRepeats says why an action is repeated as often as it is, if some rule made an exception.
func (n *narrator) tellRepeats(times *program.Expr, s site) {
	var grounds []ground
	var count program.Value
	known := s.lookAhead(func(s site) {
		grounds = n.groundsOf(times, s)
		count = n.shadow.Eval(times, s.frame)
	})
	if !known {
		return
	}
	isNew := n.areNew(s.line, grounds)
	isNews := isNew && slices.ContainsFunc(grounds, func(g ground) bool { return g.exception })
	if times.Op != program.Call || !n.thorough && !isNews {
		return
	}
	depth := n.open(always)
	if slices.ContainsFunc(grounds, func(g ground) bool { return g.adjusts }) {
		n.add(Event{Kind: Reason, Depth: depth, Line: s.line, Text: fmt.Sprintf("%s %d", Words(times.Block.Name), count)})
		depth++
	}
	n.addGrounds(depth, grounds)
}

// Skip implements [machine.Observer].
func (n *narrator) Skip(line *program.Line, f machine.Frame) {
	if !n.listening() {
		return
	}
	facts := n.because(line.When, n.siteOf(line, f))
	running := n.running()
	if line.Block.Kind == grammar.Table {
		if n.thorough {
			n.tell(Event{Kind: Skip, Line: line, Text: notApplied(line, facts)})
		} else {
			running.passed = append(running.passed, only(facts, isOnTable)...)
		}
		return
	}
	subject, brief := n.subjectOf(line, f)
	n.lines = append(n.lines, &lineRun{run: running, line: line})
	defer n.End()
	switch {
	case n.isBrief && n.wastes(line, facts):
		target, _, _ := strings.Cut(brief.short, ", ")
		n.tellAgain(Wasted, line, func(times int) string {
			return target + ": " + Counted(times, "more hit is", "more hits are") + " wasted"
		})
	case n.isBrief:
		tooFar := len(facts) > 0 && len(only(facts, isMeasured)) == len(facts)
		if tooFar && brief.entry != "" && n.isFirst(line.ID, brief.entry) {
			n.tell(Event{Kind: Skip, Line: line, Text: subject + ": left out" + as(facts)})
		}
	case n.wastes(line, facts):
		n.tellAgain(Wasted, line, func(times int) string { return subject + ": wasted" + timesOver(times) + as(facts) })
	case subject == "" && n.thorough:
		n.tell(Event{Kind: Skip, Line: line, Text: notApplied(line, facts)})
	// Players ask why a team sat out the opening step, or was too far away.
	case subject != "" && (n.thorough || n.opensPlay(line) || slices.ContainsFunc(facts, isMeasured)):
		n.tellAgain(Skip, line, func(times int) string { return subject + ": left out" + timesOver(times) + as(facts) })
	}
}

// opensPlay reports whether a step is the first of the play, but for those that only make choices.
func (n *narrator) opensPlay(step *program.Line) bool {
	lines := n.board.Play.Lines
	first := slices.IndexFunc(lines, func(line *program.Line) bool { return line.Effects.Rolls || !line.Effects.Chooses })
	return first >= 0 && lines[first] == step
}

// wastes reports whether a step passes over a hit because of something that happened after it was allocated.
func (n *narrator) wastes(line *program.Line, facts []fact) bool {
	overHits := slices.ContainsFunc(line.Loops, func(loop program.Loop) bool { return loop.Type.Kind == program.Hit })
	return overHits && slices.ContainsFunc(facts, func(f fact) bool {
		return f.state != nil && n.atAllocation[f.state.Cell] != n.game.State[f.state.Cell]
	})
}

// Changing implements [machine.Observer].
func (n *narrator) Changing(cell board.Cell, change program.Value) {
	info := &n.board.Cells[cell]
	before := n.game.State[cell]
	after := info.Apply(before, change)
	if !n.listening() || after == before && !n.thorough {
		return
	}
	if n.hidden[info.Attribute] {
		if !info.Attribute.IsReported() {
			n.tellQuietStep(info.Attribute.Local)
		}
		return
	}
	acting := n.acting()
	owner := n.name(program.Type{Kind: info.Attribute.Owner}, info.Owner)
	event := Event{Kind: Change, Line: acting.line, Text: owner + ": " + n.changeText(info.Attribute, before, after)}
	var cause *lineRun // the step that the change stands for, if its subject goes untold
	depth := n.tellUnder(event, func(t *lineRun) bool {
		if t == acting || t.subject == owner {
			cause = t
		}
		return t != cause
	})
	if cause != nil {
		facts := only(cause.facts, func(f fact) bool { return n.thorough || f.amount && n.isPublic(f) })
		n.addReason(depth+1, cause.line, facts)
	}
}

func (n *narrator) changeText(attribute *program.Attribute, before, after program.Value) string {
	name := Words(attribute.Name)
	t := attribute.Type
	switch {
	case before == after:
		return fmt.Sprintf("%s stays %s", name, n.name(t, after))
	case t.Kind != program.Flag:
		return name + " " + n.name(t, before) + arrow + n.name(t, after)
	case after == 0:
		return "no longer " + name
	}
	return name
}

// Scored implements [machine.Observer].
func (n *narrator) Scored(source *board.Source, _ program.Value) {
	if !n.listening() {
		return
	}
	acting := n.acting()
	by := n.board.FormatSource(source)
	if roll := acting.merged; roll != nil && by == n.subject() {
		roll.brief.hits++
		hits := Counted(roll.brief.hits, "hit", "hits")
		n.events[roll.index].Text = roll.text + arrow + Words(acting.line.Name) + ", " + hits
		return
	}
	opening := by + " scores "
	if by == n.subject() && acting.subject == "" {
		opening = "Scores "
	}
	n.tellAgain(Score, acting.line, func(times int) string { return opening + Counted(times, "hit", "hits") + "." })
	if !n.full {
		n.events[len(n.events)-1].hits++
	}
}
