// A quantity in steps, with a limit across it.

/** @import { ChartData } from "./data.js" */
/** @import { Session } from "./session.js" */
import { clamp, fill, make, makeSvg } from "./dom.js";
import { formatBytes } from "./units.js";

const PLOT = { left: 62, right: 12, top: 22, bottom: 24, height: 220 };

/**
 * Round values from 0 up to `top`.
 * @param {number} top
 * @param {boolean} inBytes
 */
function ticksUpTo(top, inBytes) {
  const unit = inBytes ? 1024 ** Math.floor(Math.log2(Math.max(1, top / 2)) / 10) : 1;
  const power = 10 ** Math.floor(Math.log10(top / unit / 5)) * unit;
  const step = [1, 2, 5].map((factor) => factor * power).find((s) => top / s <= 5) ?? 10 * power;
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, at) => at * step);
}

export class Chart {
  #svg = makeSvg("svg", { height: PLOT.height, role: "img", tabindex: 0 });
  #cursor = makeSvg("rect", { class: "cursor", y: PLOT.top, width: 0 });
  #reading = make("div", "reading");
  #position = 0;

  /**
   * @param {HTMLElement} figure
   * @param {ChartData} data
   * @param {Session | undefined} session
   */
  constructor(figure, data, session) {
    this.data = data;
    this.session = session;
    this.limit = data.limit;
    this.limitLabel = data.limitLabel;
    this.peak = data.points.reduce((most, [value]) => Math.max(most, value), 0);
    this.#svg.ariaLabel = data.title;
    this.#cursor.setAttribute("height", `${PLOT.height - PLOT.top - PLOT.bottom}`);
    fill(figure, make("figcaption", "", data.title), this.#svg, this.#reading);
    this.#svg.addEventListener("pointermove", (event) => this.#point(this.#indexAt(event)));
    this.#svg.addEventListener("pointerleave", () => this.rest());
    this.#svg.addEventListener("click", (event) => this.#open(this.#indexAt(event)));
    this.#svg.addEventListener("keydown", (event) => {
      if (event.key === "ArrowLeft") this.#point(this.#position - 1);
      if (event.key === "ArrowRight") this.#point(this.#position + 1);
      if (event.key === "Enter") this.#open(this.#position);
    });
    new ResizeObserver(() => this.draw()).observe(figure);
  }

  get #stepWidth() {
    return (this.#svg.clientWidth - PLOT.left - PLOT.right) / this.data.points.length;
  }

  /** @param {number} value */
  #format(value) {
    if (this.data.inBytes) return value ? formatBytes(value) : "0";
    return value.toLocaleString("en-US", { maximumSignificantDigits: 4 });
  }

  /** @param {MouseEvent} event */
  #indexAt(event) {
    const across = event.clientX - this.#svg.getBoundingClientRect().left - PLOT.left;
    return clamp(Math.floor(across / this.#stepWidth), 0, this.data.points.length - 1);
  }

  /** @param {number} index */
  #open(index) {
    const item = this.session?.plan.itemAt(this.data.points[index][1]);
    if (item) this.session?.select(item);
  }

  /** @param {number} index */
  #point(index) {
    const { points } = this.data;
    this.#position = clamp(index, 0, points.length - 1);
    const [value, line, label] = points[this.#position];
    const item = this.session?.plan.itemAt(line);
    this.#cursor.setAttribute("x", `${PLOT.left + this.#position * this.#stepWidth}`);
    this.#cursor.setAttribute("width", `${Math.max(2, this.#stepWidth)}`);
    this.#svg.classList.toggle("linked", Boolean(item));
    fill(
      this.#reading,
      make("strong", "", (value === this.peak ? "Peak " : "") + this.#format(value)),
      make("span", "name", item?.kind === "op" ? item.text : label),
      item ? this.session?.linkTo(item, `@${line}`, "at") : line > 0 && `@${line}`,
    );
  }

  /** Points at the selection if the chart has it, else at the peak. */
  rest() {
    const { points } = this.data;
    const line = this.session?.selected?.line;
    if (line && points[this.#position][1] === line) return this.#point(this.#position);
    const selected = points.findIndex((point) => line && point[1] === line);
    this.#point(selected >= 0 ? selected : points.findIndex(([value]) => value === this.peak));
  }

  draw() {
    const { data, limit, peak } = this;
    const right = this.#svg.clientWidth - PLOT.right;
    if (right <= PLOT.left) return;
    // A limit far above the data would flatten it.
    const limitFits = limit !== null && limit <= 3 * peak;
    const top = Math.max(peak, limitFits ? limit : 0) || 1;
    const base = PLOT.height - PLOT.bottom;
    /** @param {number} value */
    const yOf = (value) => base - (Math.max(0, value) / top) * (base - PLOT.top);
    /** @type {(text: string | null, x: number, y: number, classes: string) => Element} */
    const label = (text, x, y, classes) => makeSvg("text", { x, y, class: classes }, text);
    /** @type {(y: number, classes: string) => Element} */
    const rule = (y, classes) =>
      makeSvg("path", { d: `M${PLOT.left} ${y}H${right}`, class: classes });
    const width = this.#stepWidth;
    const steps = data.points.map(
      ([value], at) => `V${yOf(value)}H${PLOT.left + (at + 1) * width}`,
    );
    const limitText = `${this.limitLabel ?? ""}${limitFits ? "" : " (far above)"}`;
    fill(
      this.#svg,
      ...ticksUpTo(top, data.inBytes).flatMap((tick) => [
        rule(yOf(tick), "grid"),
        label(this.#format(tick), PLOT.left - 8, yOf(tick) + 4, "end"),
      ]),
      makeSvg("path", { d: `M${PLOT.left} ${base}${steps.join("")}V${base}`, class: "area" }),
      this.#cursor,
      limitFits && rule(yOf(limit), "limit"),
      limit !== null &&
        label(limitText, right, yOf(limitFits ? limit : top) - 6, "end limit-label"),
      label(data.first, PLOT.left, PLOT.height - 6, ""),
      label(data.last, right, PLOT.height - 6, "end"),
    );
    this.rest();
  }
}
