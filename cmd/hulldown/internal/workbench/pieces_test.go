package workbench

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

// These tests hold each piece of work apart from other tabs, links and files.

// clubRules lets a truck save on a score. One shot then destroys it with the chance that is named for that score.
func clubRules(save string) string {
	return "use \"fow-v3\"\n" + strings.Replace(toughTrucks, "4+", save, 1)
}

const onTwo, onThree, onFour = "1 11.1%", "1 22.2%", "1 33.3%"

func playedBy(rules string) string { return strings.Replace(oneShot, "fow-v3", rules, 1) }

// pickFiles picks files from the device. They are given as a path and then a text, and a path may have a folder.
func (p page) pickFiles(pathsAndTexts ...string) {
	p.t.Helper()
	list, err := json.Marshal(pathsAndTexts)
	must(p.t, err)
	p.eval(`(list => {
		const picked = new DataTransfer();
		while (list.length > 0) {
			const [path, text] = list.splice(0, 2);
			const file = new File([text], path.split('/').at(-1));
			if (path.includes('/')) Object.defineProperty(file, 'webkitRelativePath', {value: path});
			picked.items.add(file);
		}
		Object.assign($('#pick-files'), {files: picked.files}).dispatchEvent(new Event('change'));
	})(%s)`, list)
}

func (p page) closeMenu() {
	p.t.Helper()
	p.await("$('#files:popover-open')")
	p.eval("$('#files').hidePopover()")
}

// earlier gives the entries under Earlier work.
func (p page) earlier() []string {
	p.t.Helper()
	p.press("#open")
	const items = "[...document.querySelectorAll('#files .item:has(.hint) > :first-child')]"
	listed := p.eval(items + ".map(item => item.innerText).join('|')")
	p.closeMenu()
	return strings.Split(listed, "|")
}

func (p page) copiedLink() string {
	p.t.Helper()
	p.press("#copy-link")
	return p.eval("location.href")
}

func TestNeedsOfWork(t *testing.T) {
	c := start(t, Options{Folder: folderOf(t, map[string]string{"live.rules": "use \"base.rules\"\n"})})
	club := file{"club.rules", clubRules("4+")}
	for _, test := range []struct {
		work work
		want string
	}{
		{work{Scenario: file{Text: oneShot}, Files: []file{club}}, "{[] [club.rules]}"},
		{work{Scenario: file{Text: "["}, Files: []file{club}}, "{[] []}"},
		{work{Scenario: file{Text: oneShot}, House: file{Text: "use \"club.rul"}, Files: []file{club}}, "{[] []}"},
		{work{Scenario: file{Text: oneShot + "---\n" + playedBy("club.rules")}, Files: []file{club}}, "{[] []}"},
		{work{Scenario: file{"a/b.yaml", oneShot + "---\n" + playedBy("../c.rules")}}, "{[c.rules] []}"},
		{work{Scenario: file{Text: playedBy("live.rules")}}, "{[base.rules] []}"},
		{work{Scenario: file{Text: oneShot}, House: file{"a/b.rules", "use \"c.rules\""}}, "{[a/c.rules] []}"},
		{work{
			Scenario: file{Text: playedBy("old/club.rules")}, Files: []file{club},
			StandsFor: map[string][]string{"club.rules": {"club.rules"}},
		}, "{[old/club.rules] []}"},
	} {
		equal(t, fmt.Sprint(c.draft(draftQuestion{work: test.work}).needs), test.want)
	}
}

func TestBrowserTabKeepsWhatItShowed(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		c := start(t, Options{})
		a := open(t, in, linkTo(c.url, fightOf(oneShot, "")))
		a.fill("#house", "// first")
		b := open(t, in.another(), c.url)
		b.holds("#house", "// first")
		for _, text := range []string{"// second", "// third", "// fourth"} {
			a.fill("#house", text)
			a.reload()
			a.holds("#house", text)
		}
		b.reload()
		b.holds("#house", "// first")
		equal(t, len(b.earlier()), 1) // no reload has made another

		// Work is listed by its sides only once the server has read it.
		b.see("#f-attackers-0-profile", "Rifle team")
		b.pick("#new-fight", "")
		b.await("$('.verdict')")
		b.pick("#open", "rifle first")
		b.see("#f-attackers-0-profile", "Rifle team")
		b.holds("#house", "// first")
	})
}

func TestBrowserDuplicateTabWritesItsOwnRecord(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.fill("#house", "// first")
	link := p.copiedLink()
	twin := open(t, p.another(), link)
	twin.eval("history.replaceState(%s, '')", p.eval("JSON.stringify(history.state)"))
	twin.reload()
	twin.fill("#house", "// second")
	equal(t, len(twin.earlier()), 2)
}

