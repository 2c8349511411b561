// What the detail pane tells of the script's lines.

/** @import { Session } from "./session.js" */
import { make, makeBar } from "./dom.js";
import { formatShare } from "./units.js";

const COSTLIEST_LINES = 6;

/**
 * The cost of the selected line, which may be that of several operations or of none.
 * @param {Session} session
 */
export function lineCost({ script, place, view }) {
  const line = place && script?.files[place[0]].lines[place[1] - 1];
  if (view !== "script" || !script || !place || !line?.cost) return undefined;
  const { cost, share = 0, runs } = line;
  return make(
    "section",
    "",
    make("h3", "", `${script.data.costMeaning} of line ${place[1]}`),
    makeBar(share, "gauge distributed"),
    make("p", "", `${cost}, ${formatShare(share)} of all`),
    runs && make("p", "quiet", runs),
  );
}

/**
 * Of the user's own files.
 * @param {Session} session
 */
export function costliestLines(session) {
  const { script, store } = session;
  if (!script?.data.costMeaning) return undefined;
  const entries = script.files
    .flatMap(({ lines, builtin }, file) =>
      builtin
        ? []
        : lines.map((line, at) => ({ ...line, file, number: at + 1, share: line.share ?? 0 })),
    )
    .filter(({ share }) => share >= 0.01)
    .sort((a, b) => b.share - a.share)
    .slice(0, COSTLIEST_LINES)
    .map(({ file, number, text = "", share }) => {
      const link = store.link(make("a", "name", `${number}  ${text.trim()}`), () =>
        session.visitLine(file, number),
      );
      link.title = script.describe([file, number, number]);
      return make("li", "", link, make("span", "size", formatShare(share)));
    });
  const title = make("h3", "", `Most ${script.data.costMeaning}`);
  return entries.length > 0 && make("section", "", title, make("ul", "links", ...entries));
}
