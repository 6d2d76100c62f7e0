package yamlmap_test

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"sdklog/internal/project/yamlmap"
)

func TestText(t *testing.T) {
	const text = `
base: &base {size: small, zone: a}
alias: *base
merged: {<<: *base, size: big}
scalar: size
`
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"base.size": "small", "BASE.Size": "small", "alias.zone": "a", "merged.size": "big", "merged.zone": "a",
		"base.other": "", "scalar.size": "", "missing.size": "",
	} {
		outer, inner, _ := strings.Cut(path, ".")
		if got := yamlmap.Text(yamlmap.Get(document.Content[0], outer), inner); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}
