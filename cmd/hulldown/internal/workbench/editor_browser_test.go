package workbench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const nimbleWhen = "amend unarmoured_save {\n  replace nimble: 2+ when "

// caretAfter puts the caret after some text of the house rule.
func (p page) caretAfter(text string) {
	p.t.Helper()
	p.focus("#house")
	p.eval("(at => $('#house').setSelectionRange(at, at))($('#house').value.indexOf(%q) + %d)", text, len(text))
}

// offers waits until a name heads the list or, if it is empty, until there is no list.
func (p page) offers(name string) {
	p.t.Helper()
	p.await("($('#house-names code')?.innerText ?? '') === %q", name)
}

func (p page) tap(selector string) {
	p.t.Helper()
	var at input.TouchPoint
	const middle = "(({x, y, width, height}) => `${x + width / 2} ${y + height / 2}`)($(%q).getBoundingClientRect())"
	_, err := fmt.Sscan(p.eval(middle, selector), &at.X, &at.Y)
	must(p.t, err)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{&at}}, {Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		_, err = chromedp.Call(p.tab.(chromiumTab).ctx, input.DispatchTouchEvent, touch)
		must(p.t, err)
	}
}

func TestBrowserCompletesAndExplainsNames(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		p := open(t, in, linkTo(start(t, Options{}).url, fightOf(oneShot, nimbleWhen+"\n}")))
		p.caretAfter(nimbleWhen)
		p.keys("veh")
		p.offers("vehicle")
		p.keys(kb.Tab + ".recc")
		p.offers("recce")
		p.keys(kb.ArrowDown)
		equal(t, p.eval("$('#' + $('#house').getAttribute('aria-activedescendant')).ariaSelected"), "true")
		equal(t, p.eval("$('#' + $('#house').getAttribute('aria-controls')).role"), "listbox")
		p.keys("\n")
		p.holds("#house", nimbleWhen+"vehicle.recce\n}")
		p.await("/^recce: .*bool.+built in/s.test($('#house-about').innerText)")
		p.offers("")
		p.control("z")
		p.holds("#house", nimbleWhen+"vehicle.recc\n}")

		// Escape closes the list and no more, and Enter takes no name that has not been picked.
		p.control(" ")
		p.offers("recce")
		p.keys(kb.Escape)
		p.offers("")
		equal(t, p.eval("document.activeElement.id"), "house")
		p.control(" ")
		p.offers("recce")
		p.keys("\n")
		p.holds("#house", nimbleWhen+"vehicle.recc\n\n}")
		p.keys(kb.Tab)
		p.await("document.activeElement.id !== 'house'")

		p.caretAfter("amend unarm")
		p.await("$('#house-about').innerText.startsWith('value unarmoured_save(vehicle: team)')")
		p.keys(kb.Escape)
		equal(t, p.eval("document.activeElement.id"), "jump-results")
	})
}

func TestBrowserTakesNoNameFromAnOldAnswer(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(oneShot, nimbleWhen+"\n}")
	p.caretAfter(nimbleWhen)
	p.keys("ve")
	p.await("$('#house-names')")
	c.hold(func(route, _ string) bool { return route == "/api/assist" })
	p.keys("h") // more of the same word needs no new answer
	p.offers("vehicle")
	p.keys("icle.veh")
	p.offers("")
	p.keys(kb.Tab)
	c.release()
	p.settle()
	p.offers("")
	p.holds("#house", nimbleWhen+"vehicle.veh\n}")
}

func TestBrowserCompletesInFrontOfAWordAndKeepsIt(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, nimbleWhen+"vehicle.recce\n}")
	p.caretAfter("when vehicle.")
	p.keys("warr")
	p.offers("warrior")
	p.keys(kb.Tab)
	p.holds("#house", nimbleWhen+"vehicle.warriorrecce\n}")

	// The end of the name itself is not doubled.
	p.fill("#house", nimbleWhen+"vehicle.rior\n}")
	p.caretAfter("when vehicle.")
	p.keys("war")
	p.offers("warrior")
	p.keys(kb.Tab)
	p.holds("#house", nimbleWhen+"vehicle.warrior\n}")
}

