package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Severity says how much a diagnostic matters.
type Severity string

// The severities. Only an error stops a ruleset from loading.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Remark  Severity = "note" // something that could not be decided; never a fault
)

// A Diagnostic is one thing wrong with a file, in words meant for its author.
type Diagnostic struct {
	Severity Severity
	Code     string // stable, such as "unknown-name"
	Span     Span
	Message  string // starts in lower case, and has no full stop
	Hint     string // what to do about it, as a sentence; may be empty
	Notes    []Note

	// Fix is the change that the hint proposes, if that can be made with no more thought.
	Fix *Patch
	// Undeclared is set if the fault would be mended by declaring an attribute, in whichever rule file.
	Undeclared *Undeclared
	// Missing names a key that a scenario must give to whatever stands at the span, if that is the fault.
	Missing string
}

// Undeclared names an attribute that a file uses and the rules lack.
type Undeclared struct {
	Owner string // team, weapon, platoon or facts
	Name  string
}

// A Note points at another place that is involved in a diagnostic.
type Note struct {
	Span    Span
	Message string
}

// Errorf makes an error at a place.
func Errorf(at Span, code, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Error, Code: code, Span: at, Message: fmt.Sprintf(format, args...)}
}

// Warningf makes a warning at a place.
func Warningf(at Span, code, format string, args ...any) Diagnostic {
	warning := Errorf(at, code, format, args...)
	warning.Severity = Warning
	return warning
}

// WithHint returns the diagnostic with advice added.
func (d Diagnostic) WithHint(format string, args ...any) Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// WithNote returns the diagnostic with one more place that is involved.
func (d Diagnostic) WithNote(at Span, format string, args ...any) Diagnostic {
	d.Notes = append(slices.Clip(d.Notes), Note{Span: at, Message: fmt.Sprintf(format, args...)})
	return d
}

// Suggesting returns the diagnostic with a hint that names the choice nearest to a wrong word, or lists the
// choices if none is near and they are few. If the diagnostic stands at that word, the nearest is its fix too.
func (d Diagnostic) Suggesting(wrong string, choices []string) Diagnostic {
	const mostListed = 12
	if near, ok := nearest(wrong, choices); ok {
		d.Fix = respelling(d.Span, wrong, near)
		return d.WithHint("Did you mean `%s`?", near)
	}
	if len(choices) == 0 || len(choices) > mostListed {
		return d
	}
	return d.WithHint("The choices are: %s.", strings.Join(choices, ", "))
}

// respelling gives nil unless the span holds just the wrong word, perhaps in quotes.
// A scenario may type that word in any letter case, and with spaces or hyphens for its underscores.
func respelling(at Span, wrong, right string) *Patch {
	typed := strings.Trim(at.Text(), `"'`)
	fold := strings.NewReplacer(" ", "_", "-", "_").Replace
	if typed == "" || !strings.EqualFold(fold(typed), fold(wrong)) {
		return nil
	}
	return &Patch{Span: at, Text: strings.Replace(at.Text(), typed, right, 1)}
}

// nearest finds the choice that takes the fewest edits, if that is few. Of two that take as many, it prefers one
// that has the same letters in another order: `rnage` is as far from `name` as from `range`.
func nearest(wrong string, choices []string) (string, bool) {
	const longestName = 100
	wrong = strings.ToLower(wrong)
	length := len([]rune(wrong))
	if length > longestName {
		return "", false
	}
	letters := func(word string) string { return string(slices.Sorted(slices.Values([]rune(word)))) }
	best := ""
	fewest := max(2, length/3) + 1
	for _, choice := range slices.Sorted(slices.Values(choices)) {
		lower := strings.ToLower(choice)
		edits := levenshtein.ComputeDistance(wrong, lower)
		winsTie := edits == fewest && best != "" && letters(lower) == letters(wrong)
		if edits < fewest && edits < length || winsTie {
			best = choice
			fewest = edits
		}
	}
	return best, best != ""
}

// String shows the diagnostic with its source line, a caret, its hint and its notes.
func (d Diagnostic) String() string {
	var out strings.Builder
	writeMessage(&out, d.Span, fmt.Sprintf("%s: %s [%s]", d.Severity, d.Message, d.Code))
	if d.Hint != "" {
		fmt.Fprintf(&out, "  %s\n", printable(d.Hint))
	}
	for _, note := range d.Notes {
		writeMessage(&out, note.Span, "note: "+note.Message)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func writeMessage(out *strings.Builder, at Span, message string) {
	if at.Source == nil {
		fmt.Fprintln(out, printable(message))
		return
	}
	position := at.Position()
	fmt.Fprintln(out, printable(position.String()+": "+message))
	line, column := excerpt([]rune(at.Source.Line(position.Line)), position.Column-1)
	if len(line) == 0 {
		return
	}
	width := max(1, min(len([]rune(at.Text())), len(line)-column))
	carets := strings.Repeat(" ", column) + strings.Repeat("^", width)
	fmt.Fprintf(out, "    %s\n    %s\n", printable(string(line)), carets)
}

// excerpt cuts a very long line down to the part around a column.
func excerpt(line []rune, column int) ([]rune, int) {
	const reach = 100
	start := max(0, column-reach)
	return line[start:min(len(line), column+reach)], column - start
}

// printable keeps a file's control characters from acting on the terminal, and the caret in line under a tab.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}

// Diagnostics is a list of diagnostics. It is the error that bad input gives.
type Diagnostics []Diagnostic

// Error shows every diagnostic.
func (list Diagnostics) Error() string {
	shown := make([]string, len(list))
	for i, diagnostic := range list {
		shown[i] = diagnostic.String()
	}
	return strings.Join(shown, "\n")
}

// Sorted returns the diagnostics in file order, each one once.
func (list Diagnostics) Sorted() Diagnostics {
	order := func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Span.Position().File, b.Span.Position().File),
			cmp.Compare(a.Span.Start, b.Span.Start),
			cmp.Compare(a.Message, b.Message),
		)
	}
	sorted := slices.SortedStableFunc(slices.Values(list), order)
	return slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return order(a, b) == 0 })
}

// Err returns the sorted list if it holds an error, and nil otherwise.
func (list Diagnostics) Err() error {
	if slices.ContainsFunc(list, func(d Diagnostic) bool { return d.Severity == Error }) {
		return list.Sorted()
	}
	return nil
}
