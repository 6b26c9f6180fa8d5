package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/workbench"
)

type pageChart struct {
	Name, Kind, Owner, Attribute, Start string
	Rows                                []pageRow
	Mean                                *pageRow
}

type pageRow struct {
	Value, Change string
	Figures       []render.Written
}

// pattern matches the row's figures as a terminal sets them out.
func (r pageRow) pattern() (pattern string) {
	for _, figure := range r.Figures {
		pattern += `[ ,→]+` + regexp.QuoteMeta(figure.Text)
	}
	return pattern + `[ ,]*` + regexp.QuoteMeta(r.Change)
}

func TestThePageAndTheCommandLineAgree(t *testing.T) {
	const game = `attributes team { down: state bool = false }
table shot(team) {
  aim:  roll 5+
  hit:  when aim -> set team.down = true
  miss: otherwise -> nothing
}
sequence volley { each: shot(team) for team in defenders }
report { fallen: count team in defenders when team.down }
`
	const (
		volley = "rules: game.rules\nplay: volley\nattackers: {name: gun}\ndefenders: {name: goblin, count: 12}\n"
		loop   = "use \"game.rules\"\nsequence round { each: shot(team) for team in defenders }\n" +
			"amend volley { replace each: round() repeat until any(defenders, .down) }\n"
		tanks = "rules: fow-v3\nplay: shooting\nrange: 12in\nattackers: {profile: sherman, count: 3}\n" +
			"defenders: [{profile: panzer_iv, count: 4}, {profile: truck, count: 2}]\n"
	)
	t.Chdir(t.TempDir())
	save(t, "game.rules", game)
	address := serveFolder(t)
	for _, test := range []struct{ name, scenario, house, charts string }{
		{"no hits, and twelve teams that read alike", volley, "", "fallen goblin-1..12.down"},
		{"a house rule that adds a loop", volley, loop, "fallen goblin.down"},
		{"teams that fare differently", tanks, "", ""},
		{"a plain house rule", tanks, "use \"fow-v3\"\nreplace long_range = 8in\n", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			printed := printedFor(t, test.scenario, test.house)
			var names, owners []string
			for _, chart := range chartsFor(t, address, test.scenario, test.house) {
				names = append(names, chart.Name)
				for _, pattern := range patternsOf(chart) {
					if !regexp.MustCompile("(?m)" + pattern).MatchString(printed) {
						t.Errorf("the page's %s has %s, but the command printed:\n%s", chart.Name, pattern, printed)
					}
				}
				owners = append(owners, chart.Owner)
			}
			for _, row := range regexp.MustCompile(`(?m)^  ([a-z_]+-[\d.]+) `).FindAllStringSubmatch(printed, -1) {
				if !slices.Contains(owners, row[1]) {
					t.Errorf("the command has a row for %s, and the page has %q", row[1], names)
				}
			}
			if len(names) == 0 || test.charts != "" && strings.Join(names, " ") != test.charts {
				t.Errorf("the page charts %q, want %q", names, test.charts)
			}
		})
	}
}

// patternsOf says what the command must print, if it agrees with a chart. `compare` prints only what moved.
func patternsOf(chart pageChart) (patterns []string) {
	if chart.Attribute == "" && chart.Mean.Change != "0" {
		patterns = append(patterns, `^`+chart.Name+`: mean`+chart.Mean.pattern())
	}
	for _, row := range chart.Rows {
		isRare := !slices.ContainsFunc(row.Figures, func(f render.Written) bool { return f.Number >= 0.001 })
		switch {
		case row.Change == "0" || chart.Kind == "hits" || isRare: // rare values share a row in a terminal
			continue
		case chart.Attribute == "":
			patterns = append(patterns, `^ +`+row.Value+`\b.*`+row.pattern())
		case row.Value != chart.Start:
			patterns = append(patterns, `^  `+regexp.QuoteMeta(chart.Owner)+`[ ,].*`+row.pattern())
		}
	}
	return patterns
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// printedFor runs `odds` or, with a house rule, `compare`.
func printedFor(t *testing.T, scenario, house string) string {
	t.Helper()
	save(t, "fight.yaml", scenario)
	save(t, "house.rules", house)
	args := []string{"odds", "fight.yaml"}
	if house != "" {
		args = []string{"compare", "fight.yaml", "--with", "house.rules"}
	}
	if Main(append(args, "--output", "printed.txt")) != 0 {
		t.Fatalf("%q failed", args)
	}
	printed, err := os.ReadFile("printed.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}

func serveFolder(t *testing.T) (address string) {
	t.Helper()
	folder, err := os.OpenRoot(".")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { folder.Close() })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = workbench.Serve(t.Context(), listener, workbench.Options{Folder: folder}) }() // a request would fail
	return "http://" + listener.Addr().String()
}

func chartsFor(t *testing.T, address, scenario, house string) []pageChart {
	t.Helper()
	work, _ := json.Marshal(map[string]map[string]string{"scenario": {"text": scenario}, "house": {"text": house}})
	response, err := http.Post(address+"/api/odds", "application/json", bytes.NewReader(work))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	var answer struct{ Charts []pageChart }
	if err := json.Unmarshal(body, &answer); err != nil {
		t.Fatalf("%v in %s", err, body)
	}
	return answer.Charts
}
