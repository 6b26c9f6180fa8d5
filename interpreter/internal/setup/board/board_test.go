package board_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

const game = `
enum health { fit, hurt, dead }

attributes team {
  armour: int = 0
  points: int
  health: state health = fit
  rested: temporary bool = false
}

attributes weapon { power: int = 1 }

loss(team) { standard: team.health == dead }

sequence volley {
  tire: set team.rested = false for team in teams
  harm: set team.health = hurt for team in defenders when team.name not in ["hero", "e-2"]
}

sequence duel { turns: volley() repeat until all(defenders, .health != fit) }

report { dead: count team in defenders when team.health == dead }
`

func layOut(t *testing.T, text string) *board.Board {
	t.Helper()
	loader := layer.Loader{ReadFile: func(string) ([]byte, error) { return []byte(game), nil }}
	flat, found := loader.Load(layer.Ref{Name: "game.rules"})
	must(t, found.Err())
	rules, found := compile.Compile(flat)
	must(t, found.Err())
	documents, found := scenario.Parse("fight.yaml", []byte(text))
	must(t, found.Err())
	setup, found := documents[0].Bind(rules, nil)
	must(t, found.Err())
	b, _, err := play.LayOut(t.Context(), rules, setup)
	must(t, err)
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func names(b *board.Board, teams []program.Value) string {
	var listed []string
	for _, team := range teams {
		listed = append(listed, b.Teams[team].Name)
	}
	return strings.Join(listed, " ")
}

func TestTwinsDifferInNothingButTheirNames(t *testing.T) {
	for second, areTwins := range map[string]bool{
		"{name: b}":                          true,
		"{name: b, armour: 1}":               false,
		"{name: b, health: hurt}":            false,
		"{name: b, platoon: other}":          false,
		"{name: b, range: 3in}":              false,
		"{name: b, points: 2}":               false,
		"{name: b, weapons: [{power: 1}]}":   false,
		"{name: b, passengers: [{name: c}]}": false,
	} {
		b := layOut(t, "play: volley\nattackers: [{name: a}, "+second+"]\ndefenders: [{name: d}]")
		if got := b.FirstTwin(1) == 0; got != areTwins {
			t.Errorf("%s: twins is %v", second, got)
		}
	}
}

func TestLikeTeamsAreGroupedOnlyInALoop(t *testing.T) {
	const sides = "attackers: [{name: a, count: 2}, {name: b}]\ndefenders: [{name: d, count: 2}, {name: hero}]"
	for playName, want := range map[string]string{
		"volley": "a-1|a-2|b|d-1|d-2|hero",
		"duel":   "a-1 a-2|b|d-1 d-2|hero",
	} {
		b := layOut(t, "play: "+playName+"\n"+sides)
		var groups []string
		for _, group := range slices.Concat(b.Groups[program.Attacking], b.Groups[program.Defending]) {
			groups = append(groups, names(b, group))
		}
		if got := strings.Join(groups, "|"); got != want {
			t.Errorf("%s: the groups are %s, and not %s", playName, got, want)
		}
	}
}

func TestARuleThatNamesATeamSetsItApart(t *testing.T) {
	b := layOut(t, "play: duel\nattackers: [{name: a}]\ndefenders: [{name: e, count: 3}]")
	if got := names(b, b.Groups[program.Defending][0]); got != "e-1 e-3" {
		t.Errorf("the like teams are %s", got)
	}
}

func TestLikeTeamsAreListedInTheOrderOfTheirState(t *testing.T) {
	b := layOut(t, "play: duel\nattackers: [{name: a}]\ndefenders: [{name: d, count: 3}, {name: e}]")
	state := b.StartState()
	health := b.Program.Attribute(program.Team, "health")
	state[b.Rating(health, b.Defenders[0]).Cell] = 2
	state[b.Rating(health, b.Defenders[1]).Cell] = 1

	arranger := board.Arranger{Board: b, Read: func(cell board.Cell) program.Value { return state[cell] }}
	arranger.Hits = &board.HitLists{}
	if got := names(b, arranger.Side(program.Defending)); got != "d-3 d-2 d-1 e" {
		t.Errorf("they are listed as %s", got)
	}

	b.NewRegrouper(state, arranger.Hits).Regroup(program.Defending)
	for place, want := range []program.Value{0, 1, 2, 0} {
		if got := state[b.Rating(health, b.Defenders[place]).Cell]; got != want {
			t.Errorf("after regrouping, team %d has the state %d, and not %d", place, got, want)
		}
	}
}

func TestTheCellsOfTwinsCorrespond(t *testing.T) {
	b := layOut(t, "play: volley\nattackers: [{name: a, count: 2, passengers: [{name: p}]}]\ndefenders: [{name: d}]")
	health := b.Program.Attribute(program.Team, "health")
	first := b.Units[0].Teams
	second := b.Units[1].Teams
	swap := b.ToFirstTwin(second[0])
	for place := range first {
		if swap.Cell(b.Rating(health, second[place]).Cell) != b.Rating(health, first[place]).Cell {
			t.Errorf("%s does not take the place of %s", b.Teams[second[place]].Name, b.Teams[first[place]].Name)
		}
	}
	if other := b.Rating(health, b.Defenders[0]).Cell; swap.Cell(other) != other {
		t.Error("the swap moves a cell of another unit")
	}
}

func TestATemporaryHasACellOnlyIfItCanChange(t *testing.T) {
	b := layOut(t, "play: volley\nattackers: [{name: a, rested: true}]\ndefenders: [{name: d}]")
	rested := b.Program.Attribute(program.Team, "rested")
	if b.Rating(rested, b.Attackers[0]).Cell == board.NoCell {
		t.Error("a team that will tire has no cell for it")
	}
	if b.Rating(rested, b.Defenders[0]).Cell != board.NoCell {
		t.Error("a team that is tired already has a cell for it")
	}
}

func TestOutcomesOfLikeTeamsAreGivenTogether(t *testing.T) {
	b := layOut(t, "play: duel\nattackers: [{name: a}]\ndefenders: [{name: d, count: 2}]")
	list := func(outcomes []board.Outcome) string {
		var listed []string
		for _, outcome := range outcomes {
			listed = append(listed, outcome.Name)
		}
		return strings.Join(listed, " ")
	}
	if got := list(b.Results); got != "dead hits a.health d-1.health d-2.health" {
		t.Errorf("one play reports %s", got)
	}
	if got := list(b.Outcomes); got != "dead hits a.health d.health" {
		t.Errorf("the odds are of %s", got)
	}
}

func TestOnlyTeamsWithSomethingToLoseHaveAPrice(t *testing.T) {
	b := layOut(t, `play: volley
attackers: [{name: priced, points: 3}, {name: free}]
defenders: [{name: wreck, points: 3, health: dead}]`)
	for team, want := range []bool{true, false, false} {
		if got := b.PriceOf(program.Value(team)) != nil; got != want {
			t.Errorf("%s has a price: %v", b.Teams[team].Name, got)
		}
	}
}

func TestEqualListsOfHitsHaveOneNumber(t *testing.T) {
	var lists board.HitLists
	build := func(sources ...int) program.Value {
		list := board.NoHits
		for _, source := range sources {
			list = lists.With(list, source)
		}
		return list
	}
	once := build(3, 5)
	if build(3, 5) != once || build(5, 3) == once {
		t.Error("lists are not numbered by their sources, in order")
	}
	if got := lists.Sources(once); !slices.Equal(got, []int32{3, 5}) {
		t.Errorf("the list holds %v", got)
	}
}
