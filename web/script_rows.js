// One row of the Script view: a line with its margin, or two versions of it.

/** @import { FileData, LineData } from "./data.js" */
/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { briefly, highlighted, markBadge } from "./badges.js";
import { make } from "./dom.js";

const TOKENS =
  /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*|\b(?:if|else|while|for|parfor|in|function|return|source|as(?!\.))\b)/;
const MARKS_BY_URGENCY = ["failed", "worse", "better"];

/**
 * @param {string} text
 * @param {string[]} words that are searched for
 */
function colouredCode(text, words) {
  return text.split(TOKENS).flatMap((part, at) => {
    const kind = part[0] === "#" ? "comment" : /^["']/.test(part) ? "string" : "keyword";
    return at % 2 ? [make("span", kind, ...highlighted(part, words))] : highlighted(part, words);
  });
}

/**
 * Why the line has work on Spark at the chosen heap; "" if it has none. Undefined as compiled.
 * @param {Session} session
 * @param {LineData} line
 */
function reasonAtHeap({ heap }, { steps }) {
  return heap && steps ? (steps.findLast((step) => step.heap <= heap)?.why ?? "") : undefined;
}

/**
 * @param {Session} session
 * @param {LineData} line
 * @param {string | undefined} reason at the chosen heap
 */
function placeBadge({ plan }, { place }, reason) {
  const { cluster } = plan.data;
  if (reason && place !== cluster) return make("span", "badge to-distributed", `→ ${cluster}`);
  if (reason === "" && place === cluster) return make("span", "badge to-local", "→ CP");
  return place ? make("span", `badge exec-${place.toLowerCase()}`, place) : undefined;
}

/**
 * Its notes, with the reason for Spark at the chosen heap in place of the compiled one.
 * @param {Session} session
 * @param {LineData} line
 */
export function notesOn(session, line) {
  const reason = reasonAtHeap(session, line);
  const notes = line.notes ?? [];
  if (reason === undefined) return notes;
  const moved = reason ? [{ tone: "distributed", text: `SPARK ${reason}` }] : [];
  return [...moved, ...notes.filter(({ tone }) => tone !== "distributed")];
}

/**
 * Why it is distributed, its findings, and what a diff or a failure says of it.
 * @param {Session} session
 * @param {LineData} line
 * @param {Item[]} items
 */
function remarksOn(session, line, items) {
  const holding = session.holding(items.flatMap((item) => item.findings));
  const findings = new Map(holding.map((each) => [each.id, each]));
  const marks = items.flatMap((item) => item.marks ?? []);
  const mark =
    MARKS_BY_URGENCY.map((name) => marks.find((each) => each.mark === name)).find(Boolean) ??
    line.change;
  // A failure is told once, beside its mark.
  const failed = mark?.mark === "failed";
  const words = new Set([failed && findings.get("run-failed")?.message, mark?.note]);
  if (failed) findings.delete("run-failed");
  const notes = notesOn(session, line).filter(({ text }) => !(failed && text === "failed here"));
  return [
    mark &&
      make(
        "div",
        failed ? "bad" : "",
        markBadge(mark.mark),
        " ",
        [...words].filter(Boolean).join("; "),
      ),
    ...notes.map(({ tone, text }) => make("div", tone, ...highlighted(text, session.words))),
    ...[...findings.values()].map(({ id, title, warning }) =>
      make(
        "div",
        warning ? "bad" : "note",
        make("strong", "", ...highlighted(id, session.words)),
        " ",
        title,
      ),
    ),
  ];
}

/**
 * @param {Session} session
 * @param {FileData} file
 * @param {number} number of the line; 0 for the gap opposite a line of the other version
 * @param {Item[]} items
 */
export function drawLine(session, file, number, items) {
  const line = file.lines[number - 1];
  if (!line) return make("div", "side gap");
  const text = line.text ?? "";
  const reason = reasonAtHeap(session, line);
  // The bars of two versions share one scale.
  const oldCost = session.script?.data.oldCost ?? 1;
  const scale = (session.script?.files.includes(file) ? 1 : oldCost) / Math.max(1, oldCost);
  const cost = make("span", "cost", line.cost);
  cost.style.setProperty("--share", `${(line.share ?? 0) * scale}`);
  if (line.runs) cost.title = line.runs;
  const remarks = make("div", "remarks", ...remarksOn(session, line, items));
  // A run has measured what was assumed, and the old side of a diff has assumptions of its own.
  const index = session.script?.files.indexOf(file) ?? -1;
  const isPlanned = index >= 0 && session.plan.data.forecast;
  const [assumed, ...others] = (isPlanned && session.script?.assumptionsAt(index, number)) || [];
  const rest = others.length ? `, and ${others.length} more` : "";
  if (assumed) remarks.append(make("div", "quiet", `assumed: ${assumed.what}${rest}`));
  remarks.style.setProperty("--indent", `${Math.min(text.search(/\S|$/), 16)}`);
  return make(
    "div",
    "side",
    make("span", "number", `${number}`),
    cost,
    make("span", "shape", line.shape),
    make("span", "size", briefly(line.size ?? "")),
    make("span", "estimate", briefly(line.estimatedSize ?? "")),
    make("span", "runs-on", placeBadge(session, line, reason)),
    make(
      "div",
      "source",
      make("code", "", ...colouredCode(text, session.words)),
      remarks.hasChildNodes() && remarks,
    ),
  );
}
