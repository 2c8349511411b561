// Everything known about the selection.

/** @import { Mention } from "./answer.js" */
/** @import { Finding, Input, Place } from "./data.js" */
/** @import { Child } from "./dom.js" */
/** @import { Item } from "./plan.js" */
/** @import { Session } from "./session.js" */
import { execBadge, markBadge, sizeText } from "./badges.js";
import { byId, fill, make, makeBar, makeButton, shortList } from "./dom.js";
import { costliestLines, lineFindings, lineParts } from "./line_detail.js";
import { ancestorsOf, functionOf, placeOf, titleOf } from "./plan.js";
import { planFacts } from "./plan_facts.js";
import { formatBytes, formatCount, formatEstimate, formatHeap, formatShare } from "./units.js";

const LINKS_AT_FIRST = 8;
const MAX_LINKS = 2000;
const MAX_QUOTED_LINES = 12;

/**
 * A titled part; nothing if it would be empty.
 * @param {string} title
 * @param {Child[]} content
 */
function detailPart(title, ...content) {
  return content.some(Boolean) && make("section", "", make("h3", "", title), ...content);
}

/** @param {[name: string, value: Child | 0][]} facts those without a value are left out */
function factList(facts) {
  const entries = facts.flatMap(([name, value]) =>
    value ? [make("dt", "", name), make("dd", "", value)] : [],
  );
  return entries.length > 0 && make("dl", "", ...entries);
}

/**
 * @param {Session} session
 * @param {Item[]} items
 * @param {(item: Item) => string} [describe]
 */
function linkList(session, items, describe = titleOf) {
  const entries = items.slice(0, MAX_LINKS).map((item) => {
    const link = session.linkTo(item, describe(item), "name");
    link.title = `${titleOf(item)}\n${placeOf(item)}`;
    const badge = item.exec !== "CP" && execBadge(session, item);
    return make("li", "", link, badge, make("span", "size", sizeText(item)));
  });
  const rest = items.length - entries.length;
  if (rest) entries.push(make("li", "quiet", `${formatCount(rest)} more are in the table`));
  return shortList("links", entries, LINKS_AT_FIRST);
}

/**
 * @param {Session} session
 * @param {Input} input
 */
function inputLinks(session, input) {
  const sources = input.from.map((index) => session.plan.items[index]);
  const { name, elsewhere } = input;
  const speaksForItself =
    sources.length === 1 && (!name || sources[0].text.startsWith(`${name} = `));
  if (speaksForItself && !elsewhere) return linkList(session, sources);
  const from = sources.length > 1 ? "from one of" : "from";
  const words = [elsewhere, sources.length > 0 && from].filter(Boolean).join(", or ");
  const label = make("div", "", name && make("code", "", name), make("span", "aside", words));
  return make("div", "origins", label, linkList(session, sources));
}

/**
 * @param {Session} session
 * @param {Item} item
 */
function memoryUse(session, item) {
  const { estimate, localHeap, need, atLeast } = item;
  const { budget } = session;
  const local = localHeap && `with a heap of ${formatHeap(localHeap)} or more`;
  if (need === undefined) return [factList([["Local", local]])];
  if (!need) return [make("p", "", "Unknown until run time")];
  const share = budget ? need / budget : 0;
  const percent = share < 0.01 ? "under 1" : formatCount(Math.round(100 * share));
  const part = share < 3 ? `${percent}% of` : `${formatCount(Math.round(share))} times`;
  const against = budget && !atLeast ? `, ${part} the ${formatBytes(budget)} budget` : "";
  return [
    share > 0 && makeBar(share, share >= 1 ? "gauge bad" : "gauge"),
    make("p", "", `Needs ${item.needs}${against}`),
    factList([
      ["Inputs", estimate && formatEstimate(estimate[0])],
      ["Intermediate", estimate && estimate[1] !== 0 && formatEstimate(estimate[1])],
      ["Output", estimate && formatEstimate(estimate[2])],
      ["Budget", atLeast && budget && formatBytes(budget)],
      ["Local", local],
    ]),
  ];
}

/** @param {Finding} finding */
function findingNote(finding) {
  return make(
    "div",
    finding.warning ? "finding bad" : "finding",
    make("strong", "", finding.id),
    make("p", "", finding.message),
    make("p", "quiet", finding.advice),
    finding.mended && make("p", "code", finding.mended),
  );
}

/**
 * One note for each part of the answer.
 * @param {Mention[]} mentions
 */
function mentionNotes(mentions) {
  return [...new Set(mentions.map(({ heading }) => heading))].map((heading) => {
    const lines = mentions
      .filter((mention) => mention.heading === heading)
      .map(({ text }) => make("p", "", text));
    return make("div", "finding mention", make("strong", "", heading), ...lines);
  });
}

/**
 * A link to those lines, and their text.
 * @param {Session} session
 * @param {Item} item
 * @param {Place | undefined} place
 */
function scriptLines({ script, store, plan }, item, place) {
  if (!script || !place) return undefined;
  const [file, first, last] = place;
  const link = store.link(make("a", "name", script.describe(place)), () => ({
    view: "script",
    line: plan.keyOf(item),
    at: place === item.written ? `${file}:${first}` : "",
  }));
  const lines = script.files[file].lines
    .slice(first - 1, Math.min(last, first + MAX_QUOTED_LINES))
    .map(({ text }, at) => make("div", "", make("span", "number", `${first + at}`), text));
  const quoted = Object.assign(make("pre", "script", ...lines), { tabIndex: 0 });
  return make("div", "quoted", link, quoted);
}

