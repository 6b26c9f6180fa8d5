package workbench

import (
	"strings"
	"testing"
)

// These tests mix files from the device, the folder and other work.

func TestBrowserHouseRuleReachesALooseFileByAnotherPath(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("mine.yaml", playedBy("../club.rules"), "club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.pickFiles("soft.rules", strings.Replace(clubRules("3+"), "fow-v3", "club.rules", 1))
	p.await("$('#house').value.includes('3+')")
	p.settle()
	equal(t, p.eval("$('#house-problems')?.innerText ?? ''"), "")
	includes(t, p.eval("$('#results').innerText"), "22.2%")
}

func TestBrowserUndoOfAHouseRuleKeepsNewerFiles(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("mine.yaml", playedBy("club.rules"), "club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.pickFiles("idea.rules", "// An idea.\n")
	p.holds("#house", "// An idea.\n")
	p.settle()
	p.pickFiles("club.rules", clubRules("3+"))
	p.await("$('#notice').innerText.includes('that you picked')")
	p.press("#undo-house")
	p.holds("#house", "")
	p.settle()
	equal(t, p.eval("Boolean($('#copies'))"), "false")
	p.see(oneDestroyed, onThree)
}

func TestBrowserNewerLooseFileReplacesThatOfAPickedFolder(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("top/a.yaml", playedBy("rules/club.rules"), "top/rules/club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.pickFiles("club.rules", clubRules("3+"))
	p.see(oneDestroyed, onThree)
	equal(t, p.eval("Boolean($('#copies'))"), "false")
	p.pickFiles("b.yaml", playedBy("rules/club.rules"))
	p.await("$(\"[aria-label='Download b.yaml']\")")
	p.settle()
	p.see(oneDestroyed, onThree)
}

func TestBrowserLooseFileRenewsOnlyOneOfItsName(t *testing.T) {
	const onOld = "use \"old/club.rules\"\n"
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("top/a.yaml", playedBy("club.rules"), "top/club.rules", onOld, "top/old/club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.pickFiles("club.rules", onOld+strings.Replace(toughTrucks, "4+", "3+", 1))
	p.await("$('#notice').innerText.includes('that you picked')")
	includes(t, p.eval("$('#notice').innerText"), "by the club.rules that")
	p.settle()
	p.see(oneDestroyed, onThree)
}

func TestBrowserPlaysByAPickedFileThatTheFolderHasToo(t *testing.T) {
	folder := folderOf(t, map[string]string{"club.rules": clubRules("4+")})
	p := start(t, Options{Folder: folder}).visit(oneShot, "")
	p.pickFiles("theirs.yaml", playedBy("club.rules"), "club.rules", clubRules("2+"))
	p.await("$(\"[aria-label='Download theirs.yaml']\")")
	p.settle()
	p.see(oneDestroyed, onTwo)
	equal(t, p.eval("Boolean($('#copies'))"), "true")

	p.pickFiles("ours.yaml", playedBy("club.rules"), "club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	equal(t, p.eval("Boolean($('#copies'))"), "false")
}

func TestBrowserSaysWhichFilesItDidNotRestore(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	p.pickFiles("mine.yaml", playedBy("club.rules"), "club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.press("#open")
	backup := p.download("#download-all", "hulldown-work.json")
	p.closeMenu()
	p.pickFiles("club.rules", clubRules("3+"))
	p.see(oneDestroyed, onThree)
	p.pickFiles("hulldown-work.json", backup)
	p.closeMenu()
	includes(t, p.eval("$('#notice').innerText"), "Kept this browser's own club.rules, in place of the backup's.")
}

func TestBrowserReloadsWorkTooLongForTheAddress(t *testing.T) {
	p := start(t, Options{}).visit(oneShot, "")
	// Firefox refuses an address of over a megabyte.
	p.eval(`(replace => (history.replaceState = (state, title, url) => {
		if (url?.length > 2000) throw new DOMException('too long');
		replace(state, title, url);
	}))(history.replaceState.bind(history))`)
	p.pickFiles("long.yaml", strings.Repeat("# Long.\n", 300)+playedBy("club.rules"), "club.rules", clubRules("4+"))
	p.see(oneDestroyed, onFour)
	p.reload()
	p.settle()
	includes(t, p.scenario(), "# Long.")
	p.see(oneDestroyed, onFour)
}
