// The plan in a few figures, each a way to the list of what it counts.

/** @import { Session } from "./session.js" */
/** @import { State } from "./state.js" */
import { briefly } from "./badges.js";
import { make } from "./dom.js";
import { formatBytes, formatCount, formatHeap } from "./units.js";

/** @param {Session} session */
export function planFacts(session) {
  const { plan, store, heap, budget } = session;
  const { data } = plan;
  /** @type {(value: string, label: string, change: Partial<State>, tone?: string) => Element} */
  const tile = (value, label, change, tone = "") =>
    store.link(make("a", `tile ${tone}`, make("strong", "", value), label), () => ({
      line: "",
      graph: "",
      at: "",
      find: "",
      only: "",
      ...change,
    }));
  const { distributed } = session.countsOf(data);
  const withHeap = heap ? ` with a heap of ${formatHeap(heap)}` : "";
  const asCompiled = heap ? ", as compiled" : "";
  const planned = data.measuredPeak === undefined ? "" : ", as planned";
  const tiles = [
    tile(formatCount(data.ops ?? 0), data.partial ? "operations here" : "operations", {
      view: "operations",
    }),
    tile(
      formatCount(distributed),
      `distributed operation${distributed === 1 ? "" : "s"}${withHeap || planned}`,
      { view: "operations", only: "distributed" },
      distributed ? "distributed" : "",
    ),
    tile(
      formatCount(data.findingCount),
      `finding${data.findingCount === 1 ? "" : "s"}${asCompiled}`,
      { view: "findings" },
      data.findings.some((finding) => finding.warning) ? "bad" : "",
    ),
    tile(formatCount(data.ofUnknownSize), "of unknown size", {
      view: "operations",
      only: "unknown",
    }),
    data.peak !== null &&
      tile(briefly(data.peakWords), `peak memory${asCompiled || planned}`, { view: "memory" }),
    typeof data.measuredPeak === "number" &&
      tile(formatBytes(data.measuredPeak), "peak memory, measured", { view: "answer" }),
    budget !== null && tile(formatBytes(budget), `memory budget${withHeap}`, { view: "memory" }),
  ];
  const failed = data.failed === undefined ? undefined : plan.items[data.failed];
  return [
    make("h2", "", data.hops ? "Hop plan" : "Runtime plan"),
    make("p", "summary", data.name.split("/").at(-1)),
    failed && make("p", "finding bad", "Failed at ", session.linkTo(failed, failed.text, "code")),
    make("div", "tiles", ...tiles),
    ...data.notes.map((note, at) =>
      make("p", at < data.notes.length - 1 ? "finding" : "quiet", note),
    ),
  ];
}
