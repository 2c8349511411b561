// Search and filters, and the keys that reach them.

/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { byId, findAll, hit, inputById } from "./dom.js";
import { formatCount } from "./units.js";
import { focusView } from "./views.js";

/**
 * Selects the next or the previous match, round and round.
 * @param {Session} session
 * @param {boolean} backwards
 */
function stepThroughMatches(session, backwards) {
  if (session.matches) session.listed[session.view]?.step(backwards);
}

/** @param {Session} session */
function startSearch(session) {
  const { store } = session;
  const box = inputById("search");
  box.addEventListener("input", () => {
    if (session.listed[session.view]) store.adjust({ find: box.value });
    else store.go({ view: session.script?.data.exact ? "script" : "plan", find: box.value });
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") stepThroughMatches(session, event.shiftKey);
    if (event.key === "ArrowDown") focusView();
    if (event.key === "Escape" && !box.value) focusView();
  });
  store.watch(["find"], () => (box.value = store.state.find));
  store.watch(["view", "at", "find", "only", "heap"], () => {
    const listing = session.listed[session.view];
    const count = session.matches && listing?.count();
    const nouns = listing?.noun ? [listing.noun, `${listing.noun}s`] : ["match", "matches"];
    const noun = nouns[count === 1 ? 0 : 1];
    const where = session.plan.data.partial ? " in the part that this page holds" : "";
    byId("matches").textContent =
      count === undefined ? "" : `${formatCount(count)} ${noun}${where}`;
  });
}

/** @param {Session} session */
function startFilters(session) {
  const { plan, store } = session;
  /** @param {Item} item */
  const isMended = ({ findings }) => findings.length > 0 && !session.holding(findings).length;
  /** @type {() => Record<string, number>} */
  const counts = () => ({
    ...session.countsOf(plan.data),
    loop: plan.data.inLoops,
    unknown: plan.data.ofUnknownSize,
    findings: plan.data.withFindings - plan.items.filter(isMended).length,
  });
  for (const chip of findAll(byId("filters"), "button")) {
    const name = chip.dataset.filter ?? "";
    chip.addEventListener("click", () => {
      const filters = new Set(session.filters);
      if (!filters.delete(name)) filters.add(name);
      store.go({ only: [...filters].join(",") });
    });
    store.watch(["only", "heap"], () => {
      const count = counts()[name];
      const pressed = session.filters.includes(name);
      chip.ariaPressed = `${pressed}`;
      chip.dataset.count = formatCount(count);
      chip.toggleAttribute("disabled", !count && !pressed);
      chip.hidden = name === "moved" && !plan.data.steps;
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
    Escape: () =>
      store.go(
        session.selected || session.place?.[1] ? session.deselect() : { find: "", only: "" },
      ),
  };
  findAll(byId("tabs"), "button:not([hidden])").forEach((tab, at) => {
    actions[at + 1] = () => tab.click();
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
  startSearch(session);
  startFilters(session);
  startShortcuts(session);
}
