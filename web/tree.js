// The plan as a collapsible tree.

/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { execBadge, findingMark, highlighted, markOf, sizeText } from "./badges.js";
import { byId, hit, make } from "./dom.js";
import { ItemList } from "./list.js";
import { ancestorsOf, isStatement, titleOf } from "./plan.js";
import { countOf, formatCount } from "./units.js";

/** A plan of more items starts with only its main program open. */
const OPEN_AT_FIRST = 400;
const DEEPEST_INDENT = 14;

export class Tree {
  /** @type {Set<Item>} */
  #closed = new Set();
  /** @type {Set<Item>} the same while a search opens the way to its matches */
  #closedInSearch = new Set();

  /** @param {Session} session */
  constructor(session) {
    const { plan, store } = session;
    const element = byId("tree");
    this.session = session;
    this.list = new ItemList(element, session, (item) => this.#row(item));
    if (plan.items.length > OPEN_AT_FIRST) this.#closed = new Set(plan.functions.slice(1));

    element.addEventListener("click", (event) => {
      if (hit(event, ".twisty")) this.#toggle(this.list.itemOf(event));
    });
    element.addEventListener("keydown", (event) => this.#key(event));
    byId("expand").addEventListener("click", () => this.#closeOnly([]));
    byId("collapse").addEventListener("click", () =>
      this.#closeOnly(plan.items.filter((item) => item.children.length)),
    );
    store.watch(["find", "only"], () => {
      this.#closedInSearch.clear();
      element.scrollTop = 0;
    });
    store.watch(["heap"], () => this.#update());
    store.watch(["find", "only", "line"], () => {
      for (let up = session.selected?.up; up; up = up.up) this.#folded.delete(up);
      this.#update();
      this.list.reveal();
    });
    store.watch(["view"], () => this.list.reveal());
    store.keep("closed", {
      read: () => [...this.#folded].map(({ index }) => index),
      restore: (/** @type {number[]} */ indices) =>
        this.#closeOnly(indices.flatMap((index) => plan.items[index] ?? [])),
    });
    store.keepScroll(element);
    session.listed.plan = session.listing(() => [...(session.matches ?? [])]);
  }

  get #folded() {
    return this.session.matches ? this.#closedInSearch : this.#closed;
  }

  /** @param {Item[]} items */
  #closeOnly(items) {
    this.#folded.clear();
    for (const item of items) this.#folded.add(item);
    this.#update();
  }

  /** @param {Item | undefined} item */
  #toggle(item) {
    if (item && !this.#folded.delete(item)) this.#folded.add(item);
    this.#update();
  }

  /** The matches and the selection, with the way to each; undefined for everything. */
  #wanted() {
    const { matches, selected } = this.session;
    if (!matches) return undefined;
    const wanted = new Set(selected ? [selected, ...ancestorsOf(selected)] : []);
    for (const match of matches) {
      /** @type {Item | undefined} */
      let item = match;
      for (; item && !wanted.has(item); item = item.up) wanted.add(item);
    }
    // A function or a block opens once it is selected.
    if (selected) {
      const { items } = this.session.plan;
      for (let at = selected.index + 1; items[at]?.depth > selected.depth; at++) {
        wanted.add(items[at]);
      }
    }
    return wanted;
  }

  #update() {
    const wanted = this.#wanted();
    let hiddenBelow = Infinity;
    const visible = this.session.plan.items.filter((item) => {
      if (item.depth > hiddenBelow) return false;
      hiddenBelow = this.#folded.has(item) ? item.depth : Infinity;
      return !wanted || wanted.has(item);
    });
    this.list.show(visible);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { session } = this;
    const item = session.selected;
    if (!item || event.altKey) return;
    const open = item.children.length > 0 && !this.#folded.has(item);
    /** @type {Item | undefined} */
    let next;
    if (event.key === "ArrowLeft" && !open) next = item.up;
    else if (event.key === "ArrowRight" && open) {
      next = this.list.items[this.list.items.indexOf(item) + 1];
    } else if (event.key === "Enter" && item.callee !== undefined) {
      session.select(session.plan.items[item.callee]);
    } else if (["ArrowLeft", "ArrowRight", "Enter", " "].includes(event.key)) this.#toggle(item);
    else return;
    event.preventDefault();
    if (next) session.stepTo(next);
  }

  /** @param {Item} item */
  #row(item) {
    const { session } = this;
    const holds = item.children.length > 0;
    const name = make("span", "name", ...highlighted(titleOf(item), session.words));
    if (item.text && item.lines) name.append(make("span", "aside", item.lines));
    name.title = titleOf(item);
    const row = make(
      "div",
      `kind-${item.kind}`,
      make("span", "guides"),
      make("span", holds ? "twisty" : "leaf"),
      name,
      markOf(item, this.#folded.has(item)),
      findingMark(session, item),
      ...(isStatement(item) ? this.#operationFacts(item) : this.#holderFacts(item)),
    );
    row.classList.toggle("context", session.matches?.has(item) === false);
    row.role = "treeitem";
    row.ariaLevel = `${item.depth + 1}`;
    if (holds) row.ariaExpanded = `${!this.#folded.has(item)}`;
    row.style.setProperty("--depth", `${Math.min(item.depth, DEEPEST_INDENT)}`);
    return row;
  }

  /** @param {Item} item */
  #operationFacts(item) {
    const { session } = this;
    const ordinary =
      item.kind === "assignment" || (session.execOf(item) === "CP" && !session.moveOf(item));
    return [
      !ordinary && execBadge(session, item),
      item.shape && make("span", "shape", item.shape),
      item.bytes !== undefined && make("span", "size", sizeText(item)),
    ];
  }

  /** @param {Item} item */
  #holderFacts(item) {
    if (!this.#folded.has(item) && item.up) return [];
    const { cluster } = this.session.plan.data;
    const { ops = 0, partial } = item;
    const { distributed } = this.session.countsOf(item);
    return [
      !item.up && item.tags && make("span", "size tagline", item.tags.join(", ")),
      distributed > 0 && make("span", "badge exec-spark", `${formatCount(distributed)} ${cluster}`),
      make("span", "size", partial ? `${formatCount(ops)}+ ops` : countOf(ops, "op")),
    ];
  }
}
