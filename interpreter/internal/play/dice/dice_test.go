package dice

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

type unmetered struct{}

func (unmetered) Spend(int) {}
func (unmetered) Fit(int)   {}

type chances map[string]*big.Rat

func (c chances) add(event any, chance *big.Rat) {
	key := fmt.Sprint(event)
	if c[key] == nil {
		c[key] = new(big.Rat)
	}
	c[key].Add(c[key], chance)
}

func (c chances) equal(other chances) bool {
	return maps.EqualFunc(c, other, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
}

// A chooser picks one of several ways, which have these chances.
type chooser func(ways int, chanceOf func(int) *big.Rat) int

// everyPath runs an experiment along every series of choices.
func everyPath(experiment func(chooser) any) chances {
	type choice struct{ taken, ways int }
	var path []choice
	found := chances{}
	for first := true; first || len(path) > 0; first = false {
		made := 0
		chance := big.NewRat(1, 1)
		event := experiment(func(ways int, chanceOf func(int) *big.Rat) int {
			made++
			if made > len(path) {
				path = append(path, choice{0, ways})
			}
			chance.Mul(chance, chanceOf(path[made-1].taken))
			return path[made-1].taken
		})
		found.add(event, chance)
		for len(path) > 0 && path[len(path)-1].taken == path[len(path)-1].ways-1 {
			path = path[:len(path)-1]
		}
		if len(path) > 0 {
			path[len(path)-1].taken++
		}
	}
	return found
}

func (choose chooser) die(sides int) int {
	return 1 + choose(sides, func(int) *big.Rat { return big.NewRat(1, int64(sides)) })
}

func (choose chooser) rolled(d *Draw) program.Value { return d.Roll(choose.die) }

func (choose chooser) drawn(d *Draw) program.Value {
	odds := d.Odds(unmetered{})
	chanceOf := func(i int) *big.Rat { return new(big.Rat).SetFrac(odds.Ways[i], odds.Total) }
	return odds.Results[choose(len(odds.Results), chanceOf)]
}

func someThrow(random *rand.Rand) Throw {
	t := Throw{Count: 1 + random.IntN(4), Sides: 2 + random.IntN(2), Bonus: program.Value(random.IntN(3) - 1)}
	if random.IntN(2) == 0 {
		t.RerollFaces = t.RerollFaces.With(1 + random.IntN(t.Sides)).With(1 + random.IntN(t.Sides))
	}
	t.Test = random.IntN(2) == 0
	if t.Test {
		t.Needed = program.Value(t.Count + random.IntN(t.Count*t.Sides))
		t.RerollPasses = random.IntN(3) == 0
		t.RerollFailures = random.IntN(3) == 0
	}
	if t.RerollFaces == (Faces{}) || !t.RerollPasses && !t.RerollFailures {
		t.DropHighest = random.IntN(t.Count) * random.IntN(2)
		t.DropLowest = random.IntN(t.Count-t.DropHighest) * random.IntN(2)
	}
	return t
}

func someQuestion(random *rand.Rand, t Throw) Question {
	q := t.Total()
	switch random.IntN(4) {
	case 0:
		return t.Rank(random.IntN(t.Kept()))
	case 1:
		q.Greatest = true
	case 2:
		return q
	}
	for range t.Sides {
		q.Worth = append(q.Worth, program.Value(random.IntN(4)-1))
	}
	return q
}

func TestOddsAgreeWithEveryRoll(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		throw := someThrow(random)
		bag := &Bag{}
		want := everyPath(func(c chooser) any { return c.rolled(bag.Result(throw)) })
		if got := everyPath(func(c chooser) any { return c.drawn(bag.Result(throw)) }); !got.equal(want) {
			t.Fatalf("%+v gives %v, not %v", throw, got, want)
		}
		if throw.Foregone() != (len(want) == 1) {
			t.Fatalf("%+v gives %v, and Foregone says %v", throw, want, throw.Foregone())
		}

		questions := []Question{someQuestion(random, throw), someQuestion(random, throw), someQuestion(random, throw)}
		answers := func(settle func(*Draw) program.Value) (all []program.Value) {
			h := settle(bag.Open(0, throw))
			for _, q := range questions {
				if _, next := bag.Ask(h, q); next != nil {
					h = settle(next)
				}
				answer, _ := bag.Ask(h, q)
				all = append(all, answer)
			}
			return all
		}
		want = everyPath(func(c chooser) any { return answers(c.rolled) })
		if got := everyPath(func(c chooser) any { return answers(c.drawn) }); !got.equal(want) {
			t.Fatalf("%+v answers %+v with %v, not %v", throw, questions, got, want)
		}
	}
}

