package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// Ask puts a ruling's question.
func (s *Serial) Ask(r *interpreter.Ruling) {
	q := r.Question
	fmt.Fprintln(s)
	s.say(s.style.Bold, headlineOf(q))
	switch q.Kind {
	case interpreter.DiceQuestion:
		if q.InOrder {
			s.say(unpainted, "  In this order: "+strings.Join(inRuns(q.Dice), ", "))
		}
	case interpreter.ChoiceQuestion:
		s.table(optionsTable(r))
	case interpreter.AllocationQuestion:
		s.say(unpainted, "  Hits by: "+strings.Join(inRuns(hitsOf(q)), ", "))
		s.table(targetsTable(q))
		s.table(optionsTable(r))
		s.Note("  Type a letter, or " + byHit(q) + ".")
	}
}

func unpainted(text string) string { return text }

func headlineOf(q *interpreter.Question) string {
	if q.Side == "" || q.Kind == interpreter.DiceQuestion {
		return q.Text
	}
	return q.Text + " (the " + q.Side + " choose)"
}

func (s *Serial) table(t Table) {
	var out strings.Builder
	t.writeRows(&out, t.Rows, s.style)
	fmt.Fprint(s, out.String())
}

// inRuns counts like texts that come together, as in "2×scouts", which no line break can split.
func inRuns(texts []string) (runs []string) {
	for len(texts) > 0 {
		size := 1
		for size < len(texts) && texts[size] == texts[0] {
			size++
		}
		run := texts[0]
		if size > 1 {
			run = fmt.Sprintf("%d×%s", size, run)
		}
		runs = append(runs, run)
		texts = texts[size:]
	}
	return runs
}

// inReach gives the numbers of the targets that some of a question's hits could go to.
func inReach(q *interpreter.Question, hits ...interpreter.Hit) (numbers []int) {
	for i, target := range q.Targets {
		if slices.ContainsFunc(hits, func(hit interpreter.Hit) bool { return slices.Contains(hit.Reach, target.Name) }) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// hitsOf names who scored each hit, with its reach if that is less than the others'.
func hitsOf(q *interpreter.Question) []string {
	all := inReach(q, q.Hits...)
	return result.Map(q.Hits, func(hit interpreter.Hit) string {
		if len(hit.Reach) == len(all) {
			return hit.By
		}
		return fmt.Sprintf("%s (only on %s)", hit.By, strings.Join(result.Map(inReach(q, hit), strconv.Itoa), " "))
	})
}

// targetsTable leaves out the teams that no hit can go to.
func targetsTable(q *interpreter.Question) Table {
	table := Table{Columns: []Column{figureColumn(""), labelColumn(""), labelColumn("")}}
	for _, number := range inReach(q, q.Hits...) {
		target := q.Targets[number-1]
		table.add(label(strconv.Itoa(number)), label(target.Name), label(target.State))
	}
	return table
}

// byHit says how an allocation is typed.
func byHit(q *interpreter.Question) string {
	if len(q.Hits) == 1 {
		return "the number of the team that takes the hit"
	}
	return "a team's number for each hit in turn"
}

// targetsIn gives the number of the target of each hit of a question, as a player would type them.
func targetsIn(q *interpreter.Question, allocation interpreter.Allocation) string {
	numbers := map[string][]string{} // by scorer
	for i, target := range q.Targets {
		for _, by := range allocation[target.Name] {
			numbers[by] = append(numbers[by], strconv.Itoa(i+1))
		}
	}
	var typed []string
	for _, hit := range q.Hits {
		if own := numbers[hit.By]; len(own) > 0 {
			typed = append(typed, own[0])
			numbers[hit.By] = own[1:]
		}
	}
	return strings.Join(typed, " ")
}

func optionsTable(r *interpreter.Ruling) Table {
	q := r.Question
	table := Table{Columns: []Column{figureColumn(""), labelColumn(""), figureColumn(""), labelColumn("")}}
	for i, option := range q.Options {
		text := option.Text
		if q.Kind == interpreter.AllocationQuestion {
			text += " (" + targetsIn(q, option.Allocation) + ")"
		}
		var worth, mark Cell
		if option.Worth != nil && r.Outlook != nil {
			table.Columns[2].Heading = measureOf(r.Outlook)
			worth = label(Worth(r.Outlook, *option.Worth).Text)
		}
		if i == q.Best {
			mark = markOf(r)
		}
		table.add(label(option.Key), label(text), worth, mark)
	}
	return table
}

// markOf marks the option that Enter takes. That is not the best for a side that plays as usual.
func markOf(r *interpreter.Ruling) Cell {
	q := r.Question
	taken := q.Options[q.Best].Worth
	isBetter := func(o interpreter.Option) bool {
		isOther := Worth(r.Outlook, *o.Worth).Text != Worth(r.Outlook, *taken).Text
		return isOther && *o.Worth > *taken == (q.Side == "attackers")
	}
	if taken == nil || r.Outlook == nil || slices.ContainsFunc(q.Options, isBetter) {
		return faint("← Enter")
	}
	return Cell{Text: "← best", Tone: Up}
}

// Refuse says which rule an allocation breaks, and offers the nearest that is legal.
func (s *Serial) Refuse(q *interpreter.Question, illegal *interpreter.IllegalError) {
	s.Warn(fmt.Sprintf("Illegal, by the rule `%s`: %s", illegal.Rule, illegal.Words))
	s.say(unpainted, fmt.Sprintf("The nearest legal one is %s: %s", targetsIn(q, illegal.Nearest), illegal.Nearest))
	s.Note("Enter or yes takes that. Or type another.")
}
