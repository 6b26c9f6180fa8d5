package dice

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Question asks for the total or the greatest worth of some of a throw's dice.
// A count is a total of ones and zeros, and the second highest die is the total of a run of one.
type Question struct {
	Greatest bool
	// Worth says what a die counts for, by its face less 1. If it is nil, a die counts for its face.
	Worth []program.Value
	// The dice in question are those from From up to, but not including, To, when all are sorted highest first.
	From, To int
	// OfGuest says that the question is put to a host, about the dice of its guest. See [Bag.Join].
	OfGuest bool

	pairing *Pairing
	ceiling program.Value // if not 0, any greater total is given as this
	ofFirst bool          // it is about the faces before any re-roll
}

// Nothing is the greatest worth of no dice. As a worth, it leaves a face out of a question for the greatest.
const Nothing program.Value = math.MinInt64

// Total asks for the total of the dice that are kept.
func (t Throw) Total() Question { return Question{From: t.DropHighest, To: t.Count - t.DropLowest} }

// Rank asks for one of the dice that are kept. The highest has rank 0.
func (t Throw) Rank(rank int) Question {
	return Question{From: t.DropHighest + rank, To: t.DropHighest + rank + 1}
}

// The pools of a table, by which its counts of dice are indexed. A throw that is not joined has only the first.
const (
	hostPool = iota
	guestPool
	pools
)

func (q *Question) pool() int {
	if q.OfGuest {
		return guestPool
	}
	return hostPool
}

func (q *Question) worthOf(face int) program.Value {
	if q.Worth == nil {
		return program.Value(face)
	}
	return q.Worth[face-1]
}

// start is the answer before any die is looked at.
func (q *Question) start() program.Value {
	if q.Greatest {
		return Nothing
	}
	return 0
}

// take brings an answer up to date with the dice in a run of ranks, which all have one worth.
func (q *Question) take(answer, worth program.Value, from, to int) program.Value {
	dice := min(to, q.To) - max(from, q.From)
	switch {
	case dice <= 0:
		return answer
	case q.Greatest:
		return max(answer, worth)
	case q.ceiling != 0:
		return min(answer+worth*program.Value(dice), q.ceiling)
	}
	return answer + worth*program.Value(dice)
}

func (q *Question) answer(c *Cast) program.Value {
	answer := q.start()
	for rank := q.From; rank < q.To; rank++ {
		answer = q.take(answer, q.worthOf(c.sorted[rank]), rank, rank+1)
	}
	return answer
}

func (q *Question) appendKey(key []byte) []byte {
	shape := [...]program.Value{
		program.FlagOf(q.Greatest), program.FlagOf(q.ofFirst), program.Value(q.From), program.Value(q.To), q.ceiling,
		program.Value(q.pool()), program.FlagOf(q.pairing != nil),
	}
	if p := q.pairing; p != nil {
		return appendValues(appendValues(key, shape[:]), []program.Value{program.Value(p.From), p.Lower, p.Equal, p.Higher})
	}
	return appendValues(appendValues(key, shape[:]), q.Worth)
}

func appendValues(key []byte, values []program.Value) []byte {
	for _, value := range values {
		key = binary.AppendVarint(key, int64(value))
	}
	return key
}

// intern gives the same pointer for equal questions.
func (b *Bag) intern(q *Question) *Question {
	b.key = q.appendKey(b.key[:0])
	known := b.questions[string(b.key)]
	if known == nil {
		known = new(*q)
		known.Worth = slices.Clone(q.Worth)
		put(&b.questions, string(b.key), known)
	}
	return known
}
