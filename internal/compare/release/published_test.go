package release_test

import (
	"slices"
	"testing"

	"sdklog/internal/api"
	"sdklog/internal/changelog"
	"sdklog/internal/reader"
	"sdklog/internal/rules"
	"sdklog/internal/source/tarball"
	"sdklog/internal/testkit/changetest"
	"sdklog/internal/testkit/sdktest"
)

func TestPublishedReleases(t *testing.T) {
	for _, c := range []struct {
		name, from, to string
		want           []string
	}{
		{"random", "4.19.2", "4.20.0", nil},
		{"openstack", "3.14.0", "3.15.2", []string{
			"Provider useOctavia deprecated", "blockstorage.Volume backupId added",
			"blockstorage.Volume multiattach deprecated", "blockstorage.getVolumeV3 attachments added",
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			diff := changetest.Compare(published(t, c.name, c.from, nil), published(t, c.name, c.to, nil))
			var got []string
			for _, e := range changelog.Entries(diff.Deltas) {
				if e.Severity != rules.Docs && e.ID != api.ManifestID {
					got = append(got, e.Name+" "+e.Path+" "+string(e.Verb))
				}
			}
			if !slices.Equal(got, c.want) || diff.Problems != nil {
				t.Errorf("got %#v with problems %v", got, diff.Problems)
			}
		})
	}
}

func TestALargeSDKReadsTheSameAfterItsPredecessor(t *testing.T) {
	alone, after := published(t, "aws", "7.48.0", nil), published(t, "aws", "7.48.0", published(t, "aws", "7.47.0", nil))
	if diff := changetest.Compare(alone, after); len(alone.API.Subjects) < 2000 || len(diff.Deltas)+len(diff.Problems) > 0 {
		t.Errorf("%d subjects gave %s%v", len(alone.API.Subjects), changetest.SpellAll(diff.Deltas), diff.Problems)
	}
}

func published(t *testing.T, name, version string, previous *reader.Version) *reader.Version {
	var shared *tarball.Tree
	if previous != nil {
		shared = previous.Tree
	}
	tree, err := tarball.Options{Previous: shared}.ReadFile(t.Context(), sdktest.Published(t, name, version))
	if err != nil {
		t.Fatal(err)
	}
	read, err := reader.Read(tree, previous)
	if err != nil {
		t.Fatal(err)
	}
	return read
}
