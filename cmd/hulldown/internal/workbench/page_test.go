package workbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is reached only by a test that is failing.
const patience = 2 * time.Minute

// chromium is started by the first test that needs it, since that can take longer than a test.
var (
	chromium     = sync.OnceValues(startChromium)
	stopChromium = func() {}
)

func TestMain(m *testing.M) {
	m.Run()
	stopChromium()
}

func startChromium() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	// Many CI machines cannot give Chromium a sandbox, and it opens only our own page.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.NoSandbox, chromedp.WindowSize(1440, 900), chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("force-prefers-reduced-motion", true))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	stopChromium = func() {
		_ = chromedp.Cancel(ctx) // if it will not close, and so clear up after itself, it is killed
		cancel()
		stop()
	}
	return ctx, chromedp.Do(ctx)
}

// A page is the workbench in a private window, which starts with nothing stored.
type page struct {
	t   *testing.T
	ctx context.Context
}

func open(t *testing.T, url string) page {
	t.Helper()
	shared, err := chromium()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("HULLDOWN_REQUIRE_BROWSER") == "" {
		t.Skip("chromium is not on PATH")
	}
	must(t, err)
	ctx, closeWindow := chromedp.NewContext(shared, chromedp.WithNewBrowserContext())
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the page says: %s", message)
			}
		}
	}()
	t.Cleanup(func() { closeWindow(); <-heard })
	p := page{t, ctx}
	p.do(chromedp.Navigate(url))
	p.settle()
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	must(p.t, chromedp.Do(ctx, steps...))
}

// eval gives the value of JavaScript as text. $ finds an element.
func (p page) eval(format string, args ...any) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+script(format, args...)+")"))
	must(p.t, err)
	return value
}

func script(format string, args ...any) string {
	return "($ => " + fmt.Sprintf(format, args...) + ")(selector => document.querySelector(selector))"
}

func (p page) await(format string, args ...any) {
	p.t.Helper()
	condition := script(format, args...)
	poll := chromedp.Poll[chromedp.Void]("Boolean("+condition+")", chromedp.WithPollingInterval(30*time.Millisecond), chromedp.WithPollingTimeout(patience))
	if err := chromedp.Do(p.ctx, poll); err != nil {
		p.t.Fatalf("waiting for %s: %v\n%s", condition, err, p.eval("document.body.innerText"))
	}
}

// settle waits until the results are those of the work as it stands.
func (p page) settle() {
	p.t.Helper()
	p.await("$('#results[aria-busy=false]')")
}

// see waits until an element has a text, give or take white space.
func (p page) see(selector, want string) {
	p.t.Helper()
	p.await(`$(%q)?.innerText.replace(/\s+/g, ' ').trim() === %q`, selector, want)
}

func (p page) focus(selector string) {
	p.t.Helper()
	p.await("($(%q)?.focus(), document.activeElement.matches(%[1]q))", selector)
}

// keys types into whatever has the focus.
func (p page) keys(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(strings.ReplaceAll(keys, "\n", kb.Enter)))
}

// press works a button, a checkbox or a summary by keyboard.
func (p page) press(selector string) {
	p.t.Helper()
	p.focus(selector)
	p.keys(" ")
}

// fill pastes over the text of a field.
func (p page) fill(selector, text string) {
	p.t.Helper()
	p.focus(selector)
	p.eval("$(%q).select()", selector)
	_, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text})
	must(p.t, err)
}

func (p page) choose(selector, value string) {
	p.t.Helper()
	p.await("$(%q)?.querySelector('option[value=%q]')", selector, value)
	p.eval("Object.assign($(%q), {value: %q}).dispatchEvent(new Event('change'))", selector, value)
}

// openFile opens a file of the folder, and waits until it has been read.
func (p page) openFile(path string) {
	p.t.Helper()
	p.press("#open")
	p.await("[...$('#files:popover-open')?.children ?? []].some(item => item.textContent === %q && (item.focus(), true))", path)
	p.keys("\n")
	p.await("$(%q)", "[aria-label='Download "+filepath.Base(path)+"']")
	p.settle()
}

// scenario gives the YAML, and goes back to the form.
func (p page) scenario() string {
	p.t.Helper()
	p.settle()
	p.press("#fight-yaml")
	text := p.eval("$('#yaml').value")
	p.press("#fight-form")
	return text
}
