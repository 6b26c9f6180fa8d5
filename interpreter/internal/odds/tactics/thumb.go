package tactics

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Thumb is a rule of thumb: a preference, or else a question whose answer says which of two rules to follow.
type Thumb struct {
	Preference
	Sign         *Sign // nil if there is no question
	Cut          program.Value
	Below, Above *Thumb // for when the sign is less than the cut, and when it is not
}

// thumbDepth is as many questions as a player would keep in mind.
const thumbDepth = 2

func (t *Thumb) leaf(at machine.Situation) Preference {
	var state []program.Value
	if t.Sign != nil {
		state = at.State()
	}
	for t.Sign != nil {
		if t.Sign.read(at, state) < t.Cut {
			t = t.Below
		} else {
			t = t.Above
		}
	}
	return t.Preference
}

// A Case is one way through a rule of thumb.
type Case struct {
	Conditions []Condition
	Preference
}

// A Condition says that a sign is at least some value, or else that it is less.
type Condition struct {
	*Sign
	Value   program.Value
	AtLeast bool
}

// Cases lists the ways through the rule. The last has no conditions, and stands for all that end as most do.
func (t *Thumb) Cases() []Case {
	cases := t.appendCases(nil, nil)
	count := func(c Case) (times int) {
		for _, other := range cases {
			times += int(program.FlagOf(other.equals(c.Preference)))
		}
		return times
	}
	slices.Reverse(cases)
	commonest := slices.MaxFunc(cases, func(a, b Case) int { return cmp.Compare(count(a), count(b)) })
	slices.Reverse(cases)
	cases = slices.DeleteFunc(cases, func(c Case) bool { return c.equals(commonest.Preference) })
	return append(cases, Case{Preference: commonest.Preference})
}

func (t *Thumb) appendCases(cases []Case, path []Condition) []Case {
	if t.Sign == nil {
		return append(cases, Case{path, t.Preference})
	}
	with := func(atLeast bool) []Condition {
		// A second question of the same sign may make the first needless.
		isNeedless := func(c Condition) bool { return c.Sign == t.Sign && c.AtLeast == atLeast }
		return append(slices.DeleteFunc(slices.Clone(path), isNeedless), Condition{t.Sign, t.Cut, atLeast})
	}
	return t.Above.appendCases(t.Below.appendCases(cases, with(false)), with(true))
}

// A fitter grows a rule of thumb greedily, by the question that saves the most at each step.
type fitter struct {
	signs       []Sign
	preferences []Preference // the simplest first
	noticeable  float64
}

func newFitter(c *Counsel, signs []Sign, noticeable float64) fitter {
	const mostToRank = 6
	f := fitter{signs: signs, noticeable: noticeable}
	if c.Line.Block.Kind == grammar.Order {
		f.preferences = []Preference{{}, {Least: true}}
	}
	for _, option := range c.options {
		f.preferences = append(f.preferences, Preference{Options: []program.Value{option}})
	}
	if len(c.options) > 2 && len(c.options) <= mostToRank && c.Line.Block.Kind == grammar.Table {
		for _, first := range c.options {
			for _, second := range c.options {
				if second != first {
					f.preferences = append(f.preferences, Preference{Options: []program.Value{first, second}})
				}
			}
		}
	}
	return f
}

// lossesOf gives what each preference loses at a sample.
func (f fitter) lossesOf(s sample) []float64 {
	losses := make([]float64, len(f.preferences))
	for i, preference := range f.preferences {
		losses[i] = s.losses[preference.Among(s.options)]
	}
	return losses
}

func addTo(sums, terms []float64) {
	for i, term := range terms {
		sums[i] += term
	}
}

func (f fitter) fit(samples []sample, depth int) *Thumb {
	losses := make([][]float64, len(samples))
	total := make([]float64, len(f.preferences))
	for i, s := range samples {
		losses[i] = f.lossesOf(s)
		addTo(total, losses[i])
	}
	least := slices.Min(total)
	simplest := slices.IndexFunc(total, func(loss float64) bool { return loss <= least+f.noticeable/10 })
	t := &Thumb{Preference: f.preferences[simplest]}
	toBeat := least - f.noticeable
	asked := -1
	for sign := 0; sign < len(f.signs) && depth > 0 && toBeat > 0; sign++ {
		if value, loss := f.bestCut(samples, losses, total, sign); loss < toBeat {
			asked = sign
			t.Cut = value
			toBeat = loss - f.noticeable/10
		}
	}
	if asked < 0 {
		return t
	}
	isBelow := func(s sample) bool { return s.answers[asked] < t.Cut }
	t.Sign = &f.signs[asked]
	t.Below = f.fit(slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !isBelow(s) }), depth-1)
	t.Above = f.fit(slices.DeleteFunc(slices.Clone(samples), isBelow), depth-1)
	return t
}

// bestCut finds the value of a sign at which it is best to part some samples, and what is then lost.
func (f fitter) bestCut(samples []sample, losses [][]float64, total []float64, sign int) (program.Value, float64) {
	byValue := map[program.Value][]float64{}
	for i, s := range samples {
		if byValue[s.answers[sign]] == nil {
			byValue[s.answers[sign]] = make([]float64, len(total))
		}
		addTo(byValue[s.answers[sign]], losses[i])
	}
	var cut program.Value
	least := math.Inf(1)
	below := make([]float64, len(total))
	above := make([]float64, len(total))
	values := slices.Sorted(maps.Keys(byValue))
	for i, value := range values[1:] {
		addTo(below, byValue[values[i]])
		for j := range above {
			above[j] = total[j] - below[j]
		}
		if loss := slices.Min(below) + slices.Min(above); loss < least {
			cut = value
			least = loss
		}
	}
	return cut, least
}
