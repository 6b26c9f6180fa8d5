package workbench

import (
	"context"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/hulldown/hulldown/internal/thorough"
)

var sharedChromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	// Many CI machines cannot give Chromium a sandbox, and it opens only our own page.
	options := append(
		chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.NoSandbox,
		chromedp.WindowSize(1440, 900),
		chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("force-prefers-reduced-motion", true),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	atExit = append(atExit, func() {
		_ = chromedp.Cancel(ctx) // if it will not close, and so clear up after itself, it is killed
		cancel()
		stop()
	})
	return ctx, chromedp.Do(ctx)
})

// A chromiumTab is driven through the DevTools protocol.
type chromiumTab struct {
	t      *testing.T
	ctx    context.Context
	folder string
}

// chromium opens a private window.
func chromium(t *testing.T) tab {
	t.Helper()
	thorough.Only(t)
	shared, err := sharedChromium()
	must(t, err)
	c := chromiumTab{t: t, ctx: shared, folder: t.TempDir()}.child(chromedp.WithNewBrowserContext())
	_, err = chromedp.Call(c.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		BrowserContextID: chromedp.FromContext(c.ctx).BrowserContextID,
		Behavior:         browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath:     c.folder,
	})
	must(t, err)
	return c
}

// child opens a tab, in which any uncaught error or breach of policy fails the test.
func (c chromiumTab) child(options ...chromedp.ContextOption) chromiumTab {
	ctx, closeTab := chromedp.NewContext(c.ctx, options...)
	messages := chromedp.Console(ctx)
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				c.t.Errorf("the page says: %s", message)
			}
		}
	}()
	c.t.Cleanup(func() { closeTab(); <-heard })
	must(c.t, chromedp.Do(ctx))
	return chromiumTab{c.t, ctx, c.folder}
}

func (c chromiumTab) do(steps ...chromedp.Action[chromedp.Void]) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	must(c.t, chromedp.Do(ctx, steps...))
}

func (c chromiumTab) another() tab { return c.child() }

func (c chromiumTab) downloads() string { return c.folder }

func (c chromiumTab) navigate(url string) { c.do(chromedp.Navigate(url)) }

func (c chromiumTab) reload() { c.do(chromedp.Reload()) }

func (c chromiumTab) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression))
}

func (c chromiumTab) keys(keys string) {
	c.do(chromedp.KeyEvent(strings.ReplaceAll(keys, "\n", kb.Enter)))
}

func (c chromiumTab) control(key string) {
	c.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func (c chromiumTab) doubleClick(x, y float64) {
	c.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}
