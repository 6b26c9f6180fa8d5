package workbench

import (
	"strings"
	"testing"
)

// These tests try the ways in which the page could mislead a player,
// or leave them with an error that they cannot clear.

func TestBrowserShowsAndDropsOwnWeapons(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(convoy, "")
	c.hold(everyQuestion)
	p.press("#f-attackers-0-more summary")
	p.press("#f-attackers-0-weapons-add")
	includes(t, p.eval("$('#f-attackers-0-more summary').innerText"), "own weapons: main gun")
	p.pick("#f-attackers-0-profile", "tiger")
	c.release()
	equal(t, p.scenario(), strings.Replace(convoy, "sherman", "tiger", 1))
}

func TestBrowserShowsNoOldFigureAsCurrent(t *testing.T) {
	const bar = "#jump-results small"
	c := start(t, Options{})
	p := c.visit(oneShot, "")
	p.asPhone()
	p.see(bar, "destroyed 0.44")
	c.hold(everyQuestion)
	p.fill("#f-attackers-0-count", "2")
	p.see(bar, "working…")
	p.await("$('#odds.stale')")
	c.stopped.Store(true)
	c.release()
	p.see(bar, "no answer")
	p.await("$('#unanswered') && !$('.chart')")
	c.stopped.Store(false)
	p.press("#failure button")
	p.see(bar, "destroyed 0.69")

	p.fill("#f-attackers-0-count", "")
	p.keys("5e")
	p.see(bar, "waiting")
	p.await("$('#f-attackers-0-count').ariaInvalid === 'true' && !$('.chart').checkVisibility()")
}

func TestBrowserClearsSettingsThatHaveNoField(t *testing.T) {
	const remove, lucky = "#form .error .remedies button:enabled", "amend attributes team { add lucky: bool = false }"
	c := start(t, Options{})
	p := c.visit(oneShot, "")
	for _, test := range []struct {
		scenario, house string
		orphan          func()
	}{
		{"platoons: {left: {pinned: yes}}\n" +
			strings.Replace(oneShot, "rifle_team}", "rifle_team}, {profile: mg_team, platoon: left}", 1), "",
			func() { p.press("[aria-label='Remove mg_team']") }},
		{"facts: {night: yes}\n" + strings.Replace(oneShot, "fow-v3", "fow-v4", 1), "",
			func() { p.choose("#f-rules", "fow-v3") }},
		{strings.Replace(oneShot, "truck", "truck, lucky: yes", 1), lucky, func() { p.press("#clear-house") }},
	} {
		p.navigate(linkTo(c.url, fightOf(test.scenario, test.house)))
		p.press("#fight-yaml")
		p.holds("#yaml", test.scenario)
		p.press("#fight-form")
		p.settle()
		test.orphan()
		p.press(remove)
		equal(t, p.scenario(), oneShot)
		p.see(oneDestroyed, "1 44.4%")
	}
}

func TestBrowserPutsErrorsInView(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(oneShot, "")
	long := "replace long_rang = 1in\n" + strings.Repeat("// and so on\n", 200)
	p.fill("#house", long)
	p.await("$('#house-problems .error')")
	equal(t, p.inView("#house-problems li"), true)

	p.asPhone()
	p.press("#jump-error")
	includes(t, p.eval("$('#jump-error').innerText"), "what-if.rules, line 3: ")
	equal(t, p.inView("#jump-error") && p.inView("#house-problems li"), true)
	equal(t,
		p.eval("(({x, y}) => document.elementFromPoint(x + 9, y + 9).id)($('.line.error').getBoundingClientRect())"),
		"house")

	p.fill("#house", "")
	p.pick("#f-defenders-add", "no card")
	p.await("$('#f-defenders-1-type').ariaInvalid === 'true' && $('#f-defenders-1-name').ariaInvalid === 'false'")
	p.choose("#f-defenders-1-type", "infantry")
	p.fill("#f-defenders-1-count", "some")
	p.see("#jump-error", "fight.yaml › defenders › team › how many: some is not a whole number")
	equal(t, p.inView("#f-defenders-1-count") && p.inView("[id='f-defenders-1-count:problems'] li"), true)
}
