// The plan in a few figures, each a way into it.

/** @import { Session } from "./session.js" */
/** @import { State } from "./state.js" */
import { make } from "./dom.js";
import { FILTERS } from "./session.js";
import { formatBytes, formatCount } from "./units.js";

/** @param {Session} session */
export function planFacts(session) {
  const { plan, store } = session;
  const { data } = plan;
  /** @type {(value: string, label: string, change: Partial<State>, tone?: string) => Element} */
  const tile = (value, label, change, tone = "") => {
    const link = make("a", `tile ${tone}`, make("strong", "", value), label);
    link.href = store.fragment({ line: "", graph: "", find: "", only: "", heap: "", ...change });
    return link;
  };
  /** @param {string} filter */
  const count = (filter) => plan.operations.filter((op) => FILTERS[filter](op, session)).length;
  const distributed = plan.functions.reduce((sum, item) => sum + item.distributed, 0);
  const findings = data.findings.length;
  const warns = data.findings.some((finding) => finding.warning);
  const peak = `${data.peakAtLeast ? "≥ " : ""}${formatBytes(data.peak)}`;
  const tiles = [
    tile(formatCount(plan.operations.length), data.partial ? "operations here" : "operations", {
      view: "operations",
    }),
    tile(
      formatCount(distributed),
      "distributed",
      { view: "plan", only: "distributed" },
      distributed ? "distributed" : "",
    ),
    tile(
      formatCount(findings),
      findings === 1 ? "finding" : "findings",
      { view: "plan", only: "findings" },
      warns ? "bad" : "",
    ),
    tile(formatCount(count("unknown")), "of unknown size", { view: "operations", only: "unknown" }),
    data.peak !== null && tile(peak, "peak memory", { view: "memory" }),
    data.budget !== null && tile(formatBytes(data.budget), "memory budget", { view: "memory" }),
  ];
  return [
    make("h2", "", data.hops ? "Hop plan" : "Runtime plan"),
    make("p", "summary", data.name.split("/").at(-1)),
    make("div", "tiles", ...tiles),
    ...data.notes.map((note, at) =>
      make("p", at < data.notes.length - 1 ? "finding" : "quiet", note),
    ),
  ];
}
