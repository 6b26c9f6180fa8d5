package workbench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const oneDestroyed = "#chart-destroyed [data-value='1']"

func TestBrowserFromQuestionToChart(t *testing.T) {
	c := start(t, Options{})
	p := open(t, c.url)
	p.see("#chart-hits .mean", "average 4.00") // six shots that hit on 3+

	// One rifle team shoots at one truck.
	p.choose("#f-attackers-0-profile", "rifle_team")
	p.fill("#f-attackers-0-count", "1")
	p.press("[aria-label='Remove panzer_iv']")
	p.fill("#f-defenders-0-count", "1")
	p.see(oneDestroyed, "1 44.4%")

	p.settle()
	p.fill("#search", "trucks saved")
	p.do(chromedp.Click(chromedp.CSS("[aria-label='Amend unarmoured_save.standard']")))
	p.await("document.activeElement.id === 'house'")
	p.keys("4+")
	p.see(oneDestroyed, "1 44.4% 33.3% −11.1")
	p.see("#fate-team-status [data-owner=truck]", "truck before 55.6% after 66.7% before 44.4% after 33.3%")

	p.keys(" when vehicle.rece")
	p.see("#house-problems", "Line 4 a team has no rece Did you mean recce?")
	p.see("#house-editor .line.error[data-line='4']", "replace standard: 4+ when vehicle.rece")
	p.press("#house-problems button")
	equal(t, p.eval("$('#house').value.slice($('#house').selectionStart)"), "rece\n}\n")
	p.fill("#house", toughTrucks)
	p.settle()
	p.see(oneDestroyed, "1 44.4% 33.3% −11.1")

	linked := open(t, p.eval("location.href"))
	linked.see(oneDestroyed, "1 44.4% 33.3% −11.1")
	equal(t, linked.eval("[$('#house').value, $('#f-attackers-0-profile').value]"), toughTrucks+",rifle_team")

	// The reload comes before the server has seen the change.
	p.eval("(window.fetch = () => new Promise(() => {}))")
	p.fill("#f-attackers-0-count", "2")
	p.do(chromedp.Reload())
	p.see(oneDestroyed, "1 69.1% 55.6% −13.6")
}

