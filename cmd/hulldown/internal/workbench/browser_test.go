package workbench

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const oneDestroyed = "#chart-destroyed [data-value='1']"

// convoy is laid out as the form lays a scenario out.
const convoy = `rules: fow-v3
play: shooting
attackers:
  - profile: sherman
    count: 3
defenders:
  - profile: panzer_iv
    count: 2
  - profile: truck
    count: 2
`

// visit opens a fight in Chromium.
func (c client) visit(scenario, house string) page {
	c.t.Helper()
	return open(c.t, chromium(c.t), linkTo(c.url, fightOf(scenario, house)))
}

func (p page) asPhone() { p.tab.(chromiumTab).do(chromedp.EmulateViewport(360, 640)) }

func TestBrowserFromQuestionToChart(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(convoy, "")
	p.see("#chart-hits .mean", "average 10.00") // fifteen shots that hit on 3+
	includes(t, p.eval("$('#set-up').innerText"), "6 dice")

	// One rifle team shoots at one truck.
	p.pick("#f-attackers-0-profile", "rifle team")
	p.fill("#f-attackers-0-count", "1")
	p.press("[aria-label='Remove panzer_iv']")
	p.fill("#f-defenders-0-count", "1")
	p.see(oneDestroyed, "1 44.4%")

	p.settle()
	p.fill("#search", "trucks saved")
	p.press("[aria-label='Amend unarmoured_save.standard']")
	p.await("document.activeElement.id === 'house'")
	p.keys("4+")
	p.see(oneDestroyed, "1 44.4% 33.3% −11.1")
	p.see("#fate-team-status [data-owner=truck]", "truck before 55.6% after 66.7% before 44.4% after 33.3%")

	p.keys(" when vehicle.rece")
	p.see("#house-problems",
		"what-if.rules, line 4 a team has no rece Did you mean recce? Declare it in the house rule")
	p.see("#house-editor .line.error[data-line='4']", "replace standard: 4+ when vehicle.rece")
	p.press("#house-problems button")
	equal(t, p.eval("$('#house').value.slice($('#house').selectionStart)"), "rece\n}\n")
	p.fill("#house", toughTrucks)
	p.settle()
	p.see(oneDestroyed, "1 44.4% 33.3% −11.1")

	p.press("#copy-link")
	linked := open(t, chromium(t), p.eval("location.href"))
	linked.see(oneDestroyed, "1 44.4% 33.3% −11.1")
	equal(t, linked.eval("[$('#house').value, $('#f-attackers-0-profile').innerText]"), toughTrucks+",Rifle team")
}

func TestBrowserFormKeepsStepWithYAML(t *testing.T) {
	const before = `# Saturday's game.
rules: fow-v4
play: shooting
attackers:
  - {profile: archer, at: [10, 10]}
defenders:
  - profile: truck
    at: [10, 20] # by the farm
    Gone to ground: yes
expect: {hits: {0: 1/9}}
`
	c := start(t, Options{Folder: folderOf(t, map[string]string{"game.yaml": before})})
	p := c.visit(convoy, "profile archer { type: infantry, bow: weapon { range: 12in, anti_tank: 1, firepower: 6+ } }")
	p.openFile("game.yaml")
	p.see("#form > .kept", "Also in the YAML, and kept: expect, comments.")
	p.await("$('#picture img').naturalWidth > 0")

	p.press("#f-facts-night")
	p.press("#f-attackers-0-more summary")
	p.press("#f-attackers-0-weapons-add")
	p.fill("#f-attackers-0-weapons-0-rof", "3")
	p.press("#f-defenders-0-more summary")
	p.press("#f-defenders-0-gone_to_ground")
	p.pick("#f-defenders-0-passengers-add", "rifle team")
	p.keys("2")
	equal(t, p.scenario(), `# Saturday's game.
rules: fow-v4
play: shooting
facts:
  night: true
attackers:
  - {profile: archer, at: [10, 10], weapons: [{name: bow, anti_tank: 1, firepower: 6+, range: 12in, rof: 3}]}
defenders:
  - profile: truck
    at: [10, 20] # by the farm
    passengers:
      - profile: rifle_team
        count: 2
expect: {hits: {0: 1/9}}
`)

	p.press("#fight-yaml")
	p.fill("#yaml", oneShot+"range: far\n")
	p.see("#yaml-editor .line.error[data-line='5']", "range: far")
	p.press("#fight-form")
	p.await(
		"$('#f-range[aria-invalid=true]')?.value === 'far' && $('#f-attackers-0-profile').innerText === 'Rifle team'")
	p.fill("#f-range", "12in")
	p.see(oneDestroyed, "1 44.4%")

	p.settle()
	p.eval("history.back()")
	p.see("#chart-hits .mean strong", "10.00")
}

