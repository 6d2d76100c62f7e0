// The page of changed files: opens diffs on demand and follows links to a file or a line.

import { ChangedFile, type Settings } from "./code/changed-file";
import { FileFilter, rememberedView, viewSwitch } from "./code/file-tools";
import { clearTarget, decodePath, showTarget, splitLine } from "./code/links";

function start(root: HTMLElement): void {
  const settings: Settings = { chunks: root.dataset.chunks ?? "", view: rememberedView() };
  const byRow = new Map<Element, ChangedFile>();
  const byPath = new Map<string, ChangedFile>();
  for (const row of root.querySelectorAll<HTMLElement>(".file-list > li")) {
    const file = new ChangedFile(row, settings);
    byRow.set(row, file);
    byPath.set(file.path, file);
  }
  if (byRow.size === 0) return;

  const filter = new FileFilter(root, byRow);
  const views = viewSwitch(settings.view, (view) => {
    settings.view = view;
    for (const file of byRow.values()) file.draw();
    const [file, line] = linked();
    if (line) file?.reveal(line)?.classList.add("target");
  });
  root.querySelector("#file-tools")?.append(filter.input, views, filter.status);

  addControlsNearScreen(root, byRow);
  root.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || target.closest("a, .code-notice, .diff")) return;
    const row = target.closest("li[data-chunk]");
    if (row) byRow.get(row)?.toggle();
  });

  const opening = Promise.all(
    [...root.querySelectorAll("li[data-open]")].map((row) => byRow.get(row)?.open()),
  );

  function linked() {
    const [path, line] = splitLine(decodePath(location.hash.slice(1)), (whole) => byPath.has(whole));
    return [byPath.get(path), line] as const;
  }

  async function followLink(): Promise<void> {
    const { hash } = location;
    const [file, line] = linked();
    clearTarget();
    if (!file) return;
    if (file.row.hidden) filter.clear();
    file.row.closest("details")?.setAttribute("open", "");
    // A diff that opened above this one afterwards would push it off the screen.
    await Promise.all([file.open(), opening]);
    if (hash !== location.hash) return;
    const element = line && file.reveal(line);
    showTarget(element ?? file.row, element ? "center" : "start");
  }
  addEventListener("hashchange", followLink);
  void followLink();
}

/** Watches the groups, and the rows only of those that come near, as a page may have 17,000 rows. */
function addControlsNearScreen(root: Element, byRow: Map<Element, ChangedFile>): void {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        observer.unobserve(target);
        byRow.get(target)?.addControls();
        for (const row of target.querySelectorAll("li")) observer.observe(row);
      }
    },
    { rootMargin: "1500px" },
  );
  for (const group of root.querySelectorAll(".file-group")) observer.observe(group);
}

const root = document.getElementById("files");
if (root) start(root);