func TestBrowserFormKeepsStepWithYAML(t *testing.T) {
	const before = `# Saturday's game.
rules: fow-v4
play: shooting
attackers:
  - {profile: sherman, at: [10, 10]}
defenders:
  - profile: truck
    at: [10, 20] # by the farm
    Gone to ground: yes
expect: {hits: {0: 1/9}}
`
	c := start(t, Options{Folder: folderOf(t, map[string]string{"game.yaml": before})})
	p := open(t, c.url)
	p.openFile("game.yaml")
	p.see("#form > .kept", "Also in the YAML, and kept: expect, comments.")
	p.await("$('#picture img').naturalWidth > 0")

	p.press("#f-facts-night")
	p.press("#f-attackers-0-more summary")
	p.press("#f-attackers-0-weapons-add")
	p.fill("#f-attackers-0-weapons-0-rof", "3")
	p.press("#f-defenders-0-more summary")
	p.press("#f-defenders-0-gone_to_ground")
	p.press("#f-defenders-0-passengers-add")
	p.press("#add-rifle_team")
	p.keys("2")
	equal(t, p.scenario(), `# Saturday's game.
rules: fow-v4
play: shooting
facts:
  night: true
attackers:
  - {profile: sherman, at: [10, 10], weapons: [{name: main_gun, anti_tank: 10, firepower: 3+, range: 32in, rof: 3}]}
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
	p.await("$('#f-range[aria-invalid=true]')?.value === 'far' && $('#f-attackers-0-profile').value === 'rifle_team'")
	p.fill("#f-range", "12in")
	p.see(oneDestroyed, "1 44.4%")

	p.settle()
	p.eval("history.back()")
	p.see("#chart-hits .mean", "average 4.00")
}

func TestBrowserShowsWhatCheckFinds(t *testing.T) {
	p := open(t, start(t, Options{}).url)
	p.fill("#house", "amend unarmoured_save { replace standard: 4+ when not vehicle.moved }\nlet idle = 1")
	p.await("$('#house-editor .line.error[data-line=\"3\"]') && $('#house-editor .line.warning[data-line=\"4\"]')")
	p.see("#chart-destroyed .mean strong", "1.63") // these trucks do not fall into the gap

	p.fill("#house", "\nremove long_range")
	p.see("#waiting", "The house rule has an error, so the results must wait.")
	p.see("#house-editor .line.error", "remove long_range")
	p.see("#house-problems .hint", "Line 4 it was removed here")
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
	p := open(t, start(t, Options{Folder: folderOf(t, map[string]string{"game.rules": game})}).url)
	p.choose("#f-rules", "game.rules")
	p.await("$('#strangers') && $('#block-throw')")
	p.press("#strangers button")
	p.see("#chart-down .mean", "average 1.00")

	p.press("#f-attackers-0-more summary")
	p.fill("#f-attackers-0-count", "1")
	p.fill("#f-attackers-0-at", "[5, 5]")
	p.press("#f-defenders-0-more summary")
	p.focus("#f-defenders-0-at")
	p.keys("5, 10; 5, 80 cm")
	p.see("#chart-down .mean", "average 0.50")
	p.await("$('#picture img')?.naturalWidth > 0")
}

func TestBrowserRollsAndDownloads(t *testing.T) {
	const placed = "rules: fow-v3\nplay: shooting\nattackers: [{profile: rifle_team, at: [5, 5], weapons: [{hits: 1, anti_tank: 2, firepower: 6+}]}]\ndefenders: [{profile: truck, at: [5, 12]}]\ndice: [4]\n"
	c := start(t, Options{Folder: folderOf(t, map[string]string{"fights/placed.yaml": placed, "tough.rules": toughTrucks})})
	p := open(t, c.url)
	p.press("#results-roll")
	p.await("$('#trace .die')")
	p.openFile("fights/placed.yaml")
	p.see("#roll-results li", "Destroyed 1")
	p.await("$('#picture img').naturalWidth > 0")
	p.press("#trace .roll-event button")
	equal(t, p.eval("[document.activeElement.id, document.activeElement.querySelector('code').innerText]"), "rule-soft_save.save,save: roll save_needed(team)")

	p.openFile("tough.rules")
	p.see("#roll-results li", "Destroyed 0")
	equal(t, p.download("#download-fight", "placed.yaml"), placed)
	p.press("#fight-yaml")
	p.fill("#yaml", "[") // the house rule must be whole even while the fight is not
	p.settle()
	equal(t, p.download("#download-house", "tough.rules"), "use \"fow-v3\"\n\n"+toughTrucks)
}

func (p page) download(button, name string) string {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
		Behavior:         browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, EventsEnabled: new(true),
	})
	must(p.t, err)
	p.focus(button)
	isDone := func(e browser.EventDownloadProgress) bool { return e.State != browser.DownloadProgressStateInProgress }
	_, err = chromedp.Run(p.ctx, chromedp.WaitEvent(browser.DownloadProgress, isDone, chromedp.KeyEvent(kb.Enter)))
	must(p.t, err)
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(p.t, err)
	return string(data)
}

func TestBrowserOffersToSimulate(t *testing.T) {
	c := start(t, Options{Folder: folderOf(t, map[string]string{"tangle.rules": tangle, "tangled.yaml": tangled})})
	p := open(t, c.url)
	p.openFile("tangled.yaml")
	equal(t, p.eval("[$('#over-budget') !== null, $('.chart') !== null]"), "true,false")
	p.press("#simulate")
	p.see("#method", "Simulated: 20,000 plays, with 95% margins")
	p.await("$('#chart-cross .mean').innerText.includes('±')")
	p.fill("#f-defenders-0-count", "1")
	p.see("#method", "Exact odds")
	p.press("[id='count-d.mood'] summary")
	p.see("[id='chart-d.mood'] [data-value='100']", "100 1.0%")
}

func TestBrowserKeepsMarkupAsText(t *testing.T) {
	const markup = `<b id=made>bold</b>`
	placed := "name: " + markup + "\nrules: fow-v3\nplay: shooting\nattackers: [{profile: sherman, at: [5, 5]}]\n" +
		"defenders: [{name: " + markup + ", profile: truck, at: [5, 12]}]\ndice: [6, 1, 1]\n"
	c := start(t, Options{Folder: folderOf(t, map[string]string{"placed.yaml": placed})})
	p := open(t, c.url)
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
	isText("#fight-problems")
}

func TestBrowserOnAPhone(t *testing.T) {
	p := open(t, start(t, Options{}).url+"/#cut-short")
	p.await("$('#f-attackers-0-profile').value === 'sherman'")
	p.do(chromedp.EmulateViewport(360, 700))
	p.press("#f-attackers-0-more summary")
	p.press("#f-attackers-0-weapons-add")
	p.press("#describe-f-attackers-0")
	p.await("$('#f-attackers-0-moved + .description')?.innerText === $('#f-attackers-0-moved').ariaDescription")
	p.fill("#house", toughTrucks)
	p.settle()
	equal(t, p.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
	const unnamed = "[...document.querySelectorAll('button, input, select, textarea')].filter(c => !c.ariaLabel && !c.labels.length && !(c.type === 'button' && c.textContent))"
	equal(t, p.eval(unnamed+".map(control => control.outerHTML)"), "")

	p.focus("#search")
	p.keys(kb.Tab + kb.Enter)
	equal(t, p.eval("document.activeElement.id"), "results")
	p.press("#jump button:last-child")
	p.keys(strings.Repeat(kb.Tab, 2) + kb.Enter)
	p.await("$('#trace')")
}
