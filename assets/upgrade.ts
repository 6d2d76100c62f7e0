// The upgrade pages: what changes between two versions, for what the reader uses.

import { loadPackage } from "./upgrade/data";
import { PackagePage } from "./upgrade/package-page";
import { watchPlace } from "./upgrade/place";
import { caution, loading } from "./upgrade/report";
import { SitePage } from "./upgrade/site-page";

async function start(root: HTMLElement): Promise<void> {
  watchPlace();
  const { packages, chunks = "", where = "" } = root.dataset;
  if (packages) {
    await new SitePage(root, JSON.parse(packages)).open();
  } else {
    root.replaceChildren(loading());
    await new PackagePage(root, await loadPackage({ folder: "", chunks, where })).open();
  }
}

const root = document.getElementById("upgrade");
if (root) start(root).catch((error: Error) => root.replaceChildren(caution(error.message)));
