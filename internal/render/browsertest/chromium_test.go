package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// chromium returns the one Chromium, which starts on first use.
var chromium = sync.OnceValues(func() (context.Context, error) {
	program, err := findProgram("SDKLOG_CHROMIUM", "chromium", "chromium-browser", "google-chrome", "chrome")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// The defaults turn background networking off, and these keep a faulty page from reaching out.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-proxy-server", true),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	atExit(stop)
	browser, _ := chromedp.NewContext(allocator) // it ends with the allocator
	atExit(func() { _ = chromedp.Cancel(browser) })
	return browser, chromedp.Do(browser)
})

type chromiumTab struct{ ctx context.Context }

// newTab opens a tab in Chromium, which may load only what is below root.
func newTab(t testing.TB, root string) *tab {
	browser, err := chromium()
	require(t, err)
	b := blankTab(t, root)
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithListener(b.watchChromium))
	t.Cleanup(cancel)
	b.driver = chromiumTab{ctx}
	b.check(chromedp.Do(ctx, chromedp.EmulateViewport(1200, 800)))
	return b
}

func (b *tab) watchChromium(event any) {
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		b.noteFault("console." + string(e.Type))
	case *runtime.EventExceptionThrown:
		b.noteFault(e.ExceptionDetails.Text + " " + e.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		b.noteFault(e.Entry.Text + " " + e.Entry.URL)
	case *page.EventJavascriptDialogOpening:
		b.noteFault("a dialog opened")
	case *network.EventRequestWillBeSent:
		b.noteRequest(e.Request.URL)
	}
}

func (c chromiumTab) do(steps ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	return chromedp.Do(ctx, steps...)
}

func (c chromiumTab) navigate(address string) error { return c.do(chromedp.Navigate(address)) }

func (c chromiumTab) evaluate(script string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[[]byte](script, chromedp.EvalAwaitPromise))
	if len(text) == 0 { // undefined
		text = []byte("null")
	}
	return text, err
}

func (c chromiumTab) moveMouse(x, y float64) error {
	return c.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (c chromiumTab) clickMouse(x, y float64) error { return c.do(chromedp.MouseClickXY(x, y)) }

func (c chromiumTab) press(keys string) error { return c.do(chromedp.KeyEvent(keys)) }

func (c chromiumTab) upload(selector, file string) error {
	return c.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{file}))
}

// do runs chromedp's own actions, for a test that runs only in Chromium.
func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(b.driver.(chromiumTab).do(steps...))
}

// call sends a command of the DevTools protocol, for a test that runs only in Chromium.
func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.Helper()
	_, err := chromedp.Call(b.driver.(chromiumTab).ctx, command, params)
	b.check(err)
}
