//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"

	"sdklog/internal/testkit/npmtest"
	"sdklog/internal/testkit/sdktest"
)

// scale shows whether time and memory grow faster than the job.
func (b *bench) scale() error {
	var first cost
	for i, c := range []struct{ packages, versions, resources int }{{1, 50, 300}, {1, 500, 300}, {1, 50, 3000}, {100, 20, 100}} {
		site := fmt.Sprint("site", i)
		var names []string
		for p := range c.packages {
			names = append(names, fmt.Sprintf("@acme/%s-%d", site, p))
			if err := b.publishHistory(names[p], c.versions, c.resources); err != nil {
				return err
			}
		}
		if err := b.configure(site, names, ""); err != nil {
			return err
		}
		cold, err := b.gen(site)
		if err != nil {
			return err
		}
		again, err := b.gen(site)
		if err != nil {
			return err
		}
		if i == 0 {
			first = cold
		}
		b.row(fmt.Sprintf("%d × %d versions × %d resources", c.packages, c.versions, c.resources), cold,
			"%.1f times the first; %.2f s with nothing new", ratio(cold, first), again.Seconds())
	}
	return nil
}

// publishHistory publishes a made-up package. Each release edits one resource in fifty, and
// versions stay the same size.
func (b *bench) publishHistory(name string, versions, resources int) error {
	random := rand.New(rand.NewPCG(1, 2))
	prop := func() sdktest.Prop {
		n := random.IntN(1e6)
		return sdktest.Prop{
			Name: fmt.Sprint("setting", n), Type: []string{"string", "number", "boolean", "string[]"}[n%4], Required: n%7 == 0,
			Doc: fmt.Sprintf("The value of `setting%d`.%s", n, strings.Repeat(" It applies to every member of the group.", n%5)),
		}
	}
	props := func(count int) (list []sdktest.Prop) {
		for range count {
			list = append(list, prop())
		}
		return list
	}
	sdk := sdktest.SDK{Types: map[string][]sdktest.Prop{}}
	for i := range resources {
		name := fmt.Sprintf("module%d.Thing%d", i/10, i)
		sdk.Types[name+"Rule"] = props(10)
		own := append(props(15), sdktest.Prop{Name: "rules", Type: name + "Rule[]"})
		sdk.Resources = append(sdk.Resources, sdktest.Subject{Name: name, Doc: "Manages a thing.", Props: own})
	}
	for v := range versions {
		version := fmt.Sprintf("1.%d.0", v)
		// Kept on disk, as on Linux a child's peak memory starts at its parent's.
		file := filepath.Join(b.dir, path.Base(name)+"-"+version+".tgz")
		if err := os.WriteFile(file, npmtest.Pack(sdk.Files(name, version)), 0o666); err != nil {
			return err
		}
		if err := b.registry.PublishFile(name, version, file); err != nil {
			return err
		}
		for range resources / 50 {
			r := sdk.Resources[random.IntN(resources)]
			r.Props[random.IntN(15)] = prop()
			sdk.Types[r.Name+"Rule"][random.IntN(10)] = prop()
		}
	}
	return nil
}