func TestBrowserCompletesByThumb(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, nimbleWhen+"vehicle.rec\n}")
	p.tab.(chromiumTab).do(chromedp.EmulateViewport(375, 640, chromedp.EmulateTouch))
	p.caretAfter(".rec")
	p.eval("$('#house').scrollIntoView({block: 'center'})")
	p.tap("#list-names")
	p.await("$('#house-name-0')?.offsetHeight >= 44")
	equal(t, p.inView("#house-name-0"), true)
	p.tap("#house-name-0")
	p.holds("#house", nimbleWhen+"vehicle.recce\n}")
	equal(t, p.eval("document.activeElement.id"), "house")
}

// watchLine notes the furthest that a line of the house rule strays on the screen, in any frame.
const watchLine = `(() => {
  const top = () => $('#house-sheet .line:nth-child(%d)').getBoundingClientRect().top;
  const first = top();
  window.strayed = 0;
  const look = () => { strayed = Math.max(strayed, Math.abs(top() - first)); };
  const watch = () => { setTimeout(look); requestAnimationFrame(watch); };
  watch();
})()`

func TestBrowserHoldsTheLineBeingTyped(t *testing.T) {
	const placed = "{rules: fow-v3, play: shooting, attackers: [{profile: rifle_team, at: [5, 5]}], " +
		"defenders: [{profile: truck, at: [5, 12]}]}"
	for _, width := range []int64{375, 900, 1440} {
		for _, above := range []int{0, 60} {
			t.Run(fmt.Sprintf("%dpx under %d lines", width, above), func(t *testing.T) {
				c := start(t, Options{})
				p := c.visit(placed, strings.Repeat("//\n", above)+"replace long_range = 1")
				p.tab.(chromiumTab).do(chromedp.EmulateViewport(width, 700))
				p.eval("(document.documentElement.style.overflowAnchor = 'none')") // as in Safari
				p.caretAfter("= 1")
				p.eval("$('#house-sheet .line:last-child').scrollIntoView({block: 'center'})")
				p.eval(watchLine, above+1)
				for range 2 {
					p.keys("2in")
					p.await("$('#chart-destroyed') && $('#picture img')?.complete && !$('#house-problems .error')")
					p.settle()
					p.keys("+l")
					p.await("$('#house-problems .error') && $('#house-names')")
					p.settle()
					p.keys(strings.Repeat(kb.Backspace, 5))
				}
				c.stopped.Store(true)
				p.keys("2")
				p.await("$('#failure')")
				c.stopped.Store(false)
				p.keys("in")
				p.await("!$('#failure') && !$('#house-problems .error')")
				p.settle()
				equal(t, p.eval("strayed <= 1 || strayed"), "true")
			})
		}
	}
}

func TestBrowserHoldsTheLineAsItsOpeningChanges(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.focus("#house")
	p.eval(watchLine, 1)
	p.keys(`use "fow-v3"`)
	p.await("!$('#house-opening')")
	p.keys(strings.Repeat(kb.Backspace, 12))
	p.await("$('#house-opening')")
	p.settle()
	equal(t, p.eval("strayed <= 1 || strayed"), "true")
}

func TestBrowserEditsALineInAnyOrder(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.fill("#search", "unarmoured_save")
	edit := func(line, button string, edits ...string) {
		t.Helper()
		p.settle()
		rule := "[id='rule-unarmoured_save." + line
		if button == "amend" {
			p.press(rule + ":amend']")
			p.await("document.activeElement.id === 'house'")
			p.keys("2+")
		} else {
			if p.eval("$(%q)?.ariaExpanded", rule+":more']") != "true" {
				p.press(rule + ":more']")
			}
			p.press(button)
		}
		p.holds("#house", "amend unarmoured_save {\n  "+strings.Join(edits, "\n  ")+"\n}\n")
	}
	const nimble = "replace nimble: 2+ when vehicle.warrior or vehicle.independent or vehicle.recce"
	edit("nimble", "amend", nimble)
	edit("nimble", "#move-down", nimble, "move nimble after standard")
	edit("nimble", "#move-up", nimble)
	edit("standard", "#add-above", nimble, "add new_line before standard: 5+ when CONDITION")
	edit("new_line", "amend", nimble, "add new_line before standard: 2+ when CONDITION")
	edit("new_line", "#move-up", nimble, "add new_line before nimble: 2+ when CONDITION")
	edit("nimble", "#remove-line", "add new_line before nimble: 2+ when CONDITION", "remove nimble")
	edit("new_line", "#remove-line", "remove nimble")
	p.await("!$('#house-problems li')")
}
