package workbench

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is reached only by a test that is failing.
const patience = 2 * time.Minute

// atExit stops the browsers. Each is started by the first test that needs it, since that can take longer than a test.
var atExit []func()

func TestMain(m *testing.M) {
	m.Run()
	for _, stop := range atExit {
		stop()
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// A tab is what the tests need of a browser. A new one starts with nothing stored.
type tab interface {
	another() tab // which shares this one's storage
	navigate(url string)
	reload()
	evaluate(expression string) (string, error)
	keys(keys string)   // types into whatever has the focus
	control(key string) // presses Ctrl and a letter, with Shift if it is a capital
	doubleClick(x, y float64)
	downloads() (folder string)
}

func inEachBrowser(t *testing.T, test func(*testing.T, tab)) {
	t.Run("Chromium", func(t *testing.T) { test(t, chromium(t)) })
	t.Run("Firefox", func(t *testing.T) { test(t, firefox(t)) })
}

// A page is the workbench in a tab.
type page struct {
	tab
	t *testing.T
}

func open(t *testing.T, in tab, url string) page {
	t.Helper()
	p := page{in, t}
	p.navigate(url)
	p.settle()
	return p
}

// linkTo gives the address of some work.
func linkTo(site string, w work) string {
	w.Scenario.Path = w.scenarioPath()
	w.House.Path = w.housePath()
	data, _ := json.Marshal(w) // it holds only text and numbers
	return site + "/#" + base64.RawURLEncoding.EncodeToString(data)
}

// eval gives the value of JavaScript as text. $ finds an element.
func (p page) eval(format string, args ...any) string {
	p.t.Helper()
	value, err := p.evaluate("String(" + script(format, args...) + ")")
	must(p.t, err)
	return value
}

func script(format string, args ...any) string {
	return "($ => " + fmt.Sprintf(format, args...) + ")(selector => document.querySelector(selector))"
}

func (p page) await(format string, args ...any) {
	p.t.Helper()
	condition := script(format, args...)
	var value string
	var err error
	holds := func() bool {
		value, err = p.evaluate("String(Boolean(" + condition + "))")
		return value == "true"
	}
	if !eventually(holds) {
		p.t.Fatalf(
			"waiting for %s: %v\n%s",
			condition,
			err,
			p.eval(
				"[...document.querySelectorAll('#alerts, .problems, #notice, #results')].map(part => "+
					"part.innerText.replace(/\\s+/g, ' ').slice(0, 500)).join(' | ')"),
		)
	}
}

// settle waits until no answer is on its way.
func (p page) settle() {
	p.t.Helper()
	p.await("$('#results[aria-busy=false]')")
}

// see waits until an element has a text, give or take white space.
func (p page) see(selector, want string) {
	p.t.Helper()
	p.await(`$(%q)?.innerText.replace(/\s+/g, ' ').trim() === %q`, selector, want)
}

// holds waits until a field has a value.
func (p page) holds(selector, want string) {
	p.t.Helper()
	p.await("$(%q)?.value === %q", selector, want)
}

func (p page) focus(selector string) {
	p.t.Helper()
	p.await("($(%q)?.focus(), document.activeElement.matches(%[1]q))", selector)
}

// press works a button, a checkbox or a summary by keyboard.
func (p page) press(selector string) {
	p.t.Helper()
	p.focus(selector)
	p.keys(" ")
}

// fill puts a text in place of that of a field.
func (p page) fill(selector, text string) {
	p.t.Helper()
	p.focus(selector)
	p.eval(
		"(Object.assign($(%q), {value: %q})"+
			".dispatchEvent(new InputEvent('input', {inputType: 'insertFromPaste', bubbles: true})))",
		selector, text)
}

func (p page) choose(selector, value string) {
	p.t.Helper()
	p.await("$(%q)?.querySelector('option[value=%q]')", selector, value)
	p.eval("Object.assign($(%q), {value: %q}).dispatchEvent(new Event('change'))", selector, value)
}

// pick opens a menu, searches it, and takes the first item, which must have all of the words.
func (p page) pick(button, words string) {
	p.t.Helper()
	p.press(button)
	p.fill(":popover-open input[type=search]", words)
	p.await("$(':popover-open .item')")
	p.keys("\n")
}

// openFile opens a file that the Open menu lists, and waits until it has been read.
func (p page) openFile(path string) {
	p.t.Helper()
	p.pick("#open", path)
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

// download presses a button, and takes the file that comes of it.
func (p page) download(button, name string) string {
	p.t.Helper()
	p.press(button)
	var data []byte
	path := filepath.Join(p.downloads(), name)
	if !eventually(func() bool { data, _ = os.ReadFile(path); return len(data) > 0 }) {
		p.t.Fatalf("%s was not downloaded", name)
	}
	must(p.t, os.Remove(path))
	return string(data)
}

// inView reports whether all of an element is on the screen, with nothing over it.
func (p page) inView(selector string) bool {
	p.t.Helper()
	const corners = "(({left, right, top, bottom}) => [[left + 4, top + 4], [right - 4, bottom - 4]])($(%q)" +
		".getBoundingClientRect())"
	return p.eval(corners+".every(([x, y]) => $(%[1]q).contains(document.elementFromPoint(x, y)))", selector) == "true"
}

func includes(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in\n%s", part, text)
	}
}
