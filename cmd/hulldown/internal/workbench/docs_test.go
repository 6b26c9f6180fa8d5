package workbench

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/rulesets"
)

func TestExampleInTheManual(t *testing.T) {
	routes, err := os.ReadFile("../../../../docs/reference/routes.md")
	must(t, err)
	manual, err := os.ReadFile("../../../../docs/reference/workbench.md")
	must(t, err)
	blocks := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllStringSubmatch(string(routes), -1)
	if len(blocks) != 2 {
		t.Fatalf("the manual has %d blocks of JSON, want a request and its answer", len(blocks))
	}
	c := start(t, Options{})
	var want row
	must(t, json.Unmarshal([]byte(blocks[1][1]), &want))
	equal(t, shown(answerTo[odds](c, c.request("POST", "/api/odds", blocks[0][1])).Charts[0].Rows[1]), shown(want))

	first := c.draft(draftQuestion{New: []string{rulesets.FirstExample}}).Text
	wins := c.odds(oddsQuestion{work: fightOf(first, "replace long_range = 12in")}).Charts[0].Rows[0]
	if said := "from " + wins.Figures[0].Text + " to " + wins.Figures[1].Text; !strings.Contains(string(manual), said) {
		t.Errorf("the manual should say %q", said)
	}
}