func TestBrowserShowsWhatCheckFinds(t *testing.T) {
	p := start(t, Options{}).visit(convoy, "")
	p.fill("#house", "amend unarmoured_save { replace standard: 4+ when not vehicle.moved }\nlet idle = 1")
	p.await("$('#house-editor .line.error[data-line=\"3\"]') && $('#house-editor .line.warning[data-line=\"4\"]')")
	p.await("$('#chart-destroyed .mean .was')") // these trucks do not fall into the gap

	p.fill("#house", "\nremove long_range")
	p.see("#waiting", "The house rule has an error, so the results must wait.")
	p.see("#house-editor .line.error", "remove long_range")
	p.see("#house-problems .link", "what-if.rules, line 4")
}

func TestBrowserChangesGameAndPlacesTeams(t *testing.T) {
	const game = `attributes team { down: state bool = false, base: size = [1in, 1in] }
profile ogre { down: false }
value near(team) { close: any thrower in attackers when distance(thrower, team) < 10in }
table throw(team) {
  aim:   roll 4+
  lands: when near(team) and aim -> set team.down = true
  wide:  otherwise -> nothing
}
sequence brawl { each: throw(team) for team in defenders }
report { down: count team in defenders when team.down }
`
	p := start(t, Options{Folder: folderOf(t, map[string]string{"game.rules": game})}).visit(convoy, "")
	p.choose("#f-rules", "game.rules")
	p.await("$('#strangers') && $('#block-throw')")
	p.press("#strangers button")
	p.see("#chart-down .mean", "average 1.00")

	p.press("#f-attackers-0-more summary")
	p.fill("#f-attackers-0-count", "1")
	p.fill("#f-attackers-0-range", "12in")
	p.see("#chart-down .mean", "average 0")
	p.fill("#f-attackers-0-range", "")
	p.fill("#f-attackers-0-at", "[5, 5]")
	p.press("#f-defenders-0-more summary")
	p.focus("#f-defenders-0-at")
	p.keys("5, 10; 5, 80 cm")
	p.see("#chart-down .mean", "average 0.50")
	p.await("$('#picture img')?.naturalWidth > 0")
}

func TestBrowserRollsAndDownloads(t *testing.T) {
	const placed = "rules: fow-v3\nplay: shooting\n" +
		"attackers: [{profile: rifle_team, at: [5, 5], weapons: [{hits: 1, anti_tank: 2, firepower: 6+}]}]\n" +
		"defenders: [{profile: truck, at: [5, 12]}]\ndice: [4]\n"
	c := start(t,
		Options{Folder: folderOf(t, map[string]string{"fights/placed.yaml": placed, "tough.rules": toughTrucks})})
	p := c.visit(convoy, "")
	p.press("#results-roll")
	p.await("$('#trace .die')")
	p.openFile("fights/placed.yaml")
	p.see("#roll-results li", "Destroyed 1")
	p.await("$('#picture img').naturalWidth > 0")
	p.press("#trace .roll-event button")
	equal(t, p.eval("[document.activeElement.id, document.activeElement.querySelector('code').innerText]"),
		"rule-soft_save.save,save: roll save_needed(team)")

	p.openFile("tough.rules")
	p.see("#roll-results li", "Destroyed 0")
	equal(t, p.download("#download-fight", "placed.yaml"), placed)
	p.press("#fight-yaml")
	p.fill("#yaml", "[") // the house rule must be whole even while the fight is not
	p.settle()
	equal(t, p.download("#download-house", "tough.rules"), "use \"fow-v3\"\n\n"+toughTrucks)
}

