package dice

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A landing is a face, or a run of faces that are all worth the same.
type landing struct {
	ways   [2]*big.Int     // for one die of each pool; nil if it has no such face
	worths []program.Value // to each question
}

// faceByFace tabulates any questions about a pool, or about two. It goes down the faces, and chooses how many dice show each.
// Those take the next ranks, so all that it need carry along is how many dice are placed, and the answers so far.
func faceByFace(faces []landing, counts [2]int, questions []*Question, meter Meter) *table {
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
				r.place(face, [2]int{i / (r.needed[1] + 1), i % (r.needed[1] + 1)})
			}
		}
	}
	return r.tableAt(r.needed)
}

type recurrence struct {
	questions []*Question
	meter     Meter
	counts    [2]int
	// No question looks past the first dice that are needed, so placing the last of those takes in whatever the others show.
	needed [2]int
	lower  [2]big.Int // the ways for a die to show a face that is still to come
	placed []*table   // by how many dice of each pool are placed

	answers     []program.Value
	words, rows int
}

func newRecurrence(faces []landing, counts [2]int, questions []*Question, meter Meter) *recurrence {
	r := &recurrence{questions: questions, meter: meter, counts: counts}
	for _, q := range questions {
		r.needed[q.pool()], r.answers = max(r.needed[q.pool()], q.To), append(r.answers, q.start())
		if q.pairing != nil {
			r.needed[1] = max(r.needed[1], q.pairing.From+q.To-q.From)
		}
	}
	for _, face := range faces {
		for pool, ways := range face.ways {
			if ways != nil {
				r.lower[pool].Add(&r.lower[pool], ways)
			}
		}
	}
	r.words = (counts[0]*r.lower[0].BitLen()+counts[1]*r.lower[1].BitLen())/64 + 1
	r.placed = make([]*table, (r.needed[0]+1)*(r.needed[1]+1))
	r.tableAt([2]int{}).add(r.answers, one, one)
	return r
}

func (r *recurrence) tableAt(placed [2]int) *table {
	at := &r.placed[placed[0]*(r.needed[1]+1)+placed[1]]
	if *at == nil {
		*at = &table{}
	}
	return *at
}

// place tries each number of the remaining dice on a face.
func (r *recurrence) place(face landing, from [2]int) {
	var product big.Int
	guests := r.choices(1, from[1], face.ways[1])
	for i, hostWays := range r.choices(0, from[0], face.ways[0]) {
		for j, guestWays := range guests {
			if i+j > 0 && hostWays != nil && guestWays != nil {
				r.move(face, from, [2]int{from[0] + i, from[1] + j}, product.Mul(hostWays, guestWays))
			}
		}
	}
}

func (r *recurrence) move(face landing, from, to [2]int, ways *big.Int) {
	rows, target := r.tableAt(from).rows, r.tableAt(to)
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

// choices gives the ways for none, one and so on of a pool's remaining dice to show a face, or nil where that leads nowhere.
// The last is for all that are needed or more, and also has the rest show any lower face.
func (r *recurrence) choices(pool, placed int, face *big.Int) []*big.Int {
	dice, enough, lower := r.counts[pool]-placed, r.needed[pool]-placed, &r.lower[pool]
	if face == nil || enough == 0 {
		return []*big.Int{one}
	}
	r.meter.Spend(dice * 3 * productCost(r.words))
	ways := make([]*big.Int, enough+1)
	if lower.Sign() == 0 {
		ways[enough] = new(big.Int).Exp(face, big.NewInt(int64(dice)), nil)
		return ways
	}
	exactly, rest := big.NewInt(1), new(big.Int)
	var factor big.Int
	for n := 1; n <= dice; n++ {
		exactly.Mul(exactly, face).Mul(exactly, factor.SetInt64(int64(dice-n+1))).Quo(exactly, factor.SetInt64(int64(n)))
		if n < enough {
			ways[n] = new(big.Int).Set(exactly)
		} else {
			rest.Mul(rest, lower).Add(rest, exactly)
		}
	}
	ways[0], ways[enough] = one, rest
	return ways
}

// mostCoefficients is the longest polynomial that asPower will make.
const mostCoefficients = 1 << 20

// asPower tabulates totals of all the dice, far more quickly than faceByFace, or gives nil if they are not of that sort.
// With the totals as the digits of an exponent, one die is a polynomial and the throw is a power of it.
func asPower(die []*row, count int, questions []*Question, meter Meter) *table {
	if count <= 2 || slices.ContainsFunc(questions, func(q *Question) bool { return q.Greatest }) {
		return nil
	}
	type digit struct{ least, base, place program.Value }
	digits, length, n := make([]digit, len(questions)), program.Value(1), program.Value(count)
	for i := range questions {
		least, most := die[0].answers[i], die[0].answers[i]
		for _, face := range die {
			least, most = min(least, face.answers[i]), max(most, face.answers[i])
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
	terms := make([]term, len(die))
	for i, face := range die {
		terms[i].ways = &face.ways
		for j, d := range digits {
			terms[i].exponent += int((face.answers[j] - d.least) * d.place)
		}
	}
	total := totalWays(die)
	size := count*total.BitLen()/64 + 1
	meter.Spend(int(length) * (rowCost + len(die)*(40+size*words(total))))
	meter.Fit(int(length) * (rowBytes + 16*size))

	sums, answers, ceiling := &table{}, make([]program.Value, len(questions)), questions[0].ceiling
	coefficients := power(terms, count, int(length))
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

type term struct {
	exponent int
	ways     *big.Int
}

// power gives the first coefficients of the nth power of a polynomial, by J. C. P. Miller's recurrence.
// Each comes from those before it, since Q = Pⁿ satisfies P·Q′ = n·P′·Q.
func power(terms []term, n, length int) []big.Int {
	slices.SortFunc(terms, func(a, b term) int { return a.exponent - b.exponent })
	lowest, all := terms[0], make([]big.Int, length)
	q := all[n*lowest.exponent:]
	q[0].Exp(lowest.ways, big.NewInt(int64(n)), nil)
	var small, factor, product big.Int
	for k := 1; k < len(q); k++ {
		for _, t := range terms[1:] {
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
