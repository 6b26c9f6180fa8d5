package exact

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A part is what one factor adds to an outcome. Equal parts are one pointer, even from different teams.
type part[W any] struct {
	table[W]
	id       int
	included int              // how often, while a term is being made
	spread   chance.Spread[W] // once it is needed; a part of one width always has the same strides
}

func (e *engine[W]) internPart(t table[W]) *part[W] {
	e.numbers.Reduce(t.weights)
	known := e.parts[string(e.keyOf(t))]
	if known == nil {
		known = &part[W]{table: t, id: len(e.parts)}
		e.parts[string(e.key)] = known
		e.budget.Hold(160 + 3*len(e.key) + t.size()*e.numbers.Bytes(&t.weights[0]))
	}
	return known
}

// A mixture is the distribution of an outcome over all worlds, not yet summed.
type mixture[W any] struct {
	terms    []term[W]
	index    chance.Index
	included []*part[W] // in the next term

	last         int
	lastIncluded []*part[W]
}

// A term stands for the worlds in which an outcome is the same constant plus the same independent parts.
type term[W any] struct {
	weight   W
	constant program.Value
	powers   []power[W] // by the id of their part
}

// A power is a part that is added several times.
type power[W any] struct {
	*part[W]
	times int
}

func (m *mixture[W]) include(p *part[W]) {
	if p != nil {
		m.included = append(m.included, p)
	}
}

// addTerm adds a world to a mixture, with the parts that have been included.
func (e *engine[W]) addTerm(m *mixture[W], constant program.Value, weight *W) {
	// Most cells end as they did in the world before, and need no key.
	if len(m.terms) == 0 || constant != m.terms[m.last].constant || !slices.Equal(m.included, m.lastIncluded) {
		m.lastIncluded = append(m.lastIncluded[:0], m.included...)
		m.last = e.findTerm(m, constant, e.numbers.Bytes(weight))
	}
	m.included = m.included[:0]
	e.numbers.Add(&m.terms[m.last].weight, weight)
}

func (e *engine[W]) findTerm(m *mixture[W], constant program.Value, weightBytes int) int {
	powers := e.powers[:0]
	for _, p := range m.included {
		if p.included == 0 {
			powers = append(powers, power[W]{part: p})
		}
		p.included++
	}
	for i, p := range powers {
		powers[i].times = p.included
		p.included = 0
	}
	slices.SortFunc(powers, func(a, b power[W]) int { return cmp.Compare(a.id, b.id) })
	e.powers = powers
	hash := chance.Hash(0).With(int64(constant))
	for _, p := range powers {
		hash = hash.With(int64(p.id)).With(int64(p.times))
	}
	matches := func(i int) bool { return m.terms[i].constant == constant && slices.Equal(m.terms[i].powers, powers) }
	i, isNew := m.index.Number(hash, matches)
	if isNew {
		m.terms = append(m.terms, term[W]{constant: constant, powers: append([]power[W](nil), powers...)})
		e.budget.Hold(128 + 24*len(powers) + weightBytes)
	}
	return i
}

// reach bounds the partial sums of a mixture, which can lie far beyond its final values if its parts cancel.
func (m *mixture[W]) reach(strides []program.Value) (farthest float64) {
	for _, t := range m.terms {
		reach := 0.0
		for _, p := range t.powers {
			for i, stride := range strides {
				var largest program.Value
				for row := range p.size() {
					largest = max(largest, p.at(row, i), -p.at(row, i))
				}
				reach += float64(largest) * float64(stride) * float64(p.times)
			}
		}
		farthest = max(farthest, reach)
	}
	return farthest
}

// sum sums a mixture, and uses it up. A row of a part counts as its values times the strides.
func (e *engine[W]) sum(m *mixture[W], strides []program.Value) chance.Spread[W] {
	s := summer[W]{engine: e, strides: strides}
	return s.sum(m.terms)
}

type summer[W any] struct {
	*engine[W]
	strides []program.Value
}

// sum takes out the parts that all the terms have, sums the two halves of what is left, and then puts
// those parts back, since ab + ac = a(b + c). Neighbouring terms differ by a hit or two, so the deeper
// it goes the less is left, and most convolutions are of short spreads.
func (s summer[W]) sum(terms []term[W]) chance.Spread[W] {
	var total chance.Spread[W]
	common := terms[0].powers
	if half := len(terms) / 2; half == 0 {
		total = s.calculator.Point(terms[0].constant, &terms[0].weight)
	} else {
		common = takeCommon(terms)
		first := s.sum(terms[:half])
		second := s.sum(terms[half:])
		total = s.calculator.Add(first, second)
		s.calculator.Recycle(first)
		s.calculator.Recycle(second)
	}
	for _, p := range common {
		for range p.times {
			last := total
			total = s.calculator.Convolve(last, s.spreadOf(p.part))
			s.calculator.Recycle(last)
		}
	}
	return total
}

// takeCommon takes from every term the parts that they all have, and gives those.
func takeCommon[W any](terms []term[W]) []power[W] {
	var common []power[W]
	for _, p := range terms[0].powers {
		for i := len(terms) - 1; i > 0 && p.times > 0; i-- { // the farthest term is the likeliest to lack it
			if own := terms[i].powerOf(p.part); own != nil {
				p.times = min(p.times, own.times)
			} else {
				p.times = 0
			}
		}
		if p.times > 0 {
			common = append(common, p)
			for i := range terms {
				terms[i].powerOf(p.part).times -= p.times
			}
		}
	}
	return common
}

func (t *term[W]) powerOf(p *part[W]) *power[W] {
	for i := range t.powers {
		if t.powers[i].part == p {
			return &t.powers[i]
		}
	}
	return nil
}

func (s summer[W]) spreadOf(p *part[W]) chance.Spread[W] {
	if p.spread.Weights != nil {
		return p.spread
	}
	values := make([]program.Value, p.size())
	for row := range values {
		for i, stride := range s.strides {
			values[row] += p.at(row, i) * stride
		}
	}
	p.spread = chance.Gather(s.numbers, values, p.weights)
	return p.spread
}
