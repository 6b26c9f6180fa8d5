package machine

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A hand is a roll whose separate dice a rule reads, as in `count(shots, # >= 4)`. Such a function is put to the dice
// as one question, so that an engine need not list them. To make the question, the function's condition or amount
// is worked out for every face of the die, which gives each face its worth. A play does the same, though it can see
// its dice, so that both read the same rolls and meet the same errors.

// ask puts a question to a roll that has been made.
func (m *Machine) ask(roll *program.Expr, f Frame, question dice.Question) program.Value {
	slot := roll.Slot
	if host, isGuest := m.Dice.Host(f[slot]); isGuest {
		slot = host
		question.OfGuest = true
	}
	answer, draw := m.Dice.Ask(f[slot], question)
	if draw != nil {
		f[slot] = m.World.Draw(roll.Roll(), draw)
		answer, _ = m.Dice.Ask(f[slot], question)
	}
	return answer
}

// faces lists the dice of a roll, highest first. That reveals them all, which few rules need.
func (m *Machine) faces(roll *program.Expr, f Frame) []program.Value {
	throw := m.Dice.Throw(m.open(roll, f))
	faces := make([]program.Value, throw.Kept())
	for rank := range faces {
		faces[rank] = roll.Roll().Shown(m.ask(roll, f, throw.Rank(rank)))
	}
	return faces
}

// worths says what each face becomes in a list of dice, or [dice.Nothing] if it is filtered out.
// With no dice it lists none.
func (m *Machine) worths(list *program.Expr, f Frame) []program.Value {
	if list.Op == program.FacesOf {
		roll := list.Args[0]
		throw := m.Dice.Throw(m.open(roll, f))
		if throw.Kept() == 0 {
			return []program.Value{}
		}
		worths := make([]program.Value, throw.Sides)
		for i := range worths {
			worths[i] = roll.Roll().Shown(program.Value(i + 1))
		}
		return worths
	}
	worths := m.worths(list.Args[0], f)
	outer := m.item
	for i, worth := range slices.Backward(worths) {
		if worth == dice.Nothing {
			continue
		}
		m.countStep(m.Line)
		m.item = worth
		result := m.Eval(list.Args[1], f)
		if list.Op != program.Filter {
			worths[i] = result
		} else if result == 0 {
			worths[i] = dice.Nothing
		}
	}
	m.item = outer
	return worths
}

// askDice works out an expression that [program.Expr.AsksOfDice]. One that stands in the condition of another
// is asked again for every face, so its last answer is kept for as long as the frame and the state stay as they are.
func (m *Machine) askDice(e *program.Expr, f Frame) program.Value {
	// These three may read the `#` of an outer list.
	if e.PairsOff() {
		return m.pairOff(e, f)
	}
	if e.Op == program.Index || e.Op == program.Contains {
		return m.question(e, f)
	}
	last := m.answered[e]
	if last.epoch != m.epoch || !slices.Equal(last.args, f) {
		last.epoch = m.epoch
		last.answer = m.question(e, f)
		last.args = append(last.args[:0], f...)
		m.answered[e] = last
	}
	return last.answer
}

