//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// settled gives the milliseconds from the start of the navigation to the page's last change, once it
// has not changed for a second.
const settled = `new Promise((resolve) => {
	let last = performance.now();
	new MutationObserver(() => { last = performance.now(); }).observe(document, { subtree: true, childList: true });
	setInterval(() => performance.now() - last > 1000 && resolve(last), 100);
})`

// pages times the largest page of each kind, and an upgrade over the whole history, from file://.
func (b *bench) pages(p served, browser string) error {
	files, err := b.builtFiles()
	if err != nil {
		return err
	}
	folder := "packages/" + strings.ToLower(p.name) + "/"
	addresses := []string{folder + "index.html", fmt.Sprintf("%supgrade.html#from=%s&to=%s", folder, p.versions[0], p.versions[len(p.versions)-1])}
	for _, kind := range []string{"releases/", "files/", "resources/"} {
		i := slices.IndexFunc(files, func(f builtFile) bool { return strings.HasPrefix(f.path, folder+kind) && path.Ext(f.path) == ".html" })
		if i >= 0 {
			addresses = append(addresses, files[i].path)
		}
	}

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-proxy-server", true))
	ctx, cancel := chromedp.NewExecAllocator(b.ctx, options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	for _, address := range addresses {
		c, err := fastest(func() (cost, error) { return load(ctx, "file://"+path.Join(b.dir, realSite, "public", address)) })
		if err != nil {
			return fmt.Errorf("%s: %w", address, err)
		}
		b.row("in the browser", c, "%s", address)
	}
	return nil
}

func load(ctx context.Context, url string) (cost, error) {
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank"), chromedp.Navigate(url)); err != nil {
		return cost{}, err
	}
	milliseconds, err := chromedp.Run(ctx, chromedp.Evaluate[float64](settled, chromedp.EvalAwaitPromise))
	return cost{Duration: time.Duration(milliseconds * float64(time.Millisecond))}, err
}
