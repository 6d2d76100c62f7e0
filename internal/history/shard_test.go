package history

import (
	"testing"

	"sdklog/internal/source"
)

func TestShardsAreBalancedWhenOnePackageIsMostOfTheWork(t *testing.T) {
	for name, listed := range map[string]bool{"with sizes": true, "without sizes": false} {
		var packages []*Package
		var total int64
		cost := map[*version]int64{}
		// Each package grows as it ages.
		for _, shape := range []struct{ versions, growth int }{{40, 1}, {200, 100}, {3, 2}, {150, 1}} {
			p := &Package{}
			for i := range shape.versions {
				v := &version{}
				cost[v] = int64((i + 1) * shape.growth)
				total += cost[v]
				if listed {
					v.Version = source.Version{Size: cost[v]}
				}
				p.versions = append(p.versions, v)
			}
			packages = append(packages, p)
		}

		const count = 3
		owners := map[*version]int{}
		for index := range count {
			var work int64
			for v, own := range (Shard{index + 1, count}).share(packages) {
				if own {
					work += cost[v]
					owners[v]++
				}
			}
			if work*count > total*105/100 {
				t.Errorf("%s, shard %d has %d%% of the work", name, index+1, 100*work/total)
			}
		}
		for v := range cost {
			if owners[v] != 1 {
				t.Fatalf("%s, a version falls to %d shards", name, owners[v])
			}
		}
	}
}
