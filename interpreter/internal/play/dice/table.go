package dice

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A table counts the ways to get each series of answers to some questions.
type table struct {
	rows  []*row
	index map[string]*row

	key     []byte
	product big.Int
}

type row struct {
	answers []program.Value
	ways    big.Int
}

// About what it costs to add to a row, and what a row takes, before the arithmetic and the digits of its ways.
const (
	rowCost  = 150 // nanoseconds
	rowBytes = 200
)

var one = big.NewInt(1)

// add adds the product of two numbers to the ways of a row.
func (t *table) add(answers []program.Value, a, b *big.Int) {
	t.key = appendValues(t.key[:0], answers)
	r := t.index[string(t.key)]
	if r == nil {
		r = &row{answers: slices.Clone(answers)}
		put(&t.index, string(t.key), r)
		t.rows = append(t.rows, r)
	}
	r.ways.Add(&r.ways, t.product.Mul(a, b))
}

func (t *table) sorted() []*row {
	slices.SortFunc(t.rows, func(a, b *row) int { return slices.Compare(a.answers, b.answers) })
	return t.rows
}

func totalWays(rows []*row) *big.Int {
	total := new(big.Int)
	for _, r := range rows {
		total.Add(total, &r.ways)
	}
	return total
}

// tabulate counts the ways to get each series of answers about the throw, after all its re-rolls.
func (t Throw) tabulate(questions []*Question, meter Meter) *table {
	if !t.RerollPasses && !t.RerollFailures {
		return t.tabulateOnce(questions, meter)
	}
	first := t.Total()
	first.ceiling = questions[0].ceiling
	first.ofFirst = t.RerollFaces != Faces{}
	key := first.appendKey(nil)
	asked := questions
	column := slices.IndexFunc(asked, func(q *Question) bool { return bytes.Equal(q.appendKey(nil), key) })
	if column < 0 {
		column = len(asked)
		asked = append(slices.Clip(asked), &first)
	}
	afresh := t
	afresh.RerollFaces = Faces{}
	once := t.tabulateOnce(asked, meter)
	second := afresh.tabulateOnce(questions, meter)

	both := &table{}
	again := new(big.Int)
	outOf := totalWays(second.rows)
	meter.Spend((len(once.rows) + len(second.rows)) * (rowCost + productCost(words(outOf))))
	for _, r := range once.rows {
		if t.rerollsAll(r.answers[column]) {
			again.Add(again, &r.ways)
		} else {
			both.add(r.answers[:len(questions)], &r.ways, outOf)
		}
	}
	if again.Sign() > 0 {
		for _, r := range second.rows {
			both.add(r.answers, &r.ways, again)
		}
	}
	return both
}

// tabulateOnce leaves out the re-roll of the whole throw, so its dice are independent and all alike.
func (t Throw) tabulateOnce(questions []*Question, meter Meter) *table {
	takesAll := !slices.ContainsFunc(questions, func(q *Question) bool { return q.From > 0 || q.To < t.Count })
	die := t.die(questions, takesAll, meter)
	if takesAll {
		if sums := asPower(die, t.Count, questions, meter); sums != nil {
			return sums
		}
	}
	faces := make([]landing, len(die))
	for i, face := range die {
		faces[i] = landing{[pools]*big.Int{hostPool: &face.ways}, face.answers}
	}
	return faceByFace(faces, [pools]int{hostPool: t.Count}, questions, meter)
}

// die lists the ways in which one die can land, highest first, as its worth to each question. Faces that are
// worth the same become one row if they are neighbours, or if it does not matter how the dice are sorted.
func (t Throw) die(questions []*Question, inAnyOrder bool, meter Meter) []*row {
	var done []*row
	run := &table{}
	worths := make([]program.Value, len(questions))
	land := func(first, face int, ways *big.Int) {
		meter.Spend(rowCost)
		for i, q := range questions {
			if q.ofFirst {
				worths[i] = q.worthOf(first)
			} else {
				worths[i] = q.worthOf(face)
			}
		}
		if !inAnyOrder && len(run.rows) > 0 && !slices.Equal(run.rows[0].answers, worths) {
			done = append(done, run.rows...)
			run = &table{}
		}
		run.add(worths, ways, one)
	}
	if t.Explodes != 0 {
		ways := t.explodedWays(int(questions[0].ceiling), meter)
		for value := len(ways) - 1; value > 0; value-- {
			if ways[value].Sign() > 0 {
				land(0, value, &ways[value])
			}
		}
		return append(done, run.rows...)
	}
	rerolled := t.RerolledFaces()
	standing := one
	if len(rerolled) > 0 {
		standing = big.NewInt(int64(t.Sides))
	}
	for face := t.Sides; face > 0; face-- {
		if !t.RerollFaces.Has(face) {
			land(face, face, standing)
		}
		for _, first := range rerolled {
			land(first, face, one)
		}
	}
	return append(done, run.rows...)
}

// RerolledFaces lists, in ascending order, the faces of the die that are rolled again.
func (t Throw) RerolledFaces() (faces []int) {
	for face := 1; face <= t.Sides; face++ {
		if t.RerollFaces.Has(face) {
			faces = append(faces, face)
		}
	}
	return faces
}

// waysToShow counts the ways, out of Sides², for one die to end up on a face before it explodes.
func (t Throw) waysToShow(face int) int64 {
	ways := len(t.RerolledFaces())
	if !t.RerollFaces.Has(face) {
		ways += t.Sides
	}
	return int64(ways)
}

func words(n *big.Int) int { return len(n.Bits()) }

// productCost is about the nanoseconds of a product that has so many words.
func productCost(words int) int { return 20 + 2*words + words*words/4 }
