package interpreter_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func TestReadsSayWhatAGameHas(t *testing.T) {
	type parts struct{ positions, passengers, platoons, lone bool }
	for _, test := range []struct {
		rules, play string
		want        parts
	}{
		{"fow-v4", "firefight", parts{positions: true, passengers: true, platoons: true}},
		{"wh40k", "", parts{positions: true}},
		{"axis-allies", "", parts{}},
		{"risk", "", parts{lone: true}},
	} {
		reads := rulesCalled(t, test.rules).Reads(test.play)
		if got := (parts{reads.Positions, reads.Passengers, reads.Platoons, reads.Defenders.Lone}); got != test.want {
			t.Errorf("%s has %+v, want %+v", test.rules, got, test.want)
		}
	}
}

func TestReadsNameTheRulesThatGoByOrder(t *testing.T) {
	const common = `attributes team { down: state bool = false }
attributes facts { left: state int = 2 }
sequence fall(team) { down: set team.down = true when not team.down }
sequence spend(team) { pay: set facts.left -= 1, fall(team) when facts.left > 0 }
`
	for rules, want := range map[string][]string{
		"sequence play { each: fall(team) for team in teams }":             nil,
		"sequence play { each: set facts.left += 1 for team in teams }":    nil,
		"sequence play { each: spend(team) for team in attackers }":        nil,
		"sequence play { each: spend(team) for team in defenders }":        {"play.each"},
		"sequence play(team: team = each(defenders)) { pay: spend(team) }": {"play.pay"},
		"value next { top: first team in defenders when not team.down }\n" +
			"sequence play { one: fall(next()) when has(next()) }": {"next.top"},
		"order even(hit) { all: spread evenly }\n" +
			"sequence play {\n fire: score hit by team for team in attackers\n share: allocate by even\n}": {"play.share"},
	} {
		if got := loadText(t, common+rules).Reads("play").Defenders.Order; !slices.Equal(got, want) {
			t.Errorf("%s\ngives %q, want %q", rules, got, want)
		}
	}
}

func TestAnUnmetRequirementStandsAtTheSettingToMend(t *testing.T) {
	const charge = "rules: fow-v4\nplay: charge\ndefenders: [{profile: rifle_team}]\n"
	for _, test := range []struct{ scenario, set, want string }{
		{charge + "attackers: [{profile: rifle_team}]\nrange: 16in", "", "range: 16in"},
		{charge + "attackers: [{profile: rifle_team}]\nrange: 1in", "range=9in", "range=9in"},
		{charge + "range: 1in\nattackers:\n- profile: rifle_team\n  range: 8in", "", "  range: 8in"},
		{charge + "attackers: [{profile: rifle_team}]\nplatoons:\n  attackers:\n    pinned: yes", "", "    pinned: yes"},
		{
			"rules: fow-v4\nplay: charge\ndefenders: [{profile: rifle_team, at: [5, 5]}]\n" +
				"attackers:\n- profile: rifle_team\n  at: [5, 20]", "", "  at: [5, 20]",
		},
	} {
		s := scenarioFrom(t, test.scenario)
		if test.set != "" {
			s = scenarioFrom(t, test.scenario, test.set)
		}
		_, err := rulesCalled(t, "fow-v4").SetUp(t.Context(), s)
		faults, _ := errors.AsType[grammar.Diagnostics](err)
		if len(faults) != 1 || faults[0].Span.Source.Line(faults[0].Span.Position().Line) != test.want {
			t.Errorf("want one error, at %q, but got\n%v", test.want, err)
		}
	}
}
