// A drawn graph, with the items of the plan that its parts stand for.

/** @import { GraphData, NodeData } from "./data.js" */
/** @import { Item, Plan } from "./plan.js" */
import { hit } from "./dom.js";
import { drawCluster, drawEdge, drawNode, drawSheet } from "./drawing.js";

/** @typedef {{element: Element, item: Item, first: number, last: number, opens?: number}} Part with its dump lines */

/**
 * A block of one operation is drawn as that operation.
 * @param {Item} item
 */
function asDrawn(item) {
  return item.kind === "generic" && item.children.length === 1 ? [item, item.children[0]] : [item];
}

export class Picture {
  /** @type {Part[]} nodes, then clusters */
  parts = [];

  /**
   * @param {GraphData} data
   * @param {Plan | undefined} plan
   */
  constructor(data, plan) {
    this.data = data;
    this.nodes = data.nodes.map(drawNode);
    this.edges = data.edges.map(drawEdge);
    const clusters = data.clusters.map(drawCluster);
    this.svg = drawSheet(data, [...clusters, ...this.edges, ...this.nodes]);
    /** @type {(element: Element, part: NodeData) => void} */
    const link = (element, { line = 0, last = line, opens }) => {
      const item = plan?.itemAt(line);
      if (!item) return;
      this.parts.push({ element, item, first: line, last, opens });
      element.classList.add("linked");
    };
    this.nodes.forEach((element, at) => link(element, data.nodes[at]));
    clusters.forEach((element, at) => link(element, data.clusters[at]));
  }

  /** Where to begin in a picture too large to read whole: at what is pointed out, or the root. */
  get start() {
    const { nodes } = this.data;
    const isCallGraph = nodes.every(({ classes }) => /^(function|fold)/.test(classes));
    const main = nodes.findIndex(({ title }) => title === "main");
    const marked = nodes.findIndex(({ classes }) => /first|failed|worse/.test(classes));
    return this.nodes[Math.max(0, isCallGraph && main >= 0 ? main : marked)];
  }

  /** @param {Event} event */
  partHit(event) {
    const element = hit(event, ".linked");
    return this.parts.find((part) => part.element === element);
  }

  /**
   * The part that stands for the item, or else the smallest that holds it.
   * @param {Item | undefined} item
   */
  partFor(item) {
    for (; item; item = item.up) {
      const { line, kind } = item;
      const drawn = asDrawn(item);
      const own = this.parts.find(
        (part) => drawn.includes(part.item) && part.first === part.item.line,
      );
      const around = this.parts
        .filter((part) => part.first <= line && line <= part.last && kind !== "function")
        .sort((a, b) => a.last - a.first - (b.last - b.first));
      if (own ?? around[0]) return (own ?? around[0]).element;
    }
    return undefined;
  }

  /**
   * Marks a part, and the edges that touch it.
   * @param {Element | null | undefined} element
   */
  mark(element) {
    for (const marked of this.svg.querySelectorAll(".selected"))
      marked.classList.remove("selected");
    element?.classList.add("selected");
    this.data.edges.forEach(({ from, to }, at) => {
      const touches = this.nodes[from] === element || this.nodes[to] === element;
      if (touches) this.edges[at].classList.add("selected");
    });
  }
}
