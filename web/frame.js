// What surrounds the content: the theme, the help and the sizes of the panes.

import { byId, clamp, findAll } from "./dom.js";
import { onShortcut } from "./toolbar.js";

const THEME_KEY = "explain-theme";

/**
 * A sandbox or a private window may deny the page its storage; the theme then lasts until a reload.
 * @param {(storage: Storage) => void} action
 */
function withStorage(action) {
  try {
    action(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** Follows the system until the reader chooses. */
function switchTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, style.colorScheme));
}

/** @param {HTMLElement} splitter between the tree and the graph */
function startSplitter(splitter) {
  const view = byId("plan-view");
  /** @param {number} clientX */
  const moveTo = (clientX) => {
    const { left, width } = view.getBoundingClientRect();
    const percent = Math.round(clamp((100 * (clientX - left)) / width, 15, 85));
    view.style.setProperty("--split", `${percent}%`);
    splitter.ariaValueNow = `${percent}`;
  };
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) moveTo(event.clientX);
  });
  splitter.addEventListener("keydown", (event) => {
    const { left } = splitter.getBoundingClientRect();
    if (event.key === "ArrowLeft") moveTo(left - 40);
    if (event.key === "ArrowRight") moveTo(left + 40);
  });
}

export function startFrame() {
  const help = /** @type {HTMLDialogElement} */ (byId("help"));
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = { t: switchTheme, "?": () => help.showModal() };
  withStorage((storage) => {
    document.documentElement.style.colorScheme = storage.getItem(THEME_KEY) ?? "";
  });
  byId("title").textContent = document.title;
  byId("theme").addEventListener("click", switchTheme);
  byId("open-help").addEventListener("click", () => help.showModal());
  help.addEventListener("click", () => help.close());
  onShortcut((key) => actions[key]);
  startSplitter(byId("splitter"));
  // A narrow window shows the tree or the graph, not both.
  for (const button of findAll(document, ".swap")) {
    button.addEventListener("click", () => byId("plan-view").classList.toggle("shows-graph"));
  }
  document.body.classList.add("live");
}
