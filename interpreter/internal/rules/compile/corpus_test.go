package compile_test

import (
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

// Each faulty row ends with `// want CODE: WORDS`, where the words are part of the message, the hint or a note.
// A fault that shows in a built-in file belongs to the row of its note.
func TestFaults(t *testing.T) {
	for _, path := range glob(t, "testdata/faults/*.rules") {
		t.Run(path, func(t *testing.T) {
			text := read(t, path)
			_, problems := load(text)
			byRow := map[int]grammar.Diagnostics{}
			for _, problem := range problems {
				row := rowOf(t, problem)
				byRow[row] = append(byRow[row], problem)
			}
			for i, row := range strings.Split(text, "\n") {
				_, want, faulty := strings.Cut(row, "// want ")
				if got := byRow[i+1]; (faulty || got != nil) && !matches(got, want) {
					t.Errorf("row %d: want %q, got:\n%v", i+1, want, got)
				}
			}
		})
	}
}

func rowOf(t *testing.T, problem grammar.Diagnostic) int {
	t.Helper()
	for _, place := range append([]grammar.Note{{Span: problem.Span}}, problem.Notes...) {
		if position := place.Span.Position(); position.File == fileName {
			return position.Line
		}
	}
	t.Errorf("this does not lead to the author's file:\n%v", problem)
	return 0
}

// matches allows a row one diagnostic of its own, or else any number in built-in files.
func matches(got grammar.Diagnostics, want string) bool {
	code, words, _ := strings.Cut(want, ": ")
	for _, d := range got {
		text := d.Message + " " + d.Hint
		for _, note := range d.Notes {
			text += " " + note.Message
		}
		if d.Code != code || !strings.Contains(text, words) || len(got) > 1 && d.Span.Position().File == fileName {
			return false
		}
	}
	return len(got) > 0
}

// Each sequence that ends its first row with `// gives NAME VALUE, ...` or `// stops CODE` is played,
// on the table if its name starts with "table_".
func TestPlays(t *testing.T) {
	for _, path := range glob(t, "testdata/plays/*.rules") {
		text := read(t, path)
		rules := mustLoad(t, text)
		for _, sequence := range rules.Plays() {
			t.Run(sequence.Name, func(t *testing.T) {
				fight := abstractFight
				if strings.HasPrefix(sequence.Name, "table_") {
					fight = tableFight
				}
				outcomes, err := playOnce(t.Context(), rules, sequence.Name, fight)
				_, want, _ := strings.Cut(sequence.Span.Source.Line(sequence.Span.Position().Line), "// ")
				checkPlay(t, want, outcomes, err)
			})
		}
	}
}

func checkPlay(t *testing.T, want string, outcomes map[string]string, err error) {
	t.Helper()
	if code, stops := strings.CutPrefix(want, "stops "); stops {
		if err == nil || !strings.Contains(err.Error(), "["+code+"]") {
			t.Errorf("want %s, got %v", code, err)
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	for pair := range strings.SplitSeq(strings.TrimPrefix(want, "gives "), ", ") {
		name, value, _ := strings.Cut(pair, " ")
		if got, ok := outcomes[name]; !ok || got != value {
			t.Errorf("%s is %q, and not %q", name, got, value)
		}
	}
}
