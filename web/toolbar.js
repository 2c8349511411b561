// Tabs, search and filters, and the keys that reach them.

/** @import { Session } from "./session.js" */
import { byId, findAll, hit, inputById } from "./dom.js";
import { FILTERS } from "./session.js";
import { formatCount } from "./units.js";

/** @param {Session} session */
function startTabs({ store }) {
  const tabs = findAll(byId("tabs"), "button");
  for (const tab of tabs) tab.addEventListener("click", () => store.go({ view: tab.dataset.view }));
  store.watch(["view"], () => {
    const current = tabs.find((tab) => tab.dataset.view === store.state.view) ?? tabs[0];
    for (const tab of tabs) tab.ariaCurrent = tab === current ? "page" : null;
    document.body.dataset.view = current.dataset.view;
  });
}

/**
 * Selects the next or the previous match, round and round.
 * @param {Session} session
 * @param {boolean} backwards
 */
function stepThroughMatches(session, backwards) {
  const matches = [...(session.matches ?? [])];
  const from = session.selected?.index;
  if (backwards) matches.reverse();
  const beyond = matches.find(
    ({ index }) => from !== undefined && (backwards ? index < from : index > from),
  );
  if (matches.length) session.stepTo(beyond ?? matches[0]);
}

/** @param {Session} session */
function startSearch(session) {
  const { store } = session;
  const box = inputById("search");
  box.addEventListener("input", () => {
    const { view } = store.state;
    if (view === "answer") store.go({ view: "plan", find: box.value });
    else store.adjust({ find: box.value });
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") stepThroughMatches(session, event.shiftKey);
    if (event.key === "ArrowDown") focusList();
    if (event.key === "Escape" && !box.value) box.blur();
  });
  store.watch(["find"], () => (box.value = store.state.find));
  store.watch(["find", "only", "heap"], () => {
    const count = session.matches?.size;
    const noun = count === 1 ? "match" : "matches";
    const where = session.plan.data.partial ? " in the part that this page holds" : "";
    byId("matches").textContent =
      count === undefined ? "" : `${formatCount(count)} ${noun}${where}`;
  });
}

function focusList() {
  findAll(document, ".list")
    .find((list) => list.clientHeight)
    ?.focus();
}

/** @param {Session} session */
function startFilters(session) {
  const { plan, store } = session;
  for (const chip of findAll(byId("filters"), "button")) {
    const name = chip.dataset.filter ?? "";
    chip.addEventListener("click", () => {
      const filters = new Set(session.filters);
      if (!filters.delete(name)) filters.add(name);
      store.go({ only: [...filters].join(",") });
    });
    store.watch(["only", "heap"], () => {
      const count = plan.items.filter((item) => FILTERS[name](item, session)).length;
      const pressed = session.filters.includes(name);
      chip.ariaPressed = `${pressed}`;
      chip.dataset.count = formatCount(count);
      chip.toggleAttribute("disabled", !count && !pressed);
      chip.hidden = name === "moved" && !session.movable.length;
    });
  }
}

/** @param {Session} session */
function startShortcuts(session) {
  const { store } = session;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    "/": () => inputById("search").select(),
    n: () => stepThroughMatches(session, false),
    N: () => stepThroughMatches(session, true),
    c: () => store.go({ view: "plan", graph: "calls" }),
    Escape: () => store.go(session.selected ? { line: "" } : { find: "", only: "" }),
  };
  findAll(byId("tabs"), "button").forEach((tab, at) => {
    actions[at + 1] = () => {
      tab.click();
      focusList();
    };
  });
  onShortcut((key) => actions[key]);
}

/**
 * Runs the action for a key that is pressed outside the search box and the help.
 * @param {(key: string) => (() => void) | undefined} actionFor
 */
export function onShortcut(actionFor) {
  addEventListener("keydown", (event) => {
    const action = actionFor(event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (hit(event, "#search, dialog")) return;
    event.preventDefault();
    action();
  });
}

/** @param {Session} session */
export function startToolbar(session) {
  startTabs(session);
  startSearch(session);
  startFilters(session);
  startShortcuts(session);
}