func TestACountIsOneSmallDraw(t *testing.T) {
	bag := &Bag{}
	throw := Throw{Count: 100, Sides: 6}
	hits := throw.Total()
	hits.Worth = []program.Value{0, 0, 0, 0, 1, 1}
	_, draw := bag.Ask(bag.Open(0, throw).Odds(unmetered{}).Results[0], hits)
	odds := draw.Odds(unmetered{})
	allHit := new(big.Rat).SetFrac(one, new(big.Int).Exp(big.NewInt(3), big.NewInt(100), nil))
	if len(odds.Results) != 101 || new(big.Rat).SetFrac(odds.Ways[100], odds.Total).Cmp(allHit) != 0 {
		t.Errorf("there are %d results, and the last has %v ways of %v",
			len(odds.Results), odds.Ways[len(odds.Ways)-1], odds.Total)
	}
}

// rollsUpTo rolls exploding dice, but ends a run of explosions once that die alone has passed a ceiling.
func rollsUpTo(c chooser, throw Throw, ceiling int) program.Value {
	var cast Cast
	run := 0
	throw.Roll(func(sides int) int {
		face := throw.Explodes%sides + 1
		if run < ceiling/throw.Explodes+2*throw.Count+1 {
			face = c.die(sides)
		}
		run++
		if face != throw.Explodes {
			run = 0
		}
		return face
	}, &cast)
	return throw.Result(cast.Total())
}

func TestExplodingTotalsAgreeWithEveryRoll(t *testing.T) {
	for _, throw := range []Throw{
		{Count: 1, Sides: 6, Explodes: 6, Bonus: 2},
		{Count: 3, Sides: 2, Explodes: 2},
		{Count: 3, Sides: 2, Explodes: 2, DropLowest: 1},
		{Count: 2, Sides: 3, Explodes: 2, DropHighest: 1},
		{Count: 2, Sides: 3, Explodes: 3, RerollFaces: Faces{}.With(1)},
		{Count: 1, Sides: 3, Explodes: 1, RerollFaces: Faces{}.With(1)},
	} {
		const ceiling = 9
		bag := &Bag{}
		want := everyPath(func(c chooser) any { return min(rollsUpTo(c, throw, ceiling), ceiling) })
		got := everyPath(func(c chooser) any {
			h := c.drawn(bag.Open(0, throw))
			total := program.Value(0)
			for _, step := range []program.Value{ceiling - 3, ceiling} {
				if _, next, _ := bag.UpTo(h, step); next != nil {
					h = c.drawn(next)
				}
				total, _, _ = bag.UpTo(h, step)
			}
			return total
		})
		if !got.equal(want) {
			t.Errorf("%+v gives %v, not %v", throw, got, want)
		}
	}
	test := Throw{Count: 1, Sides: 6, Explodes: 6, Test: true, Needed: 9, RerollFailures: true}
	// A 6 and then 3 or more is 1/9, and there are two tries.
	want := chances{"0": big.NewRat(64, 81), "1": big.NewRat(17, 81)}
	if got := everyPath(func(c chooser) any { return c.drawn(new(Bag).Result(test)) }); !got.equal(want) {
		t.Errorf("the test gives %v", got)
	}
}

func TestStandInsKeepTheMean(t *testing.T) {
	meanFrom := func(throw Throw, ceiling program.Value, averaged bool) *big.Rat {
		bag := &Bag{}
		mean := new(big.Rat)
		for total, chance := range everyPath(func(c chooser) any {
			h := c.drawn(bag.Open(0, throw))
			if _, next, _ := bag.UpTo(h, ceiling); next != nil {
				h = c.drawn(next)
			}
			total, _, _ := bag.UpTo(h, ceiling)
			if averaged {
				if _, next := bag.Averaged(h); next != nil {
					h = c.drawn(next)
				}
				total, _ = bag.Averaged(h)
			}
			return total
		}) {
			value, _ := new(big.Rat).SetString(total)
			mean.Add(mean, value.Mul(value, chance))
		}
		return mean
	}
	if got := meanFrom(Throw{Count: 3, Sides: 6, Explodes: 6}, 10, true); got.Cmp(big.NewRat(3*21, 5)) != 0 {
		t.Errorf("three exploding d6 have the mean %v", got)
	}
	for _, throw := range []Throw{
		{Count: 5, Sides: 10, Explodes: 10, DropLowest: 2},
		{Count: 3, Sides: 6, Explodes: 4, DropHighest: 1, Bonus: -2, RerollFaces: Faces{}.With(1).With(4)},
	} {
		low := meanFrom(throw, 0, true)
		high := meanFrom(throw, 25, true)
		exact, _ := low.Float64()
		nearly, _ := meanFrom(throw, 170, false).Float64()
		if low.Cmp(high) != 0 || math.Abs(exact-nearly) > 1e-9 {
			t.Errorf("%+v has the means %v and %v, and nearly %v", throw, low, high, nearly)
		}
	}
}