func TestBrowserSimulatesPastTheBudget(t *testing.T) {
	p := start(t, Options{Folder: folderOf(t, map[string]string{"tangle.rules": tangle})}).visit(tangled, "")
	p.await("/^Simulated: .*too large for exact odds.$/.test($('#method').innerText)")
	p.await("$('#chart-cross .mean').innerText.includes('±')")
	p.fill("#f-defenders-0-count", "1")
	p.see("#method", "Exact odds")
	p.press("[id='count-d.mood'] summary")
	p.see("[id='chart-d.mood'] [data-value='100']", "100 1.0%")
}

func TestBrowserKeepsMarkupAsText(t *testing.T) {
	const markup = `<b id=made>bold</b>`
	placed := "name: " + markup + "\nrules: fow-v3\nplay: shooting\nattackers: [{profile: sherman, at: [5, 5]}]\n" +
		"defenders: [{name: " + markup + ", profile: truck, at: [5, 12]}]\n"
	c := start(t, Options{Folder: folderOf(t, map[string]string{"placed.yaml": placed})})
	p := c.visit(convoy, "")
	p.openFile("placed.yaml")
	isText := func(selector string) {
		t.Helper()
		p.await("$(%q)?.textContent.includes(%q)", selector, markup)
		equal(t, p.eval("$('#made')"), "null")
	}
	isText("#f-defenders-0 summary")
	isText("#fate-team-status")
	equal(t, p.eval("[$('.owner'), $('.owner').parentNode].some(name => name.scrollWidth > name.clientWidth)"), "false")
	p.fill("#house", "// "+markup+"\n"+toughTrucks)
	isText("#house-editor .copy")
	isText("#block-unarmoured_save")
	p.press("#results-roll")
	isText("#trace")
	p.await("$('#picture img').naturalWidth > 0")
	p.press("#f-defenders-0-more summary")
	p.fill("#f-defenders-0-front", markup)
	isText("#form .problems")
}

func TestBrowserNeedNotWaitForExactOdds(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(oneShot, "")
	c.hold(exactOdds)
	p.fill("#f-attackers-0-count", "2")
	p.see("#method", "Simulated: 1,000 plays, with 95% margins. Exact odds are on their way.")
	p.press("#or-more")
	p.await("/^1 or more.*%% ±/s.test($(%q).innerText)", oneDestroyed)
	includes(t, p.eval("$('#jump-results').textContent"), "≈")
	p.press("#results-roll")
	p.await("$('#trace .die')")
	p.press("#results-odds")
	c.release()
	p.see(oneDestroyed, "1 or more 69.1%")
}

func TestBrowserShowsWhatThePlayReadsAndIgnores(t *testing.T) {
	p := start(t, Options{}).visit(strings.Replace(oneShot, "rifle_team", "rifle_team, flanked: yes", 1), "")
	p.press("#f-attackers-0-more summary")
	p.await("$('#f-attackers-0-moved') && !$('#f-attackers-0-tank_assault')")
	p.press("#f-attackers-0-more summary")
	p.await("$('#warnings .warning')?.innerText.includes('attackers › rifle team › flanked')")
	p.press("#f-attackers-0 .warning .remedies button:enabled")
	equal(t, p.scenario(), oneShot)
	p.press("#f-attackers-0-more summary")
	p.choose("#f-play", "assault")
	p.await("$('#f-attackers-0-tank_assault')")
}

