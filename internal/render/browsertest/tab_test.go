package browsertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// patience only ends a wait that will never be over; it is no measure of speed.
const patience = time.Minute

// Keys that are no characters, to be joined with text for press and fill.
const (
	enter     = kb.Enter
	escape    = kb.Escape
	backspace = kb.Backspace
	arrowUp   = kb.ArrowUp
	arrowDown = kb.ArrowDown
)

// A driver is what each browser must be told in its own protocol.
type driver interface {
	navigate(address string) error
	// evaluate returns a script's value as JSON, after waiting for it if it is a promise.
	evaluate(script string) ([]byte, error)
	moveMouse(x, y float64) error
	clickMouse(x, y float64) error
	press(keys string) error
	upload(selector, file string) error
}

// A tab has storage of its own. Any message on its console, dialog, or request outside root fails the test.
type tab struct {
	testing.TB
	driver driver
	root   string

	mu     sync.Mutex
	faults []string
}

// blankTab returns a tab that still needs its driver.
func blankTab(t testing.TB, root string) *tab {
	b := &tab{TB: t, root: root}
	t.Cleanup(func() {
		for _, fault := range b.takeFaults() {
			t.Error(fault)
		}
	})
	return b
}

func (b *tab) noteFault(fault string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.faults = append(b.faults, fault)
}

func (b *tab) noteRequest(address string) {
	// Firefox guesses at an icon if a page is left before it has read the page's own.
	isGuess := strings.HasSuffix(address, "/favicon.ico")
	if !strings.HasPrefix(address, b.root) && !strings.HasPrefix(address, "data:") && !isGuess {
		b.noteFault("a request for " + address)
	}
}

func (b *tab) takeFaults() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	faults := b.faults
	b.faults = nil
	return faults
}

func (b *tab) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func tryEval[T any](b *tab, script string) (value T, err error) {
	text, err := b.driver.evaluate(script)
	if err != nil {
		return value, err
	}
	err = json.Unmarshal(text, &value)
	return value, err
}

// eval returns the value of a script: a string, number or boolean, or a list of them.
func eval[T any](b *tab, script string) T {
	b.Helper()
	value, err := tryEval[T](b, script)
	b.check(err)
	return value
}

// run runs a script for its effect.
func (b *tab) run(script string) {
	b.Helper()
	_, err := b.driver.evaluate(script)
	b.check(err)
}

// open loads a page afresh, even if only the fragment differs.
func (b *tab) open(path string) {
	b.Helper()
	if strings.Contains(path, "#") {
		b.check(b.driver.navigate("about:blank"))
	}
	b.check(b.driver.navigate(b.root + path))
}

// back presses the browser's Back button. Wait for what should follow with isAt or sees.
func (b *tab) back() {
	b.Helper()
	b.run("setTimeout(() => history.back())") // later, so that the page lives to answer
}

func (b *tab) reload() {
	b.Helper()
	b.run("window.stale = true; setTimeout(() => location.reload())")
	b.equals("window.stale", "undefined")
}

// until waits for a script to give an acceptable string. It survives navigation.
func (b *tab) until(script, wanted string, accept func(string) bool) {
	b.Helper()
	deadline := time.Now().Add(patience)
	for {
		got, err := tryEval[*string](b, `document.readyState === "complete" ? String(`+script+`) : null`)
		if err == nil && got == nil {
			err = errors.New("the page is still loading")
		}
		if err == nil && accept(*got) {
			return
		}
		if time.Now().After(deadline) {
			if err != nil {
				b.Fatalf("%s\nfails: %v", script, err)
			}
			b.Fatalf("%s\nis %q, want %s", script, *got, wanted)
		}
		time.Sleep(15 * time.Millisecond)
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

// onScreen waits until an element is scrolled into view, with nothing on top of its first line.
func (b *tab) onScreen(selector string) {
	b.Helper()
	b.equals(fmt.Sprintf(`((e) => {
		const { x, y, width, height } = e.getClientRects()[0];
		return e.contains(document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 10)));
	})(document.querySelector(%q))`, selector), "true")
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
		const isHit = (x, y) => e.contains(document.elementFromPoint(x, y));
		const middle = (box) => [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
		if (!isHit(...middle(e.getClientRects()[0]))) e.scrollIntoView({ block: "center" });
		const [x, y] = middle(e.getClientRects()[0]);
		return isHit(x, y) && x + " " + y;
	})([...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q)))`, selector, text), "a point", func(got string) bool {
		settled := got == last
		if _, err := fmt.Sscan(got, &x, &y); err != nil {
			return false
		}
		last = got
		return b.driver.moveMouse(x, y) == nil && settled // it fails on a page that is being left
	})
	b.check(b.driver.clickMouse(x, y))
}

func (b *tab) press(keys string) {
	b.Helper()
	b.check(b.driver.press(keys))
}

// fill types over what a field holds.
func (b *tab) fill(selector, keys string) {
	b.Helper()
	b.click(selector, "")
	b.run("document.activeElement.select()")
	b.press(keys)
}

// paste replaces what a field holds in one step, which is much quicker than typing.
func (b *tab) paste(selector, text string) {
	b.Helper()
	b.equals(fmt.Sprintf(`((e) => {
		e.focus();
		e.select();
		return document.execCommand("insertText", false, %q);
	})(document.querySelector(%q))`, text, selector), "true")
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

// upload gives a file to a file input.
func (b *tab) upload(selector, file string) {
	b.Helper()
	b.equals(fmt.Sprintf("document.querySelector(%q) !== null", selector), "true")
	b.check(b.driver.upload(selector, file))
}
