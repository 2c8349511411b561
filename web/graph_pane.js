// The graph beside the tree: the calls, one function, or what one fold holds.

/** @import { Graph, Graphs } from "./graphs.js" */
/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { byId, fill, make, makeButton } from "./dom.js";
import { drawLegend, showMove } from "./drawing.js";
import { linkLines } from "./line_links.js";
import { Picture } from "./picture.js";
import { functionOf } from "./plan.js";
import { onShortcut } from "./toolbar.js";
import { Viewport } from "./viewport.js";

export class GraphPane {
  #viewport = new Viewport(byId("graph"), false);
  /** @type {Graph | undefined} */
  #graph;
  /** @type {Picture | undefined} */
  #picture;
  /** What is clicked must not move away from under the pointer. */
  #clicked = false;

  /**
   * @param {Session} session
   * @param {Graphs} graphs
   */
  constructor(session, graphs) {
    const { store } = session;
    const { frame } = this.#viewport;
    this.session = session;
    this.graphs = graphs;
    frame.addEventListener("click", (event) => this.#click(event));
    frame.addEventListener("dblclick", (event) => {
      const part = this.#picture?.partHit(event);
      if (part?.item.callee !== undefined && part.first === part.last) {
        session.select(session.plan.items[part.item.callee]);
      }
    });
    onShortcut((key) => {
      if (key === "c" && graphs.calls) return () => this.#open(graphs.calls);
      return frame.checkVisibility() ? this.#viewport.zoomActions[key] : undefined;
    });
    store.watch(["view", "line", "graph"], () => this.#follow());
    store.watch(["find", "only", "heap"], () => this.#paint());
    store.keep("graph", this.#viewport.position);
  }

  /** @param {Graph | undefined} graph */
  #open(graph) {
    this.session.store.go({ view: "plan", graph: graph?.key });
    byId("plan-view").classList.add("shows-graph");
    this.#viewport.frame.focus();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { session } = this;
    const part = this.#picture?.partHit(event);
    if (!part || event.detail > 1) return;
    const opened = part.opens ? this.graphs.all[part.opens] : undefined;
    const stays = this.#graph !== this.graphs.calls;
    this.#clicked = true;
    session.store.go({
      ...session.visit(part.item),
      graph: opened?.key ?? (stays ? this.#graph?.key : ""),
    });
    this.#clicked = false;
  }

  #wanted() {
    const { plan, selected, store } = this.session;
    const named = this.graphs.named(store.state.graph);
    if (named || selected) return named ?? (selected && this.graphs.showing(selected));
    return this.graphs.script ?? this.graphs.calls ?? this.graphs.showing(plan.functions[0]);
  }

  #follow() {
    const { session } = this;
    const { plan, selected } = session;
    const graph = this.#wanted();
    session.graphInSight = session.view === "plan" ? (graph?.key ?? "") : "";
    if (session.view !== "plan") return;
    const isNew = graph !== this.#graph;
    if (isNew) {
      this.#graph = graph;
      this.#picture = graph && new Picture(graph, plan);
      this.#viewport.show(this.#picture);
    }
    this.#viewport.frame.classList.toggle("empty", !graph);
    this.#describe();
    this.#paint();
    // What a graph draws as a whole is not marked in it.
    const part = selected?.index === graph?.item ? undefined : this.#picture?.partFor(selected);
    this.#picture?.mark(part);
    this.#viewport.reveal(this.#clicked && !isNew ? undefined : part);
  }

  #describe() {
    const { graphs, session } = this;
    const graph = this.#graph;
    const path = graph && graph !== graphs.calls ? graphs.pathTo(graph) : [];
    const [root, other] = graph?.ofScript
      ? [undefined, graphs.calls]
      : [graphs.calls, graphs.script];
    fill(byId("other-graph"), other && makeButton("plain", other.title, () => this.#open(other)));
    fill(
      byId("graph-path"),
      ...[root, ...path].map((step) => step && makeButton("", step.title, () => this.#open(step))),
      !graph && session.selected && make("span", "", functionOf(session.selected).text),
    );
  }

  /** Fades what the search leaves out, and tells what the heap moves. */
  #paint() {
    const { session } = this;
    const matches = [...(session.matches ?? [])];
    // A statement stands for more operations than the one that it links to.
    const follows = !this.#graph?.ofScript;
    const moved = session.movable.filter((item) => follows && item.work && session.moveOf(item));
    const nodes = this.#picture?.parts.filter(({ element }) => element.matches(".node")) ?? [];
    const found = nodes.map(({ element, item, first, last }) => {
      const end = item.kind === "function" ? (item.last ?? last) : last;
      /** @param {Item} other */
      const isInside = (other) => first <= other.line && other.line <= end;
      const mover =
        moved.find(isInside) ??
        (follows && first === end && session.moveOf(item) ? item : undefined);
      const place = mover && `${first === end ? "" : "work "}→ ${session.execOf(mover)}`;
      showMove(element, mover ? session.moveOf(mover) : "", place);
      return matches.some(isInside);
    });
    // A graph without a match was opened for its own sake.
    const fades = found.includes(true);
    nodes.forEach(({ element }, at) => element.classList.toggle("faded", fades && !found[at]));
    this.#viewport.frame.classList.toggle("has-moves", moved.length > 0);
    const legend = this.#graph ? drawLegend(this.#graph, !session.heap) : [];
    if (session.heap && !follows) legend.push(make("span", "remark", "As compiled."));
    linkLines(fill(byId("graph-notes"), ...legend), session);
  }
}
