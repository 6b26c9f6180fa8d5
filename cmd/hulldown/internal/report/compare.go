package report

import (
	"cmp"
	"math"
	"math/big"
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

// A pair is one outcome on both sides.
type pair struct {
	before, after interpreter.Distribution
	// shift is the most by which the chance of any set of its values moved. It is 0 only if none did.
	shift float64
}

// Compare pairs off the outcomes of a scenario in a file. An outcome that one side lacks stays there as it starts.
func Compare(file string, before, after Result, changes []interpreter.Change) Comparison {
	c := Comparison{Before: before, After: after, file: file, changes: changes}
	old, fresh := byName(before.Outcomes), byName(after.Outcomes)
	for _, versions := range groupBy(slices.Concat(after.Outcomes, before.Outcomes), func(d interpreter.Distribution) string { return d.Name }) {
		p := pair{before: orStill(old, versions[0]), after: orStill(fresh, versions[0])}
		// An outcome whose type was changed has no means to compare.
		p.after.Numeric = p.before.Numeric && p.after.Numeric
		p.before.Numeric = p.after.Numeric
		for _, value := range valuesOf(p.before, p.after) {
			p.shift += math.Abs(figures.Minus(exactly(p.after, value), exactly(p.before, value)).Float) / 2
		}
		c.pairs, c.shift = append(c.pairs, p), max(c.shift, p.shift)
	}
	return c
}

func byName(outcomes []interpreter.Distribution) map[string]interpreter.Distribution {
	index := make(map[string]interpreter.Distribution, len(outcomes))
	for _, d := range outcomes {
		index[d.Name] = d
	}
	return index
}

// orStill finds an outcome on one side or, if it is not there, makes one that is sure to stay at its start.
func orStill(side map[string]interpreter.Distribution, like interpreter.Distribution) interpreter.Distribution {
	if d, found := side[like.Name]; found {
		return d
	}
	whole := func(n int64) interpreter.Figure {
		f := interpreter.Figure{Float: float64(n), Low: float64(n), High: float64(n)}
		if like.Values[0].Exact != nil {
			f.Exact = big.NewRat(n, 1)
		}
		return f
	}
	start := cmp.Or(like.Start, "0")
	return interpreter.Distribution{Outcome: like.Outcome, Values: []interpreter.Chance{{Value: start, Figure: whole(1)}}, Mean: whole(number(start))}
}

func (c Comparison) moved() bool { return c.shift > 0 }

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
	figures.Odds
	Rules   []string `json:"rules"`
	Ignored []string `json:"ignored"`
}

type differencesJSON struct {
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
	side := func(r Result) sideJSON { return sideJSON{r.json(), r.Rules, r.Ignored} }
	out := comparisonJSON{
		Name: c.After.Name, File: c.file, Moved: c.moved(), Shift: c.shift,
		Before: side(c.Before), After: side(c.After),
	}
	for _, p := range c.pairs {
		if p.shift == 0 {
			continue
		}
		var chances figures.Object[figures.Number]
		for _, value := range valuesOf(p.before, p.after) {
			chances.Add(value, figures.Number(figures.Minus(exactly(p.after, value), exactly(p.before, value))))
		}
		out.Differences.Outcomes.Add(p.after.Name, chances)
		if p.after.Numeric {
			out.Differences.Means.Add(p.after.Name, figures.Number(figures.Minus(p.after.Mean, p.before.Mean)))
		}
	}
	for _, change := range c.used() {
		at := change.Span.Position()
		out.Changes = append(out.Changes, changeJSON{change.Rule, change.Verb, change.Before, change.After, at.File, at.Line})
	}
	return out
}
