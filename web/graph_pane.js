// The graph beside the tree: the calls, one function, or one block that its function's graph folds.

/** @import { GraphData } from "./data.js" */
/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { byId, fill, makeButton } from "./dom.js";
import { drawLegend } from "./drawing.js";
import { linkLines } from "./line_links.js";
import { Picture, isUnfolded } from "./picture.js";
import { ancestorsOf, functionOf, titleOf } from "./plan.js";
import { Viewport } from "./viewport.js";

export class GraphPane {
  #viewport = new Viewport(byId("graph"), false);
  /** @type {Picture | undefined} */
  #picture;
  /** What is clicked must not move away from under the pointer. */
  #clicked = false;

  /**
   * @param {Session} session
   * @param {GraphData[]} graphs
   */
  constructor(session, graphs) {
    this.session = session;
    /** By the index of the item that each draws; the call graph is under undefined. */
    this.graphs = new Map(graphs.map((graph) => [graph.item, graph]));
    const { frame } = this.#viewport;
    frame.addEventListener("click", (event) => this.#click(event));
    frame.addEventListener("dblclick", (event) => {
      const callee = this.#picture?.partHit(event)?.item.callee;
      if (callee !== undefined) session.select(session.plan.items[callee]);
    });
    session.store.watch(["view", "line", "graph"], () => this.#follow());
    session.store.watch(["find", "only", "heap"], () => this.#paint());
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { session } = this;
    const item = this.#picture?.partHit(event)?.item;
    if (!item || event.detail > 1) return;
    this.#clicked = true;
    session.select(item);
    this.#clicked = false;
  }

  /**
   * The graph that shows an item best: the present one if it has it unfolded, else its own, else
   * the outermost that has it unfolded, else the innermost around it.
   * @param {Item} item
   */
  #graphFor(item) {
    const own = this.graphs.get(item.index);
    const around = ancestorsOf(item).flatMap(({ index }) => this.graphs.get(index) ?? []);
    /** @param {GraphData} graph */
    const unfolds = (graph) => isUnfolded(graph, item);
    const present = around.find((graph) => graph === this.#picture?.data && unfolds(graph));
    return present ?? own ?? around.find(unfolds) ?? around.at(-1);
  }

  #wanted() {
    const { plan, selected, store } = this.session;
    const calls = this.graphs.get(undefined);
    if (calls && store.state.graph === "calls") return calls;
    if (selected) return this.#graphFor(selected);
    return calls ?? this.#graphFor(plan.functions[0]);
  }

  #follow() {
    const { plan, selected, store } = this.session;
    if (store.state.view !== "plan") return;
    const graph = this.#wanted();
    if (graph !== this.#picture?.data) {
      this.#picture = graph && new Picture(graph, plan);
      this.#viewport.show(this.#picture);
      this.#clicked = false;
      this.#paint();
    }
    this.#viewport.frame.classList.toggle("empty", !graph);
    this.#describe(graph);
    // What a graph draws as a whole is not marked in it.
    const part = selected?.index === graph?.item ? undefined : this.#picture?.partFor(selected);
    this.#picture?.mark(part);
    this.#viewport.reveal(this.#clicked ? undefined : part);
  }

  /** @param {GraphData | undefined} graph */
  #describe(graph) {
    const { session } = this;
    const { plan, selected, store } = session;
    const drawn = graph?.item === undefined ? undefined : plan.items[graph.item];
    const innermost = graph ? drawn : selected && functionOf(selected);
    const path = innermost ? [...ancestorsOf(innermost), innermost] : [];
    fill(
      byId("graph-path"),
      this.graphs.has(undefined) &&
        makeButton("", "Call graph", () => store.go({ graph: "calls" })),
      ...path
        .filter((item) => item === innermost || this.graphs.has(item.index))
        .map((item) => makeButton("", titleOf(item), () => session.select(item))),
    );
    linkLines(fill(byId("graph-notes"), ...(graph ? drawLegend(graph) : [])), session);
  }

  /** Fades what the search leaves out, and colours what the heap moves. */
  #paint() {
    const { session } = this;
    const matches = session.matches && [...session.matches];
    const moved = session.movable.filter((item) => session.moveOf(item));
    for (const { element, item, first, last } of this.#picture?.parts ?? []) {
      if (!element.matches(".node")) continue;
      const end = item.kind === "function" ? (item.last ?? last) : last;
      /** @param {Item} other */
      const isInside = (other) => first <= other.line && other.line <= end;
      const firstMoved = moved.find(isInside);
      const move = firstMoved && session.moveOf(firstMoved);
      const found = !matches || matches.some(isInside) || session.matches?.has(functionOf(item));
      element.classList.toggle("faded", !found);
      element.classList.toggle("to-local", move === "local");
      element.classList.toggle("to-distributed", move === "distributed");
    }
  }
}
