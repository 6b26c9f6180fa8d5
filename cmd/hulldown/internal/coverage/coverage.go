// Package coverage adds up which rule lines acted, across scenarios and rulesets.
//
// A line is covered if it acted in some scenario that expects something. The same file may be loaded into several
// rulesets, so a line is known by its file and its offset there, and not by its name.
package coverage

import (
	"cmp"
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/interpreter"
)

// AllBuiltIn stands for every built-in ruleset, among the names that a tally is for.
const AllBuiltIn = "built-in"

// A Tally counts the lines of some files.
type Tally struct {
	only     []string
	lines    map[key]*Line
	rulesets map[*interpreter.Ruleset]map[string]*Line // by rule
}

// A key is the same for a line in whichever ruleset it is loaded.
type key struct {
	builtIn bool
	path    string
	offset  int
}

// A Line is a rule line, in the file that wrote it.
type Line struct {
	Rule   string `json:"rule"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`

	acted bool
}

// New makes a tally of the lines that some rule files or built-in rulesets wrote or, with no names, of all lines.
func New(only []string) *Tally {
	return &Tally{only: only, lines: map[key]*Line{}, rulesets: map[*interpreter.Ruleset]map[string]*Line{}}
}

// Add counts a ruleset's lines, and marks those that acted.
func (t *Tally) Add(ruleset *interpreter.Ruleset, acted []string) {
	if t.rulesets[ruleset] == nil {
		t.rulesets[ruleset] = t.linesOf(ruleset)
	}
	for _, rule := range acted {
		if line := t.rulesets[ruleset][rule]; line != nil {
			line.acted = true
		}
	}
}

func (t *Tally) linesOf(ruleset *interpreter.Ruleset) map[string]*Line {
	lines := map[string]*Line{}
	for _, rule := range ruleset.Rules() {
		at := rule.Span.Position()
		k := key{builtIn: ruleset.IsBuiltIn(rule.Span.Source), path: at.File, offset: rule.Span.Start}
		if !k.builtIn {
			k.path = disk.RealPath(k.path)
		}
		if len(t.only) > 0 && !slices.ContainsFunc(t.only, k.writtenBy) {
			continue
		}
		if t.lines[k] == nil {
			t.lines[k] = &Line{Rule: rule.Name, File: at.File, Line: at.Line, Column: at.Column}
		}
		lines[rule.Name] = t.lines[k]
	}
	return lines
}

func (k key) writtenBy(name string) bool {
	if !k.builtIn {
		return k.path == disk.RealPath(name)
	}
	name = strings.ToLower(filepath.ToSlash(name))
	return name == AllBuiltIn || k.path == name+".rules" || strings.HasPrefix(k.path, name+"/")
}

// A Report is what a tally came to, ready for encoding/json.
type Report struct {
	Lines     int     `json:"lines"`
	Covered   int     `json:"covered"`
	Percent   float64 `json:"percent"` // rounded down to a tenth
	Uncovered []Line  `json:"uncovered"`
}

// Report adds the tally up. With no lines to cover, all are covered.
func (t *Tally) Report() Report {
	r := Report{Lines: len(t.lines), Percent: 100, Uncovered: []Line{}}
	for _, line := range t.lines {
		if !line.acted {
			r.Uncovered = append(r.Uncovered, *line)
		}
	}
	slices.SortFunc(r.Uncovered, func(a, b Line) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule),
		)
	})
	r.Covered = r.Lines - len(r.Uncovered)
	if r.Lines > 0 {
		r.Percent = float64(1000*r.Covered/r.Lines) / 10
	}
	return r
}

// Meets reports whether the coverage, with no rounding, is at least a percentage.
func (r Report) Meets(percent *big.Rat) bool {
	return r.Lines == 0 || big.NewRat(100*int64(r.Covered), int64(r.Lines)).Cmp(percent) >= 0
}

// String sums the report up.
func (r Report) String() string {
	return fmt.Sprintf("%d of %d rule lines acted (%.1f%%)", r.Covered, r.Lines, r.Percent)
}
