// The whole picture in small, with a frame around the part in sight.

/** @import { GraphData } from "./data.js" */
import { fill, makeSvg } from "./dom.js";

const MINIMAP_SIZE = 130;

export class Minimap {
  element = makeSvg("svg", { class: "minimap", "aria-hidden": "true" });
  #sight = makeSvg("rect", { class: "sight" });
  #scale = 1;

  /** @param {(x: number, y: number) => void} lookAt centres that point of the picture */
  constructor(lookAt) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.buttons !== 1) return;
      event.stopPropagation();
      this.element.setPointerCapture(event.pointerId);
      const { left, top } = this.element.getBoundingClientRect();
      lookAt((event.clientX - left) / this.#scale, (event.clientY - top) / this.#scale);
    };
    this.element.addEventListener("pointerdown", follow);
    this.element.addEventListener("pointermove", (event) => {
      if (this.element.hasPointerCapture(event.pointerId)) follow(event);
    });
  }

  /** @param {GraphData} graph */
  show({ width, height, nodes }) {
    this.#scale = MINIMAP_SIZE / Math.max(width, height, 1);
    this.element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.style.width = `${width * this.#scale}px`;
    this.element.style.height = `${height * this.#scale}px`;
    const boxes = nodes.map(({ box: [x, y, across, down], classes }) =>
      makeSvg("rect", { x, y, width: across, height: down, class: classes }),
    );
    fill(this.element, ...boxes, this.#sight);
  }

  /** @param {{x: number, y: number, width: number, height: number} | undefined} sight in the picture; undefined hides the map */
  frame(sight) {
    this.element.style.display = sight ? "" : "none";
    for (const [name, value] of Object.entries(sight ?? {}))
      this.#sight.setAttribute(name, `${value}`);
  }
}
