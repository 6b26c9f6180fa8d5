package dice

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Once two pools have been paired off, what is known of one says something of the other.
// So they are joined into one hand, the host, which answers for both.
// The other becomes a guest, which only points to it.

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
func (q *Question) takePairs(answer program.Value, from, to [pools]int) program.Value {
	p := q.pairing
	pairs := q.To - q.From
	among := func(rank, first int) program.Value { return program.Value(max(0, min(rank-first, pairs))) }
	hostFrom := among(from[hostPool], q.From)
	hostTo := among(to[hostPool], q.From)
	guestFrom := among(from[guestPool], p.From)
	guestTo := among(to[guestPool], p.From)
	// A pair is decided by the first of its dice to be placed.
	higher := max(hostTo-max(hostFrom, guestTo), 0)
	lower := max(guestTo-max(guestFrom, hostTo), 0)
	equal := max(min(hostTo, guestTo)-max(hostFrom, guestFrom), 0)
	return answer + p.Higher*higher + p.Lower*lower + p.Equal*equal
}

type joining struct {
	host, guest Hand
	place       int
}

// Joined is what two hands become.
type Joined struct{ Host, Guest Hand }

// canJoin reports whether a hand is hidden, has not been joined before, and has independent dice.
func (h *hand) canJoin() bool {
	isSingle := h.survey != nil && h.survey.guest == nil
	return h.shown == nil && isSingle && !h.throw.RerollPasses && !h.throw.RerollFailures
}

// Join makes a host and a guest of two hands, if it can.
// The place is any number that tells the caller where it keeps the host.
func (b *Bag) Join(host, guest Hand, place int) (Joined, bool) {
	h := b.hand(host)
	g := b.hand(guest)
	if !h.canJoin() || !g.canJoin() {
		return Joined{}, false
	}
	if joined, ok := b.joined[joining{host, guest, place}]; ok {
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
	answers := slices.Concat(h.answers, g.answers)
	joined := Joined{
		Host:  b.hold(&hand{throw: h.throw, survey: h.survey.joined[g.survey], answers: answers}),
		Guest: b.hold(&hand{throw: g.throw, host: &place}),
	}
	put(&b.joined, joining{host, guest, place}, joined)
	return joined, true
}

// Host says where the host of a guest is kept. Questions about the guest's dice go there, marked OfGuest.
func (b *Bag) Host(h Hand) (place int, isGuest bool) {
	if host := b.hand(h).host; host != nil {
		return *host, true
	}
	return 0, false
}

// tabulateJoined goes down the faces of both throws in step.
func tabulateJoined(host, guest Throw, questions []*Question, meter Meter) *table {
	var faces []landing
	for face := max(host.Sides, guest.Sides); face > 0; face-- {
		both := landing{worths: make([]program.Value, len(questions))}
		for pool, t := range [pools]Throw{hostPool: host, guestPool: guest} {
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
	return faceByFace(faces, [pools]int{hostPool: host.Count, guestPool: guest.Count}, questions, meter)
}
