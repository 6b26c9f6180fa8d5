package workbench

import (
	"encoding/base64"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
)

// Both names have since been taken by the built-in rules. This firefly is a truck, which the built-in one is not.
const (
	oldFirefly = "// Ours.\nprofile firefly like truck {}\n"
	oldRemount = "table remount(team) { always: otherwise -> set team.status = destroyed }\n\n" +
		"amend shooting { add wreck: remount(team) for team in defenders }\n"
	atFirefly = "rules: fow-v4\nplay: shooting\nattackers: [{profile: rifle_team}]\ndefenders: [{profile: firefly}]\n"
)

// upgraded gives the work after an upgrade, which must leave it playable and with nothing more to upgrade.
func (c client) upgraded(w work) work {
	c.t.Helper()
	u := answerTo[upgrade](c, c.post("/api/upgrade", w))
	if len(u.Changes) == 0 {
		c.t.Fatalf("no upgrade for %+v", c.draft(draftQuestion{work: w}).Problems)
	}
	w.Scenario = u.Scenario
	w.House = u.House
	w.Files = append(u.Files, w.Files...)
	if d := c.draft(draftQuestion{work: w}); !d.Playable {
		c.t.Fatalf("%+v is left with %+v", u, d.Problems)
	}
	equal(c.t, len(answerTo[upgrade](c, c.post("/api/upgrade", w)).Changes), 0)
	return w
}

func TestUpgrade(t *testing.T) {
	const club = "use \"fow-v4\"\n\n" + oldFirefly
	byClub := strings.Replace(atFirefly, "fow-v4", "../rules/club.rules", 1)
	saved := file{"fights/a.yaml", byClub}
	inFolder := Options{Folder: folderOf(t, map[string]string{"rules/club.rules": club})}
	for name, test := range map[string]struct {
		options Options
		work    work
		files   string
	}{
		"house rule":         {work: fightOf(atFirefly, oldFirefly)},
		"with its own use":   {work: fightOf(atFirefly, club)},
		"among other fights": {work: fightOf(atFirefly+"---\n"+oneShot, oldFirefly)},
		"picked with no path": {
			work: work{Scenario: file{Text: byClub}, Files: []file{{"club.rules", club}}}, files: "club.rules",
		},
		"under a house rule": {
			inFolder, work{Scenario: saved, House: file{Text: "profile cargo like firefly {}\n"}}, "rules/club.rules",
		},
		"being edited": {options: inFolder, work: work{Scenario: saved, House: file{"rules/club.rules", club}}},
	} {
		t.Run(name, func(t *testing.T) {
			c := start(t, test.options)
			w := c.upgraded(test.work)
			includes(t, w.Scenario.Text, "profile: own_firefly}")
			equal(t, w.House.Text, strings.ReplaceAll(test.work.House.Text, "firefly", "own_firefly"))
			if test.files != "" {
				equal(t, w.Files[0], file{test.files, strings.ReplaceAll(club, "firefly", "own_firefly")})
			}
		})
	}
	onDisk, err := inFolder.Folder.ReadFile("rules/club.rules")
	must(t, err)
	equal(t, string(onDisk), club)
}

// Today `can_be_pinned` calls `in_play`, so this can build only on copies of an earlier release's rules.
var needsOldRules = fightOf(oneShot,
	"amend in_play { add bold before standard: true when team.warrior and can_be_pinned(team.platoon) }\n")

func TestUpgradeBringsNewFiles(t *testing.T) {
	w := start(t, Options{}).upgraded(needsOldRules)
	includes(t, w.Scenario.Text, "rules: hulldown-release-1/fow-v3.rules\n")
	equal(t, w.House.Text, needsOldRules.House.Text)
}

func TestUpgradeLeavesASlipAlone(t *testing.T) {
	c := start(t, Options{})
	for _, w := range []work{fightOf(oneShot, "amend unarmored_save {"), fightOf("rules: [", oldFirefly), {}} {
		equal(t, len(answerTo[upgrade](c, c.post("/api/upgrade", w)).Changes), 0)
	}
}

// firstReleaseWork is work as the first release stored it, and put it in a link.
func firstReleaseWork(scenario, house string) string {
	return fmt.Sprintf(`{"scenario":{"path":"fight.yaml","text":%q},"index":0,`+
		`"house":{"path":"what-if.rules","text":%q},`+
		`"edits":[],"trials":0,"seed":1,"explain":false,"orMore":false,"fightTab":"form","resultTab":"odds"}`,
		scenario, house)
}

