package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A toldRoll is a roll's event, which the row that reads it may finish.
type toldRoll struct {
	index, end int    // of the event, and just past its reasons
	text       string // without its verdict
	brief      *briefRoll
}

func (r *toldRoll) isLatest(events []Event) bool { return r.end == len(events) }

// Rolled implements [machine.Observer].
func (n *narrator) Rolled(roll *program.Line, f machine.Frame, throw dice.Throw) {
	isFixed := throw.Count == 0 && !throw.Test && !roll.Hand
	if !n.listening() || isFixed && (!n.thorough || roll.Form != grammar.Roll) {
		return
	}
	s := n.siteOf(roll, f)
	event := Event{Kind: Roll, Line: roll}
	result := throw.Least()
	text := title(roll.Name) + ": no die is rolled"
	if !throw.Foregone() || roll.Hand && throw.Count > 0 {
		event.Dice = slices.Clone(n.dice[n.firstDie:])
		cast := replay(throw, event.Dice)
		text = title(roll.Name) + ": rolls " + castText(roll, throw, cast)
		result = throw.Result(cast.Total())
	} else if !throw.Test && !roll.Hand && roll.Symbols == nil {
		text += fmt.Sprintf(", and it is %d", result)
	}
	if roll.Form != grammar.Roll {
		event.Text = text + arrow + Counted(int(result), "time", "times")
		n.tell(event)
		return
	}
	needs := n.needs(roll, throw, s)
	event.roll = briefly(event, throw, strings.TrimPrefix(text, title(roll.Name)+": rolls "), needs)
	text += needs
	if throw.Test && len(event.Dice) == 0 && result == 0 {
		// It is not yet a failure, since the table may give long odds a chance of their own.
		text = fmt.Sprintf("%s: needs %d+, more than the dice can show", title(roll.Name), throw.Needed)
	} else if throw.Test {
		event.roll.verdict = either(result != 0, "passes", "fails")
	}
	event.Text = text
	if event.roll.verdict != "" {
		event.Text += arrow + event.roll.verdict
	}
	depth := n.tell(event)
	told := &toldRoll{index: len(n.events) - 1, text: text, brief: event.roll}
	n.giveReasons(roll, depth, s)
	told.end = len(n.events)
	if !n.full {
		n.running().lastRoll = told
	}
}

var thresholdWords = map[program.Op]string{
	program.Equal: "%s", program.NotEqual: "all but %s",
	program.Less: "under %s", program.LessOrEqual: "%s or less",
	program.Greater: "over %s", program.GreaterOrEqual: "%s or more",
}

// needs says what a test needs, or what the rows of its table compare any other roll with.
func (n *narrator) needs(roll *program.Line, throw dice.Throw, s site) string {
	if throw.Test {
		return fmt.Sprintf(", needing %d+", throw.Needed)
	}
	if roll.Form != grammar.Roll {
		return ""
	}
	var rivals, thresholds []string
	for _, row := range roll.Block.Lines {
		eachComparison(row.When, roll, func(comparison, rival *program.Expr) {
			if roll.Symbols != nil && rival.Op == program.Const {
				return // a symbol speaks for itself
			}
			if rival.Op == program.Const && comparison == row.When && comparison.Args[1] == rival {
				threshold := fmt.Sprintf(thresholdWords[comparison.Op], n.name(rival.Type, rival.Value))
				thresholds = append(thresholds, Words(row.Name)+" on "+threshold)
				return
			}
			// A rival that needs another die, or a rating that is missing, cannot be named.
			var text string
			if s.lookAhead(func(s site) { text = n.brief(rival, s) }) && !slices.Contains(rivals, text) {
				rivals = append(rivals, text)
			}
		})
	}
	text := n.counting(roll, s)
	if len(rivals) > 0 {
		text += ", against " + listed(rivals)
	}
	if len(thresholds) > 0 {
		text += " (" + listed(thresholds) + ")"
	}
	return text
}

