// Sortable tables of operations.

/** @import { Child } from "./dom.js" */
/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { execBadge, findingMark, highlighted, markOf, needText, sizeText } from "./badges.js";
import { make, makeBar, makeButton } from "./dom.js";
import { ItemList } from "./list.js";
import { functionOf, placeOf } from "./plan.js";
import { formatHeap, formatShare } from "./units.js";

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} style its class
 * @property {(item: Item) => Child[]} cell
 * @property {(item: Item) => number | string | null | undefined} key
 * @property {boolean} [descending] at the first click
 */

/**
 * @param {Session} session
 * @returns {Record<string, Column>}
 */
function columnsOf(session) {
  const { plan } = session;
  const largest = plan.operations.reduce((most, item) => Math.max(most, item.bytes ?? 0), 1);
  /** @param {Item} op */
  const whereIs = (op) => {
    if (!op.source || !session.script?.data.exact) return placeOf(op);
    return op.source[0] ? session.script.describe(op.source) : `line ${op.source[1]}`;
  };
  return {
    line: { title: "Line", style: "line", cell: (op) => [`@${op.line}`], key: (op) => op.line },
    text: {
      title: "Operation",
      style: "text",
      cell: (op) => [
        make("span", "name", ...highlighted(op.text, session.words)),
        markOf(op),
        findingMark(session, op),
      ],
      key: (op) => `${plan.operatorOf(op)?.name} ${op.text}`,
    },
    place: {
      title: "Place",
      style: "place",
      cell: (op) => [whereIs(op)],
      key: (op) => (session.script?.data.exact ? whereIs(op) : functionOf(op).text),
    },
    exec: {
      title: "Runs on",
      style: "exec",
      cell: (op) => [execBadge(session, op)],
      key: (op) => session.execOf(op),
      descending: true,
    },
    loops: {
      title: "Loops",
      style: "loops number",
      cell: (op) => [op.loops ? `${op.loops}` : ""],
      key: (op) => op.loops ?? 0,
      descending: true,
    },
    shape: {
      title: "Shape",
      style: "dimensions number",
      cell: (op) => [op.shape],
      key: (op) => op.shape?.replaceAll(",", ""),
      descending: true,
    },
    size: {
      title: "Result",
      style: "result number",
      cell: (op) => [sizeText(op), makeBar((op.bytes ?? 0) / largest)],
      key: (op) => op.bytes,
      descending: true,
    },
    need: {
      title: "Needs",
      style: "needs number",
      cell: (op) => [needText(op)],
      key: (op) => op.need || undefined,
      descending: true,
    },
    work: {
      title: "Work",
      style: "work number",
      cell: (op) => [op.share ? formatShare(op.share) : "", makeBar(op.share ?? 0)],
      key: (op) => op.share,
      descending: true,
    },
    heap: {
      title: "Local at heap",
      style: "threshold number",
      cell: (op) => [op.localHeap ? formatHeap(op.localHeap) : ""],
      key: (op) => op.localHeap,
      descending: true,
    },
  };
}

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/**
 * What is unknown comes last in either direction.
 * @param {Item[]} items
 * @param {Column} column
 * @param {boolean} descending
 */
function sortedBy(items, column, descending) {
  const keyed = items.map((item) => ({ item, key: column.key(item) ?? null }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" ? a - Number(b) : NATURAL_ORDER.compare(a, `${b}`);
    return descending ? -order : order;
  });
  return keyed.map(({ item }) => item);
}

/**
 * Fills `element` with the operations that match the search and the filters.
 * @param {HTMLElement} element
 * @param {Session} session
 * @param {{view: string, title: string, columns: string[], key: "sort" | "memorySort", sortBy: string}} table `key` is in the state
 */
export function startTable(element, session, table) {
  const known = columnsOf(session);
  const columns = table.columns.map((name) => known[name]);
  const { store } = session;

  function sorting() {
    const asked = store.state[table.key];
    const order = table.columns.includes(asked.replace(/^-/, "")) ? asked : table.sortBy;
    return { column: known[order.replace(/^-/, "")], descending: order.startsWith("-") };
  }

  const titles = columns.map((column, at) => {
    const button = makeButton("", column.title, () => {
      const present = sorting();
      const descending = column === present.column ? !present.descending : column.descending;
      store.go({ [table.key]: `${descending ? "-" : ""}${table.columns[at]}` });
      scroller.scrollTop = 0;
    });
    return Object.assign(make("span", `cell ${column.style}`, button), { role: "columnheader" });
  });
  const scroller = Object.assign(make("div", "list"), { id: `${element.id}-rows`, tabIndex: 0 });
  const head = Object.assign(make("div", "titles", ...titles), { id: `${element.id}-titles` });
  // The part that scrolls takes the keys, so it is the grid, and the titles above are lent to it.
  Object.assign(scroller, { role: "grid", ariaLabel: table.title });
  scroller.setAttribute("aria-owns", head.id);
  element.append(Object.assign(head, { role: "row" }), scroller);

  const list = new ItemList(scroller, session, (item) => {
    const cells = columns.map((column) =>
      Object.assign(make("span", `cell ${column.style}`, ...column.cell(item)), {
        role: "gridcell",
      }),
    );
    return Object.assign(make("div", "", ...cells), { role: "row" });
  });

  function update() {
    if (session.view !== table.view) return;
    const { column, descending } = sorting();
    const direction = descending ? "descending" : "ascending";
    titles.forEach((title, at) => (title.ariaSort = columns[at] === column ? direction : null));
    const matching = session.plan.operations.filter((item) => session.matches?.has(item) ?? true);
    list.show(sortedBy(matching, column, descending));
  }
  store.watch(["view", "find", "only", "heap", table.key], update);
  store.watch(["view", "line"], () => list.reveal());
  store.keepScroll(scroller);
  session.listed[table.view] = session.listing(() => list.items);
}
