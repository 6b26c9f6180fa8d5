package dice

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Throw is a roll with everything worked out but the dice. Equal throws are ==.
type Throw struct {
	Count, Sides int
	Bonus        program.Value
	// A test gives 1 if the total is at least Needed, and 0 if not. Any other throw gives the total.
	Test   bool
	Needed program.Value

	// If the first total calls for it, all the dice are rolled again. If not, those that show one of RerollFaces are.
	// A throw that has both sorts of re-roll neither explodes nor drops dice.
	RerollPasses, RerollFailures bool
	RerollFaces                  Faces
	// A die that shows the face Explodes is rolled again and added to, for as long as it does. 0 is no face.
	Explodes                int
	DropHighest, DropLowest int
}

// Faces is an immutable set of faces. The zero value is empty, and equal sets are ==.
type Faces struct{ bits string }

// Has reports whether the set holds a face.
func (s Faces) Has(face int) bool { return face>>3 < len(s.bits) && s.bits[face>>3]>>(face&7)&1 == 1 }

// With returns the set with a face added.
func (s Faces) With(face int) Faces {
	bits := append([]byte(s.bits), make([]byte, max(face>>3+1-len(s.bits), 0))...)
	bits[face>>3] |= 1 << (face & 7)
	return Faces{string(bits)}
}

// Kept counts the dice that are not dropped.
func (t Throw) Kept() int { return t.Count - t.DropHighest - t.DropLowest }

// Result reads the total of the dice that are kept, before the bonus.
func (t Throw) Result(total program.Value) program.Value {
	if t.Test {
		return program.FlagOf(total+t.Bonus >= t.Needed)
	}
	return total + t.Bonus
}

// Least is the result if every die shows 1.
func (t Throw) Least() program.Value { return t.Result(program.Value(t.Kept())) }

// Foregone reports whether the throw can have only one result.
func (t Throw) Foregone() bool {
	if t.Explodes != 0 && t.Kept() > 0 {
		return t.Test && t.Least() == 1
	}
	return t.Least() == t.Result(program.Value(t.Kept()*t.Sides))
}

func (t Throw) rerollsAll(total program.Value) bool {
	if t.Result(total) != 0 {
		return t.RerollPasses
	}
	return t.RerollFailures
}

// A Cast is how a throw fell. Each die is given in the order of rolling, with its explosions added in.
type Cast struct {
	First, Final []int
	Rerolled     bool
	// Kept holds the final dice that count. They are sorted highest first if any are dropped, or if they are a hand's.
	Kept []int

	sorted []int
}

// Total adds up the dice that are kept.
func (c *Cast) Total() (total program.Value) {
	for _, face := range c.Kept {
		total += program.Value(face)
	}
	return total
}

// Roll makes the throw die by die, in the memory of an earlier cast.
func (t Throw) Roll(die func(sides int) int, c *Cast) {
	c.Final = c.Final[:0]
	c.Rerolled = false
	for range t.Count {
		c.Final = append(c.Final, die(t.Sides))
	}
	awaitsRerolls := slices.ContainsFunc(c.Final, t.RerollFaces.Has)
	if !awaitsRerolls {
		t.explode(die, c)
	}
	c.First = append(c.First[:0], c.Final...)
	t.keep(c)
	all := t.rerollsAll(c.Total())
	if !all && !awaitsRerolls {
		return
	}
	for i, face := range c.Final {
		if all || t.RerollFaces.Has(face) {
			c.Final[i] = die(t.Sides)
			c.Rerolled = true
		}
	}
	t.explode(die, c)
	t.keep(c)
}

func (t Throw) explode(die func(sides int) int, c *Cast) {
	for i, face := range c.Final {
		for face == t.Explodes {
			face = die(t.Sides)
			c.Final[i] += face
		}
	}
}

func (t Throw) keep(c *Cast) {
	if t.Kept() < t.Count {
		t.sort(c)
	} else {
		c.Kept = c.Final
	}
}

func (t Throw) sort(c *Cast) {
	c.sorted = append(c.sorted[:0], c.Final...)
	slices.Sort(c.sorted)
	slices.Reverse(c.sorted)
	c.Kept = c.sorted[t.DropHighest : t.Count-t.DropLowest]
}
