package scenario_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// repeated joins copies of some text, with its number in place of each #.
func repeated(text string, times int) string {
	var out strings.Builder
	for i := range times {
		out.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return out.String()
}

func against(teams string) string { return "attackers: [{name: a, type: foot}]\ndefenders:\n" + teams }

func listedTeams(teams int) string {
	return against(repeated("- {name: d#, type: foot, armour: 3, weapons: [{name: bow, range: 24in}]}\n", teams-1))
}

func circle(corners int) string {
	var points strings.Builder
	for i := range corners {
		y, x := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		fmt.Fprintf(&points, "[%.3f, %.3f],", 1000*x, 1000*y)
	}
	return "attackers: [{profile: archers, at: [0, 0]}]\ndefenders: [{name: d, type: foot, at: [0, 9]}]\n" +
		"terrain: [{outline: [" + points.String() + "]}]"
}

// bomb makes each level of aliases ten times the last.
func bomb(form string) string {
	text := "k0: &k0 {a: 1}\n"
	for level := 1; level < 12; level++ {
		text += fmt.Sprintf("k%d: &k%[1]d "+form+"\n", level, repeated(fmt.Sprintf("*k%d, ", level-1), 10))
	}
	return text
}

var pastLimits = []struct{ name, text, want string }{
	{"size", strings.Repeat(" ", grammar.MaxFileSize+1), "this file is larger than 2 MB"},
	{"scenarios", repeated("name: s#\n---\n", scenario.MostScenarios+1), "a file may hold at most 5000 scenarios"},
	{"marks", "dice: [" + strings.Repeat("1,", scenario.MostMarks) + "]",
		"this file has more than 100000 commas, colons, brackets and other marks"},
	{"brackets", strings.Repeat("[", 400_000), "this file has more than 100000 commas, colons, brackets and other marks"},
	{"flow depth", strings.Repeat("[", scenario.MostMarks), "lists and mappings may be nested at most 32 deep"},
	{"block depth", strings.Repeat("- ", scenario.MostMarks), "lists and mappings may be nested at most 32 deep"},
	{"no commas", "[" + strings.Repeat(`""`, 1_000_000), "more than 100000 commas"},
	{"densest", "[" + strings.Repeat("a: ", scenario.MostMarks-1), "is not closed"},
	{"alias bomb", bomb("[%s]"), "with its aliases written out, this file would hold more than 400000 values"},
	{"merge bomb", bomb("{<<: [%s]}"), "with its aliases written out, this file would hold more than 400000 values"},
	{"text", "name: " + strings.Repeat("я", scenario.LongestText+1), "a key or a value may have at most 500 characters"},
	{"count", against("- {name: d, type: foot, count: 1000000000}"), "a scenario may have at most 5000 teams"},
	{"overflow", against("- {name: d, type: foot, count: 18446744073709551617}"), "`18446744073709551617` is too large"},
	{"passengers", against("- {name: d, count: 100, passengers: [{name: p, count: 100}]}"),
		"a scenario may have at most 5000 teams"},
	{"teams", listedTeams(scenario.MostTeams + 1), "a scenario may have at most 5000 teams"},
	{"weapons", against("- {name: d, count: 4001, weapons: [{}, {}, {}, {}, {}]}"),
		"a scenario may have at most 20000 weapons"},
	{"unused weapons", against("- {name: d, weapons: &w [" + repeated("{},", 19_000) + "]}\n" +
		repeated("- {name: d#, weapons: *w}\n", 15)), "at most 20000 weapons"},
	{"corners", circle(scenario.MostCorners + 1), "the outlines of a scenario may have at most 5000 corners in all"},
	{"errors", against("- &d {name: d, " + repeated("key#: 1,", 49_000) + "}\n" + repeated("- {<<: *d, name: d#}\n", 2)),
		"there are more errors than the 50 shown"},
}

// firstProblems reads a file as far as it can be read.
func firstProblems(tb testing.TB, text string) grammar.Diagnostics {
	documents, problems := scenario.Parse("f", []byte(text))
	if problems == nil {
		_, problems = documents[0].Bind(load(tb, smallGame), nil)
	}
	return problems
}

func TestPastLimits(t *testing.T) {
	for _, c := range pastLimits {
		problems := firstProblems(t, c.text)
		if !strings.Contains(problems.Error(), c.want) || len(problems) > scenario.MostErrors+1 {
			t.Errorf("%s: want %q, got\n%.1000s", c.name, c.want, problems.Error())
		}
	}
}

func TestAtLimits(t *testing.T) {
	for name, text := range map[string]string{
		"scenarios": repeated(sides+"---\n", scenario.MostScenarios),
		"teams":     listedTeams(scenario.MostTeams),
		"weapons":   against("- {name: d, type: foot, count: 4000, weapons: [{}, {}, {}, {}, {}]}"),
		"dice":      sides + "dice: [" + strings.Repeat("6, ", 50_000) + "]",
		"text":      sides + "name: " + strings.Repeat("я", scenario.LongestText),
		"corners":   circle(scenario.MostCorners),
	} {
		if problems := firstProblems(t, text); problems != nil {
			t.Errorf("%s: %.1000s", name, problems.Error())
		}
	}
}

func BenchmarkPastLimits(b *testing.B) {
	for _, c := range pastLimits {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_ = firstProblems(b, c.text)
			}
		})
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, teams := range []int{20, 200, 2000} {
		text := listedTeams(teams)
		b.Run(fmt.Sprint(teams, " teams"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_ = firstProblems(b, text)
			}
		})
	}
}
