// The small marks that stand beside an item in every list.

/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { make } from "./dom.js";
import { formatBytes } from "./units.js";

/**
 * Where it runs, and where it would with the chosen heap.
 * @param {Session} session
 * @param {Item} item
 */
export function execBadge(session, item) {
  if (!item.exec) return undefined;
  const move = session.moveOf(item);
  // What only reads or caches is drawn faintly, as it is in no count of distributed operations.
  const weight = item.work ? "" : "faint";
  const exec = session.execOf(item) ?? "";
  if (!move) return make("span", `badge ${weight} exec-${exec.toLowerCase()}`, exec);
  const badge = make("span", `badge ${weight} to-${move}`, `→ ${exec}`);
  badge.title = `${item.exec} as compiled`;
  return badge;
}

/**
 * @param {Session} session
 * @param {Item} item
 */
export function findingMark(session, item) {
  const findings = session.holding(item.findings);
  const warns = session.holding(item.warnings).length > 0;
  if (!warns && !findings.length) return undefined;
  const mark = make("span", warns ? "flag" : "flag note", warns ? "!" : "i");
  mark.title = findings.map((finding) => finding.message).join("\n") || "Holds a warning";
  return mark;
}

/** @type {Record<string, string | undefined>} */
const MARK_WORDS = {
  better: "▼ better",
  changed: "~ changed",
  removed: "− removed",
  added: "+ added",
  worse: "▲ worse",
  slower: "▲ slower",
  faster: "▼ faster",
  failed: "✗ failed",
  focus: "input",
};

/** @param {string | undefined} mark what a diff or a failure says of an item */
export function markBadge(mark) {
  return mark ? make("span", `badge mark-${mark}`, MARK_WORDS[mark]) : undefined;
}

/**
 * Its own mark; or, while it is closed, the most urgent in it.
 * @param {Item} item
 * @param {boolean} [closed]
 */
export function markOf({ marks, holdsMark }, closed) {
  const own = marks?.find(({ mark }) => mark)?.mark;
  return markBadge(closed && holdsMark !== "focus" ? (holdsMark ?? own) : own);
}

/**
 * For a narrow place.
 * @param {string} size "at least 3 MB", "up to 1 GB", ...
 */
export function briefly(size) {
  return size
    .replace("at least", "≥")
    .replace("up to", "≤")
    .replace(/perhaps (.*)/, "$1?")
    .replace("unknown", "?");
}

/** @param {Item} item */
export function sizeText(item) {
  return item.size ? briefly(item.size) : item.bytes === undefined ? "" : formatBytes(item.bytes);
}

/** @param {Item} item */
export function needText({ needs = "" }) {
  return briefly(needs);
}

/**
 * `text` with the searched words marked.
 * @param {string} text
 * @param {string[]} words in lower case
 */
export function highlighted(text, words) {
  if (!words.length) return [text];
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = text.split(new RegExp(`(${escaped.join("|")})`, "i"));
  return parts.map((part, at) => (at % 2 ? make("mark", "", part) : part));
}
