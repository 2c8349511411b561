// The plan as a tree of linked items.

/** @import { Finding, ItemData, PlanData, Tally } from "./data.js" */

/**
 * @typedef {object} Links
 * @property {number} index
 * @property {number} depth
 * @property {Item | undefined} up
 * @property {Item[]} children
 * @property {Item[]} users the operations that read its result; of a function, its calls
 * @property {Finding[]} findings
 * @property {Finding[]} warnings of it and of all in it
 */

/** @typedef {ItemData & Tally & Links} Item */

/** @param {string | undefined} exec */
export function isDistributed(exec) {
  return exec === "SPARK" || exec === "MR";
}

/**
 * An operation or an assignment, as against a function or a block.
 * @param {Item} item
 */
export function isStatement(item) {
  return item.kind === "op" || item.kind === "assignment";
}

/**
 * From its function down to its parent.
 * @param {Item} item
 */
export function ancestorsOf(item) {
  const ancestors = [];
  for (let up = item.up; up; up = up.up) ancestors.push(up);
  return ancestors.reverse();
}

/** @param {Item} item */
export function functionOf(item) {
  return ancestorsOf(item)[0] ?? item;
}

/** @param {Item} item */
export function titleOf(item) {
  return item.text || (item.lines ?? "");
}

/**
 * "fit, lines 12-20"
 * @param {Item} item
 */
export function placeOf(item) {
  return [functionOf(item).text, item.up?.lines].filter(Boolean).join(", ");
}

export class Plan {
  /** @type {Item[]} */
  items = [];
  /** @type {Map<number, Item>} */
  #byLine = new Map();

  /** @param {PlanData & Tally} data */
  constructor(data) {
    this.data = data;
    for (const fields of data.items) this.#add(fields);
    this.functions = this.items.filter((item) => !item.up);
    this.operations = this.items.filter((item) => item.kind === "op");
    for (const item of this.items) {
      const used = item.inputs?.flatMap((input) => input.from) ?? [];
      if (item.callee !== undefined) used.push(item.callee);
      for (const index of new Set(used)) this.items[index].users.push(item);
    }
    for (const finding of data.findings) {
      const item = finding.item === undefined ? undefined : this.items[finding.item];
      item?.findings.push(finding);
      // So the line of an error or of a heavy hitter leads to its operation.
      if (item && !this.#byLine.has(finding.line)) this.#byLine.set(finding.line, item);
      for (let up = item; up && finding.warning; up = up.up) up.warnings.push(finding);
    }
  }

  /** @param {ItemData} fields */
  #add(fields) {
    const up = fields.parent === undefined ? undefined : this.items[fields.parent];
    /** @type {Links} */
    const links = {
      index: this.items.length,
      depth: up ? up.depth + 1 : 0,
      up,
      children: [],
      users: [],
      findings: [],
      warnings: [],
    };
    const item = Object.assign(fields, links);
    this.items.push(item);
    up?.children.push(item);
    if (item.line) this.#byLine.set(item.line, item);
  }

  /**
   * What a dump line prints; for bookkeeping, the block around it.
   * @param {number} line
   */
  itemAt(line) {
    let found = this.#byLine.get(line);
    if (found || !line) return found;
    if (line === this.data.line) return this.functions[0];
    /** @param {Item} item */
    const holdsLine = (item) => item.line <= line && line <= (item.last ?? 0);
    let inner = this.functions.find(holdsLine);
    for (; inner; inner = inner.children.find(holdsLine)) found = inner;
    return found;
  }

  /**
   * How the address names an item.
   * @param {Item} item
   */
  keyOf(item) {
    return this.#byLine.get(item.line) === item ? `${item.line}` : `#${item.index}`;
  }

  /**
   * @param {string} key
   * @returns {Item | undefined}
   */
  itemFor(key) {
    return /^#\d+$/.test(key) ? this.items[Number(key.slice(1))] : this.itemAt(Number(key));
  }

  /** @param {Item} item */
  operatorOf(item) {
    return item.operator === undefined ? undefined : this.data.operators[item.operator];
  }
}
