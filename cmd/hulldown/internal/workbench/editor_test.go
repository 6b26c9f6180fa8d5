package workbench

import (
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/assist"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
)

// assist asks about the place of the ¦ in a house rule, under the opening that a draft gives it.
func (c client) assist(w work) assistance {
	c.t.Helper()
	before, after, _ := strings.Cut(w.House.Text, "¦")
	w.House.Text = before + after
	q := assistQuestion{editing{w, c.draft(draftQuestion{work: w, Unchecked: true}).Opening}, unitsIn(before)}
	return answerTo[assistance](c, c.post("/api/assist", q))
}

func textsOf(names []assist.Name) []string {
	return result.Map(names, func(name assist.Name) string { return name.Text })
}

func TestAssistCompletes(t *testing.T) {
	c := start(t, Options{Folder: folderOf(t, map[string]string{
		"club.rules": "use \"fow-v3\"\nuse \"parts/a.rules\"\nlet größe = 1\n", "parts/a.rules": "let a = 1\n",
		".hidden/b.rules": "", "../outside.rules": "",
	})})
	atClub := strings.Replace(oneShot, "fow-v3", "club.rules", 1)
	for _, test := range []struct {
		house, offers string
		word          extent
	}{
		{"amend unarm¦", "unarmoured_save", extent{6, 11}},
		{"// 😀\namend unarmoured_save { replace ni¦ble", "nimble", extent{38, 43}},
		{"amend unarmoured_save { replace nimble: 2+ when vehicle.¦ }", "recce", extent{56, 56}},
		{"// e\u0301\nreplace gro\u0308¦", "größe", extent{14, 18}},
		{"use \"¦\"", "club.rules", extent{5, 5}},
		{"use \"parts/¦\"", "parts/a.rules", extent{5, 11}},
	} {
		a := c.assist(fightOf(atClub, test.house))
		if !slices.Contains(textsOf(a.Names), test.offers) || a.extent != test.word {
			t.Errorf("%q offers %q for %v", test.house, textsOf(a.Names), a.extent)
		}
	}
	for _, house := range []string{"// amend ¦", "use \"../¦\"", "use \".hidden/¦\"", "\x00¦"} {
		if names := textsOf(c.assist(fightOf(atClub, house)).Names); strings.Contains(strings.Join(names, ""), ".rules") {
			t.Errorf("%q offers %q", house, names)
		}
	}

	// A part of the fight's own rules sees the rest of them.
	part := work{Scenario: file{Text: atClub}, House: file{"parts/a.rules", "let a = grö¦"}}
	includes(t, strings.Join(textsOf(c.assist(part).Names), " "), "größe")
}

func TestAssistExplains(t *testing.T) {
	c := start(t, Options{})
	own := c.assist(fightOf(oneShot, "// How lucky.\nlet luck = 2+\namend unarmoured_save { replace nimble: lu¦ck }"))
	equal(t, *own.About, assist.Explanation{Text: "let luck = 2+", Doc: "How lucky.", Origin: "From what-if.rules:4."})
	includes(t, c.assist(fightOf(oneShot, "replace long_¦range = 1in")).About.Origin, "(built in)")
}

func TestAFaultyHouseRuleShowsInTheRules(t *testing.T) {
	c := start(t, Options{})
	for house, want := range map[string]string{
		"amend unarmoured_save { add new before nimble: 2+ when CONDITION }": "new",
		"use \"missing.rules\"\nlet a = 1":                                   "nimble",
	} {
		blocks := c.draft(draftQuestion{work: fightOf(oneShot, house)}).Rules.Blocks
		i := slices.IndexFunc(blocks, func(b block) bool { return b.Name == "unarmoured_save" })
		equal(t, blocks[i].Lines[0].Name, want)
	}
}
