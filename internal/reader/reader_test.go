package reader_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"sdklog/internal/reader"
	"sdklog/internal/testkit/sdktest"
)

// Strings are slices of the files, so one that is carried into later versions can keep a whole
// file of shared types alive, and a different one for each module.
func TestMemoryFollowsOneVersion(t *testing.T) {
	const modules, docSize = 40, 25 << 10
	model := sdktest.SDK{Types: map[string][]sdktest.Prop{}}
	for i := range modules {
		name := fmt.Sprintf("module%d.Thing", i)
		model.Types[name+"Rule"] = []sdktest.Prop{{Name: "size", Doc: strings.Repeat("x", docSize)}}
		model.Resources = append(model.Resources, sdktest.Subject{Name: name, Props: []sdktest.Prop{{Name: "rule", Type: name + "Rule"}}})
	}
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	version := &reader.Version{}
	first := 0
	for i, r := range model.Resources {
		model.Types[r.Name+"Rule"][0].Required = true
		var err error
		version, err = reader.Read(sdktest.Tree(model.Files("acme", "1.0.0"), version.Tree), version)
		if err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			first = live()
		}
	}
	if last := live(); last > 2*first {
		t.Errorf("%d bytes are live after %d versions, against %d after one", last, modules, first)
	}
	runtime.KeepAlive(version)
}
