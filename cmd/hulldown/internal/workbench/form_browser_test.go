package workbench

import (
	"testing"

	"github.com/chromedp/chromedp"
)

const mixed = `rules: fow-v4
play: firefight
range: 16in
attackers:
  - profile: sherman
    count: 2
  - profile: m10
defenders:
  - profile: panzer_iv
    count: 2
`

func TestBrowserAsksWhichGameAndOffersWhatItHas(t *testing.T) {
	p := start(t, Options{}).visit(convoy, "")
	p.press("#f-attackers-0-more summary")
	p.await("$('#f-attackers-0-passengers-add') && $('#f-attackers-0-at') && $('#f-attackers-0-platoon')")
	p.press("#new-fight")
	p.see("#games .item span", "Flames of War, third edition")
	equal(t, p.eval("$('#games').innerText.includes('house/')"), "false")
	p.press("#new-risk")
	p.holds("#f-attackers-0-armies", "8")
	p.press("#f-attackers-0-more summary")
	p.await("$('#f-attackers-0-lost')")
	equal(t, p.eval("[...$('#f-attackers').querySelectorAll('input, select, button')].map(control => control.id)"),
		"f-attackers-0-name,f-attackers-0-armies,f-attackers-0-lost,describe-f-attackers-0")
	equal(t, p.eval("[$('#f-play'), $('#f-range')].some(Boolean)"), "false")

	// What a scenario gives is shown, so that it can be mended.
	p.press("#fight-yaml")
	p.fill("#yaml", "{rules: risk, attackers: [{name: a, count: 2, armies: 3}], defenders: [{name: d, armies: 1}]}")
	p.press("#fight-form")
	p.fill("#f-attackers-0-count", "1")
	p.await("$('.verdict') && !$('#waiting')")
}

func TestBrowserReordersASide(t *testing.T) {
	const head = "rules: axis-allies\nattackers:\n"
	const tank = "  # The best.\n  - {profile: tank, count: 2} # keep it\n"
	const infantry = "  - profile: infantry\n    count: 2\n"
	const tail = "defenders:\n  - {profile: artillery, count: 4}\n"
	p := start(t, Options{}).visit(head+tank+infantry+tail, "")
	p.see("#attackers-order", "Their order can matter, in round.attackers_lose")
	equal(t, p.eval("$('#defenders-order')"), "null")
	const chance = "parseFloat($('.verdict strong').innerText)"
	before := p.eval(chance)
	p.press("#f-attackers-0-more summary")
	p.press("[aria-label='Move tank down']")
	equal(t, p.eval("[document.activeElement.ariaLabel, $('#f-attackers-1-more').open]"), "Move tank down,true")
	p.keys(" ") // it is already last
	equal(t, p.scenario(), head+infantry+tank+tail)
	p.await(chance+" > %s + 5", before)
	p.press("#undo-fight")
	equal(t, p.scenario(), head+tank+infantry+tail)
}

func TestBrowserPutsAnUnmetRequirementAtItsField(t *testing.T) {
	p := start(t, Options{}).visit(mixed, "")
	p.choose("#f-play", "charge")
	p.await("$('#f-range[aria-invalid=true]') && $('[id=\"f-range:problems\"]').innerText.includes('within 2in')")
	p.fill("#f-range", "1in")
	p.await("!$('#waiting') && !$('#f-range[aria-invalid=true]')")

	const noRange = "rules: wh40k\nattackers: [{name: a, weapons: [{name: gun, range: 24in, rapid_fire: 1, " +
		"attacks: 1, skill: 3+, strength: 4}]}]\ndefenders: [{name: d, toughness: 4, save: 3+}]\n"
	p.press("#fight-yaml")
	p.fill("#yaml", noRange)
	p.press("#fight-form")
	p.await("$('[id=\"f-range:problems\"]')?.innerText.includes('above 0')")
}

func TestBrowserVariesAnySetting(t *testing.T) {
	p := start(t, Options{}).visit(convoy, "")
	p.press("#results-options")
	const rows = "[...document.querySelectorAll('#options td.label')].map(cell => cell.innerText).join()"
	p.choose("#vary-first", "attackers.pinned")
	p.await(rows + " === 'no,yes'")
	p.choose("#vary-first", "sherman.main_gun.rof")
	p.fill("#vary-first-values", "1, x, 2, y, ")
	p.see("#options-problems", "Could not play x: x is not a whole number Could not play y: y is not a whole number")
	equal(t, p.eval(rows), "1,2")

	p.choose("#vary-first", "=")
	p.fill("#vary-first-key", "sherman-2.mved")
	p.fill("#vary-first-values", "yes, no")
	p.await("$('#options-problems').innerText.includes('Did you mean moved?')")
	p.fill("#vary-first-key", "defenders.concealed")
	p.await(rows + " === 'yes,no'")
	p.reload()
	p.holds("#vary-first-key", "defenders.concealed")
}

func TestBrowserForgetsAnOptionThatNoLongerApplies(t *testing.T) {
	p := start(t, Options{}).visit(convoy, "")
	p.press("#results-options")
	p.choose("#vary-first", "truck.count")
	p.choose("#vary-second", "attackers")
	p.await("$('#options table')")
	p.press("[aria-label='Remove truck']")
	p.await("$('#vary-first').value === '' && $('#options h3')?.innerText === 'By attackers' && !$('#options .error')")
	p.press("#undo-fight")
	p.holds("#vary-first", "truck.count")

	p.pick("#new-fight", "axis")
	p.await("$('#options').innerText.startsWith('Choose what to vary') && !$('#vary-second')")
}

