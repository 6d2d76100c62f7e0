package browsertest

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience only ends a wait that will never be over; it is no measure of speed.
const patience = 30 * time.Second

// A tab has storage of its own. Any message on its console, dialog, or request outside root fails the test.
type tab struct {
	*testing.T
	ctx  context.Context
	root string

	mu     sync.Mutex
	faults []string
}

func newTab(t *testing.T, root string) *tab {
	b := &tab{T: t, root: root}
	var cancel context.CancelFunc
	b.ctx, cancel = chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithListener(b.watch))
	t.Cleanup(func() {
		cancel()
		for _, fault := range b.takeFaults() {
			t.Error(fault)
		}
	})
	b.check(chromedp.Do(b.ctx, chromedp.EmulateViewport(1200, 800)))
	return b
}

func (b *tab) watch(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		b.faults = append(b.faults, "console."+string(e.Type))
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		b.faults = append(b.faults, e.Entry.Text+" "+e.Entry.URL)
	case *page.EventJavascriptDialogOpening:
		b.faults = append(b.faults, "a dialog opened")
	case *network.EventRequestWillBeSent:
		if address := e.Request.URL; !strings.HasPrefix(address, b.root) && !strings.HasPrefix(address, "data:") {
			b.faults = append(b.faults, "a request for "+address)
		}
	}
}

func (b *tab) takeFaults() (faults []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	faults, b.faults = b.faults, nil
	return faults
}

func (b *tab) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func run[T any](b *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	_, err := run(b, chromedp.Steps(steps...))
	b.check(err)
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	b.check(err)
}

func eval[T any](b *tab, script string) T {
	b.Helper()
	value, err := run(b, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	b.check(err)
	return value
}

// open loads a page afresh, even if only the fragment differs.
func (b *tab) open(path string) {
	b.Helper()
	if strings.Contains(path, "#") {
		b.do(chromedp.Navigate("about:blank"))
	}
	b.do(chromedp.Navigate(b.root + path))
}

// until waits for a script to give an acceptable string. Unlike chromedp's polling, it survives navigation.
func (b *tab) until(script, wanted string, accept func(string) bool) {
	b.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got, err := run(b, chromedp.Evaluate[string](`document.readyState === "complete" ? String(`+script+`) : undefined`))
		if err == nil && accept(got) {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s\nis %q (%v), want %s", script, got, err, wanted)
		}
	}
}

func (b *tab) equals(script, want string) {
	b.Helper()
	b.until(script, want, func(got string) bool { return got == want })
}

// shown is a script for the texts of the matching elements that are not hidden or folded away.
func shown(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent.trim())`, selector)
}

// sees waits until the matching elements show each of the texts.
func (b *tab) sees(selector string, texts ...string) {
	b.Helper()
	for _, text := range texts {
		b.until(shown(selector), "it to hold "+text, func(got string) bool { return strings.Contains(got, text) })
	}
}

// seesOnly waits until the matching elements show exactly these texts.
func (b *tab) seesOnly(selector string, texts ...string) {
	b.Helper()
	b.equals(shown(selector)+`.join("\n")`, strings.Join(texts, "\n"))
}

// onScreen waits until an element is scrolled into view.
func (b *tab) onScreen(selector string) {
	b.Helper()
	b.equals(fmt.Sprintf(`((e) => e.checkVisibility() && e.getBoundingClientRect().top >= 0 && e.getBoundingClientRect().top < innerHeight)(document.querySelector(%q))`, selector), "true")
}

func (b *tab) isAt(path string) {
	b.Helper()
	b.equals("location.href", b.root+path)
}

// click clicks with the mouse on the first matching element that holds the text.
func (b *tab) click(selector, text string) {
	b.Helper()
	var x, y float64
	// Parts of pages are laid out late, so the element must stay put while the mouse moves to it.
	last := ""
	b.until(fmt.Sprintf(`((e) => {
		e.scrollIntoView({ block: "nearest" });
		const box = e.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
		return e.contains(document.elementFromPoint(x, y)) && x + " " + y;
	})([...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q)))`, selector, text), "a point", func(got string) bool {
		settled := got == last
		if _, err := fmt.Sscan(got, &x, &y); err != nil {
			return false
		}
		last = got
		b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
		return settled
	})
	b.do(chromedp.MouseClickXY(x, y))
}

func (b *tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// fill types over what a field holds.
func (b *tab) fill(selector, keys string) {
	b.Helper()
	b.click(selector, "")
	eval[chromedp.Void](b, "document.activeElement.select()")
	b.press(keys)
}

// choose picks an option, as the list of a select is not part of the page.
func (b *tab) choose(selector, value string) {
	b.Helper()
	b.equals(fmt.Sprintf(`((e) => {
		e.value = %q;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, { bubbles: true }));
		return e.value;
	})(document.querySelector(%q))`, value, selector), value)
}
