package workbench

import (
	"context"
	"strings"
	"testing"
	"time"
)

const meeting = "{rules: fow-v4, play: firefight, range: 20in, attackers: sherman_platoon_5, defenders: tiger_platoon}"

const armies = `
platoon five like sherman_platoon_5 { name: "<b>Five</b>" }
platoon panzers like panzer_iv_platoon { name: "Panzers" }
platoon cats like tiger_platoon { name: "Big cats" }
army ours { name: "Our list", shermans: 2 five, m10_platoon_4 }
army theirs { panzers, cats }
`

func TestAMatchupHasNoFlags(t *testing.T) {
	q := optionsQuestion{fightOf(meeting, armies), []string{"attackers=ours", "defenders=theirs"}}
	answer, err := newServer(Options{}).options(t.Context(), q)
	must(t, err)
	equal(t, len(answer.Problems), 0)
	equal(t, answer.Tables[0].Rows[0][1].Text, "71.8%")
	equal(t, strings.Join(answer.Tables[0].Notes, " "), "For the points traded, set the goal to points.")
}

// late is like a request that is in its last second, but never ends.
type late struct{ context.Context }

func (late) Deadline() (time.Time, bool) { return time.Now().Add(time.Second), true }

func TestOptionsSayThatTimeRanOut(t *testing.T) {
	q := optionsQuestion{fightOf(meeting, armies), []string{"attackers=ours", "defenders=theirs"}}
	answer, err := newServer(Options{}).options(late{t.Context()}, q)
	must(t, err)
	equal(t, len(answer.Problems), 1)
	includes(t, answer.Problems[0].Message, "the minute that the page may take ran out")
}