// counting says which faces of a roll its table counts, where that is a plain comparison.
func (n *narrator) counting(roll *program.Line, s site) string {
	var faces []string
	for e := range program.All[*program.Expr](roll.Block) {
		if e.Op != program.Count || e.Args[0].Op != program.FacesOf || e.Args[0].Args[0].Roll() != roll {
			continue
		}
		test := e.Args[1]
		if !test.Op.Compares() || test.Args[0].Op != program.Item || mentionsItem(test.Args[1]) {
			continue
		}
		var face program.Value
		if !s.lookAhead(func(s site) { face = n.shadow.Eval(test.Args[1], s.frame) }) {
			continue
		}
		text := fmt.Sprintf(thresholdWords[test.Op], n.name(roll.FaceType(), face))
		if !slices.Contains(faces, text) {
			faces = append(faces, text)
		}
	}
	if len(faces) == 0 {
		return ""
	}
	return " (counting " + listed(faces) + ")"
}

func mentionsItem(e *program.Expr) bool {
	return e.Mentions(func(part *program.Expr) bool { return part.Op == program.Item })
}

// eachComparison finds the places where a condition compares a roll with something.
func eachComparison(e *program.Expr, roll *program.Line, visit func(comparison, rival *program.Expr)) {
	if e == nil {
		return
	}
	for i, arg := range e.Args {
		if e.Op.Compares() && arg.Op == program.Rolled && arg.Slot == roll.Result.Slot {
			visit(e, e.Args[1-i])
		}
		eachComparison(arg, roll, visit)
	}
}

// giveReasons tells the lines behind the numbers of a roll, unless they are just as they were the last time.
func (n *narrator) giveReasons(roll *program.Line, depth int, s site) {
	var grounds []ground
	for _, number := range roll.Operands {
		grounds = append(grounds, n.groundsOf(number, s)...)
	}
	if len(grounds) == 1 && grounds[0].attribute == roll.Name && !n.thorough {
		return // the roll's own name says it all
	}
	for _, reroll := range roll.Rerolls {
		if reroll.If != nil && reroll.Each == nil && n.shadow.Holds(reroll.If, s.frame) {
			grounds = append(grounds, ground{line: roll, text: "a re-roll is allowed", facts: n.because(reroll.If, s)})
		}
	}
	if n.areNew(roll, grounds) {
		n.addGrounds(depth+1, grounds)
	}
}

// areNew reports whether the grounds behind a line differ from those of the last time,
// in more than the names of teams.
func (n *narrator) areNew(line *program.Line, grounds []ground) bool {
	gist := ""
	last := n.reasonsGiven[line]
	for _, g := range grounds {
		if n.isBrief {
			g.value = "" // the roll shows it, so only another line makes the reasons new
		}
		facts := only(g.facts, func(f fact) bool { return f.onTable || n.thorough })
		gist += fmt.Sprintln(g.line.ID, g.value, recite(facts))
	}
	if n.isBrief {
		return n.isFirst(line.ID, gist)
	}
	n.reasonsGiven[line] = gist
	return gist != last
}

func (n *narrator) addGrounds(depth int, grounds []ground) {
	for _, g := range grounds {
		if g.skipped {
			n.add(Event{Kind: Skip, Depth: depth, Line: g.line, Text: notApplied(g.line, g.facts)})
			continue
		}
		if n.isBrief && !g.chosen && !g.adjusts && g.attribute == "" && len(g.facts) == 0 {
			continue // it gives no reason
		}
		fresh := n.news(g.facts)
		facts := only(g.facts, func(f fact) bool {
			isNew := !f.onTable || slices.Contains(fresh, f)
			return n.thorough || isNew && !f.minor && n.isPublic(f) && f.word != g.line.Name
		})
		n.add(Event{Kind: Reason, Depth: depth, Line: g.line, Text: g.text + as(facts)})
	}
}
