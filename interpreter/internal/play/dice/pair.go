package dice

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Once two pools have been paired off, what is known of one says something of the other.
// So they are joined into one hand, the host, which answers for both. The other becomes a guest, which only points to it.

// A Pairing makes a [Question] set each of its dice against the guest's die of the same rank.
type Pairing struct {
	// From is the rank among the guest's dice that meets the first of the host's.
	From int
	// Each pair is worth one of these, as the host's die is lower, equal or higher.
	Lower, Equal, Higher program.Value
}

// Pairs asks for the total worth of a run of pairs, whose ranks are counted among the dice that are kept.
func (t Throw) Pairs(guest Throw, from, to int, pairing Pairing) Question {
	pairing.From = guest.DropHighest + from
	return Question{From: t.DropHighest + from, To: t.DropHighest + to, pairing: &pairing}
}

// takePairs brings an answer up to date, when the host's and the guest's dice in these runs of ranks all show one face.
func (q *Question) takePairs(answer program.Value, from, to [2]int) program.Value {
	p, pairs := q.pairing, q.To-q.From
	among := func(rank, first int) program.Value { return program.Value(max(0, min(rank-first, pairs))) }
	hostFrom, hostTo := among(from[0], q.From), among(to[0], q.From)
	guestFrom, guestTo := among(from[1], p.From), among(to[1], p.From)
	// A pair is decided by the first of its dice to be placed.
	return answer + p.Higher*max(hostTo-max(hostFrom, guestTo), 0) + p.Lower*max(guestTo-max(guestFrom, hostTo), 0) +
		p.Equal*max(min(hostTo, guestTo)-max(hostFrom, guestFrom), 0)
}

type joining struct {
	host, guest Hand
	place       int
}

// Join makes a host and a guest of two hidden hands. The place is any number that tells the caller where it keeps the host.
// It fails if either hand has been joined before, or if its dice are not independent.
func (b *Bag) Join(host, guest Hand, place int) (joined [2]Hand, ok bool) {
	h, g := b.hands[host], b.hands[guest]
	for _, each := range [...]*hand{h, g} {
		if each.shown != nil || each.survey == nil || each.survey.guest != nil || each.throw.RerollPasses || each.throw.RerollFailures {
			return joined, false
		}
	}
	if joined, ok = b.joined[joining{host, guest, place}]; ok {
		return joined, true
	}
	if h.survey.joined[g.survey] == nil {
		both := &survey{questions: slices.Clone(h.survey.questions), guest: &g.throw}
		for _, q := range g.survey.questions {
			theirs := *q
			theirs.OfGuest = true
			both.questions = append(both.questions, b.intern(&theirs))
		}
		put(&h.survey.joined, g.survey, both)
	}
	joined[0] = b.hold(&hand{throw: h.throw, survey: h.survey.joined[g.survey], answers: slices.Concat(h.answers, g.answers)})
	joined[1] = b.hold(&hand{throw: g.throw, host: &place})
	put(&b.joined, joining{host, guest, place}, joined)
	return joined, true
}

// Host says where the host of a guest is kept. Questions about the guest's dice go there, marked OfGuest.
func (b *Bag) Host(h Hand) (place int, isGuest bool) {
	if host := b.hands[h].host; host != nil {
		return *host, true
	}
	return 0, false
}

// tabulateJoined goes down the faces of both throws in step.
func tabulateJoined(host, guest Throw, questions []*Question, meter Meter) *table {
	var faces []landing
	for face := max(host.Sides, guest.Sides); face > 0; face-- {
		both := landing{worths: make([]program.Value, len(questions))}
		for pool, t := range [...]Throw{host, guest} {
			if face <= t.Sides {
				both.ways[pool] = big.NewInt(t.waysToShow(face))
			}
		}
		for i, q := range questions {
			if both.ways[q.pool()] != nil {
				both.worths[i] = q.worthOf(face)
			}
		}
		faces = append(faces, both)
	}
	return faceByFace(faces, [2]int{host.Count, guest.Count}, questions, meter)
}
