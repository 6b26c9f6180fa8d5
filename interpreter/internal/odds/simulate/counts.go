package simulate

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// counts holds how often each outcome has ended with each value.
type counts struct {
	board *board.Board
	start []program.Value
	cells []histogram     // by cell
	joint map[string]*int // by the measures' values, as 8 bytes each; nil if it is not wanted
	key   []byte

	losses [2]lossSpread // by side
	net    lossSpread
	scores scores

	tallies  int // the different values that are counted, but for the small ones
	reported []board.Cell
	cutShort int // trials that are not counted, since they did not end
}

// mostTallies limits the different values that a simulation lists. A combination has one for each measure.
const mostTallies = 1_000_000

// A histogram counts the values of a cell. Most cells end as they began, and those trials are just left over.
type histogram struct {
	small [8]int
	other map[program.Value]int
}

func newCounts(b *board.Board, joint bool) *counts {
	c := &counts{board: b, start: b.StartState(), cells: make([]histogram, len(b.Cells))}
	for _, side := range board.Sides {
		c.losses[side] = newLossSpread(b, side)
	}
	c.net = newLossSpread(b, program.Defending, program.Attacking)
	for _, outcome := range b.Reported() {
		if outcome.Cell == outcome.Cells()[0] {
			c.reported = append(c.reported, outcome.Cells()...)
		}
	}
	slices.Sort(c.reported)
	c.reported = slices.Compact(c.reported)
	if joint {
		c.joint = map[string]*int{}
	}
	return c
}

func (c *counts) addValue(cell board.Cell, value program.Value, times int) {
	h := &c.cells[cell]
	if uint64(value) < uint64(len(h.small)) {
		h.small[value] += times
		return
	}
	if h.other == nil {
		h.other = map[program.Value]int{}
	}
	known := len(h.other)
	h.other[value] += times
	c.addTallies(len(h.other) - known)
}

// addTallies gives the same error on any number of cores, since no core's counts have more values than the whole.
func (c *counts) addTallies(more int) {
	c.tallies += more
	if c.tallies > mostTallies {
		const format = "these trials end with more than %d different values in all, which is too many to list"
		machine.Stop(grammar.Errorf(c.board.Span, "limit", format, mostTallies).
			WithHint("Ask for fewer trials, or declare as `local` each state whose odds are not wanted."))
	}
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
	for _, cell := range c.reported {
		if state[cell] != c.start[cell] {
			c.addValue(cell, state[cell], 1)
		}
	}
	for side := range c.losses {
		c.losses[side].add(state)
	}
	c.net.add(state)
	c.scores.add(state)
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
		c.addTallies(len(c.board.Measures))
		count = new(int)
		c.joint[string(key)] = count
	}
	*count += times
}

func (c *counts) merge(other *counts) {
	c.cutShort += other.cutShort
	for _, i := range c.reported {
		for value, times := range other.cells[i].all() {
			c.addValue(i, value, times)
		}
	}
	for side := range c.losses {
		c.losses[side].merge(&other.losses[side])
	}
	c.net.merge(&other.net)
	c.scores.merge(&other.scores)
	for key, times := range other.joint {
		c.addJoint([]byte(key), *times)
	}
}

func (c *counts) odds(trials int) *chance.Odds {
	odds := &chance.Odds{Cells: make([]chance.Distribution, len(c.board.Cells))}
	odds.CutShort = c.cutShort
	if c.cutShort > 0 {
		odds.Endless = chance.Estimate(float64(c.cutShort)/float64(trials), trials)
	}
	for _, outcome := range c.board.Reported() {
		first := outcome.Cells()[0]
		if first != outcome.Cell {
			odds.Cells[outcome.Cell] = odds.Cells[first]
			continue
		}
		// A trial gives like teams one share between them. That varies no more than a single team's fate would.
		seen := map[program.Value]float64{}
		cells := outcome.Cells()
		for _, cell := range cells {
			unchanged := trials - c.cutShort
			for value, times := range c.cells[cell].all() {
				seen[value] += float64(times)
				unchanged -= times
			}
			if unchanged > 0 {
				seen[c.start[cell]] += float64(unchanged)
			}
		}
		for value := range seen {
			seen[value] /= float64(len(cells))
		}
		odds.Cells[outcome.Cell] = estimate(seen, trials, c.cutShort == 0)
	}
	for side := range c.losses {
		odds.LossMargins[side] = c.losses[side].margin(trials)
	}
	odds.NetMargin = c.net.margin(trials)
	odds.Goal = c.scores.mean(trials, c.cutShort)
	for key, times := range c.joint {
		combination := chance.Combination{Chance: chance.Estimate(float64(*times)/float64(trials), trials)}
		for value := range slices.Chunk([]byte(key), 8) {
			combination.Values = append(combination.Values, int64(binary.BigEndian.Uint64(value)))
		}
		odds.Joint = append(odds.Joint, combination)
	}
	slices.SortFunc(odds.Joint, func(a, b chance.Combination) int { return slices.Compare(a.Values, b.Values) })
	return odds
}

func estimate(seen map[program.Value]float64, trials int, allEnded bool) chance.Distribution {
	d := chance.Distribution{Values: slices.Sorted(maps.Keys(seen))}
	for _, value := range d.Values {
		d.Chances = append(d.Chances, chance.Estimate(seen[value]/float64(trials), trials))
	}
	if allEnded {
		d.Mean = meanOf(seen, trials)
	}
	return d
}
