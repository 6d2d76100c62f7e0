package uses_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/testkit/usestest"
)

func TestFind(t *testing.T) { usestest.Fixtures(t) }

func FuzzFind(f *testing.F) { usestest.Fuzz(f, "index.ts") }

// Past its limits the solver forgets values, and must say so.
func TestWhatIsNotFollowedIsUnknownOrLost(t *testing.T) {
	var src strings.Builder
	src.WriteString("import * as acme from 'acme';\nfor (const one of [")
	for i := range 2000 {
		fmt.Fprintf(&src, "new acme.Kind%d(),", i)
	}
	src.WriteString("]) acme.take(one);\nlet node = acme.root; node = node.left; node = node.right;")
	listed := usestest.List(t, txtar.File{Name: "index.ts", Data: []byte(src.String())})
	for _, want := range []string{"acme.take() ?|", "lost acme.Kind1999()\n", "acme.root.left.right"} {
		if !strings.Contains(listed, want) {
			t.Errorf("the uses lack %q", want)
		}
	}
}
