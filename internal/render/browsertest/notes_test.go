package browsertest

import (
	"strings"
	"testing"
)

const shopNotes = "## 2.1.0\n\nThanks to @octo for the <iframe>.\n\n## 1.3.0\n\n### Security\n\n- Tokens are no longer logged.\n\n## 1.0.0\n\nThe first.\n"

func TestUpgradeListsTheNotesOfItsRange(t *testing.T) {
	everywhere(t, func(b *tab) {
		b.open(upgrade + "#from=1.0.0&to=2.1.0")
		b.seesOnly(".release-notes a", "2.0.0, upgrade notes", "2.1.0", "1.3.0")
		b.sees(".release-notes", "Gizmos: Rename each gadget.", "for the <iframe>.", "Security: Tokens are no longer logged.")
		_, notes, _ := strings.Cut(b.copied(), "### Release notes")
		if !strings.Contains(notes, "- 2.1.0: Thanks to `@octo` for the &lt;iframe&gt;.") {
			b.Errorf("the copied notes are %q", notes)
		}

		b.choose("#upgrade-to", "1.3.0")
		b.seesOnly(".release-notes a", "1.3.0")
		b.click(".release-notes a", "1.3.0")
		b.isAt(shop + "releases/1.3.0.html#release-notes")
		b.sees(".notes", "Tokens are no longer logged.")
	})
}