func TestBrowserKeepsTheRankingInView(t *testing.T) {
	p := start(t, Options{}).visit(meeting, "")
	p.press("#results-options")
	p.choose("#vary-first", "attackers")
	p.fill("#vary-first-values", "sherman_platoon_5, m10_platoon_4")
	p.await("$('td.ranks')")
	p.settle()
	for _, width := range []int64{280, 375, 780, 1160} {
		p.tab.(chromiumTab).do(chromedp.EmulateViewport(width, 800))
		p.eval("(scrollBy(0, $('td.ranks').getBoundingClientRect().top - 300), $('#results').scrollTop = 200)")
		if !p.inView("td.ranks") {
			t.Errorf("the ranking is out of view at %d pixels", width)
		}
	}
}

func TestBrowserSuitsAThumb(t *testing.T) {
	p := start(t, Options{}).visit(mixed, toughTrucks)
	p.asPhone()
	p.press("#f-attackers-0-more summary")
	equal(t, p.eval("$('#f-attackers-0-more input').id"), "f-attackers-0-dug_in")
	const small = "[...document.querySelectorAll('button, select, summary, .check, input:not([type=checkbox])')]" +
		".filter(c => c.checkVisibility() && Math.min(c.offsetWidth, c.offsetHeight) < 44).map(c => c.outerHTML)"
	for _, opener := range []string{"#results-odds", "#results-options", "#results-roll", "#results-referee", "#open"} {
		p.press(opener)
		p.settle()
		equal(t, p.eval(small), "")
		equal(t, p.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
	}
}

func TestBrowserStoryKeepsItsPlaceAndNamesTheWinner(t *testing.T) {
	p := start(t, Options{}).visit(mixed, "")
	p.press("#results-roll")
	p.await("/^Winner: the (attackers .M4 Sherman, M10.|defenders .Panzer IV.)$/.test($('#winner')?.innerText)")
	equal(t, p.eval("$('#trace + .winner').innerText"), p.eval("$('#winner').innerText"))

	const step = "#trace li:nth-child(20)"
	const top = "Math.round($('" + step + "').getBoundingClientRect().top)"
	read := func() string {
		p.settle()
		p.eval("$(%q).scrollIntoView({block: 'start'})", step)
		return p.eval(top)
	}
	place := read()
	p.fill("#house", "amend")
	p.await("$('#waiting')")
	p.fill("#house", "")
	p.await("!$('#waiting')")
	p.settle()
	p.await("Math.abs("+top+" - %s) < 2", place)

	p.asPhone()
	place = read()
	p.press(step + " button")
	equal(t, p.inView(step), false)
	p.press("#jump-house")
	p.press("#jump-results")
	p.await("Math.abs("+top+" - %s) < 2", place)
	p.press("#jump-results")
	equal(t, p.inView("#results-roll"), true)
}

func TestBrowserTakesAHouseRuleOnlyToAGameThatItFits(t *testing.T) {
	for _, house := range []string{toughTrucks, "use \"fow-v3\"\n" + toughTrucks} {
		p := start(t, Options{}).visit(convoy, house)
		p.pick("#new-fight", "risk")
		p.await("$('#f-attackers-0-armies') && $('.verdict') && !$('#waiting')")
		p.holds("#house", "")
		p.press("#notice button")
		p.holds("#house", house)
		equal(t, p.scenario(), convoy)
	}

	p := start(t, Options{}).visit(convoy, "replace long_range = 12in")
	p.pick("#new-fight", "fow-v4")
	p.holds("#f-rules", "fow-v4")
	p.holds("#house", "replace long_range = 12in")
}

func TestBrowserFindsUnitsAsPlayersAskForThem(t *testing.T) {
	p := start(t, Options{}).visit(mixed, "profile heavy_tank { type: tank }")
	p.press("#f-attackers-0-profile")
	for search, want := range map[string][2]string{ // one that is found, and one that is not
		"tanks":               {"heavy_tank", "truck"},
		"tank platoons":       {"tiger_platoon", "m10_platoon_4"},
		"United States tanks": {"sherman", "cromwell"},
		"soviet union":        {"is2", "tiger"},
	} {
		p.fill("#units-search", search)
		p.await("$('#pick-%s') && !$('#pick-%s')", want[0], want[1])
	}
}

func TestBrowserStartsDistancesAndDiceWithValues(t *testing.T) {
	const fight = "rules: wh40k\nrange: 12in\ndefenders: [{name: d, toughness: 4, save: 3+}]\n" +
		"attackers: [{name: a, weapons: [{name: gun, range: 24in, attacks: 1, skill: 3+, strength: 4}]}]\n"
	p := start(t, Options{}).visit(fight, "")
	p.press("#results-options")
	for key, want := range map[string]string{"a.gun.range": "8in,16in,24in,32in", "a.gun.attacks": "1,2,d3,d6"} {
		p.choose("#vary-first", key)
		p.await("[...document.querySelectorAll('#options td.label')].map(cell => cell.innerText).join() === %q", want)
	}
}
