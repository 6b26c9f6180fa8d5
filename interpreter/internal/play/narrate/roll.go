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
	if isFixed := throw.Count == 0 && !throw.Test; !n.listening() || isFixed && !roll.Hand && (!n.thorough || roll.Form != grammar.Roll) {
		return
	}
	s, event, result := n.settingOf(roll, f), Event{Kind: Roll, Line: roll}, throw.Least()
	text := title(roll.Name) + ": no die is rolled"
	if !throw.Foregone() || roll.Hand && throw.Count > 0 {
		event.Dice = slices.Clone(n.dice[n.firstDie:])
		cast := replay(throw, event.Dice)
		text, result = title(roll.Name)+": rolls "+castText(roll, throw, cast), throw.Result(cast.Total())
	} else if !throw.Test && !roll.Hand && roll.Symbols == nil {
		text += fmt.Sprintf(", and it is %d", result)
	}
	if roll.Form != grammar.Roll {
		event.Text = text + arrow + counted(int(result), "time", "times")
		n.tell(event)
		return
	}
	needs := n.needs(roll, throw, s)
	event.roll = briefly(event, throw, strings.TrimPrefix(text, title(roll.Name)+": rolls "), needs)
	if text += needs; throw.Test && len(event.Dice) == 0 && result == 0 {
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
func (n *narrator) counting(roll *program.Line, s setting) string {
	var faces []string
	for e := range program.All[*program.Expr](roll.Block) {
		if e.Op != program.Count || e.Args[0].Op != program.FacesOf || e.Args[0].Args[0].Roll() != roll {
			continue
		}
		var text string
		if test := e.Args[1]; isComparison(test) && test.Args[0].Op == program.Item && !mentionsItem(test.Args[1]) &&
			s.lookAhead(func(s setting) { text = n.name(roll.FaceType(), n.shadow.Eval(test.Args[1], s.frame)) }) {
			if text = fmt.Sprintf(thresholdWords[test.Op], text); !slices.Contains(faces, text) {
				faces = append(faces, text)
			}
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
		if reroll.If != nil && reroll.Each == nil && n.shadow.Holds(reroll.If, s.frame) {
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
		if n.isBrief {
			t.value = "" // the roll shows it, so only another line makes the reasons new
		}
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
		if n.isBrief && !t.chosen && !t.adjusts && t.attribute == "" && len(t.facts) == 0 {
			continue // it gives no reason
		}
		fresh := n.news(t.facts)
		facts := only(t.facts, func(f fact) bool {
			return n.thorough || !f.minor && n.isPublic(f) && f.word != t.line.Name && (!f.onTable || slices.Contains(fresh, f))
		})
		n.add(Event{Kind: Reason, Depth: depth, Line: t.line, Text: t.text + as(facts)})
	}
}