func TestBrowserLeadsWithWhoWins(t *testing.T) {
	c := start(t, Options{Folder: folderOf(t, map[string]string{"duel.rules": duel})})
	p := c.visit(duelling, "")
	p.see("#odds .chart .tiles", "attackers 66.7% defenders 33.3%")
	p.see("#averages ul", "Lost 0.33 Destroyed 0.67 Turns 1.33")
	equal(t, p.eval("$('#jump-results small').textContent"), " attackers 66.7%")
	p.fill("#house", "amend shot { replace aim: roll 7+ }")
	p.await("$('#endless')?.innerText.includes('100%%')")

	// A first visit opens on two platoons, either of which can be changed for another.
	p = open(t, chromium(t), c.url)
	p.pick("#f-defenders-0-profile", "tiger platoon")
	p.see("#f-defenders-0-members", "2 Tiger I")
	p.settle()
	includes(t, p.eval("$('#averages').innerText"), "Points that the defenders lose, of 24")
	p.await("$('.verdict') && $('#method').innerText === 'Exact odds' && !$('.problems li')")
}

func TestBrowserComparesOptions(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, toughTrucks)
	p.press("#results-options")
	p.await("$('#vary-first') && !$('#armies')")
	p.choose("#vary-first", "rifle_team.count")
	p.fill("#vary-first-values", "1..2")
	p.await("/0.33.*0.56/s.test($('#options').innerText)")
	p.fill("#vary-first-values", "1..x")
	p.await("$('#options .error')?.innerText.startsWith('rifle_team.count=1..x: ')")
}

func TestBrowserSetsOneArmyAgainstAnother(t *testing.T) {
	p := start(t, Options{}).visit(meeting, "")
	p.press("#results-options")
	p.fill("#house", armies)
	p.choose("#army-defenders", "theirs")
	p.choose("#army-attackers", "ours")
	p.see(".grid thead", "Panzers (16) Big cats (24)")
	p.see(".grid tbody tr", "<b>Five</b> (18) 71.8% 0%")
	p.see(".roster h3", "Attackers, Our list, 52 points")
	shade := "getComputedStyle($('.grid td.%s')).backgroundColor"
	p.await(shade+" !== "+shade, "ahead", "behind")

	// On a phone the grid scrolls, and the names of its rows stay.
	p.tab.(chromiumTab).do(chromedp.EmulateViewport(200, 640))
	p.eval("($('.grid .scrolls').scrollLeft = 1000, $('.grid tbody').scrollIntoView({block: 'center'}))")
	p.await("$('.grid .scrolls').scrollLeft > 0")
	equal(t, p.inView(".grid tbody th"), true)

	p.choose("#army-defenders", "")
	p.await("!$('.grid') && $('#options').innerText.includes('By attackers')")
}

func TestBrowserFindsUnitsByTheirLabels(t *testing.T) {
	const units = `
profile lynx { name: "Königsluchs", nation: "Ruritanian", kind: "tank", type: tank }
profile boar like lynx { name: "Wild Boar" }
// Good against tanks.
profile hunter { nation: "Ruritanian", kind: "infantry", type: infantry }
profile mule { nation: "Elbonian", kind: "tank", type: tank }
platoon patrol { name: "Scout Battery", cats: 2 lynx }
`
	p := start(t, Options{}).visit(meeting, units)
	p.press("#f-attackers-0-profile")
	for search, want := range map[string]string{
		"ruritanian tanks": "Scout Battery,Königsluchs,Wild Boar",
		"Ruritanians":      "Scout Battery,Königsluchs,Wild Boar,hunter",
		"wild boars":       "Wild Boar",
		"lynxes":           "Königsluchs,Scout Battery",
		"konigsluchs":      "Königsluchs,Scout Battery",
		"scout batteries":  "Scout Battery",
		"good against":     "hunter",
	} {
		p.fill("#units-search", search)
		p.await("[...$('#units').querySelectorAll('.item span:first-child')].map(s => s.innerText).join() === %q", want)
	}
	for _, search := range []string{"german tanks", "tank Germany"} {
		p.fill("#units-search", search)
		p.await("$('#pick-tiger_platoon') && $('#pick-panther') && !$('#pick-sherman')")
		equal(t, p.eval("/PaK|Panzerschreck/.test($('#units').innerText)"), "false")
	}
	p.fill("#units-search", "US tanks")
	p.await("$('#pick-sherman') && !$('#pick-tiger') && !$('#units').innerText.includes('anti-tank')")
	p.fill("#units-search", "shermans")
	p.await("$('#pick-sherman_troop') && $('#pick-firefly') && !$('#pick-tiger')")
	p.fill("#units-search", "boar")
	p.keys("\n")
	p.see("#f-attackers-0-profile", "Wild Boar")
}

