// The graph beside the tree: the calls, one function, or one block that its function's graph folds.

/** @import { GraphData } from "./data.js" */
/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { byId, fill, makeButton } from "./dom.js";
import { drawLegend } from "./drawing.js";
import { linkLines } from "./line_links.js";
import { Picture } from "./picture.js";
import { ancestorsOf, functionOf, titleOf } from "./plan.js";
import { Viewport } from "./viewport.js";

export class GraphPane {
  #viewport = new Viewport(byId("graph"), false);
  /** @type {Picture | undefined} */
  #picture;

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
    if (item && event.detail < 2) session.select(item);
  }

  /**
   * The innermost graph around an item.
   * @param {Item} item
   */
  #graphAround(item) {
    const drawn = [...ancestorsOf(item), item].findLast(({ index }) => this.graphs.has(index));
    return drawn && this.graphs.get(drawn.index);
  }

  #wanted() {
    const { plan, selected, store } = this.session;
    const calls = this.graphs.get(undefined);
    if (calls && store.state.graph === "calls") return calls;
    if (selected) return this.#graphAround(selected);
    return calls ?? this.#graphAround(plan.functions[0]);
  }

  #follow() {
    const { plan, selected, store } = this.session;
    if (store.state.view !== "plan") return;
    const graph = this.#wanted();
    if (graph !== this.#picture?.data) {
      this.#picture = graph && new Picture(graph, plan);
      this.#viewport.show(this.#picture?.svg, this.#picture?.start);
      this.#paint();
    }
    this.#viewport.frame.classList.toggle("empty", !graph);
    this.#describe(graph);
    // What a graph draws as a whole is not marked in it.
    const part = selected?.index === graph?.item ? undefined : this.#picture?.partFor(selected);
    this.#picture?.mark(part);
    this.#viewport.reveal(part);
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
    /** @type {Set<Item | undefined>} */
    const found = new Set();
    for (const match of session.matches ?? []) {
      /** @type {Item | undefined} */
      let item = match;
      for (; item && !found.has(item); item = item.up) found.add(item);
    }
    for (const { element, item } of this.#picture?.parts ?? []) {
      const move = session.moveOf(item);
      const faded = session.matches && !found.has(item) && !session.matches.has(functionOf(item));
      element.classList.toggle("faded", Boolean(faded));
      element.classList.toggle("to-local", move === "local");
      element.classList.toggle("to-distributed", move === "distributed");
    }
  }
}
