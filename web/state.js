// What the reader is looking at. It lives in the address's fragment, so that a link, a reload and
// the back button all bring it back.

const INITIAL_STATE = {
  view: "answer",
  /** The selection: a dump line, or "#" and an index for what has no line of its own. */
  line: "",
  /** What the graph draws: "calls", an item as in `line`, or "" to follow the selection. */
  graph: "",
  find: "",
  /** Names of filters, joined by commas. */
  only: "",
  /** In MB; "" for the heap that the plan was compiled with. */
  heap: "",
};

/** @typedef {typeof INITIAL_STATE} State */

const STATE_KEYS = /** @type {(keyof State)[]} */ (Object.keys(INITIAL_STATE));

/** @param {State} state */
function fragmentOf(state) {
  const changed = STATE_KEYS.filter((key) => state[key] !== INITIAL_STATE[key]);
  return `#${new URLSearchParams(changed.map((key) => [key, state[key]]))}`;
}

/** @returns {State} */
function stateInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const state = { ...INITIAL_STATE };
  if (given.has("line")) state.view = "plan";
  for (const key of STATE_KEYS) state[key] = given.get(key) ?? state[key];
  return state;
}

export class Store {
  state = stateInAddress();
  /** @type {{keys: (keyof State)[], update: () => void}[]} */
  #watchers = [];

  constructor() {
    addEventListener("hashchange", () => this.#apply(stateInAddress()));
  }

  /**
   * Calls `update` now, and whenever one of `keys` changes.
   * @param {(keyof State)[]} keys
   * @param {() => void} update
   */
  watch(keys, update) {
    this.#watchers.push({ keys, update });
    update();
  }

  /**
   * A step that the back button undoes.
   * @param {Partial<State>} change
   */
  go(change) {
    if (this.#apply({ ...this.state, ...change })) location.assign(this.fragment());
  }

  /**
   * A small step, such as a typed letter, that should not fill the history.
   * @param {Partial<State>} change
   */
  adjust(change) {
    if (this.#apply({ ...this.state, ...change })) location.replace(this.fragment());
  }

  /** @param {Partial<State>} [change] */
  fragment(change) {
    const state = { ...this.state, ...change };
    // A line alone opens the plan, so the answer has to be named beside one.
    return fragmentOf(state) + (state.line && state.view === "answer" ? "&view=answer" : "");
  }

  /** @param {State} state */
  #apply(state) {
    const changed = STATE_KEYS.filter((key) => state[key] !== this.state[key]);
    this.state = state;
    for (const { keys, update } of this.#watchers) {
      if (keys.some((key) => changed.includes(key))) update();
    }
    return changed.length > 0;
  }
}
