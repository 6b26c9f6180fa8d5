package grammar_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func seed(f *testing.F) {
	for _, source := range corpus(f, validFiles, faultyFiles, shippedFiles, shippedParts) {
		f.Add(source.Text)
	}
	// Single rows are small enough for a mutation to reach every part of them.
	for _, source := range corpus(f, validFiles, faultyFiles) {
		for row := range strings.Lines(source.Text) {
			row, _, _ = strings.Cut(row, "// want")
			if strings.HasPrefix(row, " ") {
				row = "value v {\n" + row + "}"
			}
			f.Add(row)
		}
	}
}

func FuzzParse(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		source, err := grammar.Decode("fuzz.rules", []byte(text))
		if err != nil {
			return
		}
		file, problems := grammar.Parse(source)
		tree := dump(file, false)
		for _, problem := range problems {
			namesProduction := strings.Contains(problem.String(), "Syntax") && !strings.Contains(text, "Syntax")
			if problem.Span.Text() == "" || strings.Contains(problem.Message, "expected  ") || namesProduction {
				t.Fatalf("no place, or no words: %v", problem)
			}
		}
		if problems != nil {
			return
		}
		if err := grammar.MatchFile(source); err != nil {
			t.Fatalf("the file parses, but does not fit the grammar as a whole: %v", err)
		}
		if slices.ContainsFunc(file.Statements, hasBareLineAfterBody) {
			return
		}
		var canonical strings.Builder
		for _, statement := range file.Statements {
			canonical.WriteString(grammar.Canonical(statement.Span) + "\n")
		}
		again := parse(t, canonical.String())
		again.Uses = file.Uses
		sameText(t, "the tree of the canonical text", dump(again, false), tree)
	})
}

// hasBareLineAfterBody finds what one row cannot express, and no kind of block allows.
func hasBareLineAfterBody(statement *grammar.Statement) bool {
	lines := statement.Block.Lines
	for i := 1; i < len(lines); i++ {
		if lines[i-1].Body.Source != nil && lines[i].Body.Source == nil {
			return true
		}
	}
	return false
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

// FuzzFormat holds the formatter to the same tree, the same comments and a fixed point.
func FuzzFormat(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string) {
		source, err := grammar.Decode("fuzz.rules", []byte(text))
		if err != nil {
			return
		}
		file, faults := grammar.Parse(source)
		formatted, problems := grammar.Format(source)
		if faults != nil {
			if formatted != "" || len(problems) != len(faults) {
				t.Fatalf("a file that does not parse was not refused: %q", formatted)
			}
			return
		}
		sameText(t, "the tree", dump(parse(t, formatted), true), dump(file, true))
		sameText(t, "all but the white space", unspaced(formatted), unspaced(source.Text))
		sameText(t, "the second formatting", format(t, formatted), formatted)
	})
}
