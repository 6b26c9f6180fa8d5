package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

func drawPlay(t *testing.T, text string) (*interpreter.Table, []byte) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	scenarios, err := interpreter.ReadScenarios("test.yaml", []byte(text))
	must(err)
	rules, err := interpreter.Load("fow-v3")
	must(err)
	fight, err := rules.SetUp(t.Context(), scenarios[0])
	must(err)
	play, err := fight.Play(t.Context(), interpreter.PlayOptions{Seed: 1})
	must(err)
	svg, err := Play(fight, play)
	must(err)
	table, err := fight.Table()
	must(err)
	return table, svg
}

// A panel is what a reader of the SVG finds in one of its groups.
type panel struct {
	labels, bases []box
	texts         []string
}

func panelsOf(t *testing.T, svg []byte) []*panel {
	t.Helper()
	var panels []*panel
	current := &panel{}
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return panels
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			current.texts = append(current.texts, strings.TrimSpace(strings.TrimPrefix(string(token), aboardMark)))
		case xml.EndElement:
			if token.Name.Local == "g" {
				current = &panel{}
			}
		case xml.StartElement:
			if token.Name.Local == "g" {
				current = &panel{}
				panels = append(panels, current)
			}
			current.read(token)
		}
	}
}

func (p *panel) read(element xml.StartElement) {
	has := map[string]string{}
	for _, attribute := range element.Attr {
		has[attribute.Name.Local] = attribute.Value
	}
	at := func(x, y string) (p point) {
		p.x, _ = strconv.ParseFloat(x, 64)
		p.y, _ = strconv.ParseFloat(y, 64)
		return p
	}
	if has["class"] == "label" {
		low := at(has["x"], has["y"])
		p.labels = append(p.labels, box{low, low.plus(at(has["width"], has["height"]))})
	} else if element.Name.Local == "polygon" && has["stroke"] == ink {
		var corners []point
		for corner := range strings.FieldsSeq(has["points"]) {
			x, y, _ := strings.Cut(corner, ",")
			corners = append(corners, at(x, y))
		}
		p.bases = append(p.bases, boxAround(corners...))
	}
}

func TestEveryTeamIsNamedAndNoLabelCoversAnything(t *testing.T) {
	melee, err := os.ReadFile("../../../../../testdata/bench/melee.yaml")
	if err != nil {
		t.Fatal(err)
	}
	packed := "play: shooting\nattackers: [{profile: sherman, at: [60, 30]}]\ndefenders:\n"
	for i := range 100 {
		const entry = "- {name: lorry-%d, profile: truck, at: [%d, %d], passengers: [{name: squad-%[1]d, type: infantry}]}\n"
		packed += fmt.Sprintf(entry, i, i%10*2, i/10*3)
	}
	for _, text := range []string{string(melee), packed} {
		table, svg := drawPlay(t, text)
		panels := panelsOf(t, svg)
		if len(panels) != 2 {
			t.Fatalf("there are %d panels", len(panels))
		}
		for _, p := range panels {
			for _, team := range table.Teams {
				if !slices.Contains(p.texts, team.Name) {
					t.Errorf("%s is not named", team.Name)
				}
			}
			if len(p.bases) < len(table.Teams)/2 || len(p.labels) < len(p.bases) {
				t.Errorf("%d teams have %d bases and %d labels", len(table.Teams), len(p.bases), len(p.labels))
			}
			for i, label := range p.labels {
				for _, other := range slices.Concat(p.labels[:i], p.bases) {
					if shared := (box{other.nearest(label.low), other.nearest(label.high)}).size(); min(shared.x, shared.y) > 0 {
						t.Errorf("the label at %v covers %v", label, other)
					}
				}
			}
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `<b>"A&B"</b> 100%s`
	_, svg := drawPlay(t, fmt.Sprintf(`
name: '%s'
play: assault
terrain: [{name: '%[1]s', outline: [[0, 0], [4, 0], [2, 2]]}]
attackers: [{name: '%[1]s', profile: bazooka, at: [2, 3]}]
defenders: [{profile: stug, at: [2, 6]}]`, name))
	shown := slices.DeleteFunc(panelsOf(t, svg)[0].texts, func(text string) bool { return text != name })
	if len(shown) != 2 || bytes.Contains(svg, []byte("<b>")) {
		t.Errorf("the name is shown %d times in\n%s", len(shown), svg)
	}
}

func TestWhichTeamsHaveATurret(t *testing.T) {
	table, _ := drawPlay(t, `
play: assault
attackers: [{profile: sherman, at: [2, 3], facing: 30}]
defenders: [{profile: stug, at: [2, 9]}, {profile: truck, at: [5, 9], turret_facing: 90}]`)
	for i, want := range [][]interpreter.Part{{{Name: "turret", Facing: 30}}, nil, {{Name: "turret", Facing: 90}}} {
		if team := table.Teams[i]; !slices.Equal(team.Parts, want) {
			t.Errorf("%s has %v, want %v", team.Name, team.Parts, want)
		}
	}
}
