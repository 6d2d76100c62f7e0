package script_test

import (
	"reflect"
	"testing"

	"sdklog/internal/reader/pulumi/script"
)

const sample = `const TYPE = "acme:index:Widget";
/** class Decoy { static __pulumiType = "acme:index:Decoy" } */
class Widget extends pulumi.CustomResource {
    constructor(name, args, opts) {
        const brace = /[}"]/, text = "aliases: [{ type: 'no' }]";
        resourceInputs["key"] = args?.key ? pulumi.secret(args.key) : undefined;
        resourceInputs["secret"] = args?.secret ?? 1;
        opts = { aliases: [{ name: "n", type: "acme:old:Widget" }], additionalSecretOutputs: ["key"], replaceOnChanges: ["a[*]"] };
        super(TYPE, name, resourceInputs, opts);
    }
    ping() { return pulumi.runtime.call("acme:index:Widget/ping", {}, this); }
}
function getWidget(args) { return pulumi.runtime.invoke("acme:index:getWidget", { "a": args.a }); }
(function (shop) {
    function ruleArgsProvideDefaults(val) { return { ...val, mode: (val.mode) ?? "fast", other: val.other }; }
})(shop = exports.shop || (exports.shop = {}));
`

func TestRead(t *testing.T) {
	want := &script.File{
		Classes: map[string]*script.Class{"Widget": {
			Token: "acme:index:Widget", Aliases: []string{"acme:old:Widget"}, SecretInputs: []string{"key"}, SecretOutputs: []string{"key"},
			Replaces: []string{"a[*]"}, Defaults: map[string]string{"secret": "1"}, Calls: map[string]string{"ping": "acme:index:Widget/ping"},
		}},
		Invokes:  map[string]string{"getWidget": "acme:index:getWidget"},
		Defaults: map[string]map[string]map[string]string{"shop": {"ruleargs": {"mode": `"fast"`}}},
	}
	if got := script.Read(sample); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v with %+v", got, got.Classes["Widget"])
	}
}

func TestDefaults(t *testing.T) {
	for code, want := range map[string]string{
		`args?.a`:                     "",
		`args && args.a || undefined`: "",
		`args === null || args === void 0 ? void 0 : args.a`:                                       "",
		`(args === null || args === void 0 ? void 0 : args.a) ? pulumi.secret(args.a) : undefined`: "",
		`(args?.a) ?? 'fast'`:                 `"fast"`,
		`(args ? args.a : undefined) || -1.5`: "-1.5",
		`(args?.a) ?? ["x", "y"]`:             `["x","y"]`,
		`(_a = args === null || args === void 0 ? void 0 : args.a) !== null && _a !== void 0 ? _a : 0`: "0",
		`(args?.a) ?? (utilities.getEnv("A", "B") || "north")`:                                         `$A or $B or "north"`,
		`pulumi.output((args?.a) ?? (utilities.getEnvBoolean("A") ?? true)).apply(JSON.stringify)`:     "$A or true",
	} {
		if got := script.Read(`class W { constructor() { inputs["a"] = ` + code + `; inputs["b"] = b ?? 2; } }`).Classes["W"].Defaults; got["a"] != want || got["b"] != "2" {
			t.Errorf("%s gave %q, want %q", code, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("class W { constructor() { super(`a${b}`); inputs['a'] = (_a = x) !== null && _a !== void 0 ? _a : getEnv('A'); } }")
	f.Fuzz(func(t *testing.T, src string) {
		if a, b := script.Read(src), script.Read("/* a comment */\n"+src); !reflect.DeepEqual(a, b) {
			t.Errorf("a comment changed %+v into %+v", a, b)
		}
	})
}
