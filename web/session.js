// The plan as the reader has it now: what is selected, what matches, and what a new heap moves.

/** @import { Item, Plan } from "./plan.js" */
/** @import { Store } from "./state.js" */
import { make } from "./dom.js";
import { isDistributed, titleOf } from "./plan.js";
import { MEGABYTE } from "./units.js";

/** @type {Record<string, (item: Item, session: Session) => boolean>} */
export const FILTERS = {
  distributed: (item, session) => isDistributed(session.execOf(item)),
  loop: (item) => item.kind === "op" && Boolean(item.loops),
  unknown: (item) => item.bytes === null,
  findings: (item) => item.findings.length > 0,
  moved: (item, session) => session.moveOf(item) !== "",
};

export class Session {
  /** @type {Item | undefined} */
  selected;
  /** @type {Set<Item> | undefined} undefined without a search or a filter */
  matches;
  /** @type {number | undefined} in MB, if the reader chose one */
  heap;
  /** @type {string[]} */
  #searchTexts = [];

  /**
   * @param {Plan} plan
   * @param {Store} store
   */
  constructor(plan, store) {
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
      ...filters.map((name) => (/** @type {Item} */ item) => FILTERS[name](item, this)),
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
   * The distributed operations in a function or a block, with the chosen heap.
   * @param {Item} holder
   */
  distributedIn(holder) {
    let count = holder.distributed;
    for (const item of this.heap ? this.movable : []) {
      const move = item.line >= holder.line && item.line <= (holder.last ?? 0) && this.moveOf(item);
      if (move) count += move === "local" ? -1 : 1;
    }
    return count;
  }

  /**
   * The change of state that shows an item, in the current view if that can.
   * @param {Item} item
   */
  visit(item) {
    const { view } = this.store.state;
    const stays = view !== "answer" && item.kind === "op";
    return { view: stays ? view : "plan", line: this.plan.keyOf(item), graph: "" };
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
    const link = make("a", classes, text);
    link.href = `#${new URLSearchParams({ line: this.plan.keyOf(item) })}`;
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.select(item);
    });
    return link;
  }
}
