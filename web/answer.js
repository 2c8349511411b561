// Brings the command's answer, which is plain HTML, to life: links, charts, graphs and contents.

/** @import { ChartData, FlameData, GraphData } from "./data.js" */
/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { Chart } from "./chart.js";
import { readJson } from "./data.js";
import { byId, fill, findAll, hit, make, makeButton } from "./dom.js";
import { drawLegend } from "./drawing.js";
import { startFlame } from "./flame.js";
import { linkLines } from "./line_links.js";
import { Picture } from "./picture.js";
import { planFacts } from "./plan_facts.js";
import { listsPages } from "./site.js";
import { formatCount } from "./units.js";
import { Viewport } from "./viewport.js";

/** @typedef {{heading: string, text: string}} Mention */

const ROWS_AT_FIRST = 22;
const MAX_MENTIONS = 4;
const MAX_CONTENTS = 30;

/**
 * Makes rows lead to their line, and returns what they say about each item.
 * @param {HTMLElement} root
 * @param {Session} session
 */
function linkRows(root, session) {
  /** @type {Map<Item, Mention[]>} */
  const mentions = new Map();
  for (const row of findAll(root, "tr[data-line]")) {
    const item = session.plan.itemAt(Number(row.dataset.line));
    if (!item) continue;
    const at = `@${row.dataset.line}`;
    const cells = findAll(row, "td").map((cell) => cell.textContent?.trim());
    const heading = row.closest("section")?.querySelector("h2")?.textContent ?? "In the answer";
    const text = cells
      .map((cell) => cell?.replace(at, "").trim())
      .filter(Boolean)
      .join(" · ");
    const isToldAnyway = heading === "Findings" || row.closest(".listing");
    const known = mentions.get(item) ?? [];
    if (item.kind === "op" && !isToldAnyway && known.length < MAX_MENTIONS) {
      mentions.set(item, [...known, { heading, text }]);
    }
    const first = findAll(row, "td").find((cell) => cell.textContent);
    if (
      first &&
      !first.children.length &&
      !findAll(row, "a").some((link) => link.textContent === at)
    ) {
      const link = session.linkTo(item, first.textContent ?? "", "row-link");
      link.title = `Show ${at} in the plan`;
      fill(first, link);
    }
    row.classList.add("linked");
    row.addEventListener("click", (event) => {
      if (!hit(event, "a") && getSelection()?.isCollapsed) session.select(item);
    });
  }
  return mentions;
}

/** @param {HTMLElement} holder of a table */
function shortenTable(holder) {
  const rows = findAll(holder, "tbody tr");
  if (rows.length < 1.5 * ROWS_AT_FIRST || listsPages(holder)) return;
  rows.slice(ROWS_AT_FIRST).forEach((row) => (row.hidden = true));
  const button = makeButton("more", `Show all ${formatCount(rows.length)} rows`, () => {
    rows.forEach((row) => (row.hidden = false));
    button.remove();
  });
  holder.after(button);
}

/**
 * @param {HTMLElement} figure
 * @param {GraphData} data
 * @param {Session | undefined} session
 */
function startFigure(figure, data, session) {
  const picture = new Picture(data, session?.plan);
  const frame = make("div");
  const hint = make(
    "span",
    "hint",
    "Drag to pan. To zoom, click the graph or hold Ctrl, and scroll.",
  );
  const [caption] = findAll(figure, "figcaption");
  caption.hidden = caption.textContent === figure.previousElementSibling?.textContent;
  frame.style.aspectRatio = `${data.width} / ${data.height + 40}`;
  frame.style.setProperty("--height", `${data.height}px`);
  figure.append(frame, make("div", "legend", ...drawLegend(data), hint));
  Object.assign(frame, { role: "group", ariaLabel: caption.textContent || "Graph" });
  new Viewport(frame, true).show(picture);
  frame.addEventListener("click", (event) => {
    const part = picture.partHit(event);
    if (part && hit(event, ".node")) session?.select(part.item);
    else if (!hit(event, "button")) picture.mark(hit(event, ".node"));
  });
}

/** @param {HTMLElement} root */
function tableOfContents(root) {
  const headings = findAll(root, "h1, h2").slice(0, MAX_CONTENTS);
  const entries = headings.map((heading) =>
    makeButton(heading.localName, heading.textContent ?? "", () => heading.scrollIntoView()),
  );
  return entries.length > 2 && make("nav", "contents", make("h3", "", "On this page"), ...entries);
}

/** @param {Session | undefined} session */
export function startAnswer(session) {
  const root = byId("document");
  if (session) linkLines(root, session);
  const mentions = session && linkRows(root, session);
  findAll(root, ".table").forEach(shortenTable);
  // What may scroll sideways has to be reachable by keys.
  for (const wide of findAll(root, ".table, pre")) wide.tabIndex = 0;
  for (const figure of findAll(root, "figure")) {
    const data = readJson(findAll(figure, "script")[0]);
    if (figure.matches(".chart")) new Chart(figure, /** @type {ChartData} */ (data), session);
    else if (figure.matches(".flame")) startFlame(figure, /** @type {FlameData} */ (data), session);
    else startFigure(figure, /** @type {GraphData} */ (data), session);
  }
  const explore = () => session?.store.go({ view: "plan" });
  const facts = session && make("div", "card");
  session?.store.watch(["heap"], () => {
    if (facts)
      fill(facts, ...planFacts(session), makeButton("primary", "Explore the plan", explore));
  });
  session?.store.keepScroll(byId("answer"));
  fill(byId("margin"), facts, tableOfContents(root));
  return mentions ?? new Map();
}
