package workbench

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/chromedp/chromedp/kb"
	"github.com/hulldown/hulldown/internal/thorough"
)

// object is the JSON of a WebDriver command.
type object = map[string]any

// A marionette is a connection to Firefox's own WebDriver server. Each message is its length, a colon and JSON.
type marionette struct {
	conn    net.Conn
	replies *bufio.Reader
	folder  string // for downloads
	current string // the tab that commands go to
}

var sharedFirefox = sync.OnceValues(func() (*marionette, error) {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		if path, err = exec.LookPath("firefox"); err != nil {
			return nil, err
		}
	}
	profile, err := os.MkdirTemp("", "firefox")
	if err != nil {
		return nil, err
	}
	m := &marionette{folder: filepath.Join(profile, "downloads")}
	var settings []byte
	for name, value := range (object{
		"marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": m.folder,
		"browser.download.alwaysOpenPanel":       false,
		"network.dns.disabled":                   true,
		"network.captive-portal-service.enabled": false, // it opens only our own page
	}) {
		settings = fmt.Appendf(settings, "user_pref(%q, %#v);\n", name, value)
	}
	firefox := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile, "--window-size",
		"1440,900")
	err = errors.Join(os.Mkdir(m.folder, 0o755), os.WriteFile(filepath.Join(profile, "user.js"), settings, 0o644))
	if err = errors.Join(err, firefox.Start()); err != nil {
		return nil, err
	}
	atExit = append(atExit, func() {
		if m.conn == nil || m.call("Marionette:Quit", object{}, nil) != nil {
			_ = firefox.Process.Kill() // it may have gone already
		}
		_ = errors.Join(firefox.Wait(), os.RemoveAll(profile)) // nothing is left to tell
	})
	return m, m.connect(filepath.Join(profile, "MarionetteActivePort"))
})

func (m *marionette) connect(portFile string) (err error) {
	connected := eventually(func() bool {
		port, _ := os.ReadFile(portFile) // it is written once Firefox listens
		if len(port) > 0 {
			m.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return m.conn != nil
	})
	if !connected {
		return errors.Join(errors.New("no answer came from Firefox"), err)
	}
	m.replies = bufio.NewReader(m.conn)
	if _, err := m.receive(); err != nil { // its greeting
		return err
	}
	return m.call("WebDriver:NewSession", object{}, nil)
}

func (m *marionette) receive() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(m.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(m.replies, message)
	return message, err
}

func (m *marionette) call(command string, parameters object, result any) error {
	request, _ := json.Marshal([]any{0, 1, command, parameters}) // it holds only text and numbers
	if err := m.conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(m.conn, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := m.receive()
	var failure struct{ Message string }
	err = errors.Join(err, json.Unmarshal(message, &[]any{nil, nil, &failure, result}))
	if err == nil && failure.Message != "" {
		return fmt.Errorf("%s: %s", command, failure.Message)
	}
	return err
}

type firefoxTab struct {
	t      *testing.T
	m      *marionette
	handle string
}

// firefox opens a tab. Tabs share their storage, so each clears it as it closes.
func firefox(t *testing.T) tab {
	t.Helper()
	thorough.Only(t)
	m, err := sharedFirefox()
	must(t, err)
	var opened struct{ Handle string }
	must(t, m.call("WebDriver:NewWindow", object{"type": "tab", "focus": true}, &opened))
	f := firefoxTab{t, m, opened.Handle}
	t.Cleanup(func() {
		_, err := f.evaluate("String(localStorage.clear())")
		var left []string
		must(t, errors.Join(err, m.call("WebDriver:CloseWindow", object{}, &left)))
		must(t, firefoxTab{t, m, left[0]}.activate())
	})
	return f
}

func (f firefoxTab) activate() error {
	if f.m.current == f.handle {
		return nil
	}
	f.m.current = f.handle
	return f.m.call("WebDriver:SwitchToWindow", object{"handle": f.handle, "focus": true}, nil)
}

func (f firefoxTab) do(command string, parameters object) {
	f.t.Helper()
	must(f.t, errors.Join(f.activate(), f.m.call(command, parameters, nil)))
}

func (f firefoxTab) another() tab { return firefox(f.t) }

func (f firefoxTab) downloads() string { return f.m.folder }

func (f firefoxTab) navigate(url string) { f.do("WebDriver:Navigate", object{"url": url}) }

func (f firefoxTab) reload() { f.do("WebDriver:Refresh", object{}) }

func (f firefoxTab) evaluate(expression string) (string, error) {
	var result struct{ Value string }
	err := errors.Join(
		f.activate(),
		f.m.call("WebDriver:ExecuteScript", object{"script": "return " + expression, "args": []any{}}, &result),
	)
	return result.Value, err
}

// WebDriver's codes for keys that type nothing.
const enterKey, shiftKey, controlKey = "\ue007", "\ue008", "\ue009"

// chord holds some keys down in turn, and then lets them go.
func chord(keys ...string) (actions []object) {
	for i, key := range keys {
		stroke := []object{{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}}
		actions = append(actions[:i:i], append(stroke, actions[i:]...)...)
	}
	return actions
}

func (f firefoxTab) perform(device string, actions []object) {
	f.do("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

// namedKeys turns Chromium's codes for keys into WebDriver's.
var namedKeys = strings.NewReplacer("\n", enterKey, kb.Tab, "\uE004", kb.Escape, "\uE00C", kb.ArrowDown, "\uE015")

func (f firefoxTab) keys(keys string) {
	var actions []object
	for _, key := range namedKeys.Replace(keys) {
		actions = append(actions, chord(string(key))...)
	}
	f.perform("key", actions)
}

func (f firefoxTab) control(key string) {
	if unicode.IsUpper(rune(key[0])) {
		f.perform("key", chord(controlKey, shiftKey, key))
	} else {
		f.perform("key", chord(controlKey, key))
	}
}

func (f firefoxTab) doubleClick(x, y float64) {
	down := object{"type": "pointerDown", "button": 0}
	up := object{"type": "pointerUp", "button": 0}
	f.perform("pointer", []object{{"type": "pointerMove", "x": int(x), "y": int(y)}, down, up, down, up})
}