func TestBrowserKeepsAFriendsFilesApart(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		c := start(t, Options{})
		p := open(t, in, linkTo(c.url, fightOf(oneShot, "")))
		p.pickFiles("mine.yaml", playedBy("club.rules"), "club.rules", clubRules("4+"))
		p.see(oneDestroyed, onFour)

		friends := fightOf("name: Theirs\n"+playedBy("club.rules"), "")
		friends.Files = []file{{"club.rules", clubRules("2+")}}
		p.navigate(linkTo(c.url, friends))
		p.see(oneDestroyed, onTwo)
		p.await("$('#copies')")
		p.openFile("mine.yaml")
		p.see(oneDestroyed, onFour)
		p.await("!$('#copies')")

		p.pick("#open", "Theirs")
		p.see(oneDestroyed, onTwo)
		p.pick("#open", "club.rules")
		p.holds("#house", clubRules("4+"))
		p.press("#undo-house")
		p.see(oneDestroyed, onTwo)
	})
}

func TestBrowserPickingChangesNoEarlierWork(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("mine.yaml", playedBy("../club.rules"), "club.rules", "use \"base.rules\"\n")
	p.await("$('#waiting') && document.body.innerText.includes('base.rules')")
	p.pickFiles("base.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.pickFiles("base.rules", clubRules("3+"))
	p.see(oneDestroyed, onThree)
	p.holds("#house", "")
	includes(t, p.earlier()[0], "with base.rules: replace standard: 3+")

	p.press("#open")
	p.press("[aria-label='Forget base.rules']")
	p.press("[aria-label='Forget club.rules']")
	p.closeMenu()
	p.reload()
	p.see(oneDestroyed, onThree)
	p.press("#open")
	p.press("#files .item:has(.hint) + .item > button")
	p.see(oneDestroyed, onFour)
}

func TestBrowserTellsFilesOfOneNameApart(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("top/a.yaml", playedBy("club.rules"),
		"top/club.rules", clubRules("4+"), "top/old/club.rules", clubRules("3+"))
	p.see(oneDestroyed, onFour)
	p.reload()
	p.choose("#f-rules", "old/club.rules")
	p.see(oneDestroyed, onThree)
}

func TestBrowserReloadsTheLastKeyWithStorageFull(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, in tab) {
		p := open(t, in, linkTo(start(t, Options{}).url, fightOf(oneShot, "")))
		p.fill("#house", "// ")
		p.fillStorage()
		p.keys("typed since")
		p.reload()
		p.holds("#house", "// typed since")
		p.await("$('#unsaved')")
	})
}

func (p page) fillStorage() {
	p.t.Helper()
	p.eval(`(() => {
		for (let size = 1 << 22, key = 0; size > 0; key++) {
			try { localStorage.setItem(key, 'x'.repeat(size)) } catch { size >>= 1 }
		}
	})()`)
}

func TestBrowserLinkHoldsItsFilesDespiteAnError(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("mine.yaml", playedBy("club.rules"), "club.rules", clubRules("4+"), "private.rules", "")
	p.see(oneDestroyed, onFour)
	p.press("#fight-yaml")
	p.fill("#yaml", "[")
	p.settle()
	link := p.copiedLink()
	_, fragment, _ := strings.Cut(link, "#")
	data, err := base64.RawURLEncoding.DecodeString(fragment)
	must(t, err)
	var linked work
	must(t, json.Unmarshal(data, &linked))
	equal(t, fmt.Sprint(linked.Files), fmt.Sprint([]file{{"club.rules", clubRules("4+")}}))
	friend := open(t, chromium(t), link)
	friend.fill("#yaml", playedBy("club.rules"))
	friend.see(oneDestroyed, onFour)
}

func TestBrowserTellsEarlierWorkApart(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(oneShot, "")
	for _, distance := range []string{"4in", "12in"} {
		p.navigate(linkTo(c.url, fightOf(oneShot, "")))
		p.holds("#f-range", "")
		p.fill("#f-range", distance)
		p.settle()
	}
	listed := p.earlier()
	includes(t, listed[0], "rifle team against truck\nshooting · fow-v3 · fight.yaml\n")
	includes(t, listed[0], "\nwith range: 12in")
	includes(t, listed[1], "\nwith range: 4in")

	p.fill("#house", "amend unarmoured_save { replace standard: 4+ }")
	p.press("#clear-house")
	p.fill("#house", "amend unarmoured_save { replace standard: 2+ }")
	includes(t, p.earlier()[0], "\nwith … { replace standard: 2+ }")
}

