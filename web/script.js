// The script's lines, and the items of the plan that each stands for.

/** @import { CalledLine, Place, ScriptData } from "./data.js" */
/** @import { Item, Plan } from "./plan.js" */
import { functionOf, isStatement } from "./plan.js";

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

export class Script {
  /** @type {Map<string, Item[]>} by "FILE:LINE", on the first of their lines */
  #items = new Map();

  /**
   * @param {Plan} plan
   * @param {ScriptData} data
   */
  constructor(plan, data) {
    this.plan = plan;
    this.data = data;
    this.files = data.files;
    const edited = this.files.findIndex(({ pairs }) => pairs?.some(([, , differs]) => differs));
    /** Where the view opens: on a failure, else on an edit. */
    this.firstFile = this.placeAt(data.stop ?? "")?.[0] ?? Math.max(0, edited);
    for (const item of plan.items) {
      for (const place of [item.source, item.written]) {
        const key = place && `${place[0]}:${place[1]}`;
        if (key && !this.#items.get(key)?.push(item)) this.#items.set(key, [item]);
      }
    }
  }

  /**
   * @param {number} file
   * @param {number} line
   */
  itemsAt(file, line) {
    return this.#items.get(`${file}:${line}`) ?? [];
  }

  /**
   * Of the line and of the built-in functions that it calls.
   * @param {number} file
   * @param {number} line
   */
  findingsAt(file, line) {
    return this.itemsAt(file, line).flatMap((item) => item.findings);
  }

  /**
   * What was assumed for the line, or inside the built-in functions that it calls.
   * @param {number} file
   * @param {number} line
   */
  assumptionsAt(file, line) {
    return this.plan.data.assumptions.filter(
      ({ source }) => source?.line === line && source.file === this.files[file].path,
    );
  }

  /**
   * Where a call opens: on the costliest line of the function that it calls, or else on its first.
   * @param {number} file
   * @param {number} line
   * @returns {CalledLine | Place | undefined} it starts with a file and a line
   */
  insideCall(file, line) {
    const items = this.itemsAt(file, line);
    const calls = this.files[file].lines[line - 1]?.calls ?? [];
    const own = items.filter(({ written }) => !written || written[0] === file);
    const callees = own.flatMap(({ callee }) =>
      callee === undefined ? [] : [this.plan.items[callee]],
    );
    // A built-in that was inlined leaves no call, but its operations know their lines.
    const inlined = items.find(({ written }) => written && written[0] !== file)?.written;
    const direct = calls.find(([at, number]) =>
      this.itemsAt(at, number).some((item) => callees.includes(functionOf(item))),
    );
    return direct ?? calls[0] ?? callees[0]?.source ?? inlined;
  }

  /**
   * What a click on the line selects.
   * @param {number} file
   * @param {number} line
   */
  leadAt(file, line) {
    const items = this.itemsAt(file, line);
    const own = items.filter((item) => !item.written || item.written[0] === file);
    const lead = this.files[file].lines[line - 1]?.lead;
    const urgent = own.find(
      ({ findings, marks }) =>
        findings.some(({ latent }) => !latent) ||
        marks?.some(({ mark }) => /worse|failed/.test(mark)),
    );
    const control = own.find((item) => !isStatement(item) && item.kind !== "generic");
    /** @param {Item} item */
    const spans = ({ kind, source }) =>
      kind === "generic" && source?.[0] === file && source[1] <= line && line <= source[2];
    return (
      urgent ??
      control ??
      (lead === undefined ? undefined : this.plan.items[lead]) ??
      items.findLast(isStatement) ??
      (this.data.exact ? undefined : this.plan.items.find(spans))
    );
  }

  /**
   * What a value of the state's `at` names; its line is 0 for a file alone.
   * @param {string} at
   * @returns {Place | undefined}
   */
  placeAt(at) {
    const [, file, line = "0"] = /^(\d+)(?::(\d+))?$/.exec(at) ?? [];
    const lines = this.files[Number(file)]?.lines;
    return lines && Number(line) <= lines.length
      ? [Number(file), Number(line), Number(line)]
      : undefined;
  }

  /** @param {Place} place */
  describe([file, first, last]) {
    return `${baseName(this.files[file].path)}:${first}${last > first ? `-${last}` : ""}`;
  }
}
