package site

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"sdklog/internal/changelog"
	"sdklog/internal/output"
)

// An upgradePage is filled by assets/upgrade.ts. It is about one package, or takes a stack for all.
type upgradePage struct {
	frame
	Package  string // empty for the site's own page
	Chunks   string // the folder of the package's data
	Where    string // the chunks of its catalog
	Packages string // for the site's own page: the upgradable packages, as JSON
}

// An upgradable is a package for which a stack can have resources.
type upgradable struct {
	Name      string   `json:"name"`
	Folder    string   `json:"folder"` // from the site's upgrade page
	Chunks    string   `json:"chunks"`
	Where     string   `json:"where"`
	Providers []string `json:"providers"`
}

// upgradeFiles returns the package's upgrade page and its data.
func (p *packageSite) upgradeFiles(data *upgradeData, err error) []output.File {
	if err != nil {
		return []output.File{{Path: p.folder + upgradePath, Render: func(*bytes.Buffer) error { return err }}}
	}
	if len(data.providers) > 0 {
		folder := rootOf(p.stackPagePath()) + p.folder
		p.upgradables = append(p.upgradables, upgradable{p.log.Name, folder, folder + dataFolder, data.where, data.providers})
	}
	description := "What changes between any two versions of " + p.log.Name + ", for the " + changelog.Noun(p.log.Dialect()) + "s that you use."
	page := upgradePage{frame: p.frameOf(upgradePath, "Upgrade "+p.log.Name, description), Package: p.log.Name, Chunks: dataFolder, Where: data.where}
	page.Script = "upgrade.ts"
	return append(p.chunkFiles(data.chunks), p.page(page.Path, "upgrade.html", page))
}

// stackPagePath is that of the site's own upgrade page, which gives way to a page of the owner's.
func (s *Site) stackPagePath() string {
	if slices.Contains(slices.Collect(maps.Values(s.own.byFile)), upgradePath) {
		return "packages/" + upgradePath
	}
	return upgradePath
}

// stackPage returns the page that answers for a whole stack, if any package can be part of one.
func (s *Site) stackPage() []output.File {
	if len(s.upgradables) == 0 {
		return nil
	}
	packages, _ := json.Marshal(s.upgradables) // it holds only strings
	description := "What upgrading each package of this site would change for the resources in a Pulumi stack."
	page := upgradePage{frame: s.frame(s.stackPagePath(), "Upgrade a stack", description), Packages: string(packages)}
	page.Script = "upgrade.ts"
	return []output.File{s.page(page.Path, "upgrade.html", page)}
}
