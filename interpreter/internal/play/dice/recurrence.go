package dice

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A landing is a face, or a run of faces that are all worth the same.
type landing struct {
	ways   [pools]*big.Int // for one die of each pool; nil if it has no such face
	worths []program.Value // to each question
}

// faceByFace tabulates any questions about a pool, or about two. It goes down the faces, and chooses how many dice
// show each. Those take the next ranks, so it need only carry along how many dice are placed, and the answers so far.
func faceByFace(faces []landing, counts [pools]int, questions []*Question, meter Meter) *table {
	r := newRecurrence(faces, counts, questions, meter)
	for _, face := range faces {
		for pool, ways := range face.ways {
			if ways != nil {
				r.lower[pool].Sub(&r.lower[pool], ways)
			}
		}
		meter.Spend(len(r.placed))
		// Downwards, so that no table is added to before it is read. A row that takes none of this face stays as it is.
		for i := len(r.placed) - 2; i >= 0; i-- {
			if r.placed[i] != nil {
				r.place(face, [pools]int{hostPool: i / r.width(), guestPool: i % r.width()})
			}
		}
	}
	return r.tableAt(r.needed)
}

type recurrence struct {
	questions []*Question
	meter     Meter
	counts    [pools]int
	// No question looks past the first dice that are needed,
	// so placing the last of those takes in whatever the others show.
	needed [pools]int
	lower  [pools]big.Int // the ways for a die to show a face that is still to come
	placed []*table       // by how many dice of each pool are placed

	answers     []program.Value
	words, rows int
}

func newRecurrence(faces []landing, counts [pools]int, questions []*Question, meter Meter) *recurrence {
	r := &recurrence{questions: questions, meter: meter, counts: counts}
	for _, q := range questions {
		r.needed[q.pool()] = max(r.needed[q.pool()], q.To)
		r.answers = append(r.answers, q.start())
		if q.pairing != nil {
			r.needed[guestPool] = max(r.needed[guestPool], q.pairing.From+q.To-q.From)
		}
	}
	for _, face := range faces {
		for pool, ways := range face.ways {
			if ways != nil {
				r.lower[pool].Add(&r.lower[pool], ways)
			}
		}
	}
	r.words = (counts[hostPool]*r.lower[hostPool].BitLen()+counts[guestPool]*r.lower[guestPool].BitLen())/64 + 1
	r.placed = make([]*table, (r.needed[hostPool]+1)*r.width())
	r.tableAt([pools]int{}).add(r.answers, one, one)
	return r
}

// width is the length of a row of placed, which has one for each number of the host's dice.
func (r *recurrence) width() int { return r.needed[guestPool] + 1 }

func (r *recurrence) tableAt(placed [pools]int) *table {
	at := &r.placed[placed[hostPool]*r.width()+placed[guestPool]]
	if *at == nil {
		*at = &table{}
	}
	return *at
}

// place tries each number of the remaining dice on a face.
func (r *recurrence) place(face landing, from [pools]int) {
	var product big.Int
	guests := r.choices(guestPool, from[guestPool], face.ways[guestPool])
	for i, hostWays := range r.choices(hostPool, from[hostPool], face.ways[hostPool]) {
		for j, guestWays := range guests {
			if i+j > 0 && hostWays != nil && guestWays != nil {
				to := [pools]int{hostPool: from[hostPool] + i, guestPool: from[guestPool] + j}
				r.move(face, from, to, product.Mul(hostWays, guestWays))
			}
		}
	}
}

func (r *recurrence) move(face landing, from, to [pools]int, ways *big.Int) {
	rows := r.tableAt(from).rows
	target := r.tableAt(to)
	r.meter.Spend((len(rows) + 1) * (rowCost + 10*len(r.questions) + productCost(r.words)))
	r.rows -= len(target.rows)
	for _, row := range rows {
		for i, q := range r.questions {
			if q.pairing != nil {
				r.answers[i] = q.takePairs(row.answers[i], from, to)
			} else {
				r.answers[i] = q.take(row.answers[i], face.worths[i], from[q.pool()], to[q.pool()])
			}
		}
		target.add(r.answers, &row.ways, ways)
	}
	r.rows += len(target.rows)
	r.meter.Fit(r.rows * (rowBytes + 8*r.words + 16*len(r.questions)))
}

