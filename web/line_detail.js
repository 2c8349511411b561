// What the detail pane tells of the script's lines.

/** @import { CalledLine, LineData } from "./data.js" */
/** @import { Session } from "./session.js" */
import { make, makeBar, shortList } from "./dom.js";
import { linkLines } from "./line_links.js";
import { assumptionList } from "./plan_facts.js";
import { notesOn } from "./script_rows.js";
import { formatShare } from "./units.js";

const COSTLIEST_LINES = 6;

/**
 * In the Script view.
 * @param {Session} session
 */
function selectedLine({ script, place, view }) {
  const line = view === "script" && place && script?.files[place[0]].lines[place[1] - 1];
  return line && script ? { script, file: place[0], number: place[1], line } : undefined;
}

/**
 * The worst of each rule on the selected line, with those in the built-ins that it calls.
 * @param {Session} session
 */
export function lineFindings(session) {
  const selected = selectedLine(session);
  if (!selected) return undefined;
  const here = new Set(selected.script.findingsAt(selected.file, selected.number));
  const ranked = session.holding(session.plan.data.findings).filter((each) => here.has(each));
  const own = session.selected?.findings ?? [];
  return ranked.filter((each, at) => own.includes(each) || ranked[at - 1]?.id !== each.id);
}

/**
 * @param {Session} session
 * @param {string} title
 * @param {CalledLine[]} lines
 */
function lineList(session, title, lines) {
  const entries = lines.map(([file, number, share]) => {
    const text = session.script?.files[file].lines[number - 1].text?.trim();
    const place = session.script?.describe([file, number, number]);
    const link = session.store.link(make("a", "name", `${file ? place : number}  ${text}`), () =>
      session.visitLine(file, number),
    );
    link.title = `${place}\n${text}`;
    return make("li", "", link, make("span", "size", formatShare(share)));
  });
  const list = shortList("links", entries, COSTLIEST_LINES);
  return list && make("section", "", make("h3", "", title), list);
}

/** @param {NonNullable<LineData["contrasts"]>} contrasts */
function contrastTable(contrasts) {
  /** @type {(text: string, scope: string) => Element} */
  const title = (text, scope) => Object.assign(make("th", "", text), { scope });
  return make(
    "table",
    "contrasts",
    make("tr", "", make("td"), title("measured", "col"), title("estimated", "col")),
    ...contrasts.map(([name, ...figures]) =>
      make("tr", "", title(name, "row"), ...figures.map((figure) => make("td", "", figure))),
    ),
  );
}

/**
 * What is known of the selected line, which may have several operations or none.
 * @param {Session} session
 */
export function lineParts(session) {
  const selected = selectedLine(session);
  if (!selected) return [];
  const { script, file, number, line } = selected;
  const { cost, share = 0, runs, contrasts, calls = [] } = line;
  const facts = [
    cost && makeBar(share, "gauge distributed"),
    cost && make("p", "", `${cost}, ${formatShare(share)} of all`),
    runs && make("p", "quiet", runs),
    ...notesOn(session, line).map(({ tone, text }) => make("p", tone, text)),
    contrasts && contrastTable(contrasts),
  ];
  const title = cost ? `${script.data.costMeaning} of line ${number}` : `Line ${number}`;
  const own = facts.some(Boolean) && make("section", "", make("h3", "", title), ...facts);
  if (own) linkLines(own, session);
  return [
    own,
    lineList(
      session,
      "Costliest lines inside",
      calls.filter(([, , , passesOn]) => !passesOn),
    ),
    session.selected && assumptionList(session, script.assumptionsAt(file, number)),
  ];
}

/**
 * Of the user's own files.
 * @param {Session} session
 */
export function costliestLines(session) {
  const { script } = session;
  if (!script?.data.costMeaning) return undefined;
  const ranked = script.files
    .flatMap(({ lines, builtin }, file) =>
      builtin
        ? []
        : lines.map(
            ({ share = 0 }, at) => /** @type {CalledLine} */ ([file, at + 1, share, false]),
          ),
    )
    .filter(([, , share]) => share >= 0.01)
    .sort((a, b) => b[2] - a[2]);
  return lineList(session, `Most ${script.data.costMeaning}`, ranked);
}
