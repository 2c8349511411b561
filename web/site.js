// The pages of `explain doc`: a search that narrows the index, and the way there from each page.

import { byId, fill, findAll, inputById, make } from "./dom.js";
import { onShortcut } from "./toolbar.js";
import { countOf } from "./units.js";

/** @param {Element} holder of a table */
export function listsPages(holder) {
  return holder.querySelector("td:first-child > a[href$='.html']") !== null;
}

/**
 * @param {HTMLInputElement} box
 * @param {HTMLElement[]} rows
 */
function startIndex(box, rows) {
  const status = Object.assign(make("p", "quiet"), { role: "status" });
  const sections = findAll(byId("document"), "section");
  sections[0].before(status);
  const narrow = () => {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of rows) {
      const text = findAll(row, "td").map((cell) => cell.textContent?.toLowerCase());
      row.hidden = !words.every((word) => text.join(" ").includes(word));
    }
    const found = rows.filter((row) => !row.hidden);
    for (const section of sections)
      section.hidden = words.length > 0 && !found.some((row) => section.contains(row));
    fill(status, words.length ? `${found.length} of ` : "", countOf(rows.length, "page"));
  };
  box.value = new URLSearchParams(location.hash.slice(1)).get("find") ?? "";
  box.addEventListener("input", () => {
    history.replaceState(null, "", `#${new URLSearchParams({ find: box.value })}`);
    narrow();
  });
  box.addEventListener("keydown", ({ key }) => {
    const first = rows.find((row) => !row.hidden);
    if (key === "Enter") first?.querySelector("a")?.click();
  });
  narrow();
}

export function startSite() {
  const root = byId("document");
  const box = inputById("search");
  const tables = findAll(root, ".table").filter(listsPages);
  const home = findAll(root, "p > a")
    .at(-1)
    ?.getAttribute("href")
    ?.match(/^(\.\.\/)*index\.html$/)?.[0];
  if (!tables.length && !home) return;
  document.body.classList.add("site");
  box.ariaLabel = "Search the scripts";
  onShortcut((key) => (key === "/" ? () => box.select() : undefined));
  if (!home)
    return startIndex(
      box,
      tables.flatMap((table) => findAll(table, "tbody tr")),
    );
  box.before(Object.assign(make("a", "plain", "All scripts"), { href: home }));
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") location.assign(`${home}#${new URLSearchParams({ find: box.value })}`);
  });
}
