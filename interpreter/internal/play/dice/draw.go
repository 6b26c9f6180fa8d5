// Package dice is the mathematics of throws. It knows nothing of rules or engines.
//
// A [Throw] is a roll with everything worked out but the dice: how many, of what sort, and what is re-rolled or kept.
// All chance reaches the rest of the interpreter as a [Draw]. A play rolls a draw die by die, and an
// engine asks for its odds and tries every result. A roll that rules read only as a total or a test is one draw.
//
// A roll whose separate dice matter is a [Hand]. In a play its dice lie face up. For an engine they stay hidden,
// and each [Question] that the rules ask is a draw of just the answer, given the answers so far. So counting
// the hits among 100 dice has 101 results, and two pools that are compared or paired off never have their dice listed.
// The odds come from a recurrence over the faces and how many dice show each, as in icepool.
//
// Ways are counted in whole numbers, so every chance is exact.
package dice

import (
	"math/big"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Draw is a choice by chance among a finite number of results.
// A [Bag] gives the same pointer for the same draw, so that is a key for whatever is known of it.
type Draw struct {
	Throw Throw

	roll func(die func(sides int) int) program.Value
	odds func(Meter) Odds
}

// Roll makes the draw with real dice. A world must roll all of its draws, or none.
func (d *Draw) Roll(die func(sides int) int) program.Value { return d.roll(die) }

// Reveals reports whether the draw answers a question about hidden dice, and rolls none.
func (d *Draw) Reveals() bool { return d.roll == nil }

// Odds works out the chance of each result. They are not kept.
func (d *Draw) Odds(meter Meter) Odds { return d.odds(meter) }

// Odds lists the results that can occur. The chance of each is its ways over the total.
type Odds struct {
	Results []program.Value
	Ways    []*big.Int
	Total   *big.Int
}

func (o *Odds) add(result program.Value, ways *big.Int) {
	if o.Total == nil {
		o.Total = new(big.Int)
	}
	if ways.Sign() != 0 {
		o.Results = append(o.Results, result)
		o.Ways = append(o.Ways, ways)
		o.Total.Add(o.Total, ways)
	}
}

// A Meter is told of work before it is done, and stops it with a panic if it is too much.
type Meter interface {
	Spend(nanoseconds int)
	// Fit asks for memory that will be given back.
	Fit(bytes int)
}

// A Bag makes draws and hands, and remembers them. The zero value is ready. It is for one goroutine.
type Bag struct {
	results   map[Throw]*Draw
	openings  map[opening]*Draw
	unasked   map[Throw]Hand
	questions map[string]*Question
	joined    map[joining]Joined
	hands     []*hand
	layings   map[laying]Hand
	laid      []*hand // numbered from -1 down

	cast Cast
	key  []byte
}

// Empty lets go of everything but the hands that were laid.
func (b *Bag) Empty() { *b = Bag{layings: b.layings, laid: b.laid} }

// Bytes is about how much memory a bag takes.
func (b *Bag) Bytes() int { return 512 * (len(b.results) + len(b.questions) + len(b.hands)) }

// Result gives the draw of a throw's total, or of whether it passes. A throw that explodes must be a test.
func (b *Bag) Result(t Throw) *Draw {
	if known := b.results[t]; known != nil {
		return known
	}
	draw := &Draw{Throw: t, odds: t.results, roll: func(die func(int) int) program.Value {
		t.Roll(die, &b.cast)
		return t.Result(b.cast.Total())
	}}
	put(&b.results, t, draw)
	return draw
}

func (t Throw) results(meter Meter) (odds Odds) {
	question := t.Total()
	if t.Explodes != 0 {
		question.ceiling = t.Needed - t.Bonus
	}
	totals := t.tabulate([]*Question{&question}, meter)
	results := &table{}
	for _, row := range totals.sorted() {
		results.add([]program.Value{t.Result(row.answers[0])}, &row.ways, one)
	}
	for _, row := range results.rows {
		odds.add(row.answers[0], &row.ways)
	}
	return odds
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
