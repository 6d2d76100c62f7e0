package yaml_test

import (
	"testing"

	"sdklog/internal/testkit/usestest"
)

func TestUses(t *testing.T) { usestest.Fixtures(t) }

func TestSaysWhatCannotBeRead(t *testing.T) {
	usestest.Refuses(t, "Pulumi.yaml", map[string]string{"resources: [": "yaml: line 1"})
}

func FuzzYAML(f *testing.F) { usestest.Fuzz(f, "Pulumi.yaml") }
