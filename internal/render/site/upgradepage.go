package site

import "sdklog/internal/output"

// An upgradePage is filled by assets/upgrade.ts.
type upgradePage struct {
	frame
	Package string
	Chunks  string // the folder of the data
	Where   string // the chunks of the catalog
}

// upgradeFiles returns the package's upgrade page and its data.
func (p *section) upgradeFiles() []output.File {
	chunks, where := packJSON("upgrade", p.upgradeData())
	description := "The net changes between any two versions of " + p.log.Name + ", for the resources that you use."
	page := upgradePage{p.frameOf(upgradePath, "Upgrade "+p.log.Name, description), p.log.Name, dataFolder, where}
	page.Script = "upgrade.ts"
	return append(p.chunkFiles(chunks), p.page(page.Path, "upgrade.html", page))
}
