package result

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hulldown/hulldown/interpreter"
)

// A Topic is one outcome in each of some results.
type Topic struct {
	interpreter.Outcome
	Versions []*Distribution // by result; nil in one that lacks the outcome
	Moved    bool            // in a comparison
	// Inner says that [Fold] has put it between the first and the last rows of its entry.
	Inner bool
}

// topicsOf follows each outcome through some lists of them, in the order in which it first comes.
func topicsOf(lists ...[]*Distribution) []Topic {
	var topics []Topic
	index := map[string]int{}
	for i, list := range lists {
		for _, d := range inReadingOrder(list) {
			if _, known := index[d.Name]; !known {
				index[d.Name] = len(topics)
				topics = append(topics, Topic{Outcome: d.Outcome, Versions: make([]*Distribution, len(lists))})
			}
			topics[index[d.Name]].Versions[i] = d
		}
	}
	return topics
}

// inReadingOrder keeps the report's order but for one thing. Under a verdict, the measure that counts the defenders'
// losses is the first of the counts, though a play's own report comes before the common one that has it.
func inReadingOrder(list []*Distribution) []*Distribution {
	first := slices.IndexFunc(list, func(d *Distribution) bool { return d.Numeric })
	losses := slices.IndexFunc(list, func(d *Distribution) bool { return d.Counting && d.Numeric })
	if first <= 0 || losses <= first {
		return list
	}
	return slices.Concat(list[:first], list[losses:losses+1], list[first:losses], list[losses+1:])
}

// Values lists those that can occur in any of some topics.
func Values(topics ...Topic) []string {
	return valuesOf(slices.Concat(Map(topics, func(t Topic) []*Distribution { return t.Versions })...))
}

// Chances gives the chance of a value in each result.
func (t Topic) Chances(value string) []*Figure {
	return Map(t.Versions, func(d *Distribution) *Figure { return d.Exactly(value) })
}

// AtLeast gives the chance of a number or more in each result.
func (t Topic) AtLeast(value string) []*Figure { return t.Within(Span{number(value), Unbounded}) }

// Within gives the chance of some numbers in each result.
func (t Topic) Within(s Span) []*Figure {
	return Map(t.Versions, func(d *Distribution) *Figure { return d.Within(s) })
}

// Means gives the mean in each result.
func (t Topic) Means() []*Figure { return Map(t.Versions, (*Distribution).Average) }

// IsVerdict reports whether it is a measure that is no number.
func (t Topic) IsVerdict() bool { return t.Kind == interpreter.Measure && !t.Numeric }

// IsCount reports whether it is a measure that is a number.
func (t Topic) IsCount() bool { return t.Kind == interpreter.Measure && t.Numeric }

// IsState reports whether it is neither a measure nor the hits.
func (t Topic) IsState() bool { return t.Attribute != "" }

// IsPartial reports whether any result leaves some of its values out.
func (t Topic) IsPartial() bool {
	return slices.ContainsFunc(t.Versions, func(d *Distribution) bool { return d != nil && d.Partial })
}

// isEventful reports whether a state can change, or a total can be anything but 0.
func (t Topic) isEventful() bool {
	return t.Moved || t.IsPartial() || slices.ContainsFunc(t.Versions, func(d *Distribution) bool {
		return d != nil && slices.ContainsFunc(d.Values, func(c interpreter.Chance) bool { return c.Value != d.start() })
	})
}

// start is the value before play. A total starts at 0.
func (d *Distribution) start() string {
	if d.Attribute == "" {
		return "0"
	}
	return d.Start
}

