// What the reader is looking at. It lives in the address's fragment, so that a link, a reload and
// the back button all bring it back.

const INITIAL_STATE = {
  /** "" for the one that suits the page and the selection. */
  view: "",
  /** The selection: a dump line, or "#" and an index for what has no line of its own. */
  line: "",
  /** What the graph draws: "calls", the number of a graph, or "" to follow the selection. */
  graph: "",
  /** In the script: "FILE:LINE" by their numbers, or a file alone; "" to follow the selection. */
  at: "",
  find: "",
  /** Names of filters, joined by commas. */
  only: "",
  /** In MB; "" for the heap that the plan was compiled with. */
  heap: "",
  /** The column that each table is sorted by, after a "-" if it descends. */
  sort: "",
  memorySort: "",
};

/** @typedef {typeof INITIAL_STATE} State */

const STATE_KEYS = /** @type {(keyof State)[]} */ (Object.keys(INITIAL_STATE));

/** @param {State} state */
function fragmentOf(state) {
  const given = STATE_KEYS.filter((key) => state[key]).map((key) => [key, state[key]]);
  return `#${new URLSearchParams(given)}`;
}

function stateInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const state = { ...INITIAL_STATE };
  for (const key of STATE_KEYS) state[key] = given.get(key) ?? state[key];
  return state;
}

/** @typedef {{read: () => any, restore: (value: any) => void}} Keepsake */

const SAVE_DELAY_MS = 200;

export class Store {
  state = stateInAddress();
  /** @type {{keys: (keyof State)[], update: () => void}[]} */
  #watchers = [];
  /** @type {Map<string, Keepsake>} */
  #kept = new Map();
  #saving = 0;

  constructor() {
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => {
      clearTimeout(this.#saving);
      this.#apply(stateInAddress());
      this.restore();
    });
    for (const type of ["scroll", "wheel", "pointerup", "keyup"]) {
      addEventListener(type, () => this.#saveSoon(), { capture: true, passive: true });
    }
    addEventListener("beforeunload", () => this.#save());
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
   * Keeps with each entry of the history what would clutter a link: a scroll position, a zoom.
   * @param {string} name
   * @param {Keepsake} keepsake its `read` gives undefined while there is nothing to keep
   */
  keep(name, keepsake) {
    this.#kept.set(name, keepsake);
  }

  /** @param {HTMLElement} scroller */
  keepScroll(scroller) {
    this.keep(`${scroller.id} scroll`, {
      read: () => (scroller.clientHeight ? scroller.scrollTop : undefined),
      restore: (top) => (scroller.scrollTop = top),
    });
  }

  restore() {
    for (const [name, { restore }] of this.#kept) {
      if (history.state?.[name] !== undefined) restore(history.state[name]);
    }
  }

  #save() {
    clearTimeout(this.#saving);
    const entries = [...this.#kept].map(([name, { read }]) => [name, read()]);
    history.replaceState(Object.fromEntries(entries), "");
  }

  #saveSoon() {
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => this.#save(), SAVE_DELAY_MS);
  }

  /**
   * A step that the back button undoes.
   * @param {Partial<State>} change
   */
  go(change) {
    this.#save();
    if (this.#apply({ ...this.state, ...change })) location.assign(this.fragment());
    this.#saveSoon();
  }

  /**
   * A small step, such as a typed letter, that should not fill the history.
   * @param {Partial<State>} change
   */
  adjust(change) {
    if (this.#apply({ ...this.state, ...change })) location.replace(this.fragment());
    this.#saveSoon();
  }

  /** @param {Partial<State>} [change] */
  fragment(change) {
    return fragmentOf({ ...this.state, ...change });
  }

  /**
   * Makes the element a link to that change of the state.
   * @param {HTMLAnchorElement} link
   * @param {() => Partial<State>} change asked when the link is followed
   */
  link(link, change) {
    link.href = this.fragment(change());
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(change());
    });
    return link;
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
