package workbench

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"testing"
)

const spokenTrucks = "// Trucks are <b>tougher</b>.\n" + toughTrucks

func packOf(t *testing.T, w work) packAnswer {
	t.Helper()
	answer, err := newServer(Options{}).pack(t.Context(), w)
	must(t, err)
	return answer
}

func TestThePackHasTheHouseRuleAndTheFight(t *testing.T) {
	page := packOf(t, fightOf(oneShot, spokenTrucks)).HTML
	includes(t, page, "1. Trucks are &lt;b&gt;tougher&lt;/b&gt;")
	includes(t, page, "0.44 → 0.33")

	faulty := packOf(t, fightOf(oneShot, "amend nothing { remove it }"))
	equal(t, faulty.HTML, "")
	equal(t, faulty.Problems[0].Code, "unknown-name")
}

// A tab that the page opens is held to the page's policy, which names the one style that it may have inline.
func TestThePolicyAllowsThePacksStyle(t *testing.T) {
	style := regexp.MustCompile(`(?s)<style>(.*)</style>`).FindStringSubmatch(packOf(t, fightOf(oneShot, "")).HTML)[1]
	digest := sha256.Sum256([]byte(style))
	source := "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
	index, err := assets.ReadFile("assets/index.html")
	must(t, err)
	includes(t, string(index), source)
	includes(t, contentPolicy, source)
}

func TestBrowserPrintsThePack(t *testing.T) {
	p := open(t, chromium(t), linkTo(start(t, Options{}).url, fightOf(oneShot, spokenTrucks)))
	p.eval("(original => window.open = url => window.opened = original(url))(open)")
	p.press("#pack")
	p.press("#print-pack")
	p.await("opened.document.querySelector('h4')?.innerText === '1. Trucks are <b>tougher</b>'")
	equal(t, p.eval("opened.getComputedStyle(opened.document.querySelector('table')).borderCollapse"), "collapse")
	p.eval("opened.close()")

	p.press("#pack")
	includes(t, p.download("#download-pack", "pack.html"), "0.44 → 0.33")
	p.fill("#house", "amend nothing { remove it }")
	p.press("#pack")
	p.await("$('#packs').innerText.startsWith('There is no pack until')")
}