// Spans shares a count's values out among the rows of one chart. In a long chart, each tail that is too thin to see
// takes one row, and the rest go in groups of equal size. Where some values are not listed, the last row takes them.
func (t Topic) Spans() []Span {
	const (
		shortChart = 12
		longChart  = 24
		thinTail   = 0.001
	)
	chances := map[int64]float64{}
	unlisted := int64(Unbounded) // the first number that some result leaves out
	for _, d := range t.Versions {
		if len(d.Values) == 0 && d.Partial {
			return nil
		}
		if d.Partial {
			unlisted = min(unlisted, number(d.Values[len(d.Values)-1].Value)+1)
		}
		for _, chance := range d.Values {
			n := number(chance.Value)
			chances[n] = max(chances[n], chance.Float)
		}
	}
	values := slices.Sorted(maps.Keys(chances))
	if unlisted < Unbounded {
		values = Filter(values, func(n int64) bool { return n < unlisted })
	}
	start := 0
	end := len(values)
	size := 1
	if len(values) > shortChart {
		for tail := 0.0; start < end-1 && tail+chances[values[start]] < thinTail; start++ {
			tail += chances[values[start]]
		}
		for tail := 0.0; start < end-1 && tail+chances[values[end-1]] < thinTail; end-- {
			tail += chances[values[end-1]]
		}
		size = (end - start + longChart - 1) / longChart
	}
	groups := slices.AppendSeq([][]int64{values[:start]}, slices.Chunk(values[start:end], size))
	var spans []Span
	for _, group := range append(groups, values[end:]) {
		if len(group) > 0 {
			spans = append(spans, Span{group[0], group[len(group)-1]})
		}
	}
	if unlisted < Unbounded && end < len(values) {
		spans[len(spans)-1].High = Unbounded
	} else if unlisted < Unbounded {
		spans = append(spans, Span{unlisted, Unbounded})
	}
	return spans
}

// A Summary is what is worth saying of one fight: under one set of rules, or before and after a change.
type Summary struct {
	Results  []Result
	Measures []Topic
	Hits     *Topic    // nil if none can be scored, unless there is nothing else to tell
	Fates    [][]Topic // for each attribute, the owners that are worth a row
}

// Summary picks what is worth saying of a result.
func (r Result) Summary() Summary { return summarise(topicsOf(r.Distributions()), r) }

func summarise(topics []Topic, results ...Result) Summary {
	s := Summary{Results: results}
	s.Measures = Filter(topics, func(t Topic) bool { return t.Kind == interpreter.Measure })
	nothingElse := len(s.Measures) == 0 && !slices.ContainsFunc(results, Result.HasPoints)
	for i, t := range topics {
		if t.Kind == interpreter.HitCount && (t.isEventful() || nothingElse) {
			s.Hits = &topics[i]
		}
	}
	attribute := func(t Topic) interpreter.Outcome { return interpreter.Outcome{Kind: t.Kind, Attribute: t.Attribute} }
	for i, states := range GroupBy(Filter(topics, Topic.IsState), attribute) {
		shown := Filter(states, Topic.isEventful)
		// That nothing can touch a team is news if it is under attack. So the first state of teams
		// is given for every defender, and for every attacker if any is in danger.
		if i == 0 && states[0].Kind == interpreter.TeamState {
			inDanger := slices.ContainsFunc(shown, func(t Topic) bool { return t.Attacker })
			shown = Filter(states, func(t Topic) bool { return !t.Attacker || inDanger })
		}
		if len(shown) > 0 {
			s.Fates = append(s.Fates, shown)
		}
	}
	return s
}

// MayNotEnd reports whether some plays of any result have no end.
func (s Summary) MayNotEnd() bool { return slices.ContainsFunc(s.Results, Result.MayNotEnd) }

// Fold joins the teams of an entry that come in turn and whose states read alike. The first of them then stands
// for all, with an owner such as "scout-1..3". The states are of one attribute, and reading says how each is shown.
func Fold(states []Topic, reading func(Topic) string) []Topic {
	var folded []Topic
	for _, teams := range GroupBy(states, func(t Topic) interpreter.Outcome { return entryOf(t.Outcome) }) {
		if len(teams) == 1 {
			folded = append(folded, teams[0])
			continue
		}
		start := len(folded)
		readings := Map(teams, reading)
		for i := 0; i < len(teams); {
			first := teams[i]
			n := 1
			for first.Number > 0 && i+n < len(teams) && teams[i+n].Number == first.Number+n && readings[i+n] == readings[i] {
				n++
			}
			if n > 1 {
				first.Owner = fmt.Sprintf("%s-%d..%d", first.Entry, first.Number, first.Number+n-1)
				if first.Weapon != "" {
					first.Owner += "." + first.Weapon
				}
				first.Name = first.Owner + "." + first.Attribute
			}
			i += n
			first.Inner = len(folded) > start && i < len(teams)
			folded = append(folded, first)
		}
	}
	return folded
}

// entryOf is the same for one state of all the teams of an entry, or of their weapons of one name.
// Any other outcome has a value of its own.
func entryOf(o interpreter.Outcome) interpreter.Outcome {
	if o.Entry == "" {
		return interpreter.Outcome{Name: o.Name}
	}
	return interpreter.Outcome{Entry: o.Entry, Weapon: o.Weapon, Attribute: o.Attribute}
}
