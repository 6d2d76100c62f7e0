package findings_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sdklog/internal/project/findings"
	"sdklog/internal/project/gate"
	"sdklog/internal/project/stack"
	"sdklog/internal/project/uses"
)

func TestStackAlone(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/generated.txtar")
	if err != nil {
		t.Fatal(err)
	}
	upgrade := findings.NewUpgrade(versionIn(t, archive, "old/"), versionIn(t, archive, "new/"), gate.Coverage{})
	// Neither the mixin onEvent nor the loss of Role in place of a string touches a stack.
	cases := map[string][]string{
		`{}`:              nil,
		`{"role": "arn"}`: nil,
		`{"size": "big"}`: {":0 may Size.X_Large"},
		`{"note": "n"}`:   {":0 may Widget.note"},
	}
	for inputs, want := range cases {
		export := `{"deployment": {"resources": [{"urn": "u", "type": "acme:index:Widget", "inputs": ` + inputs + `}]}}`
		deployed, err := stack.Read(strings.NewReader(export))
		if err != nil {
			t.Fatal(err)
		}
		result := findings.Join("@pulumi/acme", upgrade, findings.Project{Found: &uses.Found{}, Stacks: []*stack.Stack{deployed}})
		if got := listFindings(result); !slices.Equal(got, want) || !result.InStacks {
			t.Errorf("%s: got %q, want %q; in the stack: %v", inputs, got, want, result.InStacks)
		}
	}
}
