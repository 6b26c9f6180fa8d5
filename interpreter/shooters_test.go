package interpreter

import "testing"

// Each rule tells apart two shooters whose hits would otherwise be pooled.
func TestEveryKindOfRuleMayAskWhoScoredAHit(t *testing.T) {
	const common = `
attributes team { mark: int = 0, dead: state bool = false }
attributes facts { over: local bool = false }
table shot(team) {
  die: roll 4+
  lands:  when die -> score hit by team
  misses: otherwise -> nothing
}
order evenly(hit) { fair: spread evenly }
value is_avenged(team) { standard: any(hits, .by.mark == team.mark) }
sequence round {
  fire:  shot(team) for team in attackers
  share: allocate by evenly
  then:  sequel()
  end:   set facts.over = true
}
sequence main { go: round() repeat until facts.over }
`
	const secondVolley = `
sequence sequel {
  fire:  score hit by team for team in attackers when team.mark == 1
  share: allocate by second
  kill:  set hit.target.dead = true for hit in hits
}`
	const scenario = `
play: main
tactics: usual
attackers: [{name: a, mark: 1}, {name: b, mark: 2}]
defenders: [{name: x, mark: 1}, {name: y, mark: 2}]`
	for name, rules := range map[string]string{
		"an order":               `order second(hit) { same: only any(hits, .by.mark == hit.target.mark) }` + secondVolley,
		"a value in an order":    `order second(hit) { same: only is_avenged(hit.target) }` + secondVolley,
		"an order that compares": `order second(hit) { same: only any(hits, .by == hit.by) }` + secondVolley,
		"an entry": `
sequence sequel { kill: set team.dead = true for hit in hits for team in hit.by.entry.teams }`,
		"the usual answer of a choice": `
sequence sequel { answer: revenge(hit) for hit in hits }
table revenge(hit) {
  victim: choose from attackers by defenders usually hit.by
  kill: otherwise -> set victim.dead = true
}`,
	} {
		t.Run(name, func(t *testing.T) {
			holdToOracle(t, setUpText(t, common+rules, scenario), 100)
		})
	}
}
