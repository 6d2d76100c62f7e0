package browsertest

import (
	"fmt"
	"strings"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

// Packages for what only a browser shows: names of every kind that are easy to confuse in a search,
// lists long enough to filter, and a file too long to draw at once.
const (
	cloudName  = "@acme/cloud"
	cloudxName = "@acme/cloudx"
	queueName  = "queue-kit"
	cloud      = "packages/@acme/cloud/"
)

// longLines is the length of ledger.js, every line of which changes.
const longLines = 3000

func publishCloud(registry *npmtest.Registry) {
	for major := 1; major <= 2; major++ {
		version := fmt.Sprintf("%d.0.0", major)
		files := cloudSDK(major == 2).Files(cloudName, version)
		var ledger strings.Builder
		for line := 1; line <= longLines; line++ {
			fmt.Fprintf(&ledger, "exports.row%d = \"edition%d\";\n", line, major)
		}
		files["ledger.js"] = ledger.String()
		registry.Publish(cloudName, version, files)
	}
	cloudx := sdktest.SDK{Resources: []sdktest.Subject{{Name: "net.Vpc"}}}
	registry.Publish(cloudxName, "1.0.0", cloudx.Files(cloudxName, "1.0.0"))
	publishQueue(registry)
}

// publishQueue publishes a plain package, whose second version drops a method.
func publishQueue(registry *npmtest.Registry) {
	for version, method := range map[string]string{"1.0.0": "drain(): void;", "2.0.0": ""} {
		registry.Publish(queueName, version, map[string]string{
			"package.json": fmt.Sprintf(`{"name": %q, "version": %q, "exports": {".": "./index.d.ts", "./back-off": "./backoff.d.ts"}}`, queueName, version),
			"backoff.d.ts": "export declare function linear(step: number): number;\n",
			"index.d.ts": `export declare class QueueBase { pause(): void; }
				export declare class Queue extends QueueBase { push(job: Job): void; ` + method + ` }
				export interface Job { retries?: number; }
				export type Ticket = string;
				export declare const MAX_JOBS: number;
				export declare enum Phase { Waiting, Done }`,
		})
	}
}

// cloudSDK's second version takes `region` from every resource of a module, and much from db.Instance.
func cloudSDK(second bool) sdktest.SDK {
	type prop = sdktest.Prop
	name := prop{Name: "name", Doc: "What it is called."}
	instance := []prop{{Name: "dbName"}}
	bucket := []prop{name}
	var shared []prop
	if second {
		name.Doc = "What it is known as."
		bucket = []prop{name, {Name: "bucketNamespace"}}
	} else {
		shared = []prop{{Name: "region"}}
		instance = append(instance, prop{Name: "cpuCoreCount", Type: "number"})
		for i := range 60 {
			instance = append(instance, prop{Name: fmt.Sprintf("knob%02d", i), Type: "boolean"})
		}
	}

	resources := []sdktest.Subject{
		{Name: "db.ClusterInstance", Props: []prop{{Name: "dbName"}, {Name: "cpuCoreCount"}}},
		{Name: "db.Instance", Props: instance},
		{Name: "edge.Zone"},
		{Name: "net.Vpc"},
		{Name: "store.Bucket", Props: bucket},
		{Name: "store.BucketAcl", Props: []prop{{Name: "bucketNamespace"}}},
		{Name: "store.CfnTable", Token: "Cloud::Store::Table"},
	}
	for i := range resources {
		resources[i].Props = append(resources[i].Props, shared...)
	}
	for _, bare := range []string{"Zone", "Volume", "store.Table"} {
		resources = append(resources, sdktest.Subject{Name: bare})
	}
	return sdktest.SDK{
		Resources: resources,
		Functions: []sdktest.Subject{{Name: "getRegion"}, {Name: "db.getRegion"}},
	}
}
