package interpreter

import (
	"fmt"
	"math/big"
	"testing"
)

const lonePair = "play: play\nattackers: [{name: a}]\ndefenders: [{name: d}]\n"

// tableRules makes a game of one table, which has some rolls and one row of actions.
func tableRules(rolls, actions string) string {
	return fmt.Sprintf(`
enum red { blank: 2, strike: 1, critical: 1 }
attributes facts { x: state int = 0, y: state int = 0 }
value doubled(face: int) { standard: face * 2 }
sequence bump { once: set facts.y += 1 }
table throw {
  %s
  act: otherwise -> %s
}
sequence play { once: throw() }
report { x: facts.x, y: facts.y }
`, rolls, actions)
}

// The engines keep dice hidden and ask about them. A play looks at them.
func TestHiddenDiceAgreeWithEveryRoll(t *testing.T) {
	for _, c := range [][2]string{
		{"r: roll 4d4", "set facts.x = count(r, # >= 3), set facts.y = r"},
		{"r: roll 4d4 keep highest 2", "set facts.x = r[-1], set facts.y = sum(r, doubled(#))"},
		{"r: roll 3d4 + 1 keep lowest 2 reroll 4", "set facts.x = r, set facts.y = r.natural * max(r)"},
		{"r: roll 4d4", "set facts.x = count(r, # == max(r)), set facts.y = min(map(r, # % 3))"},
		{"r: roll 4d3", "set facts.x = len(filter(r, # != 2)), set facts.y = facts.x > 1 ? filter(r, # != 2)[1] : 0"},
		{"r: roll 3d4", "set facts.x = (any(r, # == 1) ? 1 : 0) + (all(r, # > 1) ? 2 : 0), set facts.y = 4 in r ? 1 : 0"},
		{"r: roll 3d4, s: roll 2d4", "set facts.x = count(0..1, r[#] > s[#]), set facts.y = count(r, # > max(s))"},
		{"r: roll 3d3, s: roll 3d4",
			"set facts.x = count(0..2, r[#] == s[#]), set facts.y = count(1..2, s[#] < r[#]) + 10 * max(s)"},
		{"r: roll 4d3 keep lowest 2, s: roll 2d3 reroll 3",
			"set facts.x = r + 10 * s, set facts.y = count(0..1, s[#] >= r[#]) + 10 * s[1]"},
		{"r: roll 2d3, s: roll 2d3, u: roll 2d3",
			"set facts.x = count(0..1, r[#] > s[#]), set facts.y = count(0..1, s[#] != u[#]) + count(0..0, r[#] > u[#])"},
		{"r: roll 5+ on 2d3 reroll failures, s: roll 2d3",
			"set facts.x = count(0..1, r[#] > s[#]), set facts.y = count(-2..0, r[#] <= s[#])"},
		{"n: roll d3 - 1, r: roll n d4", "set facts.x = count(r, # > 2), set facts.y = len(r) + (none(r, # > 3) ? 10 : 0)"},
		{"r: roll 5+ on 2d3 reroll failures reroll 1", "set facts.x = r ? 1 : 0, set facts.y = r[0] == r[1] ? r.natural : 0"},
		{"r: roll 7+ reroll failures", "set facts.x = r ? 1 : 0, set facts.y = r.natural"},
		{"s: roll d4, r: roll 2d4 reroll each face if face < s", "set facts.x = r, set facts.y = s"},
		{"r: roll 3 red reroll each face if face == blank",
			"set facts.x = count(r, # == strike), set facts.y = critical in r ? 1 : 0"},
		{"r: roll red, s: roll 2 red keep highest", "set facts.x = r == blank ? 1 : 0, set facts.y = s == critical ? 1 : 0"},
		{"r: roll 3d4", "set facts.x += r[facts.x % 3] repeat 3 times, set facts.y += count(r, # > facts.y) repeat 2 times"},
		{"r: roll 2d4, late: roll d2 + facts.x", "set facts.x += count(r, # == 4 and late > 1), set facts.y = late"},
		{"r: roll d3", "bump() repeat 2d3 - 2 times, set facts.x += r repeat d2 times"},
	} {
		t.Run(c[0]+" -> "+c[1], func(t *testing.T) {
			if !holdToOracle(t, setUpText(t, tableRules(c[0], c[1]), lonePair), 10_000) {
				t.Error("this is no test")
			}
		})
	}
}

// Three dice against two, highest against highest: the figures are those of all 7,776 rolls.
func TestPoolsPairOff(t *testing.T) {
	rules := tableRules("r: roll 3d6, s: roll 2d6", "set facts.x = count(0..1, r[#] > s[#])")
	odds, err := setUpText(t, rules, lonePair).Odds(t.Context(), Options{Fractions: true})
	if err != nil {
		t.Fatal(err)
	}
	for won, ways := range []int64{2275, 2611, 2890} {
		if got := figuresOf(odds)[fmt.Sprint("x=", won)].Exact; got == nil || got.Cmp(big.NewRat(ways, 7776)) != 0 {
			t.Errorf("%d pairs are won with the chance %v", won, got)
		}
	}
}
