package rules_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"text/template"

	"sdklog/internal/rules"
	"sdklog/internal/testkit/changetest"
)

func TestRulesPageIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	scope := func(s rules.Scope) string {
		var names []string
		for i, name := range []string{"input", "output", "subject", "enum member", "package.json"} {
			if s&(1<<i) != 0 {
				names = append(names, name)
			}
		}
		return strings.Join(names, ", ")
	}
	funcs := template.FuncMap{"scope": scope, "cell": strings.NewReplacer("|", `\|`).Replace}
	var page bytes.Buffer
	tmpl := template.Must(template.New("rules.md.tmpl").Funcs(funcs).ParseFiles("testdata/rules.md.tmpl"))
	if err := tmpl.Execute(&page, rules.Table); err != nil {
		t.Fatal(err)
	}
	if *changetest.Update {
		changetest.Write(t, path, page.String())
	}
	if current, _ := os.ReadFile(path); !bytes.Equal(current, page.Bytes()) {
		t.Error("docs/rules.md is stale: run go test ./internal/rules -update")
	}
}