// What the second release stored: a record that leans on a file from the device.
const (
	formerRecord = `{"work":{"scenario":{"path":"mine.yaml","text":"rules: ../club.rules\nplay: shooting\n` +
		`attackers: [{profile: rifle_team}]\ndefenders: [{profile: truck}]\n"},"index":0,"edits":[],` +
		`"house":{"path":"what-if.rules","text":"","opening":"use \"../club.rules\"\n\n"},"files":[],` +
		`"seed":1,"explain":false,"orMore":false,"fightTab":"form","resultTab":"odds"},"title":"Ours","time":1}`
	formerFile = `{"path":"club.rules","text":"use \"fow-v3\"\namend unarmoured_save { replace standard: 4+ }\n"}`
)

func TestBrowserOpensFormerRecordsWhole(t *testing.T) {
	for _, isFull := range []bool{false, true} {
		c := start(t, Options{})
		p := c.visit(convoy, "")
		p.eval("localStorage.setItem('hulldown 1-2', %q)", formerRecord)
		p.eval("localStorage.setItem('hulldown file club.rules', %q)", formerFile)
		if isFull {
			p.fillStorage()
		}
		open(t, p.another(), c.url).see(oneDestroyed, onFour)

		p.pickFiles("club.rules", clubRules("2+"))
		p.holds("#house", clubRules("2+"))
		p.press("#open")
		p.press("[aria-label='Forget club.rules']")
		p.await("!$('[aria-label=\"Forget club.rules\"]')")
		later := open(t, p.another(), linkTo(c.url, fightOf(convoy, "")))
		later.pick("#open", "Ours")
		later.see(oneDestroyed, onFour)
	}
}

func TestBrowserRestoresAllWork(t *testing.T) {
	c := start(t, Options{})
	p := c.visit(convoy, "// Linked.")
	p.eval("(navigator.storage.persist = async () => (window.asked = true))")
	p.fill("#house", "")
	p.await("window.asked")
	p.pickFiles("mine.yaml", "name: Mine\n"+playedBy("club.rules"), "club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.press("#open")
	backup := p.download("#download-all", "hulldown-work.json")

	fresh := c.visit(oneShot, "")
	fresh.pickFiles("hulldown-work (1).json", backup[:len(backup)/2])
	fresh.await("$('#failure')?.innerText.includes('damaged or cut short')")
	for _, want := range []string{
		"Restored 2 pieces of work and 2 files.", "This browser already has all that is in hulldown-work.json.",
	} {
		fresh.pickFiles("hulldown-work.json", backup)
		fresh.see("#notice", want)
		fresh.closeMenu()
	}
	fresh.pick("#open", "Mine shooting")
	fresh.see(oneDestroyed, onFour)
}

func TestBrowserSaysWhereAHouseRuleWorks(t *testing.T) {
	const house = "amend unarmoured_save { replace standard: 3+ }"
	mine := map[string]string{"fights/ours.yaml": playedBy("../club.rules"), "club.rules": clubRules("4+")}
	loose := func(p page) { p.pickFiles("ours.yaml", mine["fights/ours.yaml"], "club.rules", mine["club.rules"]) }
	for _, test := range []struct {
		isServed    bool
		open        func(page)
		place, with string
	}{
		{false, loose, "beside ours.yaml", "what-if.rules"},
		{true, loose, "beside ours.yaml", "what-if.rules"},
		{true, func(p page) { p.openFile("fights/ours.yaml") }, "as ../what-if.rules from", "../what-if.rules"},
	} {
		folder := folderOf(t, mine)
		var options Options
		if test.isServed {
			options.Folder = folder
		}
		p := start(t, options).visit(oneShot, "")
		test.open(p)
		p.see(oneDestroyed, onFour)
		p.fill("#house", house)
		p.settle()
		fight := filepath.Join(folder.Name(), "fights", "ours.yaml")
		saved := filepath.Join(filepath.Dir(fight), test.with)
		must(t, os.WriteFile(saved, []byte(p.download("#download-house", "what-if.rules")), 0o644))
		includes(t, p.eval("$('#notice').innerText"), "Save it "+test.place)
		includes(t, p.eval("$('#notice').innerText"), "hulldown compare ours.yaml --with "+test.with)
		scenarios, err := interpreter.ReadScenarios(fight, []byte(p.download("#download-fight", "ours.yaml")))
		must(t, err)
		_, err = interpreter.Loader{}.LoadFor(scenarios[0], saved)
		must(t, err)
	}
}
