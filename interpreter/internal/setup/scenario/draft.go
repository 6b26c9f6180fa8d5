package scenario

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Draft is a scenario on its way to being written as a file of its own, with all its assignments in force.
type Draft struct {
	document  *Document
	changed   map[string]string // the rows that take the place of each key; none if it goes
	isPartWay *bool             // nil to leave the note as it is
}

// Draft starts from the scenario as it stands.
func (d *Document) Draft() *Draft {
	w := &Draft{document: d, changed: map[string]string{}}
	for _, f := range d.fields {
		if f.Span.Source != d.Span.Source {
			w.changed[f.key] = rowsOf(f)
		}
	}
	if d.hasLaterAssignments() {
		w.put(setKey, mappingOf(setFields(d.assignments)))
	}
	return w
}

// MayOverrideState reports whether [Document.Set] has made a change that could take the place of some of `state`.
// Under `set` it would not, so a draft then needs the state that is left.
func (d *Document) MayOverrideState() bool { return d.fields.has(stateKey) && d.hasLaterAssignments() }

func (d *Document) hasLaterAssignments() bool {
	return slices.ContainsFunc(d.assignments, func(a assignment) bool { return !a.inFile })
}

// setFields keeps only the last assignment to each path, since a mapping cannot repeat a key.
func setFields(assignments []assignment) (set fields) {
	for _, a := range assignments {
		set = set.with(fieldOf(a.path(), a.value))
	}
	return set
}

func (w *Draft) put(key string, value *node) { w.changed[key] = rowsOf(fieldOf(key, value)) }

// SetRules names the rulesets.
func (w *Draft) SetRules(names []string) {
	if slices.Equal(names, namesOf(w.document.Rules, func(name grammar.Name) string { return name.Text })) {
		return
	}
	rules := listOfScalars(names...)
	if len(names) == 1 {
		rules = rules.items[0]
	}
	w.put("rules", rules)
}

// SetAnswers replaces the dice, the choices and the allocations.
func (w *Draft) SetAnswers(answers Answers) {
	if answers.String() == w.document.String() {
		return
	}
	w.changed["dice"] = Answers{Dice: answers.Dice, HasDice: answers.HasDice}.String()
	w.changed["choices"] = Answers{Choices: answers.Choices}.String()
	w.changed["allocations"] = Answers{Allocations: answers.Allocations}.String()
}

// IsChanged reports whether the draft differs from the scenario's text.
func (w *Draft) IsChanged() bool { return len(w.changed) > 0 }

// DropExpect takes out the `expect`.
func (w *Draft) DropExpect() { w.changed["expect"] = "" }

// partWayNote heads a scenario that was saved before its play had ended.
const partWayNote = "# Saved part way through a play. It starts again from the play's first step.\n"

// SetPartWay says whether the scenario is being saved before its play has ended.
func (w *Draft) SetPartWay(isPartWay bool) { w.isPartWay = &isPartWay }

// Text writes the draft as YAML. Where the scenario's keys have rows of their own, the rest of its text stays as it
// is. Otherwise it is written afresh, and keeps only the comments above it.
func (w *Draft) Text() (string, error) {
	text, err := w.body()
	if err != nil || w.isPartWay == nil {
		return text, err
	}
	text = strings.TrimPrefix(text, partWayNote)
	if *w.isPartWay {
		text = partWayNote + text
	}
	return text, nil
}

func (w *Draft) body() (string, error) {
	afresh := w.afresh()
	wanted, found := Parse("the saved scenario", []byte(afresh))
	if len(wanted) != 1 {
		return "", errors.Join(errors.New("the scenario cannot be saved, since it could not be read back"), found.Err())
	}
	whole := w.document.ownText()
	// YAML has forms that no patch foresees, such as an alias of something in a key that has gone.
	patched := w.patched(whole)
	if got, _ := Parse("", []byte(patched)); len(got) == 1 && maps.Equal(got[0].contents(), wanted[0].contents()) {
		return patched, nil
	}
	var heading strings.Builder
	for row := range strings.Lines(whole.Source.Text[whole.Start:w.document.Span.Start]) {
		if strings.HasPrefix(strings.TrimSpace(row), "#") {
			heading.WriteString(row)
		}
	}
	return heading.String() + afresh, nil
}

// ownText gives the scenario's part of its file.
func (d *Document) ownText() grammar.Span {
	for _, part := range Split(d.Span.Source) {
		if part.Start <= d.Span.Start && d.Span.Start < part.End {
			return part
		}
	}
	return d.Span
}

func (d *Document) contents() map[string]string {
	contents := map[string]string{}
	for _, f := range d.typed {
		contents[f.key] = f.value.flow()
	}
	return contents
}

func (w *Draft) afresh() string {
	var text strings.Builder
	for _, f := range w.document.typed {
		rows, isChanged := w.changed[f.key]
		if !isChanged {
			rows = rowsOf(f)
		}
		text.WriteString(rows)
	}
	return text.String() + w.added()
}

// added gives the rows of the keys that the scenario did not have.
func (w *Draft) added() string {
	var text strings.Builder
	for _, key := range scenarioKeys {
		if !w.document.typed.has(key) {
			text.WriteString(w.changed[key])
		}
	}
	return text.String()
}

// patched changes the rows of the scenario's text. It gives "" unless each key starts a row, in one column.
func (w *Draft) patched(whole grammar.Span) string {
	typed := w.document.typed
	text := whole.Source.Text
	if len(typed) == 0 || strings.HasPrefix(w.document.Span.Text(), "{") {
		return ""
	}
	indentOf := func(f field) string { return text[startOfRow(text, f.Span.Start):f.Span.Start] }
	indent := indentOf(typed[0])
	starts := make([]int, len(typed), len(typed)+1)
	for i, f := range typed {
		starts[i] = f.Span.Start - len(indent)
		if indentOf(f) != indent || strings.TrimSpace(indent) != "" {
			return ""
		}
	}
	starts = append(starts, whole.End)
	if !slices.IsSorted(starts) || starts[0] < whole.Start {
		return ""
	}
	patched := text[whole.Start:starts[0]]
	for i, f := range typed {
		own, following := splitOffComments(text[starts[i]:starts[i+1]], indent)
		if rows, isChanged := w.changed[f.key]; isChanged {
			own = indented(rows, indent)
		}
		if own == "" && f.key == "expect" && i > 0 { // the comments above it would seem to be about what comes next
			patched, _ = splitOffComments(patched, indent)
		}
		patched += own + following
	}
	return strings.Trim(patched, "\n") + "\n" + indented(w.added(), indent)
}

// splitOffComments parts a key's rows from the blank rows and comments that lead to the next key.
func splitOffComments(rows, indent string) (own, following string) {
	end := len(rows)
	for end > 0 {
		start := startOfRow(rows, end-1)
		if row := rows[start:end]; strings.TrimSpace(row) != "" && !strings.HasPrefix(row, indent+"#") {
			break
		}
		end = start
	}
	return rows[:end], rows[end:]
}

func fieldOf(key string, value *node) field {
	return field{Name: grammar.Name{Text: key}, key: program.Fold(key), value: value}
}