func TestBrowserUpgradesAnOldLink(t *testing.T) {
	c := start(t, Options{})
	link := c.url + "/#" + base64.RawURLEncoding.EncodeToString([]byte(firstReleaseWork(atFirefly, oldFirefly)))
	p := open(t, chromium(t), link)
	p.await("$('#upgrade')?.innerText.includes('own_firefly')")

	// What is typed after the offer is upgraded too.
	const typed = oldFirefly + "// Typed since.\n"
	p.fill("#house", typed)
	p.press("#upgrade-work")
	renamed := strings.Replace(typed, "firefly", "own_firefly", 1)
	p.holds("#house", renamed)
	p.see("#f-defenders-0-profile", "own firefly")
	p.see(oneDestroyed, "1 44.4%")
	p.await("!$('#upgrade')")

	p.focus("#house")
	p.control("z")
	p.holds("#house", typed)
	p.see("#f-defenders-0-profile", "Sherman Firefly")
	p.press("#upgrade-work")
	p.holds("#house", renamed)
	p.eval("history.back()")
	p.holds("#house", typed)
	p.await("$('#upgrade')")
}

func TestBrowserUpgradesStoredWork(t *testing.T) {
	first := firstReleaseWork(oneShot, oldRemount)
	second := fmt.Sprintf(`{"scenario":{"path":"fight.yaml","text":%q},"index":0,"edits":[],"files":[],`+
		`"house":{"path":"what-if.rules","text":%q,"opening":"use \"fow-v3\"\n\n"},"seed":1}`, oneShot, oldRemount)
	for key, record := range map[string]string{
		"hulldown":     `{"hash":"#e30","work":` + first + `}`,
		"hulldown 1-2": `{"work":` + second + `,"title":"Ours","time":1}`,
	} {
		c := start(t, Options{})
		p := c.visit(oneShot, "")
		p.eval("localStorage.setItem(%q, %q)", key, record)
		p = open(t, p.another(), c.url)
		p.press("#upgrade-work")
		p.see(oneDestroyed, "1 44.4% 100% +55.6")
		p.reload()
		p.holds("#house", strings.ReplaceAll(oldRemount, "remount", "own_remount"))
		equal(t, p.eval("localStorage.getItem(%q)", key), record)
	}
}

func TestBrowserUpgradesCopiesOfTheFolder(t *testing.T) {
	byClub := strings.Replace(atFirefly, "fow-v4", "club.rules", 1)
	c := start(t, Options{Folder: folderOf(t, map[string]string{
		"club.rules": "use \"fow-v4\"\n" + oldFirefly, "first.yaml": byClub, "second.yaml": byClub,
	})})
	p := c.visit(oneShot, "")
	p.openFile("first.yaml")
	p.await("$('#upgrade')?.innerText.includes('hulldown upgrade')")
	p.press("#upgrade-work")
	p.await("$('.chart') && $('#copies')?.innerText.includes('club.rules')")

	// Under the copy, this one's firefly would be the built-in one.
	p.openFile("second.yaml")
	p.await("$('#upgrade') && !$('#copies') && !$('.chart')")
}

func TestBrowserDeclaresALossInOldWork(t *testing.T) {
	const game = `enum fate { active, destroyed }
attributes team { fate: state fate = active, points: int = 10 }
sequence shelling { all: set team.fate = destroyed for team in defenders }
report { gone: count team in defenders when team.fate == destroyed }
`
	w := fightOf("rules: game.rules\nattackers: [{name: a}]\ndefenders: [{name: d}]\n", "")
	w.Files = []file{{"game.rules", game}}
	p := open(t, chromium(t), linkTo(start(t, Options{}).url, w))
	p.await("document.body.innerText.includes('what a loss is, so no points')")
	p.press("#upgrade-work")
	p.settle()
	p.await("$('.chart') && !document.body.innerText.includes('what a loss is')")
}

func TestBrowserAsksForNoUpgradeOfASlip(t *testing.T) {
	c := start(t, Options{})
	var asked atomic.Int32
	c.hold(func(route, _ string) bool {
		if route == "/api/upgrade" {
			asked.Add(1)
		}
		return false
	})
	p := c.visit(oneShot, "")
	p.await("$('.chart')")
	p.fill("#house", oldRemount)
	p.await("$('#house-problems .error')")
	p.eval("setTimeout(() => (window.waited = true), 1500)")
	p.await("window.waited")
	equal(t, asked.Load(), 0)
	p.reload()
	p.await("$('#upgrade')")
}