func TestBrowserSwapsAUnitAndKeepsItsCount(t *testing.T) {
	const fight = "{rules: axis-allies, defenders: infantry, attackers: {name: a, attack: 1, defence: 1, count: 2}}"
	p := start(t, Options{}).visit(fight, "")
	p.press("#results-options")
	p.choose("#vary-first", "a")
	p.fill("#vary-first-values", "tank, bomber")
	p.await("$('#options').innerText.includes('2 dice, needing 3 or less')")
}

func TestBrowserTeaches(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	for _, words := range []string{"truck", "unarmored"} {
		p.fill("#search", words)
		p.await("[...document.querySelectorAll('.block')].slice(0, 2).includes($('#block-unarmoured_save'))")
	}
	p.see("#block-unarmoured_save h3", "value unarmoured_save(vehicle: team)")
	p.see("#block-unarmoured_save code .keyword", "when")

	p.press("[id='rule-unarmoured_save.standard:more']")
	p.press("#add-above")
	p.await("document.activeElement.id === 'house'")
	p.keys("vehicle.lucky")
	p.press("#house-problems .remedies button:enabled")
	p.holds("#house",
		"amend unarmoured_save {\n  add new_line before standard: 5+ when vehicle.lucky\n}\n\n"+
			"amend attributes team {\n  add lucky: bool = false\n}\n")
	p.press("#f-defenders-0-more summary")
	p.await("$('#f-defenders-0-lucky') && !$('#waiting')")

	p.press("#clear-house")
	p.press("[id='rule-unarmoured_save.nimble:more']")
	p.press("#remove-line")
	p.await("!$('[id=\"rule-unarmoured_save.nimble\"]')")
	p.fill("#search", "hit_on")
	p.press("[id='rule-hit_on.trained:more']")
	p.press("#move-down")
	p.holds("#house",
		"amend unarmoured_save {\n  remove nimble\n}\n\namend hit_on {\n  move trained after veteran\n}\n")
	p.await("$('[id=\"rule-hit_on.veteran\"] + [id=\"rule-hit_on.trained\"]')")
}

func TestBrowserOnAPhoneAndByKeyboard(t *testing.T) {
	p := start(t, Options{}).visit(convoy, toughTrucks)
	p.asPhone()
	p.press("#f-attackers-0-more summary")
	p.press("#f-attackers-0-weapons-add")
	p.press("#describe-f-attackers-0")
	p.await("$('#f-attackers-0-moved + .description')?.innerText === $('#f-attackers-0-moved').ariaDescription")
	p.settle()
	equal(t, p.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
	const unnamed = "[...document.querySelectorAll('button, input, select, textarea')].filter(c => !c.ariaLabel && " +
		"!c.labels.length && !(c.type === 'button' && c.textContent))"
	equal(t, p.eval(unnamed+".map(control => control.outerHTML)"), "")

	for from, keys := range map[string]string{"#f-attackers-0-count": kb.Enter, "#house": kb.Escape + kb.Enter} {
		p.focus(from)
		p.keys(keys)
		equal(t, p.eval("document.activeElement.id"), "results")
	}
	p.keys(strings.Repeat(kb.Tab, 3) + kb.Enter)
	p.await("$('#trace')")
}