// choices gives the ways for none, one and so on of a pool's remaining dice to show a face, or nil where that leads
// nowhere. The last is for all that are needed or more, and also has the rest show any lower face.
func (r *recurrence) choices(pool, placed int, face *big.Int) []*big.Int {
	dice := r.counts[pool] - placed
	enough := r.needed[pool] - placed
	lower := &r.lower[pool]
	if face == nil || enough == 0 {
		return []*big.Int{one}
	}
	r.meter.Spend(dice * 3 * productCost(r.words))
	ways := make([]*big.Int, enough+1)
	if lower.Sign() == 0 {
		ways[enough] = new(big.Int).Exp(face, big.NewInt(int64(dice)), nil)
		return ways
	}
	exactly := big.NewInt(1)
	rest := new(big.Int)
	var factor big.Int
	for n := 1; n <= dice; n++ {
		exactly.Mul(exactly, face)
		exactly.Mul(exactly, factor.SetInt64(int64(dice-n+1)))
		exactly.Quo(exactly, factor.SetInt64(int64(n)))
		if n < enough {
			ways[n] = new(big.Int).Set(exactly)
		} else {
			rest.Mul(rest, lower).Add(rest, exactly)
		}
	}
	ways[0] = one
	ways[enough] = rest
	return ways
}

// mostCoefficients is the longest polynomial that asPower will make.
const mostCoefficients = 1 << 20

// asPower tabulates totals of all the dice far more quickly than faceByFace, or gives nil for other questions.
// With the totals as the digits of an exponent, one die is a polynomial and the throw is a power of it.
func asPower(die []*row, count int, questions []*Question, meter Meter) *table {
	if count <= 2 || slices.ContainsFunc(questions, func(q *Question) bool { return q.Greatest }) {
		return nil
	}
	type digit struct{ least, base, place program.Value }
	digits := make([]digit, len(questions))
	length := program.Value(1)
	n := program.Value(count)
	for i := range questions {
		least := die[0].answers[i]
		most := die[0].answers[i]
		for _, face := range die {
			least = min(least, face.answers[i])
			most = max(most, face.answers[i])
		}
		digits[i] = digit{least, n*(most-least) + 1, length}
		if ceiling := questions[i].ceiling; ceiling != 0 { // and so it is the only question
			digits[i].base = max(ceiling-n*least, 1)
		}
		if digits[i].base > mostCoefficients/length {
			return nil
		}
		length *= digits[i].base
	}
	monomials := make([]monomial, len(die))
	for i, face := range die {
		monomials[i].ways = &face.ways
		for j, d := range digits {
			monomials[i].exponent += int((face.answers[j] - d.least) * d.place)
		}
	}
	total := totalWays(die)
	size := count*total.BitLen()/64 + 1
	meter.Spend(int(length) * (rowCost + len(die)*(40+size*words(total))))
	meter.Fit(int(length) * (rowBytes + 16*size))

	sums := &table{}
	answers := make([]program.Value, len(questions))
	ceiling := questions[0].ceiling
	coefficients := power(monomials, count, int(length))
	for exponent := range coefficients {
		for j, d := range digits {
			answers[j] = program.Value(exponent)/d.place%d.base + n*d.least
		}
		if ways := &coefficients[exponent]; ways.Sign() > 0 && (ceiling == 0 || answers[0] < ceiling) {
			sums.add(answers, ways, one)
		}
	}
	if ceiling != 0 {
		total.Exp(total, big.NewInt(int64(count)), nil)
		sums.add([]program.Value{ceiling}, total.Sub(total, totalWays(sums.rows)), one)
	}
	return sums
}

// A monomial is the part of a polynomial that has one exponent.
type monomial struct {
	exponent int
	ways     *big.Int
}

// power gives the first coefficients of the nth power of a polynomial, by J. C. P. Miller's recurrence.
// Each comes from those before it, since Q = Pⁿ satisfies P·Q′ = n·P′·Q.
func power(monomials []monomial, n, length int) []big.Int {
	slices.SortFunc(monomials, func(a, b monomial) int { return a.exponent - b.exponent })
	lowest := monomials[0]
	all := make([]big.Int, length)
	q := all[n*lowest.exponent:]
	q[0].Exp(lowest.ways, big.NewInt(int64(n)), nil)
	var small, factor, product big.Int
	for k := 1; k < len(q); k++ {
		for _, t := range monomials[1:] {
			j := t.exponent - lowest.exponent
			if j > k {
				break
			}
			if q[k-j].Sign() != 0 {
				factor.Mul(small.SetInt64(int64((n+1)*j-k)), t.ways)
				q[k].Add(&q[k], product.Mul(&factor, &q[k-j]))
			}
		}
		q[k].Quo(&q[k], factor.Mul(small.SetInt64(int64(k)), lowest.ways))
	}
	return all
}
