package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

func TestAWideGridGoesInBands(t *testing.T) {
	table := Table{Title: "wide", Layout: Grid, Columns: []Column{labelColumn("")}, Rows: [][]Cell{{label("戦車")}}}
	for i := range 30 {
		table.Columns = append(table.Columns, figureColumn(fmt.Sprintf("A platoon with a long name, number %02d", i)))
		table.Rows[0] = append(table.Rows[0], Cell{Text: fmt.Sprintf("%02d.5%%", i), Marks: "*"})
	}
	text := textOf([]Page{{Tables: []Table{table}}}, false)
	ends := map[string]int{} // where the heading and the figure of each column end
	for line := range strings.Lines(text) {
		if terminal.Width(line) > screenWidth {
			t.Errorf("this line is too wide:\n%s", line)
		}
		for i := range 30 {
			for _, part := range []string{fmt.Sprintf("%02d ┐", i), fmt.Sprintf("%02d.5%%*", i)} {
				if before, _, found := strings.Cut(line, part); found {
					ends[part] = terminal.Width(before + part)
				}
			}
		}
	}
	for i := range 30 {
		if heading := ends[fmt.Sprintf("%02d ┐", i)]; heading == 0 || heading != ends[fmt.Sprintf("%02d.5%%*", i)] {
			t.Fatalf("column %d is not under its heading:\n%s", i, text)
		}
	}
}

func TestOnlyAStyledTerminalIsShaded(t *testing.T) {
	pages := []Page{{Tables: []Table{{
		Layout:  Grid,
		Columns: []Column{labelColumn(""), figureColumn("a"), figureColumn("b"), figureColumn("c")},
		Rows:    [][]Cell{{label("x"), {Text: "1", Tone: Ahead, Share: 1}, {Text: "2", Tone: Behind, Share: 1}, faint("3")}},
		Scale:   []Cell{{Text: "even", Tone: Ahead}},
	}}}}
	styled := textOf(pages, true)
	for _, want := range []string{"48;5;69m 1 ", "48;5;208m 2 ", "\x1b[2m 3 ", "48;5;255m even "} {
		if !strings.Contains(styled, want) {
			t.Errorf("%q is not in %q", want, styled)
		}
	}
	if plain := textOf(pages, false); strings.Contains(plain, "\x1b") || strings.Contains(plain, "even") {
		t.Errorf("without a style it gives %q", plain)
	}
}
