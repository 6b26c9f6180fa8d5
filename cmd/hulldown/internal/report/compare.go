package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/figures"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A Comparison is one scenario under two sets of rules.
type Comparison struct {
	Before, After Result
	file          string
	changes       []interpreter.Change
	pairs         []pair
	shift         float64 // the largest of its pairs'
}

// Compare pairs off the outcomes of a scenario in a file.
func Compare(file string, before, after Result, changes []interpreter.Change) Comparison {
	c := Comparison{Before: before, After: after, file: file, changes: changes, pairs: pairsOf(before, after)}
	c.shift = math.Abs(figures.Minus(after.Endless, before.Endless).Float)
	for _, p := range c.pairs {
		c.shift = max(c.shift, p.shift)
	}
	return c
}

func (c Comparison) moved() bool {
	return c.shift > 0 || slices.ContainsFunc(c.pairs, func(p pair) bool { return p.moved || !p.isShared() })
}

func (c Comparison) mayNotEnd() bool { return c.Before.mayNotEnd() || c.After.mayNotEnd() }

func (c Comparison) used() []interpreter.Change {
	return slices.DeleteFunc(slices.Clone(c.changes), func(change interpreter.Change) bool { return !change.Used })
}

// WriteComparisons writes what `compare` prints, with the scenario that moved furthest first.
func (o Output) WriteComparisons(comparisons []Comparison) error {
	ranked := slices.SortedStableFunc(slices.Values(comparisons), func(a, b Comparison) int { return cmp.Compare(b.shift, a.shift) })
	switch {
	case o.Format == JSON:
		return writeLines(o, ranked, Comparison.json)
	case o.Format == CSV:
		return writeComparisonsCSV(o, ranked)
	case len(ranked) == 1:
		return o.writePages([]sheet.Page{ranked[0].page()})
	}
	pages := []sheet.Page{ranking(ranked)}
	if o.Format == Text {
		pages[0].Notes = append(pages[0].Notes, "Add --name to see one scenario in full.")
		return o.writePages(pages)
	}
	for _, c := range ranked {
		if c.moved() {
			pages = append(pages, c.page())
		}
	}
	return o.writePages(pages)
}

type comparisonJSON struct {
	Name        string          `json:"name"`
	File        string          `json:"file"`
	Moved       bool            `json:"moved"`
	Shift       float64         `json:"shift"`
	Before      sideJSON        `json:"before"`
	After       sideJSON        `json:"after"`
	Differences differencesJSON `json:"differences"`
	Changes     []changeJSON    `json:"changes"`
}

type sideJSON struct {
	resultJSON
	Rules   []string `json:"rules"`
	Ignored []string `json:"ignored"`
	Set     []string `json:"set,omitempty"`
}

type differencesJSON struct {
	Endless  *figures.Number                                `json:"endless,omitzero"`
	Outcomes figures.Object[figures.Object[figures.Number]] `json:"outcomes"`
	Means    figures.Object[figures.Number]                 `json:"means"`
}

type changeJSON struct {
	Rule   string       `json:"rule"`
	Verb   grammar.Verb `json:"verb"`
	Before string       `json:"before,omitempty"`
	After  string       `json:"after,omitempty"`
	File   string       `json:"file"`
	Line   int          `json:"line"`
}

func (c Comparison) json() comparisonJSON {
	side := func(r Result) sideJSON { return sideJSON{r.json(), r.Rules, r.Ignored, r.Set} }
	out := comparisonJSON{
		Name: c.After.Name, File: c.file, Moved: c.moved(), Shift: c.shift,
		Before: side(c.Before), After: side(c.After),
	}
	if c.mayNotEnd() {
		out.Differences.Endless = new(figures.Number(figures.Minus(c.After.Endless, c.Before.Endless)))
	}
	for _, p := range c.pairs {
		if !p.moved {
			continue
		}
		var chances figures.Object[figures.Number]
		for _, value := range p.values() {
			if before, after := chanceIn(p.before, value), chanceIn(p.after, value); before != nil && after != nil {
				chances.Add(value, figures.Number(figures.Minus(*after, *before)))
			}
		}
		out.Differences.Outcomes.Add(p.Name, chances)
		if before, after := c.Before.meanOf(p.before), c.After.meanOf(p.after); before != nil && after != nil {
			out.Differences.Means.Add(p.Name, figures.Number(figures.Minus(*after, *before)))
		}
	}
	for _, change := range c.used() {
		at := change.Span.Position()
		out.Changes = append(out.Changes, changeJSON{change.Rule, change.Verb, change.Before, change.After, at.File, at.Line})
	}
	return out
}
