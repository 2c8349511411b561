// The tabs, the view that they choose, and where the keyboard's focus goes.

/** @import { Session } from "./session.js" */
import { byId, findAll } from "./dom.js";

/** Where keys should arrive in the view that is shown. */
export function focusView() {
  findAll(document, "#answer, #findings, .list, #graph")
    .find((element) => element.checkVisibility())
    ?.focus({ preventScroll: true });
}

/**
 * Comes before the panes, which measure themselves when the view changes.
 * @param {Session} session
 */
export function startViews(session) {
  const { store } = session;
  const tabs = findAll(byId("tabs"), "button");
  for (const tab of tabs) {
    tab.hidden = !session.views.includes(tab.dataset.view ?? "");
    tab.addEventListener("click", () => {
      store.go({ view: tab.dataset.view });
      focusView();
    });
  }
  store.watch(["view", "line", "at"], () => {
    const { view } = session;
    for (const tab of tabs) tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
    document.body.dataset.view = view;
    byId("answer").hidden = view !== "answer";
    byId("findings").hidden = view !== "findings";
    byId("explorer").hidden = view === "answer" || view === "findings";
  });
}

/**
 * Comes after the panes: a step may hide or replace the link that took it.
 * @param {Session} session
 */
export function keepFocus({ store }) {
  store.watch(["view", "line", "graph", "at", "only"], () => {
    const focused = document.activeElement;
    if (!focused || focused === document.body || !focused.checkVisibility()) focusView();
  });
}