/**
 * The operations of the selected line, in the Script view.
 * @param {Session} session
 */
function sameLine(session) {
  const [file, line] = session.place ?? [0, 0];
  const items = session.view === "script" ? (session.script?.itemsAt(file, line) ?? []) : [];
  const operations = items
    .filter((item) => item.kind === "op")
    .sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
  const hasOthers = operations.some((item) => item !== session.selected);
  return (
    hasOthers &&
    detailPart(
      session.script?.data.exact ? "On this line" : "In this block",
      linkList(session, operations),
    )
  );
}

/**
 * @param {Session} session
 * @param {Item} item
 */
function relations(session, item) {
  const { items, operations } = session.plan;
  if (item.kind === "function") {
    const called = operations.flatMap((op) =>
      op.callee !== undefined && functionOf(op) === item ? [items[op.callee]] : [],
    );
    return [
      detailPart("Called from", linkList(session, item.users, placeOf)),
      detailPart("Calls", linkList(session, [...new Set(called)])),
    ];
  }
  return [
    detailPart("Calls", item.callee !== undefined && linkList(session, [items[item.callee]])),
    detailPart(
      "Inputs",
      ...(item.inputs ?? []).map((input) => inputLinks(session, input)),
      item.moreInputs ? make("p", "quiet", `and ${formatCount(item.moreInputs)} more`) : undefined,
    ),
    detailPart("Used by", linkList(session, item.users)),
  ];
}

/**
 * @param {Session} session
 * @param {Item} item
 * @param {Mention[]} mentions
 */
function describeItem(session, item, mentions) {
  const { plan, store } = session;
  const operator = plan.operatorOf(item);
  const path = ancestorsOf(item).map((up) => session.linkTo(up));
  // A call always starts on the driver, which says nothing of its work.
  const runsOn =
    item.exec &&
    item.callee === undefined &&
    make("span", "", execBadge(session, item), " ", session.reasonOf(item));
  // Beside its line, an operation goes by the script's words, and the answer would only repeat them.
  const ownWords = session.view === "script" && item.said;
  const title = ownWords || titleOf(item);
  const said = mentions.filter(
    ({ text }) => !ownWords && !item.findings.some((finding) => text.includes(finding.message)),
  );
  const findings = session.holding(lineFindings(session) ?? item.findings);
  const compiled = findings.filter(({ latent }) => !latent);
  const facts = factList([
    ["Instruction", ownWords && make("code", "", item.text)],
    ["Runs on", runsOn],
    ["Shape", item.shape],
    ["Non-zeros", item.nonzeros !== undefined && formatCount(item.nonzeros)],
    ["Result", item.size ?? sizeText(item)],
    ["Script", item.text && item.lines],
    ["Operations", item.ops !== undefined && formatCount(item.ops)],
    ["Distributed", item.ops !== undefined && formatCount(session.countsOf(item).distributed)],
    ["Work", item.cost && `${item.cost}, ${formatShare(item.share ?? 0)} of all`],
    ["In loops", item.loops && `${item.loops}`],
    ["Threads", item.threads && `${item.threads}`],
  ]);
  const planned = plan.data.measuredPeak !== undefined;
  return [
    makeButton("close", "×", () => store.go(session.deselect()), "Clear the selection (Esc)"),
    path.length > 0 && make("nav", "path", ...path),
    make("h2", "", title),
    operator && make("p", "summary", operator.summary),
    item.tags && make("p", "tags", ...item.tags.map((tag) => make("span", "badge", tag))),
    item.partial && make("p", "quiet", "The page holds only a part of it."),
    ...(item.marks ?? []).map(({ mark, note }) => make("p", "marked", markBadge(mark), note)),
    ...findings.filter(({ latent }) => latent).map(findingNote),
    Boolean(session.heap && compiled.length + said.length) && make("p", "quiet", "As compiled:"),
    ...compiled.map(findingNote),
    ...mentionNotes(said),
    ...lineParts(session),
    planned || session.view === "script"
      ? detailPart(planned ? "As planned, before the run" : "This operation", facts)
      : facts,
    detailPart(planned ? "Memory, as planned" : "Memory", ...memoryUse(session, item)),
    sameLine(session),
    ...relations(session, item),
    detailPart(
      "Script",
      session.view !== "script" && scriptLines(session, item, item.source),
      scriptLines(session, item, item.written),
    ),
    detailPart(`Dump line ${item.line}`, item.raw && make("pre", "raw", item.raw)),
  ];
}

/**
 * @param {Session} session
 * @param {Map<Item, Mention[]>} mentions what the answer says about items
 */
export function startDetail(session, mentions) {
  const pane = byId("detail");
  session.store.watch(["view", "line", "at", "heap"], () => {
    const item = session.selected;
    const hadFocus = pane.contains(document.activeElement);
    pane.classList.toggle("idle", !item);
    if (item) fill(pane, ...describeItem(session, item, mentions.get(item) ?? []));
    else
      fill(
        pane,
        ...lineParts(session),
        ...planFacts(session),
        costliestLines(session),
        make("p", "quiet", "Select anything to see its details."),
      );
    if (hadFocus) pane.focus({ preventScroll: true });
  });
  session.store.watch(["line"], () => (pane.scrollTop = 0));
}
