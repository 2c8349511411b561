// A picture that can be panned and zoomed with a mouse, fingers or keys.

/** @import { Picture } from "./picture.js" */
import { clamp, fill, hit, make, makeButton } from "./dom.js";
import { Minimap } from "./minimap.js";

const MAX_ZOOM = 4;
/** Below this, labels cannot be read. */
const READABLE_ZOOM = 0.6;
const MARGIN = 20;
/** A pointer that moves less is clicking. */
const DRAG_DISTANCE = 4;

export class Viewport {
  #stage = make("div", "stage");
  #minimap = new Minimap((x, y) => {
    const { clientWidth, clientHeight } = this.frame;
    this.#pan(
      clientWidth / 2 - x * this.#zoom - this.#x,
      clientHeight / 2 - y * this.#zoom - this.#y,
    );
  });
  #x = 0;
  #y = 0;
  #zoom = 1;
  #width = 1;
  #height = 1;
  /** Until the reader moves it, the picture is placed anew when the frame's size changes. */
  #untouched = true;
  /** @type {Element | undefined} */
  #focus;
  /** @type {Element | undefined} */
  #start;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  #dragged = 0;

  /** @type {Record<string, (() => void) | undefined>} by key */
  zoomActions = {
    "+": () => this.#zoomAtCentre(1.4),
    "=": () => this.#zoomAtCentre(1.4),
    "-": () => this.#zoomAtCentre(1 / 1.4),
    0: () => this.#fit(),
  };

  /** For Store.keep(). */
  position = {
    read: () => (this.frame.clientWidth ? [this.#x, this.#y, this.#zoom] : undefined),
    restore: (/** @type {number[]} */ [x, y, zoom]) => {
      this.#untouched = false;
      this.#focus = undefined;
      this.#move(x, y, zoom);
    },
  };

  /**
   * @param {HTMLElement} frame
   * @param {boolean} inPage the wheel alone scrolls the page around it
   */
  constructor(frame, inPage) {
    this.frame = frame;
    frame.classList.add("viewport");
    frame.tabIndex = 0;
    const controls = make(
      "div",
      "zoom",
      makeButton("", "+", () => this.#zoomAtCentre(1.4), "Zoom in (+)"),
      makeButton("", "−", () => this.#zoomAtCentre(1 / 1.4), "Zoom out (−)"),
      makeButton("fit", "Fit", () => this.#fit(), "Fit the whole graph (0)"),
    );
    frame.append(this.#stage, this.#minimap.element, controls);
    frame.addEventListener("wheel", (event) => this.#wheel(event, inPage), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      frame.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
    new ResizeObserver(() => {
      if (this.#untouched) this.#place();
      this.reveal(this.#focus);
    }).observe(frame);
  }

  /** @param {Picture | undefined} picture */
  show(picture) {
    this.#start = picture?.start;
    this.#focus = undefined;
    fill(this.#stage, picture?.svg);
    if (!picture) return this.#minimap.frame(undefined);
    ({ width: this.#width, height: this.#height } = picture.svg.viewBox.baseVal);
    this.#minimap.show(picture.data);
    this.#untouched = true;
    this.#place();
  }

  /**
   * Brings a part of the picture into sight, large enough to read.
   * @param {Element | undefined} part
   */
  reveal(part) {
    this.#focus = part;
    if (!part || !this.frame.clientWidth) return;
    if (this.#untouched && this.#zoom < READABLE_ZOOM) this.#move(0, 0, 0.9);
    this.#bringIn(part);
  }

  /** @param {Element} part */
  #bringIn(part) {
    const frame = this.frame.getBoundingClientRect();
    const box = part.getBoundingClientRect();
    /** @type {(start: number, size: number, room: number, whole: number) => number} */
    const shift = (start, size, room, whole) => {
      const clearance = whole * this.#zoom > room ? room / 8 : 0;
      if (start >= clearance && start + size <= room - clearance) return 0;
      return Math.max(MARGIN, (room - size) / 2) - start;
    };
    /** @type {(offset: number, room: number, whole: number) => number} leaves no room unused */
    const snug = (offset, room, whole) => {
      const spare = room - whole * this.#zoom;
      return spare >= 2 * MARGIN ? spare / 2 : clamp(offset, spare - MARGIN, MARGIN);
    };
    const across = shift(box.left - frame.left, box.width, frame.width, this.#width);
    const down = shift(box.top - frame.top, box.height, frame.height, this.#height);
    this.#move(
      across || this.#untouched ? snug(this.#x + across, frame.width, this.#width) : this.#x,
      down || this.#untouched ? snug(this.#y + down, frame.height, this.#height) : this.#y,
      this.#zoom,
    );
  }

  /** The zoom at which all of it shows. */
  get #fittingZoom() {
    const { clientWidth, clientHeight } = this.frame;
    const across = (clientWidth - 2 * MARGIN) / this.#width;
    return clamp(Math.min(across, (clientHeight - 2 * MARGIN) / this.#height), 0.01, 1.3);
  }

  /** Whole if that can be read; else as wide as the frame, from the top. */
  #place() {
    const across = (this.frame.clientWidth - 2 * MARGIN) / this.#width;
    const fitting = this.#fittingZoom;
    this.#centre(fitting >= READABLE_ZOOM ? fitting : clamp(across, fitting, 1));
    if (!this.#start || !this.frame.clientWidth) return;
    if (this.#zoom < READABLE_ZOOM) this.#move(MARGIN, MARGIN, READABLE_ZOOM + 0.1);
    this.#bringIn(this.#start);
  }

  #fit() {
    this.#untouched = false;
    this.#centre(this.#fittingZoom);
  }

  /** @param {number} zoom */
  #centre(zoom) {
    const { clientWidth, clientHeight } = this.frame;
    const top = Math.max(MARGIN, (clientHeight - this.#height * zoom) / 2);
    this.#move((clientWidth - this.#width * zoom) / 2, top, zoom);
  }

  /**
   * Some of the picture always stays in the frame.
   * @param {number} x
   * @param {number} y
   * @param {number} zoom
   */
  #move(x, y, zoom) {
    const [width, height] = [this.#width * zoom, this.#height * zoom];
    const kept = 3 * MARGIN;
    this.#x = clamp(x, kept - width, this.frame.clientWidth - kept);
    this.#y = clamp(y, kept - height, this.frame.clientHeight - kept);
    this.#zoom = zoom;
    Object.assign(this.#stage.style, {
      transform: `translate(${this.#x}px, ${this.#y}px)`,
      width: `${width}px`,
      height: `${height}px`,
    });
    const { clientWidth, clientHeight } = this.frame;
    const sight = {
      x: -this.#x / zoom,
      y: -this.#y / zoom,
      width: clientWidth / zoom,
      height: clientHeight / zoom,
    };
    this.#minimap.frame(zoom > 1.4 * this.#fittingZoom ? sight : undefined);
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  #pan(across, down) {
    this.#untouched = false;
    this.#move(this.#x + across, this.#y + down, this.#zoom);
  }

  /**
   * @param {number} factor
   * @param {number} clientX the point that stays where it is
   * @param {number} clientY
   */
  #zoomAt(factor, clientX, clientY) {
    const frame = this.frame.getBoundingClientRect();
    const [x, y] = [clientX - frame.left, clientY - frame.top];
    const zoom = clamp(this.#zoom * factor, this.#fittingZoom / 2, MAX_ZOOM);
    const growth = zoom / this.#zoom;
    this.#untouched = false;
    this.#move(x - (x - this.#x) * growth, y - (y - this.#y) * growth, zoom);
  }

  /** @param {number} factor */
  #zoomAtCentre(factor) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    this.#zoomAt(factor, left + width / 2, top + height / 2);
  }

  /**
   * @param {WheelEvent} event
   * @param {boolean} inPage
   */
  #wheel(event, inPage) {
    if (inPage && !event.ctrlKey && !event.metaKey && document.activeElement !== this.frame) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small steps with the control key.
    const exponent = clamp(-pixels * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3);
    this.#zoomAt(Math.exp(exponent), event.clientX, event.clientY);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = 60;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ...this.zoomActions,
      ArrowLeft: () => this.#pan(step, 0),
      ArrowRight: () => this.#pan(-step, 0),
      ArrowUp: () => this.#pan(0, step),
      ArrowDown: () => this.#pan(0, -step),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || hit(event, "button")) return;
    this.#pointers.set(event.pointerId, event);
    this.#dragged = 0;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    this.#pointers.set(event.pointerId, event);
    const [across, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    this.#dragged += Math.hypot(across, down);
    if (this.#dragged < DRAG_DISTANCE) return;
    // Capturing also keeps the click at the end of the drag from reaching a node.
    this.frame.setPointerCapture(event.pointerId);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (!other) return this.#pan(across, down);
    /** @param {PointerEvent} finger */
    const span = (finger) =>
      Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    this.#zoomAt(span(event) / span(before), other.clientX, other.clientY);
  }
}
