package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyTheNewestPrereleasesAreTakenByDefault(t *testing.T) {
	p := newProject(t, "0.9.0")
	for n := range 53 {
		p.publish(fmt.Sprint("1.0.0-alpha.", n), "shop.Widget")
	}
	p.start().exits(0, "Downloading 51 versions.")
	site := p.read("public/packages/@acme/sdk")
	if site["releases/1.0.0-alpha.2.json"] != "" || site["releases/1.0.0-alpha.3.json"] == "" || p.Downloads() != 51 {
		t.Errorf("%d versions were downloaded, and alpha.3 should be the oldest prerelease", p.Downloads())
	}
	if !strings.Contains(site["index.html"], "3 older prereleases left out") {
		t.Error("the package's page does not say how many are left out")
	}

	p.write("content/site.toml", "[[package]]\nname = '@acme/sdk'\nprereleases = true\n")
	p.start().exits(0, "Downloading 3 versions.")
	if strings.Contains(p.read("public/packages/@acme/sdk")["index.html"], "left out") {
		t.Error("prereleases = true leaves some out")
	}
}
