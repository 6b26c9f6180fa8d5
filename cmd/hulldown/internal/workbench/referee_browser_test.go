package workbench

import (
	"strings"
	"testing"
)

// tapEach presses some buttons by their ids, and waits until each has had its effect.
func (p page) tapEach(ids string) {
	p.t.Helper()
	for id := range strings.FieldsSeq(ids) {
		p.press("#" + id)
		p.settle()
	}
}

func (p page) isAsked(words string) {
	p.t.Helper()
	p.await("$('#asked')?.innerText.includes(%q)", words)
}

// refereeTheAssault plays [escorted] on a phone, from the first die to the end.
func (p page) refereeTheAssault() {
	p.t.Helper()
	p.asPhone()
	p.tapEach("results-referee")
	p.isAsked("for pioneers: roll 2 dice, needing 4+")
	for _, control := range []string{"#asked", "#face-1", "#face-6", "#answer", "#copy-link"} {
		equal(p.t, p.inView(control), true)
	}
	p.tapEach("face-4 face-1 take-back face-5")
	p.see("#slots", "4 pioneers-1 5 pioneers-2")
	p.tapEach("answer face-6 face-6 face-1 answer")

	p.isAsked("Allocate 4 hits")
	p.see("#hit-groups", "pioneers 2 of 2 left rifles 2 of 2 left")
	p.await("$('#option-2 .chip')?.innerText === 'best' && $('#outlook').innerText.startsWith('Mean damage')")
	p.tapEach("target-1 target-1 target-1 target-1")
	p.await("$('#verdict').innerText.startsWith('Illegal. Hits are spread evenly.')")
	equal(p.t, p.inView("#verdict") && p.inView("#answer"), true)
	p.tapEach("answer")
	p.isAsked("Save for tank, hit by pioneers")

	p.tapEach("undo-answer target-1 target-2 target-1 target-3")
	p.see("#verdict", "Legal.")
	p.tapEach("answer face-6 face-1 answer face-6")
	p.isAsked("The fight is over")
	p.see("#roll-results li", "Destroyed 2")
	equal(p.t, p.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
}

// atTheAllocation opens [escorted] with four hits to allocate.
func (c client) atTheAllocation(in tab) page {
	c.t.Helper()
	p := open(c.t, in, linkTo(c.url, fightOf(escorted, "")))
	p.tapEach("results-referee face-4 face-5 answer face-6 face-6 face-1 answer")
	p.isAsked("Allocate 4 hits")
	return p
}

func TestBrowserRefereesAnAssault(t *testing.T) {
	p := start(t, Options{}).visit(escorted, "")
	p.refereeTheAssault()
	p.tapEach("start-again")
	p.isAsked("for pioneers")
	p.press("#notice button")
	p.isAsked("The fight is over")

	p.press("#save")
	includes(t, p.download("#download-so-far", "fight-so-far.yaml"), "allocations:")
	p.press("#carry-forward")
	p.isAsked("for pioneers")
	includes(t, p.scenario(), "destroyed")
}

func TestBrowserKeepsAndSharesADispute(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		p := start(t, Options{}).atTheAllocation(in)
		p.tapEach("target-2 target-2 target-2 target-2")
		p.reload()
		p.await("$('#verdict.illegal')")
		p.press("#copy-link")
		other := open(t, chromium(t), p.eval("location.href"))
		other.await("$('#verdict.illegal') && $('#target-2 strong').textContent === '4 hits'")
	})
}

func TestBrowserKeepsAnswersThatDoNotFit(t *testing.T) {
	p := start(t, Options{}).atTheAllocation(chromium(t))
	p.tapEach("answer answer")
	p.isAsked("Save for tank")
	p.press("#fight-yaml")
	renamed := strings.Replace(escorted, "name: escort", "name: guard", 1)
	p.fill("#yaml", renamed)
	p.isAsked("cannot go on")
	p.tapEach("undo-fight")
	p.isAsked("Save for tank")
	equal(t, p.eval("$('#edited')"), "null")
	p.tapEach("redo-fight drop-misfits")
	p.isAsked("Allocate 4 hits")

	p.fill("#house", toughTrucks)
	p.await("$('#edited')")

	// Another fight starts with no answers, and they come back with their own.
	p.pick("#new-fight", "")
	p.await("$('#notice').innerText.startsWith('This is a new fight') && !$('#start-again')")
	p.press("#notice button")
	p.isAsked("Allocate 4 hits")
}

func TestBrowserAsksBeforeItAdvises(t *testing.T) {
	const markup = "<b id=made>foot</b>"
	c := start(t, Options{})
	p := c.visit(strings.Replace(hunters, "profile: rifle_team", "profile: rifle_team\n    name: "+markup, 1), "")
	c.hold(func(_, body string) bool { return strings.Contains(body, `"advice"`) })
	p.press("#results-referee")
	p.isAsked("aims at")
	includes(t, p.eval("$('#choices').innerText"), markup)
	equal(t, p.eval("$('#made') ?? $('#choices strong')"), "null")
	c.release()
	p.await("/^m10 best [\\d.]+%%$/.test($('.option:has(.chip)').innerText.replace(/\\s+/g, ' '))")
	p.press(".option:has(.chip)")
	p.await("$('#story').innerText.includes('aims at m10') && $('#question').contains(document.activeElement)")
}

func TestBrowserTakesEveryKindOfDie(t *testing.T) {
	const game = `attributes team { mood: state int = 0 }
enum omen { skull: 1, blank: 3 }
table fate(team) {
  sign:  roll omen
  small: roll d20
  large: roll d100
  plain: roll d6
  ill:   when sign == skull -> set team.mood = small + large + plain
  well:  otherwise -> nothing
}
sequence brawl { each: fate(team) for team in defenders }
report { mood: sum team.mood for team in defenders }
`
	c := start(t, Options{Folder: folderOf(t, map[string]string{"omens.rules": game})})
	p := c.visit("{rules: omens.rules, attackers: [{name: a}], defenders: [{name: d}]}", "")
	p.tapEach("results-referee")
	p.see("#faces", "skull blank")
	p.tapEach("face-1 face-17")
	p.fill("#face", "80")
	p.keys("\n")
	p.focus("#face-6")
	p.keys("3")
	p.see("#roll-results li", "Mood 100")
}
