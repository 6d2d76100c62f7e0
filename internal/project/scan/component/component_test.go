package component_test

import (
	"testing"

	"sdklog/internal/testkit/usestest"
)

func TestUses(t *testing.T) { usestest.Fixtures(t) }

func TestSaysWhatCannotBeRead(t *testing.T) {
	usestest.Refuses(t, "Shop.vue", map[string]string{
		"<p/>\n<script>\nf(\n</script>": "line 3: ( is never closed",
		"<p/>\n<script>\nf()":           "line 2: <script> is never closed",
	})
	usestest.Refuses(t, "Shop.svelte", map[string]string{"<p>\n{size</p>": "line 2: { is never closed"})
}

func FuzzVue(f *testing.F)    { usestest.Fuzz(f, "Shop.vue") }
func FuzzSvelte(f *testing.F) { usestest.Fuzz(f, "Shop.svelte") }
