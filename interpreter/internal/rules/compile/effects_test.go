package compile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

const effectRules = `
attributes team { x: state int = 0, y: state int = 0, z: int }
value get_x(team) { a: 0, b: plus team.x }
value count_hits { a: count hit in hits }
order by_y(hit) { a: lowest hit.target.y }
placement spot(team, other: team) { a: within 1in, b: take off other when other.z > 0 -> set other.x = 1 }
table test(team) {
  first:  roll d6 + get_x(team) reroll 1 if count_hits() > 0
  second: roll d6 + first
  row:    when second > 3 -> nothing
  last:   otherwise -> set team.y = 1
}
sequence steps(team) {
  call:     nothing when get_x(team) > 0
  given:    nothing when has(team.z)
  mounted:  nothing when team.mounted
  measure:  nothing when distance(team, team) > 0
  taken:    nothing when team.hits_taken > 0
  repeated: nothing repeat team.z times
  table:    test(team)
  allocate: allocate by by_y
  place:    place team by spot else set team.y += 1
}`

func describe(rules *program.Program, effects program.Effects) string {
	var words []string
	for _, attribute := range rules.Attributes {
		if effects.Reads.Has(attribute.ID) {
			words = append(words, attribute.Name)
		}
		if effects.Writes.Has(attribute.ID) {
			words = append(words, attribute.Name+"=")
		}
	}
	for word, set := range map[string]bool{"Allocates": effects.Allocates, "Places": effects.Places,
		"Hits": effects.ReadsHits, "Loops": effects.Loops} {
		if set {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func TestEffects(t *testing.T) {
	rules := mustLoad(t, effectRules)
	got := map[string]string{}
	for _, line := range rules.Lines {
		got[line.Rule()] = describe(rules, line.Effects)
	}
	for rule, want := range map[string]string{
		"test.row":       "Hits Loops x",
		"test.last":      "y=",
		"steps.call":     "x",
		"steps.given":    "",
		"steps.mounted":  "spot",
		"steps.measure":  "spot",
		"steps.taken":    "hits_taken",
		"steps.repeated": "Loops z",
		"steps.table":    "Hits Loops x y=",
		"steps.allocate": "Allocates hits_taken= latest_hits= y",
		"steps.place":    "Places spot spot= x= y= z",
	} {
		if got[rule] != want {
			t.Errorf("%s: got %q, want %q", rule, got[rule], want)
		}
	}
}

func TestUpdates(t *testing.T) {
	for steps, want := range map[string]program.Update{
		"set t.n = 2, set u.n = 1 + 1":          program.Latch,
		"set t.n += u.n, set t.n -= 1":          program.Counter,
		"set t.n = t.n + 1":                     program.Counter,
		"set t.n = u.n + 1":                     program.Overwrite,
		"set t.n = t.n + 1 + 1":                 program.Overwrite,
		"set t.n = t.mounted ? 1 : 2":           program.Overwrite,
		"set t.n = 1, set t.n = 2":              program.Overwrite,
		"set t.n = 1, set t.n = 0, set t.n = 0": program.Overwrite,
		"set t.n = 0, set t.n += 1":             program.Overwrite,
		"set t.n += 1, set t.n = 0":             program.Overwrite,
	} {
		rules := mustLoad(t, "attributes team { n: state int = 0 }\nsequence s(t: team, u: team) { a: "+steps+" }")
		n := rules.UpdatePatterns(rules.Blocks[0], true)[program.EngineAttributes]
		if n.Update != want || want == program.Latch && n.Latched != 2 {
			t.Errorf("%s: got update %d with %d, want %d", steps, n.Update, n.Latched, want)
		}
	}
}
