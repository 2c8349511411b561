// The plan as the reader has it now: what is selected, what matches, and what a new heap moves.

/** @import { Tally } from "./data.js" */
/** @import { Item, Plan } from "./plan.js" */
/** @import { State, Store } from "./state.js" */
import { make } from "./dom.js";
import { isDistributed, titleOf } from "./plan.js";
import { MEGABYTE, formatHeap } from "./units.js";

/** @type {Record<string, (item: Item, session: Session) => boolean>} */
const FILTERS = {
  distributed: (item, session) => Boolean(item.work) && isDistributed(session.execOf(item)),
  loop: (item) => Boolean(item.loops),
  unknown: (item) => item.bytes === null,
  findings: (item) => item.findings.length > 0,
  moved: (item, session) => Boolean(item.work) && session.moveOf(item) !== "",
};

export class Session {
  /** @type {Item | undefined} */
  selected;
  /** @type {Set<Item> | undefined} undefined without a search or a filter */
  matches;
  /** @type {number | undefined} in MB, if the reader chose one */
  heap;
  /** @type {Record<string, (() => Item[]) | undefined>} the matches that a view lists, in order */
  listed = {};
  /** As the state names it. */
  graphInSight = "";
  /** @type {string[]} */
  #searchTexts = [];

  /**
   * @param {Plan} plan
   * @param {Store} store
   * @param {string[]} views those that the page has
   */
  constructor(plan, store, views) {
    this.views = views;
    this.plan = plan;
    this.store = store;
    this.movable = plan.operations.filter((item) => item.localHeap);
    // These watchers are the first, so every pane sees their results.
    store.watch(["line"], () => (this.selected = plan.itemFor(store.state.line)));
    store.watch(["heap"], () => {
      const heap = Math.round(Number(store.state.heap));
      this.heap = heap > 0 && Number.isFinite(heap) && this.movable.length ? heap : undefined;
    });
    store.watch(["find", "only", "heap"], () => (this.matches = this.#findMatches()));
  }

  get view() {
    const { view, line } = this.store.state;
    if (this.views.includes(view)) return view;
    return line && !view ? "plan" : "answer";
  }

  /** In bytes, with the chosen heap; null if unknown. */
  get budget() {
    const { budget, budgetShare } = this.plan.data;
    return this.heap ? this.heap * MEGABYTE * budgetShare : budget;
  }

  get filters() {
    return this.store.state.only.split(",").filter((name) => Object.hasOwn(FILTERS, name));
  }

  get words() {
    return this.store.state.find.toLowerCase().split(/\s+/).filter(Boolean);
  }

  #findMatches() {
    const { words, filters, plan } = this;
    if (!words.length && !filters.length) return undefined;
    /** @type {(item: Item, word: string) => boolean} */
    const has = (item, word) => this.#searchText(item).includes(word);
    const tests = [
      ...filters.map(
        (name) => (/** @type {Item} */ item) => item.kind === "op" && FILTERS[name](item, this),
      ),
      ...words.map((word) => {
        const atLine = /^@\d+$/.test(word) && plan.itemAt(Number(word.slice(1)));
        return (/** @type {Item} */ item) => (atLine ? item === atLine : has(item, word));
      }),
    ];
    return new Set(plan.items.filter((item) => tests.every((test) => test(item))));
  }

  /** @param {Item} item */
  #searchText(item) {
    const operator = this.plan.operatorOf(item);
    const words = () => [titleOf(item), operator?.name, operator?.summary, item.exec, item.shape];
    return (this.#searchTexts[item.index] ??= words().join("\n").toLowerCase());
  }

  /**
   * Where the chosen heap moves an operation to, if anywhere.
   * @param {Item} item
   * @returns {"" | "local" | "distributed"}
   */
  moveOf(item) {
    if (!this.heap || !item.localHeap) return "";
    const local = this.heap >= item.localHeap;
    if (local !== isDistributed(item.exec)) return "";
    return local ? "local" : "distributed";
  }

  /** @param {Item} item */
  execOf(item) {
    const move = this.moveOf(item);
    if (!move) return item.exec;
    return move === "local" ? "CP" : this.plan.data.cluster;
  }

  /**
   * Why it runs where it does, with the chosen heap.
   * @param {Item} item
   */
  reasonOf(item) {
    if (!this.heap || !item.localHeap) return item.reason;
    const needed = formatHeap(item.localHeap);
    return this.heap >= item.localHeap ? `fits from ${needed}` : `needs a heap of ${needed}`;
  }

  /**
   * The counts of the plan, a function or a block for the chosen heap.
   * @param {Tally} tally
   */
  countsOf({ distributed = 0, steps }) {
    const step = this.heap ? steps?.findLast(([from]) => from <= (this.heap ?? 0)) : undefined;
    return { distributed: step?.[1] ?? distributed, moved: step?.[2] ?? 0 };
  }

  /**
   * The change of state that shows an item, in the current view if that can.
   * @param {Item} item
   * @returns {Partial<State>}
   */
  visit(item) {
    const isTable = this.view === "operations" || this.view === "memory";
    const view = isTable && item.kind === "op" ? this.view : "plan";
    return { view, line: this.plan.keyOf(item), graph: "" };
  }

  /** The change of state that clears the selection, and leaves the rest in sight. */
  deselect() {
    return { view: this.view, line: "", graph: this.graphInSight };
  }

  /** @param {Item} item */
  select(item) {
    this.store.go(this.visit(item));
  }

  /**
   * Selects without a new entry in the history, as when stepping with the keyboard.
   * @param {Item} item
   */
  stepTo(item) {
    this.store.adjust(this.visit(item));
  }

  /**
   * @param {Item} item
   * @param {string} [text]
   * @param {string} [classes]
   */
  linkTo(item, text = titleOf(item), classes = "") {
    return this.store.link(make("a", classes, text), () => this.visit(item));
  }
}
