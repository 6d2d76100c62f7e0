package report

import (
	"fmt"
	"strings"
	"testing"

	"sdklog/internal/changelog"
)

func TestManyNotesStayBrief(t *testing.T) {
	notes := []changelog.Note{{Version: "1.5.0", Author: changelog.Owner, Text: "Ours"}}
	for minor := 99; minor >= 0; minor-- {
		notes = append(notes, changelog.Note{Version: fmt.Sprintf("1.%d.0", minor), Author: changelog.Maintainers, Text: strings.Repeat("Routine. ", 1000)})
	}
	notes[50].Text = "Fix CVE-2024-1 \x1b[2J"
	text := notesText(notes)
	for _, want := range []string{"Release notes\n    1.5.0, upgrade notes: Ours\n    1.99.0: Routine.", `1.50.0: Fix CVE-2024-1 \x1b[2J`, "\n    1.0.0: ", "Also: 1.91.0, ", "and 60 more\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q in:%s", want, text)
		}
	}
	if lines := strings.Count(text, "\n"); lines != 14 || len(text) > 2500 {
		t.Errorf("got %d bytes in %d lines", len(text), lines)
	}
}
