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

func (n *narrator) settingOf(line *program.Line, f machine.Frame) setting {
	if running := n.running(); running.block == line.Block {
		return setting{line: line, frame: f, origins: running.origins}
	}
	return setting{line: line, frame: f}
}

type explainedCall struct {
	action  *program.Action
	epoch   uint64
	origins []origin
}

// Enter implements [machine.Observer].
func (n *narrator) Enter(call *program.Action, caller, frame machine.Frame) {
	acting, entered := n.acting(), &blockRun{block: call.Block, frame: frame}
	// The turns of a repeated call have the same origins until the state changes, and those can be costly.
	if last, epoch := &acting.lastCall, n.game.Machine.Epoch(); n.listening() && (last.action != call || last.epoch != epoch) {
		*last = explainedCall{call, epoch, n.originsOf(call.Operands, n.settingOf(acting.line, caller))}
	}
	entered.origins = acting.lastCall.origins
	// The call has a lineRun of its own, in case it has a subject that the line lacks.
	own := &lineRun{run: n.running(), line: acting.line, isCall: true}
	if acting.rounds++; call.Until != nil || call.Times != nil && isPhases(call.Block) {
		own.heading = fmt.Sprintf("%s %d", title(call.Block.Name), acting.rounds)
	}
	if call.Until != nil {
		own.number = acting.rounds
	}
	if n.subject() == "" {
		own.subject, own.label = n.nameThings(call.Block.Params, frame)
	}
	n.blocks, n.lines = append(n.blocks, entered), append(n.lines, own)
}

// Leave implements [machine.Observer].
func (n *narrator) Leave() {
	if call := n.acting(); call.number > 0 && n.listening() {
		call.subject, call.told = "", false // the standing is that of every team
		n.tellStanding(call.line)
	}
	n.blocks, n.lines = n.blocks[:len(n.blocks)-1], n.lines[:len(n.lines)-1]
}

// Begin implements [machine.Observer].
func (n *narrator) Begin(line *program.Line, f machine.Frame) {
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
	s := n.settingOf(line, f)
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

// tellRow tells a row that has words of its own, that reads the dice, that rests on a measurement, or that ends the matter.
func (n *narrator) tellRow(row *lineRun) {
	line, roll := row.line, row.run.lastRoll
	facts := slices.Concat(row.run.passed, row.facts)
	if line.Doc == "" && roll != nil && roll.isLatest(n.events) && !slices.ContainsFunc(facts, isOnTable) {
		n.events[roll.index].Text, row.merged = roll.text+arrow+words(line.Name), roll
		roll.brief.verdict = words(line.Name)
		return
	}
	if !n.thorough && line.Doc == "" && roll == nil && len(line.Actions) > 0 && !slices.ContainsFunc(facts, isOnTable) {
		return
	}
	depth := n.open(always)
	if facts = n.news(facts); n.thorough || roll == nil && line.Doc == "" && len(facts) == 0 {
		facts = row.facts
	}
	n.add(Event{Kind: Row, Depth: depth, Line: line, Text: sentence(line)})
	n.addReason(depth+1, line, facts)
}

// tellRepeats says why an action is repeated as often as it is, if some rule made an exception.
func (n *narrator) tellRepeats(times *program.Expr, s setting) {
	var terms []term
	var count program.Value
	if !s.lookAhead(func(s setting) { terms, count = n.termsOf(times, s), n.shadow.Eval(times, s.frame) }) {
		return
	}
	isNew := n.areNew(s.line, terms)
	if times.Op != program.Call || !n.thorough && (!isNew || !slices.ContainsFunc(terms, func(t term) bool { return t.exception })) {
		return
	}
	depth := n.open(always)
	if slices.ContainsFunc(terms, func(t term) bool { return t.adjusts }) {
		n.add(Event{Kind: Reason, Depth: depth, Line: s.line, Text: fmt.Sprintf("%s %d", words(times.Block.Name), count)})
		depth++
	}
	n.addTerms(depth, terms)
}

// Skip implements [machine.Observer].
func (n *narrator) Skip(line *program.Line, f machine.Frame) {
	if !n.listening() {
		return
	}
	facts, running := n.because(line.When, n.settingOf(line, f)), n.running()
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
			return target + ": " + counted(times, "more hit is", "more hits are") + " wasted"
		})
	case n.isBrief:
		if tooFar := len(facts) > 0 && len(only(facts, isMeasured)) == len(facts); tooFar && brief.kin != "" && n.isFirst(line.ID, brief.kin) {
			n.tell(Event{Kind: Skip, Line: line, Text: subject + ": left out" + as(facts)})
		}
	case n.wastes(line, facts):
		n.tellAgain(Wasted, line, func(times int) string { return subject + ": wasted" + timesOver(times) + as(facts) })
	case subject == "" && n.thorough:
		n.tell(Event{Kind: Skip, Line: line, Text: notApplied(line, facts)})
	// Players ask why a team sat out the opening step, or was too far away.
	case subject != "" && (n.thorough || line == n.board.Play.Lines[0] || slices.ContainsFunc(facts, isMeasured)):
		n.tellAgain(Skip, line, func(times int) string { return subject + ": left out" + timesOver(times) + as(facts) })
	}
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
	acting, owner := n.acting(), n.name(program.Type{Kind: info.Attribute.Owner}, info.Owner)
	var grounds *lineRun // the step that the change stands for, if its subject goes untold
	depth := n.tellUnder(Event{Kind: Change, Line: acting.line, Text: owner + ": " + n.changeText(info.Attribute, before, after)}, func(t *lineRun) bool {
		if t == acting || t.subject == owner {
			grounds = t
		}
		return t != grounds
	})
	if grounds != nil {
		n.addReason(depth+1, grounds.line, only(grounds.facts, func(f fact) bool { return n.thorough || f.amount && n.isPublic(f) }))
	}
}

func (n *narrator) changeText(attribute *program.Attribute, before, after program.Value) string {
	name, t := words(attribute.Name), attribute.Type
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
func (n *narrator) Scored(source *board.Source) {
	if !n.listening() {
		return
	}
	acting, by := n.acting(), n.board.FormatSource(source)
	if roll := acting.merged; roll != nil && by == n.subject() {
		roll.brief.hits++
		n.events[roll.index].Text = roll.text + arrow + words(acting.line.Name) + ", " + counted(roll.brief.hits, "hit", "hits")
		return
	}
	opening := by + " scores "
	if by == n.subject() && acting.subject == "" {
		opening = "Scores "
	}
	n.tellAgain(Score, acting.line, func(times int) string { return opening + counted(times, "hit", "hits") + "." })
	if !n.full {
		n.events[len(n.events)-1].hits++
	}
}
