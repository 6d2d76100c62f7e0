package prose_test

import (
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/reader/prose"
)

func TestRead(t *testing.T) {
	type parts struct{ description, examples, deprecation string }
	for doc, want := range map[api.Doc]parts{
		"/**\r\n * One\r\n * two *&#47;\r\n *\r\n * @deprecated Use b.\r\n */":   {"One two */", "", "Use b."},
		"/**\n * A.\n * ## Important\n * B.\n * ### Example Usage\n * C\n */":    {"A. ## Important B.", "### Example Usage C", ""},
		"/** @deprecated **NOTE**: Use b. */":                                    {"", "", "**NOTE**: Use b."},
		"/**\n * @deprecated *Soon* gone.\n**NOTE**: Use b.\n */":                {"", "", "*Soon* gone. **NOTE**: Use b."},
		"/**\n * A.\n * @default 1\n * @param b B.\n */":                         {"A. @default 1", "@param b B.", ""},
		"/** A. */\n/** @deprecated Use b. */":                                   {"A.", "", "Use b."},
		"/**\n * A.\n * @deprecated Use b.\n */\n/** @deprecated Use b. */":      {"A.", "", "Use b."},
		"/** The size. @deprecated Use b. */":                                    {"The size.", "", "Use b."},
		"/**\n * @deprecated Use b.\n * @param name A name.\n */":                {"", "", "Use b."},
		"/** *Deprecated:* it has no @deprecated tag, nor `@deprecated` one. */": {"*Deprecated:* it has no @deprecated tag, nor `@deprecated` one.", "", ""},
	} {
		p := prose.Read(string(doc))
		if got := (parts{p.Description.Line(), p.Examples.Line(), p.Deprecation}); got != want || p.Deprecated != (want.deprecation != "") {
			t.Errorf("%q gave %q, want %q", doc, got, want)
		}
	}
}

func TestSaysReplaces(t *testing.T) {
	for doc, want := range map[api.Doc]bool{
		"The zone. Changing this\n * creates a new widget.":                                 true,
		"Changing this value will force a new resource.":                                    true,
		"Changing this forces the widget to be recreated.":                                  true,
		"Changing this will trigger replacement of the widget.":                             true,
		"If `zone` is changed, creates a new widget.":                                       true,
		"(Forces new resource) The zone.":                                                   true,
		"Forces replacement if changed.":                                                    true,
		"Immutable. The zone.":                                                              true,
		"**Modifying this attribute will force creation of a new resource.**":               true,
		"One of:\n * * `a` - North.\n * * `b` - South. Changing this creates a new widget.": true,

		"Changing this updates the widget.":                                  false,
		"Changing this updates the widget and creates a new log line.":       false,
		"Changing this parameter does not force a new resource.":             false,
		"Changing this won't recreate the widget.":                           false,
		"This no longer forces a new resource.":                              false,
		"Changing this creates a new version of the widget.":                 false,
		"Changing this forces a restart. A later step creates a new disk.":   false,
		"Whether to create a new widget.":                                    false,
		"The tags.\n * * `zone` - (Optional, Forces new resource) The zone.": false,
	} {
		if prose.SaysReplaces(doc) != want {
			t.Errorf("%q: want %t", doc, want)
		}
	}
}

func TestStatedDefault(t *testing.T) {
	for doc, want := range map[api.Doc]string{
		"Whether it is sealed. Default is `true`.":        "true",
		"Defaults to\n * false.":                          "false",
		"The default value is \"fast\".":                  "fast",
		"The size (Default: 3).":                          "3",
		"Defaults to 5 minutes.":                          "5 minutes",
		"Defaults to `\"GOLD\"` if not set.":              "GOLD",
		"The wait.\n * @default Duration.days(4)\n":       "Duration.days(4)",
		"Default: `a`. Valid values: `a`, `b`.":           "a",
		"@default - a name is made up":                    "",
		"Defaults to the `name` of the widget.":           "",
		"Replaces the default `zone`.":                    "",
		"Defaults to `a` for disks and `b` for tapes.":    "",
		"Disks: defaults to `a`. Tapes: defaults to `b`.": "",
	} {
		if got := prose.StatedDefault(doc); got != want {
			t.Errorf("%q gave %q, want %q", doc, got, want)
		}
	}
}

func TestExperimental(t *testing.T) {
	for comment, want := range map[string]bool{
		"/** (experimental) A shop. */": true, "/**\n * @stability experimental\n */": true, "/** @beta */": true,
		"/** Turns on experimental features. */": false,
	} {
		if prose.Read(comment).Experimental != want {
			t.Errorf("%q: want %t", comment, want)
		}
	}
}
