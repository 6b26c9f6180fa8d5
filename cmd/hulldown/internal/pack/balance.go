package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A Balance is what the house rules do to one fight. A comparison is nil if the fight cannot be played on both sides
// of it, as when a house rule brings in the play.
type Balance struct {
	All      result.Result      // under every house rule
	beside   []string           // the fight's own rules, if they add to the pack's
	together *result.Comparison // from none to all
	alone    []*result.Comparison
	last     []*result.Comparison // from all the others to all
}

// An Answer works out odds as [result.Store.Ask] does. It must be safe for concurrent use.
type Answer func(...*interpreter.Fight) ([]result.Result, error)

// A selection has a byte for each house rule, which is 1 if the rule is in force.
type selection string

func (p *Pack) selecting(isInForce func(rule int) bool) selection {
	flags := make([]byte, len(p.house.Rules))
	for i := range flags {
		if isInForce(i) || len(p.house.Rules[i].Revisions) == 0 { // which spares playing without it
			flags[i] = 1
		}
	}
	return selection(flags)
}

// A plan holds the selections that every fight is played under.
type plan struct {
	all, none     selection
	alone, others []selection // for each rule
}

func (p *Pack) plan() plan {
	made := plan{all: p.selecting(func(int) bool { return true }), none: p.selecting(func(int) bool { return false })}
	for i := range p.house.Rules {
		made.alone = append(made.alone, p.selecting(func(rule int) bool { return rule == i }))
		made.others = append(made.others, p.selecting(func(rule int) bool { return rule != i }))
	}
	return made
}

func (p plan) distinct() []selection {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat([]selection{p.all, p.none}, p.alone, p.others))))
}

// PlaysOfEach counts the odds that weighing one fight works out.
func (p *Pack) PlaysOfEach() int { return len(p.plan().distinct()) }

// Weigh adds a standard fight to the pack. It is played by some rules that include the pack's own.
func (p *Pack) Weigh(ctx context.Context, s *interpreter.Scenario, rules *interpreter.Ruleset, answer Answer,
) (Balance, error) {
	if _, err := rules.SetUp(ctx, s); err != nil {
		return Balance{}, err
	}
	plan := p.plan()
	selections := plan.distinct()
	type outcome struct {
		result.Result
		err error
	}
	outcomes := result.MapOnEveryCore(selections, func(chosen selection) (o outcome) {
		o.Result, o.err = p.play(ctx, s, rules, chosen, answer)
		return o
	})
	results := map[selection]result.Result{}
	for i, o := range outcomes {
		_, isOfFiles := errors.AsType[grammar.Diagnostics](o.err)
		if o.err != nil && (selections[i] == plan.all || !isOfFiles) {
			return Balance{}, o.err
		}
		o.Name = s.Name()
		results[selections[i]] = o.Result
	}
	compare := func(before, after selection) *result.Comparison {
		if results[before].Odds == nil || results[after].Odds == nil {
			return nil
		}
		return new(result.Compare(results[before], results[after]))
	}
	b := Balance{All: results[plan.all], together: compare(plan.none, plan.all)}
	if len(rules.Sources()) > len(p.rules.Sources()) {
		b.beside = result.Map(s.Rules(), path.Base)
	}
	for i := range p.house.Rules {
		b.alone = append(b.alone, compare(plan.none, plan.alone[i]))
		b.last = append(b.last, compare(plan.others[i], plan.all))
	}
	p.balances = append(p.balances, b)
	return b, nil
}

func (p *Pack) play(ctx context.Context, s *interpreter.Scenario, rules *interpreter.Ruleset, chosen selection,
	answer Answer,
) (result.Result, error) {
	var omitted []interpreter.HouseRule
	for i, rule := range p.house.Rules {
		if chosen[i] == 0 {
			omitted = append(omitted, rule)
		}
	}
	fewer, err := rules.Without(omitted...)
	if err != nil {
		return result.Result{}, err
	}
	fight, err := fewer.SetUpBeside(ctx, s, rules)
	if err != nil {
		return result.Result{}, err
	}
	results, err := answer(fight)
	if err != nil {
		return result.Result{}, err
	}
	return results[0], nil
}

// IsSimulated reports whether the fight is past the budget under any of the rules.
func (b Balance) IsSimulated() bool {
	results := []result.Result{b.All}
	for _, c := range slices.Concat(b.alone, b.last) {
		if c != nil {
			results = append(results, c.Results...)
		}
	}
	return slices.ContainsFunc(results, func(r result.Result) bool { return r.Trials > 0 })
}

// A gauge is one figure that a fight is judged by.
type gauge struct {
	name  string
	topic string
	value string // whose chance it is, or empty for the mean
}

// gaugesOf lists the figures of a comparison that members may care for, the most telling first.
func gaugesOf(topics []result.Topic) []gauge {
	var gauges []gauge
	for _, t := range topics {
		name := capital(words(t.Name))
		if t.IsState() {
			name = capital(words(t.Owner)) + ": " + words(t.Attribute)
		} else if title, _ := titled(paragraphsOf(t.Doc)); title != "" && !t.IsVerdict() || t.Flag {
			name = cmp.Or(title, name)
		}
		switch {
		case t.Numeric:
			gauges = append(gauges, gauge{name + ", on average", t.Name, ""})
		case t.Flag:
			gauges = append(gauges, gauge{name, t.Name, "true"})
		default:
			for _, value := range result.Values(t) {
				gauges = append(gauges, gauge{fmt.Sprintf("%s: %s", name, words(value)), t.Name, value})
			}
		}
	}
	return gauges
}

// read gives the gauge's figure in each result of some topics. They are nil where it has none.
func (g gauge) read(topics []result.Topic) []*result.Figure {
	i := slices.IndexFunc(topics, func(t result.Topic) bool { return t.Name == g.topic })
	switch {
	case i < 0:
		return make([]*result.Figure, 2)
	case g.value == "":
		return topics[i].Means()
	}
	return topics[i].Chances(g.value)
}

// moves reports whether a comparison moves the gauge, and by more than the luck of a simulation could.
func (g gauge) moves(c *result.Comparison) bool {
	if c == nil || g.isOnlyCounted(c) {
		return false
	}
	figures := g.read(c.Topics)
	change := result.Change(figures[0], figures[1])
	if change == nil {
		return figures[0] != nil || figures[1] != nil
	}
	luck := 0.0
	for _, figure := range figures {
		if figure.Simulated {
			luck += figure.Margin()
		}
	}
	return max(change.Float, -change.Float) > luck
}

// isOnlyCounted reports whether the gauge is a measure that one side lacks. To count something is not to change it.
func (g gauge) isOnlyCounted(c *result.Comparison) bool {
	measures := func(r result.Result) bool {
		return slices.ContainsFunc(r.Outcomes, func(d interpreter.Distribution) bool {
			return d.Name == g.topic && d.Kind == interpreter.Measure
		})
	}
	return measures(c.Before) != measures(c.After)
}

// firstMoved finds the most telling gauge that any of some comparisons moves.
func firstMoved(comparisons ...*result.Comparison) (gauge, bool) {
	known := result.Filter(comparisons, func(c *result.Comparison) bool { return c != nil })
	if len(known) == 0 {
		return gauge{}, false
	}
	for _, g := range gaugesOf(known[len(known)-1].Topics) {
		if slices.ContainsFunc(known, g.moves) {
			return g, true
		}
	}
	return gauge{}, false
}
