package dice

import (
	"math/big"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// The total of exploding dice has no upper bound, and a draw has a finite number of results. So it is revealed
// only up to a ceiling, above which the rules must treat all totals alike, or else do no more than add them up.
// For that, two whole numbers stand in for all the totals from the ceiling up, with chances that keep the mean exact.

// A tail is what is known of the total of hidden dice that explode, before the bonus.
type tail struct {
	least   program.Value
	exact   bool          // the total is least
	standIn program.Value // if one has been drawn

	draws   map[program.Value]*Draw // by ceiling
	average *Draw
}

// UpTo gives the total of exploding dice, with the bonus, if that is below a ceiling. Otherwise it gives a number
// from the ceiling up to the total. Like [Bag.Ask], it may give a draw instead.
// It fails if the total has been averaged from a lower ceiling.
func (b *Bag) UpTo(id Hand, ceiling program.Value) (total program.Value, next *Draw, ok bool) {
	h := b.hand(id)
	known := &h.tail
	t := h.throw
	ceiling -= t.Bonus
	switch {
	case known.exact || known.least >= ceiling:
		return known.least + t.Bonus, nil, true
	case known.standIn != 0:
		return 0, nil, false
	case known.draws[ceiling] == nil:
		put(&known.draws, ceiling, b.reveal(h, func(meter Meter, result func(*hand, *row)) {
			for _, r := range b.totalsUpTo(h, ceiling, meter) {
				if total := r.answers[0]; total >= known.least {
					result(&hand{throw: t, survey: h.survey, tail: tail{least: total, exact: total < ceiling}}, r)
				}
			}
		}))
	}
	return 0, known.draws[ceiling], true
}

// Averaged gives the total of exploding dice, with the bonus, if [Bag.UpTo] has found it. Otherwise it gives
// a stand-in, which is no less than what UpTo gave, and whose mean is the total's.
// Like [Bag.Ask], it may give a draw instead.
func (b *Bag) Averaged(id Hand) (program.Value, *Draw) {
	h := b.hand(id)
	known := &h.tail
	t := h.throw
	switch {
	case known.exact:
		return known.least + t.Bonus, nil
	case known.standIn != 0:
		return known.standIn + t.Bonus, nil
	case known.average == nil:
		known.average = b.reveal(h, func(meter Meter, result func(*hand, *row)) {
			for _, r := range standIns(b.totalsUpTo(h, known.least, meter), t.explodedMean(meter)) {
				result(&hand{throw: t, tail: tail{least: known.least, standIn: r.answers[0]}}, r)
			}
		})
	}
	return 0, known.average
}

// totalsUpTo lists the totals below a ceiling in ascending order, and then the ceiling, which stands for all the rest.
func (b *Bag) totalsUpTo(h *hand, ceiling program.Value, meter Meter) []*row {
	question := h.throw.Total()
	question.ceiling = ceiling
	return h.survey.then(b.intern(&question)).given(h.throw, nil, meter)
}

// standIns gives the whole numbers on either side of the mean of the totals that the last row stands for.
func standIns(totals []*row, mean *big.Rat) []*row {
	last := len(totals) - 1
	above := new(big.Rat).Mul(mean, new(big.Rat).SetInt(totalWays(totals)))
	var below, part big.Int
	for _, r := range totals[:last] {
		below.Add(&below, part.Mul(big.NewInt(int64(r.answers[0])), &r.ways))
	}
	above.Sub(above, new(big.Rat).SetInt(&below)).Quo(above, new(big.Rat).SetInt(&totals[last].ways))

	low := &row{}
	high := &row{}
	part.QuoRem(above.Num(), above.Denom(), &high.ways)
	low.ways.Sub(above.Denom(), &high.ways)
	low.answers = []program.Value{program.Value(part.Int64())}
	high.answers = []program.Value{program.Value(part.Int64()) + 1}
	return []*row{low, high}
}

// explodedWays gives the ways for one die to come to each value, up to a ceiling that takes all the rest.
func (t Throw) explodedWays(ceiling int, meter Meter) []big.Int {
	const most = 1 << 28 // beyond any budget, and small enough to multiply
	deepest := min(ceiling, most) / t.Explodes
	size := deepest*big.NewInt(int64(t.Sides)).BitLen()/64 + 1
	meter.Fit(min(ceiling, most) * (rowBytes + 16*size))
	meter.Spend((deepest + 1) * t.Sides * (20 + size))

	sides := big.NewInt(int64(t.Sides))
	explodes := big.NewInt(t.waysToShow(t.Explodes))
	ways := make([]big.Int, ceiling+1)
	scale := new(big.Int).Exp(sides, big.NewInt(int64(deepest)), nil)
	rest := ways[ceiling].Mul(scale, big.NewInt(int64(t.Sides*t.Sides)))
	var share big.Int
	for explosions := 0; explosions <= deepest; explosions++ {
		for face := 1; face <= t.Sides && explosions*t.Explodes+face < ceiling; face++ {
			if face == t.Explodes {
				continue
			}
			first := explodes
			if explosions == 0 {
				first = big.NewInt(t.waysToShow(face))
			}
			value := &ways[explosions*t.Explodes+face]
			value.Add(value, share.Mul(first, scale))
			rest.Sub(rest, &share)
		}
		scale.Quo(scale, sides)
	}
	return ways
}

// explodedMean gives the mean total of the dice that are kept.
//
// That is the sum, over every v from 1 up, of how many of them are expected to reach v. This is a polynomial in the
// chance p(v) that one die does. Once v is past the sides, p(v + Explodes) is p(v) / Sides,
// so each power sums as a geometric series.
func (t Throw) explodedMean(meter Meter) *big.Rat {
	reach := t.explodedWays(t.Sides+t.Explodes, meter)
	for value := len(reach) - 2; value > 0; value-- {
		reach[value].Add(&reach[value], &reach[value+1])
	}
	mean := new(big.Rat)
	for j := 1; j <= t.Count; j++ {
		coefficient := t.keptCoefficient(j, meter)
		if coefficient.Sign() == 0 {
			continue
		}
		meter.Spend(len(reach)*productCost(j*words(&reach[1])) + 40*productCost(words(mean.Denom())))
		exponent := big.NewInt(int64(j))
		var head, period, part big.Int
		for value := 1; value < len(reach); value++ {
			part.Exp(&reach[value], exponent, nil)
			if value <= t.Sides {
				head.Add(&head, &part)
			} else {
				period.Add(&period, &part)
			}
		}
		ratio := new(big.Int).Exp(big.NewInt(int64(t.Sides)), exponent, nil)
		sum := new(big.Rat).SetFrac(period.Mul(&period, ratio), new(big.Int).Sub(ratio, one))
		sum.Add(sum, new(big.Rat).SetInt(&head))
		mean.Add(mean, sum.Mul(sum, new(big.Rat).SetFrac(coefficient, part.Exp(&reach[1], exponent, nil))))
	}
	return mean
}

// keptCoefficient gives the coefficient of pʲ in the expected number of kept dice that do a thing, if higher dice
// do it first and each die has the chance p. By inclusion and exclusion, the chance that at least m of n dice do it
// has the coefficient (-1)ʲ⁻ᵐ C(j-1, m-1) C(n, j).
func (t Throw) keptCoefficient(j int, meter Meter) *big.Int {
	meter.Spend(j * 4 * productCost(t.Count/64))
	sum := new(big.Int)
	binomial := big.NewInt(1)
	var factor big.Int
	for m := 1; m <= min(j, t.Count-t.DropLowest); m++ {
		switch {
		case m <= t.DropHighest:
		case (j-m)%2 == 0:
			sum.Add(sum, binomial)
		default:
			sum.Sub(sum, binomial)
		}
		binomial.Mul(binomial, factor.SetInt64(int64(j-m))).Quo(binomial, factor.SetInt64(int64(m)))
	}
	return sum.Mul(sum, factor.Binomial(int64(t.Count), int64(j)))
}
