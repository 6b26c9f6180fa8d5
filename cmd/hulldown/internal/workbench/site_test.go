package workbench

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// The site is built by the release command, and put in a folder of a host that knows nothing of it.
func TestBrowserRunsTheStaticSite(t *testing.T) {
	const largestSite = 7_500_000 // a little over what the manual states
	in := chromium(t)
	out := t.TempDir()
	goRun(t, "../release", "v1.2.3", "--site-only", "--out", out)
	path := filepath.Join(out, "hulldown-v1.2.3-site.zip")
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	if info, _ := os.Stat(path); info.Size() > largestSite {
		t.Errorf("the site takes %d bytes", info.Size())
	}
	must(t, os.CopyFS(out, archive))
	var isCutOff atomic.Bool
	isCutOff.Store(true)
	host := httptest.NewServer(strictHost(out, &isCutOff))
	defer host.Close()
	site := host.URL + "/hulldown-v1.2.3-site"

	p := page{in, t}
	p.navigate(site + "/")
	p.await("$('#failure')?.innerText.includes('could not be downloaded')")
	isCutOff.Store(false)
	p.press("#failure button")
	p.await("$('.chart') && navigator.serviceWorker.controller")
	c := client{t: t}
	_, notices := c.send(c.request("GET", p.eval("$('#licences').href"), ""))
	includes(t, notices, "github.com/expr-lang/expr")

	// The player's own files come from two folders, and one is in UTF-16.
	own := folderOf(t, map[string]string{
		"rules/club.rules": "\xff\xfe" +
			strings.Join(strings.Split("use \"fow-v3\"\n"+toughTrucks, ""), "\x00") + "\x00",
		"fights/ours.yaml": strings.Replace(convoy, "fow-v3", "../rules/club.rules", 1),
	}).Name()
	scenario := filepath.Join(own, "fights", "ours.yaml")
	picked := []string{scenario, filepath.Join(own, "rules", "club.rules")}
	in.(chromiumTab).do(chromedp.SetUploadFiles(chromedp.CSS("#pick-files"), picked))
	p.holds("#f-rules", "../rules/club.rules")
	p.agreesWith(goRun(t, "../..", "odds", scenario))
	p.press("#copy-link")
	figures := p.eval(`$(%q).innerText.replace(/\s+/g, ' ').trim()`, oneDestroyed)
	open(t, chromium(t), p.eval("location.href")).see(oneDestroyed, figures)

	p.endsAHeavyWorker(site)

	host.Close()
	offline := open(t, in.another(), site+"/index.html")
	offline.fill("#f-attackers-0-count", "5")
	must(t, os.WriteFile(scenario, []byte(offline.download("#download-fight", "ours.yaml")), 0o644))
	offline.agreesWith(goRun(t, "../..", "odds", scenario))
	offline.press("#results-roll")
	offline.await("$('#trace .die')")

	table := open(t, in.another(), strings.Replace(linkTo(site, fightOf(escorted, "")), "#", "index.html#", 1))
	table.refereeTheAssault()
	table.focus("#house")
	table.keys("amend unarmoured_s")
	table.offers("unarmoured_save")

	old := open(t, in.another(), strings.Replace(linkTo(site, needsOldRules), "#", "index.html#", 1))
	old.press("#upgrade-work")
	old.holds("#f-rules", "hulldown-release-1/fow-v3.rules")
	old.await("$('.chart') && !$('#upgrade')")
}

// strictHost serves only the types of file that any host knows, and has a ".gz" unpacked on the way.
// While it is cut off, the program does not arrive.
func strictHost(folder string, isCutOff *atomic.Bool) http.HandlerFunc {
	known := []string{"", ".html", ".css", ".js", ".svg", ".txt", ".bin", ".gz"}
	return func(w http.ResponseWriter, r *http.Request) {
		extension := filepath.Ext(r.URL.Path)
		if !slices.Contains(known, extension) || isCutOff.Load() && extension == ".bin" {
			http.NotFound(w, r)
			return
		}
		if extension == ".gz" {
			w.Header().Set("Content-Encoding", "gzip")
		}
		http.FileServer(http.Dir(folder)).ServeHTTP(w, r)
	}
}

// endsAHeavyWorker watches the memory of each worker, until it is ended.
func (p page) endsAHeavyWorker(site string) {
	p.t.Helper()
	p.eval(`(({postMessage, terminate}) => {
		Object.assign(window, {held: new Map(), most: 0});
		Worker.prototype.postMessage = function (message) {
			this.addEventListener('message', ({data: {memory = 0}}) => (most = Math.max(most, memory)), {once: true});
			this.addEventListener('message', ({data}) => ended.has(this) || held.set(this, data.memory), {once: true});
			postMessage.call(this, message);
		};
		const ended = new Set();
		Worker.prototype.terminate = function () {
			ended.add(this);
			held.delete(this);
			terminate.call(this);
		};
	})(Worker.prototype)`)
	heavy := fightOf(tangled, "")
	heavy.Files = []file{{"tangle.rules", tangle}}
	p.eval("(location.href = %q)", linkTo(site, heavy))
	p.await("$('#chart-cross') && most > 128 << 20")
	p.await("[...held.values()].every(memory => memory <= 128 << 20)")
	p.eval("history.back()")
	p.holds("#f-rules", "../rules/club.rules")
}

// agreesWith holds the chart of teams destroyed to what the command line printed.
func (p page) agreesWith(printed string) {
	p.t.Helper()
	p.settle()
	p.see("#method", "Exact odds")
	rows := p.eval(
		"[...document.querySelectorAll('#chart-destroyed tbody tr')].map(row => row.dataset.value + ' ' + " +
			"row.lastChild.innerText)")
	// Between a value and its chance, the command line has the chance of at least that.
	pattern := strings.NewReplacer(",", `.*\n +`, " ", ` +\S+ +`).Replace(regexp.QuoteMeta(rows))
	if !regexp.MustCompile(`\n +`+pattern).MatchString(printed) || strings.Count(rows, ",") != 4 {
		p.t.Errorf("the page shows %s, and the command line\n%s", rows, printed)
	}
}

func goRun(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("go", append([]string{"run"}, args...)...)
	command.Stderr = t.Output()
	printed, err := command.Output()
	must(t, err)
	return string(printed)
}
