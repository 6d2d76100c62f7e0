package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"sdklog/internal/testkit/sitetest"
)

// followEntry goes from a nested property's entry to its line, and switches the view.
func followEntry(b *tab) {
	b.seesOnly(".code-notice")
	b.click(`.entries li:has(code):last-child .proof[href*="types/"]`, "diff")
	b.sees(".unified .target.added", "priority?:")
	b.onScreen(".target")
	b.click(".view-switch button", "Side by side")
	b.sees(".split .target.added", "priority?:")
	b.seesOnly(".unified")
}

func TestDiffs(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		b.open(shop + "releases/1.1.0.html")
		followEntry(b)

		b.open(shop + "files/2.0.0.html")
		b.seesOnly(".diff")
		b.fill("#file-tools input", "readme")
		b.seesOnly(".file-list code", "README.md")
		b.click(".file-toggle", "README.md")
		b.sees(".split .added", "Now with gizmos.") // the view is remembered
		b.click(".split .added .number", "3")
		b.isAt(shop + "files/2.0.0.html#README.md:R3")
		b.click(".file-toggle", "README.md")
		b.seesOnly(".diff")

		b.open(unruly + "files/1.1.0+build.5.html")
		b.seesOnly(".code-notice") // diffs that are still loading would move the link
		b.click(`li[data-path*="onerror"] .file-link`, "")
		b.sees(".target .added", sitetest.Markup)
	})
}

func TestSource(t *testing.T) {
	inBothBrowsers(t, func(b *tab) {
		b.open(shop + "resources/shop.widget.html")
		b.click(".links a", "Source")
		b.sees(".target", "class Widget")
		b.sees(".source-head", "shop/widget.d.ts", "lines", "TypeScript")
		b.click("#source a", "README.md")
		b.click(".source-pane .number", "3")
		b.isAt(shop + "source.html#2.1.0/README.md:L3")
		b.sees(".target", "Now with gizmos.")

		b.open(shop + "source.html#1.0.0/README.md")
		b.sees(".source-pane", "does not hold the source of version 1.0.0")
	})
}

// diffFile opens a tab for the page that `gen diff --format html` writes, which may load nothing else.
func diffFile(t *testing.T, name, from, to string) *tab {
	t.Helper()
	text, err := gen("diff", name, from, to, "--format", "html")
	file := filepath.Join(t.TempDir(), "diff.html")
	if err == nil {
		err = os.WriteFile(file, []byte(text), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	b := newTab(t, fileURL(file))
	b.open("")
	return b
}

func TestSelfContainedDiff(t *testing.T) {
	need(t)
	t.Parallel()
	followEntry(diffFile(t, sitetest.Shop, "1.0.0", "1.1.0"))
	diffFile(t, sitetest.Unruly, "1.0.0", "latest").sees(".added", sitetest.Markup)
}
