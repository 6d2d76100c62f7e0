package rules_test

import (
	"strings"
	"testing"

	"sdklog/internal/rules"
	"sdklog/internal/testkit/changetest"
)

func TestChanges(t *testing.T) { changetest.Run(t) }

func TestEveryRuleHasAFixture(t *testing.T) {
	found := map[string]string{}
	for _, f := range changetest.Own(t) {
		found[f.Name], _ = f.Section("want")
	}
	for _, rule := range rules.Table {
		if !strings.Contains(found[rule.ID], rule.Severity.String()+" "+rule.ID+":") {
			t.Errorf("testdata/changes/%s.txtar is missing, or does not trigger its rule", rule.ID)
		}
		delete(found, rule.ID)
	}
	for name := range found {
		t.Errorf("testdata/changes/%s.txtar is named after no rule", name)
	}
}
