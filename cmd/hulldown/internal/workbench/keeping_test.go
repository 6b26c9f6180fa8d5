package workbench

import (
	"fmt"
	"strings"
	"testing"
)

// These tests try the ways in which work could be lost. Most hold the server's answers back while they do.

func TestBrowserHistoryKeepsWork(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		c := start(t, Options{Folder: folderOf(t, map[string]string{"first.yaml": oneShot, "second.yaml": oneShot})})
		p := open(t, in, linkTo(c.url, fightOf(convoy, "")))
		p.openFile("first.yaml")
		c.hold(everyQuestion)
		p.fill("#f-attackers-0-count", "2")
		p.focus("#house")
		p.keys(toughTrucks)
		p.eval("history.back()")
		p.holds("#house", "")
		p.eval("history.forward()")
		p.holds("#house", toughTrucks)
		p.reload()
		p.holds("#house", toughTrucks)
		c.release()
		p.see(oneDestroyed, "1 69.1% 55.6% −13.6")

		// Opening another scenario after Back takes Forward away, so the work must be found in the menu.
		p.eval("history.back()")
		p.holds("#house", "")
		p.openFile("second.yaml")
		p.pick("#open", "2 rifle unarmoured_save")
		p.holds("#house", toughTrucks)
		p.see(oneDestroyed, "1 69.1% 55.6% −13.6")
	})
}

func TestBrowserLinksAndTabsOverwriteNothing(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		c := start(t, Options{})
		link := linkTo(c.url, fightOf(oneShot, ""))
		older := open(t, in, link)
		older.fill("#house", "// first")
		newer := open(t, in.another(), c.url)
		newer.holds("#house", "// first")
		newer.fill("#house", "// second")
		older.reload()
		older.holds("#house", "// first")

		third := open(t, in.another(), link[:len(link)-20])
		third.see("#broken-link", "That link is broken or cut short, so this is your latest work.")
		third.holds("#house", "// second")
		third.navigate(linkTo(c.url, fightOf(convoy, "// a friend's")))
		third.holds("#house", "// a friend's")
		third.navigate(c.url)
		third.holds("#house", "// second")
		third.pick("#open", "first")
		third.holds("#house", "// first")
	})
}

func TestBrowserUndoesTheFight(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		c := start(t, Options{})
		p := open(t, in, linkTo(c.url, fightOf(convoy, "")))
		c.hold(everyQuestion)
		var x, y float64
		_, err := fmt.Sscanf(
			p.eval("(({x, y}) => [x + 9, y + 9])($('#f-defenders-0 .remove').getBoundingClientRect())"), "%g,%g", &x,
			&y)
		must(t, err)
		p.doubleClick(x, y)
		p.see("#f-defenders-0-profile", "Truck")
		p.press("#undo-fight")
		p.see("#f-defenders-0-profile", "Panzer IV")
		p.press("#redo-fight")
		c.release()
		equal(t, p.scenario(), strings.Replace(convoy, "  - profile: panzer_iv\n    count: 2\n", "", 1))

		p.focus("#f-range")
		p.keys("12in")
		p.fill("#house", toughTrucks)
		p.focus("#f-range")
		p.control("z")
		p.holds("#f-range", "")
		p.control("z")
		equal(t, p.scenario(), convoy)
		p.holds("#house", toughTrucks)
	})
}

