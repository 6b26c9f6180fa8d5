package dice

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// faceByFace tabulates any questions. It goes down the faces of the die, and chooses how many dice show each.
// Those take the next ranks, so all that it need carry along is how many dice are placed, and the answers so far.
func faceByFace(die []*row, count int, questions []*Question, meter Meter) *table {
	needed, answers := 0, make([]program.Value, len(questions))
	for i, q := range questions {
		needed, answers[i] = max(needed, q.To), q.start()
	}
	// No question looks past the first dice, so the last table takes in whatever the others show.
	placed := make([]table, needed+1)
	placed[0].add(answers, one, one)
	lower := totalWays(die)
	size := count*lower.BitLen()/64 + 1
	for _, face := range die {
		lower.Sub(lower, &face.ways)
		held := len(placed[needed].rows)
		// Downwards, so that no row is added to before it is read. One that takes none of this face stays as it is.
		for from := needed - 1; from >= 0; from-- {
			rows := placed[from].rows
			if len(rows) == 0 {
				continue
			}
			meter.Spend((count - from) * 3 * productCost(size))
			for i, ways := range choices(count-from, needed-from, &face.ways, lower) {
				if ways == nil {
					continue
				}
				to := from + i + 1
				meter.Spend(len(rows) * (rowCost + productCost(size)))
				held -= len(placed[to].rows)
				for _, r := range rows {
					for j, q := range questions {
						answers[j] = q.take(r.answers[j], face.answers[j], from, to)
					}
					placed[to].add(answers, &r.ways, ways)
				}
				held += len(placed[to].rows)
				meter.Fit(held * (rowBytes + 8*size + 16*len(questions)))
			}
			held += len(rows)
		}
	}
	return &placed[needed]
}

// choices gives the ways for 1, 2 and so on of some dice to show a face, or nil where that leads nowhere.
// The last is for `enough` or more, and also has the remaining dice show any lower face.
func choices(dice, enough int, face, lower *big.Int) []*big.Int {
	ways := make([]*big.Int, enough)
	if lower.Sign() == 0 {
		ways[enough-1] = new(big.Int).Exp(face, big.NewInt(int64(dice)), nil)
		return ways
	}
	exactly, rest := big.NewInt(1), new(big.Int)
	var factor big.Int
	for n := 1; n <= dice; n++ {
		exactly.Mul(exactly, face).Mul(exactly, factor.SetInt64(int64(dice-n+1))).Quo(exactly, factor.SetInt64(int64(n)))
		if n < enough {
			ways[n-1] = new(big.Int).Set(exactly)
		} else {
			rest.Mul(rest, lower).Add(rest, exactly)
		}
	}
	ways[enough-1] = rest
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
