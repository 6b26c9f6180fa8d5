package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/dice"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A toldRoll is a roll's event, which the row that reads it may finish.
type toldRoll struct {
	index, end int    // of the event, and just past its reasons
	text       string // without its verdict
	brief      *briefRoll
}

func (r *toldRoll) isLatest(events []Event) bool { return r.end == len(events) }

// Rolled implements [machine.Observer].
func (n *narrator) Rolled(roll *program.Line, f machine.Frame, throw dice.Throw, result program.Value) {
	if isFixed := throw.Count == 0 && !throw.Test; !n.listening() || isFixed && !n.thorough {
		return
	}
	s, event := n.settingOf(roll, f), Event{Kind: Roll, Line: roll}
	text := title(roll.Name) + ": no die is rolled"
	if !throw.Foregone() {
		event.Dice = slices.Clone(n.dice[n.firstDie:])
		text = title(roll.Name) + ": rolls " + facesText(throw, event.Dice)
	} else if !throw.Test {
		text += fmt.Sprintf(", and it is %d", result)
	}
	needs := n.needs(roll, throw, s)
	event.roll = briefly(event, throw, strings.TrimPrefix(text, title(roll.Name)+": rolls "), needs)
	if text += needs; throw.Test && throw.Foregone() && result == 0 {
		// It is not yet a failure, since the table may give long odds a chance of their own.
		text = fmt.Sprintf("%s: needs %d+, more than the dice can show", title(roll.Name), throw.Needed)
	} else if throw.Test {
		event.roll.verdict = [...]string{"fails", "passes"}[result]
	}
	if event.Text = text; event.roll.verdict != "" {
		event.Text += arrow + event.roll.verdict
	}
	depth := n.tell(event)
	told := &toldRoll{index: len(n.events) - 1, text: text, brief: event.roll}
	n.giveReasons(roll, depth, s)
	if told.end = len(n.events); !n.full {
		n.running().lastRoll = told
	}
}

// facesText tells the dice of a throw: "4", "1, re-rolled to 5", "3 + 4, +2 makes 9".
func facesText(throw dice.Throw, faces []int) string {
	first, again := faces[:throw.Count], faces[throw.Count:]
	text, final := joined(first), slices.Clone(first)
	if len(again) > 0 {
		rerollsAll := len(again) == len(first)
		for i, face := range first {
			if rerollsAll || throw.RerollFaces.Has(face) {
				final[i], again = again[0], again[1:]
			}
		}
		text += ", re-rolled to " + joined(final)
	}
	if throw.Sides != 6 {
		text += " on " + program.Type{Kind: program.Dice}.Format(program.DiceOf(throw.Count, throw.Sides, 0))
	}
	total := throw.Bonus
	for _, face := range final {
		total += program.Value(face)
	}
	switch {
	case throw.Bonus != 0:
		return fmt.Sprintf("%s, %+d makes %d", text, throw.Bonus, total)
	case len(final) > 1:
		return fmt.Sprintf("%s = %d", text, total)
	}
	return text
}

func joined(faces []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(faces), "[]"), " ", " + ")
}

var thresholdWords = map[program.Op]string{
	program.Equal: "%s", program.NotEqual: "all but %s",
	program.Less: "under %s", program.LessOrEqual: "%s or less",
	program.Greater: "over %s", program.GreaterOrEqual: "%s or more",
}

// needs says what a test needs, or what the rows of its table compare any other roll with.
func (n *narrator) needs(roll *program.Line, throw dice.Throw, s setting) string {
	if throw.Test {
		return fmt.Sprintf(", needing %d+", throw.Needed)
	}
	var rivals, thresholds []string
	for _, row := range roll.Block.Lines {
		eachComparison(row.When, roll, func(comparison, rival *program.Expr) {
			if rival.Op == program.Const && comparison == row.When && comparison.Args[1] == rival {
				thresholds = append(thresholds, words(row.Name)+" on "+fmt.Sprintf(thresholdWords[comparison.Op], n.name(rival.Type, rival.Value)))
				return
			}
			// A rival that needs another die, or a rating that is missing, cannot be named.
			var text string
			if s.lookAhead(func(s setting) { text = n.brief(rival, s) }) && !slices.Contains(rivals, text) {
				rivals = append(rivals, text)
			}
		})
	}
	text := ""
	if len(rivals) > 0 {
		text = ", against " + listed(rivals)
	}
	if len(thresholds) > 0 {
		text += " (" + listed(thresholds) + ")"
	}
	return text
}

// eachComparison finds the places where a condition compares a roll with something.
func eachComparison(e *program.Expr, roll *program.Line, visit func(comparison, rival *program.Expr)) {
	if e == nil {
		return
	}
	for i, arg := range e.Args {
		if isComparison(e) && arg.Op == program.Rolled && arg.Slot == roll.Result.Slot {
			visit(e, e.Args[1-i])
		}
		eachComparison(arg, roll, visit)
	}
}

// giveReasons tells the lines behind the numbers of a roll, unless they are just as they were the last time.
func (n *narrator) giveReasons(roll *program.Line, depth int, s setting) {
	var terms []term
	for _, number := range roll.Operands {
		terms = append(terms, n.termsOf(number, s)...)
	}
	if len(terms) == 1 && terms[0].attribute == roll.Name && !n.thorough {
		return // the roll's own name says it all
	}
	for _, reroll := range roll.Rerolls {
		if reroll.If != nil && n.shadow.Holds(reroll.If, s.frame) {
			terms = append(terms, term{line: roll, text: "a re-roll is allowed", facts: n.because(reroll.If, s)})
		}
	}
	if n.areNew(roll, terms) {
		n.addTerms(depth+1, terms)
	}
}

// areNew reports whether the terms behind a line differ from those of the last time, in more than the names of teams.
func (n *narrator) areNew(line *program.Line, terms []term) bool {
	gist, last := "", n.reasonsGiven[line]
	for _, t := range terms {
		gist += fmt.Sprintln(t.line.ID, t.value, recite(only(t.facts, func(f fact) bool { return f.onTable || n.thorough })))
	}
	if n.isBrief {
		return n.isFirst(line.ID, gist)
	}
	n.reasonsGiven[line] = gist
	return gist != last
}

func (n *narrator) addTerms(depth int, terms []term) {
	for _, t := range terms {
		if t.skipped {
			n.add(Event{Kind: Skip, Depth: depth, Line: t.line, Text: notApplied(t.line, t.facts)})
			continue
		}
		fresh := n.news(t.facts)
		facts := only(t.facts, func(f fact) bool {
			return n.thorough || !f.minor && f.word != t.line.Name && (!f.onTable || slices.Contains(fresh, f))
		})
		n.add(Event{Kind: Reason, Depth: depth, Line: t.line, Text: t.text + as(facts)})
	}
}