func TestBrowserUndoesAnAmendment(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		const amend, above = "[aria-label='Amend unarmoured_save.standard']", "// replace standard, one day\n"
		const amended = above + "\namend unarmoured_save {\n  replace standard: 5+\n}\n"
		c := start(t, Options{})
		p := open(t, in, linkTo(c.url, fightOf(oneShot, "")))
		c.hold(func(route, _ string) bool { return !strings.HasSuffix(route, "amend") })
		p.focus("#house")
		p.keys("deleted")
		p.fill("#house", above)
		p.press(amend)
		p.await("document.activeElement.id === 'house'")
		p.keys("2+")
		p.control("z")
		p.holds("#house", amended)
		p.control("z")
		p.holds("#house", above)
		p.control("Z")
		p.holds("#house", amended)

		// A second Amend finds the line, though the text has moved, has an error, and is new to the server.
		p.fill("#house", "oops\n\n"+amended)
		p.press(amend)
		p.await("document.activeElement.id === 'house'")
		p.keys("4+")
		p.holds("#house", "oops\n\n"+above+"\n"+toughTrucks)
		p.press("#clear-house")
		p.control("z")
		p.holds("#house", "oops\n\n"+above+"\n"+toughTrucks)
	})
}

func TestBrowserDownloadsWhatRuns(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		c := start(t, Options{Folder: folderOf(t, map[string]string{
			"games/tangle.rules": strings.Replace(tangle, "d100", "d2", 1), "rules/club.rules": "use \"fow-v3\"\n",
			"fights/old.yaml": strings.Replace(oneShot, "fow-v3", "../rules/club.rules", 1), "fight.yaml": oneShot,
		})})
		p := open(t, in, linkTo(c.url, fightOf(oneShot, "")))
		p.openFile("fights/old.yaml")
		p.pick("#new-fight", "")
		includes(t, p.download("[aria-label='Download fight-2.yaml']", "fight-2.yaml"), "rules: rules/club.rules\n")
		p.settle()

		c.stopped.Store(true)
		p.fill("#house", toughTrucks)
		p.fill("#f-name", "Unsent")
		p.await("$('#failure')")
		equal(t, p.download("#download-house", "what-if.rules"), "use \"rules/club.rules\"\n\n"+toughTrucks)
		includes(t, p.download("#download-fight", "fight-2-values.json"), `"name": "Unsent"`)
		c.stopped.Store(false)
		p.press("#failure button")
		p.holds("#f-name", "Unsent")
		includes(t, p.download("#download-fight", "fight-2.yaml"), "name: Unsent\n")

		// A game of one's own, opened before any scenario of it.
		p.openFile("games/tangle.rules")
		p.await("$('#chart-cross') && !$('.problems .error')")
		equal(t, p.download("#download-house", "tangle.rules"), strings.Replace(tangle, "d100", "d2", 1))
	})
}

func TestBrowserSaysWhenItCannotStore(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.eval("(Storage.prototype.setItem = () => { throw new Error('full') })")
	p.fill("#house", toughTrucks)
	p.await("$('#unsaved')")
	p.pick("#new-fight", "")
	p.see("#f-attackers-0-profile", "M4 Sherman")
	p.eval("history.back()")
	p.see(oneDestroyed, "1 44.4% 33.3% −11.1")
	p.reload() // the address still holds it
	p.holds("#house", toughTrucks)
}

func TestBrowserLosesNoKeyToASlowAmendment(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(oneShot, "// Königstiger 😀\r\n// and trucks\r\n")
	amendSlowly := func(line string, meanwhile func()) {
		c.hold(func(route, _ string) bool { return route == "/api/amend" })
		p.press("[aria-label='Amend unarmoured_save." + line + "']")
		meanwhile()
		c.release()
	}
	const opening = "// Königstiger 😀\n// and trucks\n\namend unarmoured_save {\n  replace standard: 4+ when true\n"
	amendSlowly("standard", func() { p.keys("4+ wh") })
	p.await("document.activeElement.id === 'house'")
	p.keys("en true")
	p.holds("#house", opening+"}\n")

	amendSlowly("nimble", func() {
		p.focus("#house")
		p.keys(" // typ")
	})
	p.await("$('#notice').innerText.includes('Ask for it again')")
	p.keys("ing")
	p.holds("#house", strings.Replace(opening, "true", "true // typing", 1)+"}\n")

	amendSlowly("nimble", func() { p.focus("#search") })
	p.await("$('#house').value.includes('replace nimble')")
	equal(t, p.eval("document.activeElement.id"), "search")
}