func (m *Machine) question(e *program.Expr, f Frame) program.Value {
	list := e.Args[0]
	var sought program.Value
	if e.Op == program.Contains {
		list = e.Args[1]
		sought = m.Eval(e.Args[0], f)
	} else if e.Op.Iterates() {
		list = e // as if it were a map
	}
	roll := list.Args[0]
	if list.Op != program.FacesOf {
		roll = roll.RollBehind()
	}
	worths := m.worths(list, f)
	throw := m.Dice.Throw(f[roll.Slot])
	question := throw.Total()
	// answer asks for the total, or else the greatest, of some function of each die that is in the list.
	answer := func(greatest bool, of func(program.Value) program.Value) program.Value {
		for i, worth := range worths {
			if worth != dice.Nothing {
				worths[i] = of(worth)
			} else if !greatest {
				worths[i] = 0
			}
		}
		question.Greatest = greatest
		question.Worth = worths
		return m.ask(roll, f, question)
	}
	itself := func(worth program.Value) program.Value { return worth }
	isFiltered := slices.Contains(worths, dice.Nothing)

	switch e.Op {
	case program.Count, program.Sum:
		return m.apply(e, program.Add, answer(false, itself), 0)
	case program.AnyOf:
		return program.FlagOf(answer(true, itself) == 1)
	case program.AllOf:
		fails := func(holds program.Value) program.Value { return program.FlagOf(holds == 0) }
		return program.FlagOf(answer(true, fails) != 1)
	case program.Contains:
		isSought := func(worth program.Value) program.Value { return program.FlagOf(worth == sought) }
		return program.FlagOf(answer(true, isSought) == 1)
	case program.Len:
		if !isFiltered {
			return program.Value(throw.Kept())
		}
		return answer(false, func(program.Value) program.Value { return 1 })
	case program.Index:
		index := m.Eval(e.Args[1], f)
		if isFiltered {
			kept := m.List(list, f)
			return kept[m.position(e, len(kept), index)]
		}
		question = throw.Rank(m.position(e, throw.Kept(), index))
		return answer(false, itself)
	default: // Least or Greatest
		sign := program.Value(1)
		if e.Op == program.Least {
			sign = -1 // the least is the greatest of the negatives
		}
		extreme := answer(true, func(worth program.Value) program.Value { return sign * worth })
		if extreme == dice.Nothing {
			m.failEmpty(list)
		}
		return sign * extreme
	}
}

// pairOff works out an expression that [program.Expr.PairsOff]: as one question if it can, and else a pair at a time.
func (m *Machine) pairOff(e *program.Expr, f Frame) program.Value {
	ranks := m.List(e.Args[0], f)
	test := e.Args[1]
	if len(ranks) > 0 && ranks[0] >= 0 {
		if count, asked := m.askPairs(test, int(ranks[0]), int(ranks[0])+len(ranks), f); asked {
			return count
		}
	}
	outer := m.item
	var count program.Value
	for _, rank := range ranks {
		m.item = rank
		count += m.Eval(test, f)
	}
	m.item = outer
	return count
}

// askPairs counts the pairs in a run of ranks that pass a test, if the two hands can be joined. See [dice.Bag.Join].
func (m *Machine) askPairs(test *program.Expr, from, to int, f Frame) (count program.Value, asked bool) {
	host := test.Args[0].Args[0].RollBehind()
	guest := test.Args[1].Args[0].RollBehind()
	if m.Dice.Throw(m.open(host, f)).Kept() < to || m.Dice.Throw(m.open(guest, f)).Kept() < to {
		return 0, false
	}
	pairing := dice.Pairing{
		Lower:  m.apply(test, test.Op, 0, 1),
		Equal:  m.apply(test, test.Op, 0, 0),
		Higher: m.apply(test, test.Op, 1, 0),
	}
	if guest.Slot < host.Slot {
		host, guest = guest, host
		pairing.Lower, pairing.Higher = pairing.Higher, pairing.Lower
	}
	if place, isGuest := m.Dice.Host(f[guest.Slot]); !isGuest || place != host.Slot {
		joined, ok := m.Dice.Join(f[host.Slot], f[guest.Slot], host.Slot)
		if !ok {
			return 0, false
		}
		f[host.Slot] = joined.Host
		f[guest.Slot] = joined.Guest
	}
	question := m.Dice.Throw(f[host.Slot]).Pairs(m.Dice.Throw(f[guest.Slot]), from, to, pairing)
	return m.ask(host, f, question), true
}

// describeHand gives a roll's dice for a message, unless they are hidden.
func (m *Machine) describeHand(roll *program.Line, hand dice.Hand) []string {
	cast := m.Dice.Shown(hand)
	if cast == nil {
		return nil
	}
	faces := convertEach(cast.Kept, func(face int) string {
		return roll.FaceType().Format(roll.Shown(program.Value(face)))
	})
	return []string{roll.Name + " is [" + strings.Join(faces, ", ") + "]"}
}
