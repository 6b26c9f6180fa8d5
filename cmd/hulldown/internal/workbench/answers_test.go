package workbench

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/interpreter"
)

// shown writes rows as the page shows them.
func shown(rows ...row) string {
	var lines []string
	for _, r := range rows {
		cells := []string{r.Value}
		for _, f := range r.Figures {
			if f == nil {
				f = &render.Written{Text: "none"}
			}
			cells = append(cells, f.Text)
		}
		lines = append(lines, strings.TrimSpace(strings.Join(append(cells, r.Change), " ")))
	}
	return strings.Join(lines, "; ")
}

func chartNamed(t *testing.T, answer odds, name string) chart {
	t.Helper()
	i := slices.IndexFunc(answer.Charts, func(c chart) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("there is no chart of %s in %+v", name, answer)
	}
	return answer.Charts[i]
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestOddsBeforeAndAfter(t *testing.T) {
	answer := start(t, Options{}).odds(oddsQuestion{work: fightOf(oneShot, toughTrucks)})
	destroyed := chartNamed(t, answer, "destroyed")
	equal(t, shown(destroyed.Rows...), "0 55.6% 66.7% +11.1; 1 44.4% 33.3% -11.1")
	equal(t, shown(destroyed.OrMore...), "0 100% 100% 0; 1 44.4% 33.3% -11.1")
	equal(t, shown(*destroyed.Mean), "0.44 0.33 -0.11")
	equal(t, shown(chartNamed(t, answer, "truck.status").Rows...),
		"active 55.6% 66.7% +11.1; destroyed 44.4% 33.3% -11.1")
	equal(t, shown(chartNamed(t, answer, "hits").Rows...), "0 33.3% 33.3% 0; 1 66.7% 66.7% 0")
	equal(t, slices.ContainsFunc(answer.Charts, func(c chart) bool { return c.Name == "rifle_team.status" }), false)
}

func TestHouseRuleThatNeverActs(t *testing.T) {
	const house = "amend unarmoured_save { add dark before nimble: 2+ when vehicle.concealed }"
	answer := start(t, Options{}).odds(oddsQuestion{work: fightOf(oneShot, house)})
	equal(t, len(answer.Warnings), 1)
	equal(t, answer.Warnings[0].Code, "idle-rule")
}

func TestHouseRuleThatAddsWords(t *testing.T) {
	const house = `amend attributes team { add lucky: bool = false }
amend unarmoured_save { add luck before nimble: 2+ when vehicle.lucky }
amend report { add left: count team in defenders when in_play(team) }
profile lorry { type: transport }
`
	c := start(t, Options{})
	answer := c.odds(oddsQuestion{work: fightOf(strings.Replace(oneShot, "truck", "truck, lucky: true", 1), house)})
	equal(t, fmt.Sprint(answer.Ignored), "[lucky]")
	equal(t, shown(*chartNamed(t, answer, "destroyed").Mean), "0.44 0.11 -0.33")
	equal(t, shown(chartNamed(t, answer, "left").Rows...), "0 100% 11.1% -88.9; 1 0% 88.9% +88.9") // as `compare` has it

	answer = c.odds(oddsQuestion{work: fightOf(strings.Replace(oneShot, "truck", "lorry", 1), house)})
	equal(t, shown(*chartNamed(t, answer, "destroyed").Mean), "0.44")
	equal(t, !answer.Compared && len(answer.Problems) == 1, true)
}

func TestDownloadsLoadAsTheyAre(t *testing.T) {
	root := folderOf(t, map[string]string{"rules/club.rules": "use \"fow-v3\"\nlet luck = 4+\n"})
	made := work{
		Scenario: file{
			"fights/a.yaml",
			strings.Replace(oneShot, "fow-v3", "[../rules/club.rules, house/no-firepower]", 1),
		},
		House: file{"mine.rules", "amend unarmoured_save { replace standard: luck }\n"},
	}
	d := start(t, Options{Folder: root}).draft(draftQuestion{work: made})
	equal(t, d.Opening, "use \"rules/club.rules\"\nuse \"house/no-firepower\"\n\n")

	house := filepath.Join(root.Name(), made.House.Path)
	must(t, os.WriteFile(house, []byte(d.Opening+made.House.Text), 0o644))
	scenarios, err := interpreter.ReadScenarios(filepath.Join(root.Name(), made.Scenario.Path), []byte(d.Text))
	must(t, err)
	rules, err := interpreter.Loader{}.LoadFor(scenarios[0], house)
	must(t, err)
	fight, err := rules.SetUp(t.Context(), scenarios[0])
	must(t, err)
	found, err := fight.Odds(t.Context(), interpreter.Options{Fractions: true})
	must(t, err)
	equal(t, found.Outcomes[0].Mean.Exact.RatString(), "1/3")
}

func TestHouseRuleThatNeedsNoOpening(t *testing.T) {
	const saved = "use \"fow-v3\"\n"
	c := start(t, Options{Folder: folderOf(t, map[string]string{"club.rules": saved, "game.rules": tangle})})
	own := work{
		Scenario: file{Text: strings.Replace(oneShot, "fow-v3", "club.rules", 1)},
		House:    file{"club.rules", saved + toughTrucks},
	}
	for _, w := range []work{fightOf(oneShot, saved+toughTrucks), own} {
		equal(t, c.draft(draftQuestion{work: w}).Opening, "")
		equal(t, shown(*chartNamed(t, c.odds(oddsQuestion{work: w}), "destroyed").Mean), "0.44 0.33 -0.11")
	}
	game := work{
		Scenario: file{Text: "rules: game.rules\nattackers: [{name: a}]\ndefenders: [{name: d}]"},
		House:    file{"game.rules", strings.Replace(tangle, "500", "75", 1)},
	}
	equal(t, shown(*chartNamed(t, c.odds(oddsQuestion{work: game}), "cross").Mean), "0 0.25 +0.25")
}

// A hard link stands in for another letter case, on a disk that ignores it.
func TestHouseRuleUnderAnotherName(t *testing.T) {
	const saved = "use \"fow-v3\"\n"
	root := folderOf(t, map[string]string{"club.rules": saved})
	must(t, root.Link("club.rules", "ours.rules"))
	c := start(t, Options{Folder: root})
	w := work{
		Scenario: file{Text: strings.Replace(oneShot, "fow-v3", "club.rules", 1)},
		House:    file{"ours.rules", saved + "let luck = 1\n" + toughTrucks},
	}
	d := c.draft(draftQuestion{work: w})
	equal(t, d.HousePath, "club.rules")
	equal(t, d.Problems[0].place, place{"club.rules", 2, 5})
	equal(t, shown(*chartNamed(t, c.odds(oddsQuestion{work: w}), "destroyed").Mean), "0.44 0.33 -0.11")
}

func TestWhatStopsAFightAndWhoIsToBlame(t *testing.T) {
	c := start(t, Options{})
	for _, test := range []struct {
		scenario, house, code string
		playable, blamed      bool
	}{
		{oneShot, "amend unarmoured_save { remove standard }", "gap", true, true},
		{oneShot, "let idle = 1", "unused", true, true},
		{oneShot, "remove long_range", "removed-name", false, true},
		{oneShot, "replace long_range = true", "wrong-type", false, true},
		{oneShot, "remove truck", "unknown-profile", false, false},
		{oneShot + "---\n" + oneShot + "rnage: 1\n", toughTrucks, "unknown-key", true, false},
		{oneShot + "---\n[", toughTrucks, "yaml-syntax", true, false},
		{strings.Replace(oneShot, "rifle_team", "rifle_team, hits: 2", 1), "", "idle-setting", true, false},
	} {
		d := c.draft(draftQuestion{work: fightOf(test.scenario, test.house)})
		if len(d.Problems) == 0 || d.Problems[0].Code != test.code || d.Problems[0].House != test.blamed ||
			d.Playable != test.playable {
			t.Errorf("%+v: playable is %v, with %+v", test, d.Playable, d.Problems)
		}
	}
}

func TestLongScenarioHasNoForm(t *testing.T) {
	d := start(t, Options{}).draft(draftQuestion{work: fightOf(oneShot+"# "+strings.Repeat("a", longestForm), "")})
	equal(t, d.NoForm, "This scenario is too long for the form.")
	equal(t, d.Playable, true)
}

func TestProblemsHaveTheirPlace(t *testing.T) {
	c := start(t, Options{})
	d := c.draft(draftQuestion{work: fightOf(oneShot, "amend unarmoured_save {\n  replace standrd: 4+\n}")})
	equal(t, d.Problems[0].place, place{"what-if.rules", 4, 11}) // below the two lines of the opening
	equal(t, d.Problems[0].Hint, "Did you mean `standard`?")
	equal(t, d.Rules != nil, true)

	d = c.draft(draftQuestion{work: work{Scenario: file{Text: oneShot}, House: file{"fow-v4", toughTrucks}}})
	equal(t, d.Problems[0].Message, "the path of the house rule must end in .rules")

	second := "name: first\n" + oneShot + "---\n" + strings.Replace(oneShot, "truck", "truck, Skill: ace", 1)
	d = c.draft(draftQuestion{work: work{Scenario: file{Text: second}, Index: 1}})
	equal(t, d.Problems[0].place, place{"fight.yaml", 10, 37})
	equal(t, fmt.Sprint(d.Problems[0].Path, d.Names), "[defenders 0 Skill] [first fight-2]")

	for _, text := range []string{"", "# nothing", "---\n", "~", "- a", "a: [", "\x00", "? [a]\n: b"} {
		d := c.draft(draftQuestion{work: work{Scenario: file{Text: text}, Index: 1}})
		if len(d.Problems) == 0 || d.Problems[0].File == "" {
			t.Errorf("%q gives %+v", text, d.Problems)
		}
	}
}

// The page restates a line by writing `replace` before its text.
func TestEveryLineCanBeRestated(t *testing.T) {
	s := newServer(Options{})
	for _, summary := range interpreter.BuiltIn() {
		scenario := strings.Replace(oneShot, "fow-v3", summary.Name, 1)
		var house strings.Builder
		for _, b := range s.read(fightOf(scenario, "")).before.book().Blocks {
			for _, l := range b.Lines {
				switch l.Name {
				case "":
					fmt.Fprintf(&house, "replace %s\n", l.Text)
				case l.Text: // a value of an enum
				default:
					fmt.Fprintf(&house, "amend %s {\n  replace %s\n}\n", b.Name, l.Text)
				}
			}
		}
		if b := s.read(fightOf(scenario, house.String())); b.after == nil {
			t.Errorf("%s: %v", summary.Name, b.err)
		}
	}
}

func TestScenariosAreThoseThatCheckSees(t *testing.T) {
	const one = "{name: one, rules: fow-v3, play: shooting, " +
		"attackers: [{profile: sherman}], defenders: [{profile: truck}]}"
	const two = "name: two\n" + oneShot
	c := start(t, Options{})
	for _, text := range []string{
		"--- " + one + "\n--- " + strings.Replace(one, "one", "two", 1) + "\n",
		one + "\n...\n" + two,
		"%YAML 1.2\n---\n" + one + "\n---\n" + two + "...\n",
	} {
		for index := range 2 {
			d := c.draft(draftQuestion{
				work:  work{Scenario: file{Text: text}, Index: index},
				Edits: []edit{{Path: []string{"range"}, Value: []byte(`"far"`)}},
			})
			if len(d.Names) != 2 || !slices.Contains(d.Names, []string{"two", "one"}[index]) || len(d.Problems) != 1 ||
				fmt.Sprint(d.Problems[0].Path) != "[range]" {
				t.Errorf("an edit to scenario %d of\n%s\ngives\n%s%q %+v", index, text, d.Text, d.Names, d.Problems)
			}
		}
	}
}

func TestProblemsNameTheirFieldAndTheirRemedy(t *testing.T) {
	c := start(t, Options{})
	for _, test := range []struct{ defender, house, want string }{
		{"{name: lorry}", "", "[defenders 0 type] <nil>"},
		{"{profile: truck, lucky: yes}", "", "[defenders 0 lucky] &{attributes team lucky bool = false}"},
		{"{profile: truck, Good Luck: 5+}", "", "[defenders 0 Good Luck] &{attributes team Good_Luck score = 4+}"},
		{"{profile: sherman, weapons: [{reach: 2in}]}", "",
			"[defenders 0 weapons 0 reach] &{attributes weapon reach distance = 0in}"},
		{"{profile: truck}]\nfacts: {fog: 2}\n#", "", "[facts fog] &{attributes facts fog int = 0}"},
		{"{profile: truck}", "amend unarmoured_save { replace nimble: 2+ when vehicle.lucky }",
			"[] &{attributes team lucky bool = false}"},
		{"{profile: truck}", "amend unarmoured_save { replace nimble: 2+ when facts.fog }",
			"[] &{attributes facts fog bool = false}"},
	} {
		d := c.draft(
			draftQuestion{work: fightOf(strings.Replace(oneShot, "{profile: truck}", test.defender, 1), test.house)})
		declared := "<nil>"
		if edit := d.Problems[0].Declare; edit != nil {
			declared = fmt.Sprintf("&{%s %s %s}", edit.Block, edit.Line, edit.Body)
		}
		equal(t, fmt.Sprint(d.Problems[0].Path, " ", declared), test.want)
	}
}

func TestWholeGameAsTheHouseRule(t *testing.T) {
	c := start(t, Options{})
	d := c.draft(draftQuestion{work: fightOf(oneShot, tangle)})
	equal(t, fmt.Sprint(d.OtherGame, d.Opening == "", len(d.Problems)), "true true 1")
	d = c.draft(draftQuestion{work: fightOf(oneShot, strings.Replace(tangle, "team.mood >", "team.mod >", 1))})
	equal(t, d.Problems[1].Code, "unknown-name") // its own fault, and no clash
	for _, slip := range []string{"attributes team { lucky: bool }", "use \"fow-v3\"\n" + tangle} {
		equal(t, c.draft(draftQuestion{work: fightOf(oneShot, slip)}).OtherGame, false)
	}
}

func TestFilesThatARequestBrings(t *testing.T) {
	c := start(t, Options{})
	w := work{
		Scenario: file{"fights/a.yaml", strings.Replace(oneShot, "fow-v3", "../rules/club.rules", 1)},
		Files:    []file{{"spare.rules", ""}, {"club.rules", "use \"fow-v3\"\n" + toughTrucks}},
	}
	equal(t, fmt.Sprint(c.draft(draftQuestion{work: w}).Unused), "[spare.rules]")
	equal(t, shown(*chartNamed(t, c.odds(oddsQuestion{work: w}), "destroyed").Mean), "0.33")
	w.Files[1].Text = "use \"fow-v3\"\n" // rules are loaded afresh when a file changes
	w.House = file{"club.rules", "use \"fow-v3\"\n" + strings.Replace(toughTrucks, "4+", "3+", 1)}
	equal(t, shown(*chartNamed(t, c.odds(oddsQuestion{work: w}), "destroyed").Mean), "0.44 0.22 -0.22")

	equal(t, answerTo[file](c, c.post("/api/decode", upload{"a.rules", []byte("\xff\xfea\x00\r\x00\n\x00")})).Text,
		"a\n")
	status, _ := c.send(c.post("/api/decode", upload{"a.rules", []byte("K\xf6nig")}))
	equal(t, status, http.StatusUnprocessableEntity)
}

func TestNewFightsCanBePlayed(t *testing.T) {
	c := start(t,
		Options{Folder: folderOf(t, map[string]string{"tangle.rules": strings.Replace(tangle, "d100", "d6", 1)})})
	for _, summary := range append(interpreter.BuiltIn(), interpreter.Summary{Name: "tangle.rules"}) {
		d := c.draft(draftQuestion{New: []string{summary.Name}})
		answer := c.odds(oddsQuestion{work: fightOf(d.Text, "")})
		if d.Problems != nil || !slices.ContainsFunc(answer.Charts, func(c chart) bool { return len(c.Rows) > 1 }) {
			t.Errorf("%s: nothing happens in\n%s%+v", summary.Name, d.Text, answer.Problems)
		}
	}
}

func TestSimulationOnlyWhenAsked(t *testing.T) {
	c := start(t, Options{})
	s := newServer(Options{Folder: folderOf(t, map[string]string{"tangle.rules": tangle})})
	answer, err := s.odds(t.Context(), oddsQuestion{work: fightOf(tangled, "")}) // with no limit on its time
	must(t, err)
	if !answer.OverBudget || answer.Charts != nil || answer.Problems[0].File != "tangle.rules" {
		t.Errorf("past the budget, the answer is %+v", answer)
	}
	answer = c.odds(oddsQuestion{work: fightOf(oneShot, ""), Trials: 10_000, Seed: 1})
	got := chartNamed(t, answer, "destroyed").Rows[1].Figures[0]
	equal(t, *chartNamed(t, answer, "destroyed").OrMore[1].Figures[0], *got) // one or more is one
	if answer.Trials != 10_000 || got.Margin != "±1.0" || math.Abs(got.Number-4.0/9) > 0.02 {
		t.Errorf("%d plays give %+v", answer.Trials, got)
	}
}

func TestRun(t *testing.T) {
	c := start(t, Options{})
	const placed = "rules: fow-v3\nplay: shooting\nattackers: [{profile: rifle_team, at: [5, 5]}]\n" +
		"defenders: [{profile: truck, at: [5, 12]}]\ndice: [6, 4]\n"
	lost := finalValue{"truck.status", "truck", "status", "destroyed"}
	before := c.run(runQuestion{work: fightOf(placed, "")})
	after := c.run(runQuestion{work: fightOf(placed, toughTrucks)})
	equal(t, slices.Contains(before.Results, lost), true)
	equal(t, slices.Contains(after.Results, lost), false)
	equal(t, strings.Contains(after.Picture, "<svg"), true)

	short := c.run(runQuestion{work: fightOf(oneShot+"dice: [6]", "")})
	if len(short.Problems) != 1 || len(short.Play.Trace) == 0 || short.Picture != "" {
		t.Errorf("with too few dice, the answer is %+v", short)
	}
}
