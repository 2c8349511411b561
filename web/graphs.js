// The explorer's graphs, and which of them shows an item.

/** @import { GraphData, Scope } from "./data.js" */
/** @import { Item, Plan } from "./plan.js" */
import { functionOf } from "./plan.js";

/** @typedef {GraphData & Scope & {key: string}} Graph `key` names it in the address */

export class Graphs {
  /**
   * @param {Plan} plan
   * @param {GraphData[]} graphs
   */
  constructor(plan, graphs) {
    /** @type {Graph[]} */
    this.all = graphs.map((graph, at) => {
      const scope = plan.data.scopes[at];
      const isCallGraph = scope.item === undefined && !scope.ofScript;
      return { ...graph, ...scope, key: isCallGraph ? "calls" : `${at}` };
    });
    this.calls = this.named("calls");
    this.script = this.all.find((graph) => graph.ofScript);
  }

  /** @param {string} key */
  named(key) {
    return this.all.find((graph) => graph.key === key);
  }

  /**
   * Opens the folds around the item, from its function's graph down.
   * @param {Item} item
   */
  showing(item) {
    const { index } = functionOf(item);
    let graph = this.all.find((root) => root.item === index && root.parent === undefined);
    while (graph && item.up) {
      const fold = graph.nodes.find(
        ({ line = 0, last = line, opens }) => opens && line <= item.line && item.line <= last,
      );
      if (!fold?.opens) break;
      graph = this.all[fold.opens];
    }
    return graph;
  }

  /**
   * From its function's graph down to it.
   * @param {Graph} graph
   */
  pathTo(graph) {
    const path = [graph];
    while (path[0].parent !== undefined) path.unshift(this.all[path[0].parent]);
    return path;
  }
}
