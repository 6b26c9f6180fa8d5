package dice

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Hand stands for a throw and all that is known of its dice. It has a meaning only to the bag that made it.
// Hidden hands with the same throw, questions and answers are equal.
type Hand = program.Value

type hand struct {
	throw Throw
	shown *Cast // nil if the dice are hidden
	host  *int  // if it is a guest, and so has nothing but its throw

	survey  *survey
	answers []program.Value // to the survey's questions
	draws   map[*Question]*Draw

	tail tail // if the dice explode
}

// A survey is a series of questions about one throw, or about a host and its guest.
type survey struct {
	questions []*Question
	guest     *Throw
	joined    map[*survey]*survey
	longer    map[*Question]*survey
	// rows holds the ways to get each series of answers, by the key of all the answers but the last.
	rows map[string][]*row
}

type opening struct {
	roll  int
	throw Throw
}

func (b *Bag) hold(h *hand) Hand {
	b.hands = append(b.hands, h)
	return Hand(len(b.hands) - 1)
}

func (b *Bag) hand(h Hand) *hand {
	if h < 0 {
		return b.laid[^h]
	}
	return b.hands[h]
}

// Lay gives the hand of a throw whose kept dice lie face up, highest first. The same dice give the same hand,
// which serves plays and engines alike.
func (b *Bag) Lay(t Throw, kept []int) Hand {
	key := laying{t, fmt.Sprint(kept)}
	if _, known := b.layings[key]; !known {
		sorted := slices.Concat(make([]int, t.DropHighest), kept)
		put(&b.layings, key, ^Hand(len(b.laid)))
		b.laid = append(b.laid, &hand{throw: t, shown: &Cast{Kept: sorted[t.DropHighest:], sorted: sorted}})
	}
	return b.layings[key]
}

type laying struct {
	throw Throw
	kept  string
}

// Open gives the draw that makes a hand. Rolled, it shows the dice. Its odds are a certainty of a hidden hand.
// A shown hand lasts until the next is rolled for the same roll, which is any number that the caller chooses.
func (b *Bag) Open(roll int, t Throw) *Draw {
	if known := b.openings[opening{roll, t}]; known != nil {
		return known
	}
	hidden, known := b.unasked[t]
	if !known {
		hidden = b.hold(&hand{throw: t, survey: &survey{}, tail: tail{least: program.Value(t.Kept())}})
		put(&b.unasked, t, hidden)
	}
	cast := &Cast{}
	shown := b.hold(&hand{throw: t, shown: cast})
	draw := &Draw{
		Throw: t,
		roll: func(die func(int) int) program.Value {
			t.Roll(die, cast)
			t.sort(cast)
			return shown
		},
		odds: func(Meter) (odds Odds) {
			odds.add(hidden, one)
			return odds
		},
	}
	put(&b.openings, opening{roll, t}, draw)
	return draw
}

// Throw gives the throw that made a hand.
func (b *Bag) Throw(h Hand) Throw { return b.hand(h).throw }

// Shown gives the dice of a hand, or nil if they are hidden.
func (b *Bag) Shown(h Hand) *Cast { return b.hand(h).shown }

// Ask answers a question about a hand, whose dice must not explode unless they are shown.
// If the answer is not known yet, it gives a draw instead, whose result is a hand that does know it.
func (b *Bag) Ask(id Hand, question Question) (program.Value, *Draw) {
	h := b.hand(id)
	switch {
	case question.From == question.To:
		return question.start(), nil
	case h.shown != nil:
		return question.answer(h.shown), nil
	}
	q := b.intern(&question)
	if i := slices.Index(h.survey.questions, q); i >= 0 {
		return h.answers[i], nil
	}
	if h.draws[q] == nil {
		s := h.survey.then(q)
		put(&h.draws, q, b.reveal(h, func(meter Meter, result func(*hand, *row)) {
			for _, row := range s.given(h.throw, h.answers, meter) {
				result(&hand{throw: h.throw, survey: s, answers: row.answers}, row)
			}
		}))
	}
	return 0, h.draws[q]
}

// reveal makes a draw among the hands that know more than a hidden one. It makes those hands just once.
func (b *Bag) reveal(h *hand, list func(Meter, func(*hand, *row))) *Draw {
	var known Odds
	return &Draw{Throw: h.throw, odds: func(meter Meter) Odds {
		if known.Total == nil {
			var odds Odds // kept apart until it is whole, since the meter may stop the work
			list(meter, func(next *hand, r *row) {
				meter.Spend(rowCost)
				odds.add(b.hold(next), &r.ways)
			})
			known = odds
		}
		return known
	}}
}

func (s *survey) then(q *Question) *survey {
	if s.longer[q] == nil {
		put(&s.longer, q, &survey{questions: append(slices.Clip(s.questions), q), guest: s.guest})
	}
	return s.longer[q]
}

// given lists the rows that start with answers to all the questions but the last.
func (s *survey) given(t Throw, answers []program.Value, meter Meter) []*row {
	if s.rows == nil {
		rows := s.tabulate(t, meter).sorted()
		s.rows = map[string][]*row{}
		for _, r := range rows {
			key := string(appendValues(nil, r.answers[:len(answers)]))
			s.rows[key] = append(s.rows[key], r)
		}
	}
	return s.rows[string(appendValues(nil, answers))]
}

func (s *survey) tabulate(t Throw, meter Meter) *table {
	if s.guest != nil {
		return tabulateJoined(t, *s.guest, s.questions, meter)
	}
	return t.tabulate(s.questions, meter)
}
