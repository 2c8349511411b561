// A list of items that has elements only for the rows in sight, so that its length does not matter.

/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { clamp, fill, hit, make } from "./dom.js";

const ROW_HEIGHT = 26; // as .row in explorer.css
const SPARE_ROWS = 8;

export class ItemList {
  /** @type {Item[]} */
  items = [];
  #body = make("div", "rows");
  #shown = "";
  /** When it was last drawn. */
  #height = 0;

  /**
   * @param {HTMLElement} scroller
   * @param {Session} session
   * @param {(item: Item) => HTMLElement} makeRow
   */
  constructor(scroller, session, makeRow) {
    this.scroller = scroller;
    this.session = session;
    this.makeRow = makeRow;
    this.#body.role = "presentation";
    scroller.append(this.#body);
    scroller.addEventListener("scroll", () => this.#draw());
    scroller.addEventListener("keydown", (event) => this.#step(event));
    scroller.addEventListener("click", (event) => {
      const item = this.itemOf(event);
      if (item && !hit(event, ".twisty")) session.select(item);
    });
    // A pane that shrinks, as when the details open below it, must not cover the selection.
    new ResizeObserver(() => {
      if (scroller.clientHeight < this.#height) this.reveal();
      this.#draw();
    }).observe(scroller);
  }

  /** @param {Event} event */
  itemOf(event) {
    const row = hit(event, ".row");
    return row ? this.session.plan.items[Number(row.getAttribute("data-item"))] : undefined;
  }

  /** @param {Item[]} items */
  show(items) {
    this.items = items;
    this.#body.style.height = `${items.length * ROW_HEIGHT}px`;
    this.scroller.classList.toggle("empty", !items.length);
    this.#shown = "";
    this.#draw();
  }

  get #position() {
    return this.session.selected ? this.items.indexOf(this.session.selected) : -1;
  }

  /** Scrolls the selection into sight: by a row if it is that near, else to the middle. */
  reveal() {
    const { scrollTop, clientHeight } = this.scroller;
    const top = this.#position * ROW_HEIGHT;
    const nearest = clamp(scrollTop, top + ROW_HEIGHT - clientHeight, top);
    if (top >= 0 && clientHeight) {
      const near = Math.abs(nearest - scrollTop) <= ROW_HEIGHT;
      this.scroller.scrollTop = near ? nearest : top - clientHeight / 2;
    }
    this.#shown = "";
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight, id } = this.scroller;
    this.#height = clientHeight;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    if (this.#shown === `${first}-${end}`) return;
    this.#shown = `${first}-${end}`;
    this.scroller.removeAttribute("aria-activedescendant");
    const rows = this.items.slice(first, end).map((item, at) => {
      const row = this.makeRow(item);
      const selected = item === this.session.selected;
      row.classList.add("row");
      row.id = `${id}-${item.index}`;
      row.dataset.item = `${item.index}`;
      row.ariaSelected = `${selected}`;
      row.style.top = `${(first + at) * ROW_HEIGHT}px`;
      if (selected) this.scroller.setAttribute("aria-activedescendant", row.id);
      return row;
    });
    fill(this.#body, ...rows);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const page = Math.floor(this.scroller.clientHeight / ROW_HEIGHT) - 1;
    const all = this.items.length;
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: all,
      Home: -all,
    };
    const step = steps[event.key];
    if (!step || !all) return;
    event.preventDefault();
    this.session.stepTo(this.items[clamp(this.#position + step, 0, all - 1)]);
  }
}
