package workbench

import (
	"strings"
	"testing"
)

// hunters lists the riflemen first, so that the usual target is the wrong one.
const hunters = `rules: fow-v4
play: firefight
range: 12in
attackers:
  - profile: panzer_iv
    count: 2
defenders:
  - profile: rifle_team
    count: 2
    platoon: foot
  - profile: m10
    platoon: hunters
`

func TestBrowserAdvisesAndTakesTactics(t *testing.T) {
	p := start(t, Options{}).visit(hunters, "")
	p.see("#advice h3", "Tactics: both sides play well")
	p.await("/panzer_iv aims at\\s+m10/.test($('#advice tr:has(.up)').innerText)")
	p.asPhone()
	p.await("[...$('#advice').children].every(part => part.scrollWidth <= part.clientWidth)")

	p.choose("#f-tactics", "usual_usual")
	p.await("!$('#advice')")
	p.choose("#f-tactics", "best_usual")
	p.choose("#f-goal", "damage")
	p.await("$('#advice')?.innerText.includes('Mean damage')")
	includes(t, p.scenario(), "tactics:\n  attackers: best\n  defenders: usual\n")

	p.press("#f-attackers-0-more summary")
	p.await("[...$('#f-attackers-0-target').options].map(o => o.value).join() === ',rifle_team,m10,foot,hunters'")
	p.choose("#f-attackers-0-target", "hunters")
	p.settle()
	p.await("!$('#advice')?.innerText.includes('aims at')")

	p.choose("#f-play", "bombardment")
	p.choose("#f-tactics", "best_best")
	p.await("!$('#f-tactics')")
}

func TestBrowserTellsLeftOutFromFalse(t *testing.T) {
	p := start(t, Options{}).visit(hunters, "")
	p.choose("#f-play", "charge")
	p.press("#platoons summary")
	for _, value := range []string{"false", "true"} {
		p.choose("#f-platoons-foot-breaks_off", value)
		includes(t, p.scenario(), "breaks_off: "+value)
	}
	p.choose("#f-platoons-foot-breaks_off", "")
	equal(t, strings.Contains(p.scenario(), "breaks_off"), false)
}

func TestBrowserReplaysChoices(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(hunters, "")
	p.press("#results-roll")
	p.see("#trace .choice-event span", "panzer_iv aims at m10.")
	outcome := p.eval("$('#roll-results').innerText.replace(/\\s+/g, ' ').trim()")

	p.press("#copy-link")
	open(t, chromium(t), p.eval("location.href")).see("#roll-results", outcome)

	p.press("#replay summary")
	p.await("$('#replay pre')?.innerText.includes('choices: [\"m10\"')")
	replay := c.visit(hunters+p.eval("$('#replay pre').innerText"), "")
	replay.press("#results-roll")
	replay.see("#roll-results", outcome)
	replay.see("#trace .choice-event span", "panzer_iv aims at m10.")
}
