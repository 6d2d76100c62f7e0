package cdk_test

import (
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/reader"
	"sdklog/internal/testkit/sdktest"
)

func TestWhichClassesAreResources(t *testing.T) {
	const declarations = `import { Construct } from "constructs";
export declare class Shelf extends Construct { constructor(scope: Construct, id: string, props?: { readonly size: number }); }
export declare class LowShelf extends Shelf {}
export declare class OnlyShelf extends Shelf { private constructor(); }
export declare abstract class Furniture extends Construct { constructor(scope: Construct, id: string); }
export declare class Size { constructor(scope: Construct, metres: number); }
export declare class CfnCrate { static readonly CFN_RESOURCE_TYPE_NAME: string; constructor(scope: Construct, id: string); }
export declare class CfnCrateLid { static readonly CFN_RESOURCE_TYPE_NAME: string; constructor(scope: Construct, id: string); }
`
	const minified = `class CfnCrateLid{static CFN_RESOURCE_TYPE_NAME="Acme::Yard::CrateLid"}class CfnCrate{}CfnCrate.CFN_RESOURCE_TYPE_NAME="Acme::Yard::Crate"`
	v, err := reader.Read(sdktest.Tree(map[string]string{"package.json": "{}", "index.d.ts": declarations, "index.js": minified}, nil), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct {
		name  string
		kind  api.Kind
		token string
	}{
		{"Shelf", api.Resource, ""},
		{"LowShelf", api.Resource, ""},
		{"OnlyShelf", api.Class, ""},
		{"Furniture", api.Class, ""},
		{"Size", api.Class, ""},
		{"CfnCrate", api.Resource, "Acme::Yard::Crate"},
		{"CfnCrateLid", api.Resource, "Acme::Yard::CrateLid"},
	} {
		if s := v.API.Subject(want.name); s.Kind != want.kind || s.Token != want.token {
			t.Errorf("%s is a %s with the token %q", want.name, s.Kind, s.Token)
		}
	}
}
