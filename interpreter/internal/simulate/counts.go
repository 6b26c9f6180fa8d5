package simulate

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/chance"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// counts holds how often each outcome has ended with each value.
type counts struct {
	board *board.Board
	start []program.Value
	cells []histogram     // by cell, as far as the last that is reported
	joint map[string]*int // by the measures' values, as 8 bytes each; nil if it is not wanted
	key   []byte
}

// A histogram counts the values of a cell. Most cells end as they began, and those trials are not counted but left over.
type histogram struct {
	small [8]int
	other map[program.Value]int
}

func newCounts(b *board.Board, joint bool) *counts {
	cells := slices.Max(b.Reported()) + 1
	c := &counts{board: b, start: b.StartState()[:cells], cells: make([]histogram, cells)}
	if joint {
		c.joint = map[string]*int{}
	}
	return c
}

func (h *histogram) add(value program.Value, times int) {
	if uint64(value) < uint64(len(h.small)) {
		h.small[value] += times
		return
	}
	if h.other == nil {
		h.other = map[program.Value]int{}
	}
	h.other[value] += times
}

// all gives every count above 0.
func (h *histogram) all() map[program.Value]int {
	all := map[program.Value]int{}
	maps.Copy(all, h.other)
	for value, times := range h.small {
		if times > 0 {
			all[program.Value(value)] = times
		}
	}
	return all
}

func (c *counts) add(state []program.Value) {
	state = state[:len(c.start)]
	for cell, start := range c.start {
		if state[cell] != start {
			c.cells[cell].add(state[cell], 1)
		}
	}
	if c.joint != nil {
		c.key = c.key[:0]
		for _, cell := range c.board.Measures {
			c.key = binary.BigEndian.AppendUint64(c.key, uint64(state[cell]))
		}
		c.addJoint(c.key, 1)
	}
}

func (c *counts) addJoint(key []byte, times int) {
	count := c.joint[string(key)]
	if count == nil {
		count = new(int)
		c.joint[string(key)] = count
	}
	*count += times
}

func (c *counts) merge(other *counts) {
	for i := range c.cells {
		for value, times := range other.cells[i].all() {
			c.cells[i].add(value, times)
		}
	}
	for key, times := range other.joint {
		c.addJoint([]byte(key), *times)
	}
}

func (c *counts) odds(trials int) *chance.Odds {
	odds := &chance.Odds{Cells: make([]chance.Distribution, len(c.board.Cells))}
	for _, cell := range c.board.Reported() {
		seen, unchanged := c.cells[cell].all(), trials
		for _, times := range seen {
			unchanged -= times
		}
		if unchanged > 0 {
			seen[c.start[cell]] = unchanged
		}
		odds.Cells[cell] = estimate(seen, trials)
	}
	for key, times := range c.joint {
		combination := chance.Combination{Chance: share(*times, trials)}
		for value := range slices.Chunk([]byte(key), 8) {
			combination.Values = append(combination.Values, int64(binary.BigEndian.Uint64(value)))
		}
		odds.Joint = append(odds.Joint, combination)
	}
	slices.SortFunc(odds.Joint, func(a, b chance.Combination) int { return slices.Compare(a.Values, b.Values) })
	return odds
}

// z95 is how many standard errors lie each side of an estimate in a 95% interval.
const z95 = 1.959963984540054

func estimate(seen map[program.Value]int, trials int) chance.Distribution {
	d, n := chance.Distribution{Values: slices.Sorted(maps.Keys(seen))}, float64(trials)
	var total, squares float64
	for _, value := range d.Values {
		d.Chances = append(d.Chances, share(seen[value], trials))
		total += float64(value) * float64(seen[value])
	}
	mean := total / n
	for _, value := range d.Values {
		squares += math.Pow(float64(value)-mean, 2) * float64(seen[value])
	}
	margin := z95 * math.Sqrt(squares/max(n-1, 1)/n)
	// Trials that all agree prove no certainty: a value that none of them gave would be at least 1 away.
	margin = max(margin, share(0, trials).High)
	d.Mean = chance.Figure{Float: mean, Low: mean - margin, High: mean + margin}
	if d.Values[0] >= 0 {
		d.Mean.Low = max(d.Mean.Low, 0)
	}
	return d
}

// share estimates a chance. Wilson's interval stays honest near 0 and 1, where the usual one shrinks to nothing.
func share(times, trials int) chance.Figure {
	n := float64(trials)
	p, pull := float64(times)/n, z95*z95/n
	centre, margin := (p+pull/2)/(1+pull), z95*math.Sqrt(p*(1-p)/n+pull/(4*n))/(1+pull)
	return chance.Figure{Float: p, Low: min(p, max(0, centre-margin)), High: max(p, min(1, centre+margin))}
}
