// The plan in a few figures, each a way to the list of what it counts.

/** @import { Assumption } from "./data.js" */
/** @import { Session } from "./session.js" */
/** @import { State } from "./state.js" */
import { briefly } from "./badges.js";
import { make, shortList } from "./dom.js";
import { baseName } from "./script.js";
import { formatBytes, formatCount, formatHeap } from "./units.js";

const ASSUMPTIONS_AT_FIRST = 4;

/**
 * @param {Session} session
 * @param {Assumption[]} assumptions
 */
export function assumptionList(session, assumptions) {
  const entries = assumptions.map(({ what, option, source }) => {
    const file = session.script?.files.findIndex(({ path }) => path === source?.file) ?? -1;
    const place =
      source &&
      file >= 0 &&
      session.store.link(make("a", "at", `${baseName(source.file)}:${source.line}`), () =>
        session.visitLine(file, source.line),
      );
    return make(
      "li",
      "",
      make("div", "", what, " ", place),
      option && make("code", "quiet", option),
    );
  });
  const list = shortList("assumptions", entries, ASSUMPTIONS_AT_FIRST);
  return list && make("section", "", make("h3", "", "Assumed"), list);
}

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
  const findings = session.holding(data.findings);
  const findingCount = data.findingCount - data.findings.length + findings.length;
  const { forecast } = data;
  const tiles = [
    forecast &&
      tile(
        `~${forecast.time}`,
        `to run${forecast.nominal ? " at nominal rates" : ""}${asCompiled}`,
        { view: "answer" },
      ),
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
      formatCount(findingCount),
      `finding${findingCount === 1 ? "" : "s"}${heap ? " with this heap" : ""}`,
      { view: "findings" },
      findings.some((finding) => finding.warning) ? "bad" : "",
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
    failed &&
      make(
        "p",
        "finding bad",
        "Failed at ",
        session.linkTo(failed, failed.said ?? failed.text, "code"),
      ),
    make("div", "tiles", ...tiles),
    assumptionList(session, data.assumptions),
    ...data.notes.map((note, at) =>
      make("p", at < data.notes.length - 1 ? "finding" : "quiet", note),
    ),
  ];
}
