package machine

import (
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// pairOff works out an expression that [program.Expr.PairsOff]: as one question if it can, and else a pair at a time.
func (m *Machine) pairOff(e *program.Expr, f Frame) (count program.Value) {
	ranks, test := m.List(e.Args[0], f), e.Args[1]
	if len(ranks) > 0 && ranks[0] >= 0 {
		if count, asked := m.askPairs(test, int(ranks[0]), int(ranks[0])+len(ranks), f); asked {
			return count
		}
	}
	outer := m.item
	for _, m.item = range ranks {
		count += m.Eval(test, f)
	}
	m.item = outer
	return count
}

func (m *Machine) askPairs(test *program.Expr, from, to int, f Frame) (count program.Value, asked bool) {
	host, guest := test.Args[0].Args[0].RollBehind(), test.Args[1].Args[0].RollBehind()
	for _, roll := range [...]*program.Expr{host, guest} {
		if m.Dice.Throw(m.open(roll, f)).Kept() < to {
			return 0, false
		}
	}
	pairing := dice.Pairing{Lower: m.apply(test, test.Op, 0, 1), Equal: m.apply(test, test.Op, 0, 0), Higher: m.apply(test, test.Op, 1, 0)}
	if guest.Slot < host.Slot {
		host, guest, pairing.Lower, pairing.Higher = guest, host, pairing.Higher, pairing.Lower
	}
	if place, isGuest := m.Dice.Host(f[guest.Slot]); !isGuest || place != host.Slot {
		joined, ok := m.Dice.Join(f[host.Slot], f[guest.Slot], host.Slot)
		if !ok {
			return 0, false
		}
		f[host.Slot], f[guest.Slot] = joined[0], joined[1]
	}
	return m.ask(host, f, m.Dice.Throw(f[host.Slot]).Pairs(m.Dice.Throw(f[guest.Slot]), from, to, pairing)), true
}
