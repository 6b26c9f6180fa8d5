package chance

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Meter is told of work before it is done, and stops it with a panic if it is too much.
type Meter = dice.Meter

// A Calculator combines spreads. Long sums make many that are used just once, so it takes
// those back and makes new ones from their memory.
type Calculator[W any] struct {
	Numbers Arithmetic[W]
	Meter   Meter

	recycled    []Spread[W]
	runs, spare []run
}

// Recycle takes back a spread that this calculator made, and that is of no further use.
func (c *Calculator[W]) Recycle(s Spread[W]) { c.recycled = append(c.recycled, s) }

// blank makes a spread with weights of 0, for the values in c.runs.
func (c *Calculator[W]) blank() (s Spread[W]) {
	if last := len(c.recycled) - 1; last >= 0 {
		s = c.recycled[last]
		c.recycled = c.recycled[:last]
	}
	size := count(c.runs)
	s.runs = append(s.runs[:0], c.runs...)
	s.Weights = slices.Grow(s.Weights[:0], size)[:size]
	c.Numbers.Clear(s.Weights)
	return s
}

// Point makes a spread with one value.
func (c *Calculator[W]) Point(value program.Value, weight *W) Spread[W] {
	c.runs = append(c.runs[:0], run{value, value + 1})
	s := c.blank()
	c.Numbers.Add(&s.Weights[0], weight)
	return s
}

// Add adds two shares of one distribution.
func (c *Calculator[W]) Add(a, b Spread[W]) Spread[W] {
	c.runs = union(c.runs[:0], a.runs, b.runs, run{0, 1})
	sum := c.blank()
	c.Meter.Spend(len(sum.Weights) * (4 + c.Numbers.Bytes(&a.Weights[0])))
	for _, share := range [...]Spread[W]{a, b} {
		sum.lineUp(share, 0, func(sums, terms []W) {
			for i := range terms {
				c.Numbers.Add(&sums[i], &terms[i])
			}
		})
	}
	c.Numbers.Align(sum.Weights)
	return sum
}

// Convolve gives the spread of the sum of two independent numbers.
func (c *Calculator[W]) Convolve(long, short Spread[W]) Spread[W] {
	if len(short.Weights) > len(long.Weights) {
		long, short = short, long
	}
	a := &long.Weights[0]
	b := &short.Weights[0]
	c.Meter.Spend(len(short.Weights) * (len(long.Weights)*c.Numbers.Cost(a, b) + 20*len(long.runs)))
	c.runs = c.runs[:0]
	for _, shifts := range short.runs {
		wider := union(c.spare[:0], c.runs, long.runs, shifts)
		c.spare = c.runs
		c.runs = wider
		c.Meter.Spend(5 * len(c.runs))
		c.Meter.Fit(64 * len(c.runs))
	}
	c.Meter.Fit(3 * count(c.runs) * max(c.Numbers.Bytes(a), c.Numbers.Bytes(b)))
	total := c.blank()
	by := short.Weights
	for _, shifts := range short.runs {
		for shift := shifts.start; shift < shifts.end; shift++ {
			total.lineUp(long, shift, func(sums, terms []W) { c.Numbers.AddScaled(sums, terms, &by[0]) })
			by = by[1:]
		}
	}
	return total
}

// Sum gives the spread of the sum of any number of independent numbers.
func (c *Calculator[W]) Sum(addends []Spread[W]) Spread[W] {
	total := addends[0]
	for i, addend := range addends[1:] {
		last := total
		total = c.Convolve(last, addend)
		if i > 0 {
			c.Recycle(last)
		}
	}
	return total
}
