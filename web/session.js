// The plan as the reader has it now: what is selected, what matches, and what a new heap moves.

/** @import { Finding, Place, Tally } from "./data.js" */
/** @import { Item, Plan } from "./plan.js" */
/** @import { State, Store } from "./state.js" */
import { make } from "./dom.js";
import { isDistributed, titleOf } from "./plan.js";
import { Script } from "./script.js";
import { MEGABYTE, formatHeap } from "./units.js";

/** @type {Record<string, (item: Item, session: Session) => boolean>} */
const FILTERS = {
  distributed: (item, session) => Boolean(item.work) && isDistributed(session.execOf(item)),
  loop: (item) => Boolean(item.loops),
  unknown: (item) => item.bytes === null,
  findings: (item, session) => session.holding(item.findings).length > 0,
  moved: (item, session) => Boolean(item.work) && session.moveOf(item) !== "",
};

/**
 * The matches that a view lists.
 * @typedef {object} Listing
 * @property {string} [noun] what they are, unless they are items
 * @property {() => number} count
 * @property {(backwards: boolean) => void} step selects the next, round and round
 */

export class Session {
  /** @type {Item | undefined} */
  selected;
  /** @type {Set<Item> | undefined} undefined without a search or a filter */
  matches;
  /** @type {number | undefined} in MB, if the reader chose one */
  heap;
  /** @type {Record<string, Listing | undefined>} by view */
  listed = {};
  /** As the state names it. */
  graphInSight = "";
  /** @type {string[]} */
  #searchTexts = [];

  /**
   * @param {Plan} plan
   * @param {Store} store
   */
  constructor(plan, store) {
    this.script = plan.data.script && new Script(plan, plan.data.script);
    this.views = ["answer", "plan", "operations", "memory", "findings"];
    if (this.script) this.views.push("script");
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
    const { view, line, at } = this.store.state;
    if (this.views.includes(view)) return view;
    if (view) return "answer";
    if (line) return this.selected?.source && this.script?.data.exact ? "script" : "plan";
    return this.script && (at || this.script.data.opensFirst) ? "script" : "answer";
  }

  /**
   * The selected lines of the script. A loop or a function is selected by its first.
   * @returns {Place | undefined}
   */
  get place() {
    const named = this.script?.placeAt(this.store.state.at);
    const source = this.selected?.source;
    if (named || !source) return named;
    const isWhole = this.selected?.children.length && this.selected.kind !== "generic";
    return isWhole ? [source[0], source[1], source[1]] : source;
  }

  /**
   * For a view that lists items.
   * @param {() => Item[]} list its matches, in its order
   * @returns {Listing}
   */
  listing(list) {
    /** @param {boolean} backwards */
    const step = (backwards) => {
      const { selected } = this;
      const matches = list();
      let at = selected ? matches.indexOf(selected) : -1;
      // In the order of the plan, a selection that is no match still lies between two.
      if (at < 0 && selected && this.view === "plan") {
        at = matches.findLastIndex(({ index }) => index < selected.index) + Number(backwards);
      } else if (at < 0 && backwards) at = 0;
      const next = matches.at((at + (backwards ? -1 : 1)) % matches.length);
      if (next) this.stepTo(next);
    };
    return { count: () => list().length, step };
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
    const has = (item, word) =>
      this.#searchText(item).includes(word) ||
      this.holding(item.findings).some(({ id, title }) =>
        `${id} ${title}`.toLowerCase().includes(word),
      );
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
    const words = () => [
      titleOf(item),
      item.said,
      operator?.name,
      operator?.summary,
      item.exec,
      item.shape,
    ];
    return (this.#searchTexts[item.index] ??= words().join("\n").toLowerCase());
  }

  /**
   * Those that hold with the chosen heap.
   * @param {Finding[]} findings
   */
  holding(findings) {
    return findings.filter(({ goneFrom = Infinity, latent }) =>
      this.heap ? this.heap < goneFrom : !latent,
    );
  }

  /**
   * Where the chosen heap moves an operation to, if anywhere.
   * @param {Item} item
   * @returns {"" | "local" | "distributed"}
   */
  moveOf(item) {
    if (!this.heap || !item.localHeap) return "";
    const local = this.heap >= item.localHeap;
    if (local !== isDistributed(this.#execWhenRun(item))) return "";
    return local ? "local" : "distributed";
  }

  /** @param {Item} item */
  execOf(item) {
    const move = this.moveOf(item);
    if (!move) return this.heap ? this.#execWhenRun(item) : item.exec;
    return move === "local" ? "CP" : this.plan.data.cluster;
  }

  /** @param {Item} item */
  #execWhenRun({ exec, movesWhenRun }) {
    if (!movesWhenRun) return exec;
    return isDistributed(exec) ? "CP" : this.plan.data.cluster;
  }

  /**
   * Why it runs where it does, with the chosen heap.
   * @param {Item} item
   */
  reasonOf(item) {
    if (!this.heap) return item.reason;
    if (!item.localHeap && item.movesWhenRun) return "once it is recompiled";
    if (!item.localHeap) return item.reason && `as compiled: ${item.reason}`;
    const needed = formatHeap(item.localHeap);
    return this.heap >= item.localHeap ? `fits from ${needed}` : `needs a heap of ${needed}`;
  }

  /**
   * The counts of the plan, a function or a block for the chosen heap.
   * @param {Tally} tally
   */
  countsOf({ distributed = 0, distributedWhenRun = distributed, steps }) {
    const step = this.heap ? steps?.findLast(([from]) => from <= (this.heap ?? 0)) : undefined;
    return {
      distributed: step?.[1] ?? (this.heap ? distributedWhenRun : distributed),
      moved: step?.[2] ?? 0,
    };
  }

  /**
   * The change of state that shows an item, in the current view if that can.
   * @param {Item} item
   * @returns {Partial<State>}
   */
  visit(item) {
    const change = { view: "plan", line: this.plan.keyOf(item), graph: "", at: "" };
    const { view } = this;
    if (view === "operations" || view === "memory")
      return item.kind === "op" ? { ...change, view } : change;
    const prefersScript = view === "script" || (view !== "plan" && this.script?.data.exact);
    if (!prefersScript || !item.source) return change;
    const staysInBuiltin = view === "script" && item.written && item.written[0] === this.place?.[0];
    return {
      ...change,
      view: "script",
      at: staysInBuiltin ? item.written?.slice(0, 2).join(":") : "",
    };
  }

  /**
   * The change of state that shows a line of the script, and selects what stands for it.
   * @param {number} file
   * @param {number} line
   * @returns {Partial<State>}
   */
  visitLine(file, line) {
    const lead = this.script?.leadAt(file, line);
    return {
      view: "script",
      at: `${file}:${line}`,
      line: lead ? this.plan.keyOf(lead) : "",
      graph: "",
    };
  }

  /** The change of state that clears the selection, and leaves the rest in sight. */
  deselect() {
    return {
      view: this.view,
      line: "",
      graph: this.graphInSight,
      at: this.place && this.place[0] !== this.script?.firstFile ? `${this.place[0]}` : "",
    };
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
