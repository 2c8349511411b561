// Every finding, each a way to its operation.

/** @import { Finding } from "./data.js" */
/** @import { Session } from "./session.js" */
import { byId, fill, make } from "./dom.js";
import { formatCount, formatHeap } from "./units.js";

/**
 * @param {Session} session
 * @param {Finding} finding
 */
function findingRow(session, { item, line, message, mended }) {
  const about = item === undefined ? session.plan.itemAt(line) : session.plan.items[item];
  const place = !session.script?.data.exact && make("span", "at quiet", `@${line}`);
  const words = about ? session.linkTo(about, message) : message;
  return make("li", "", place, words, mended && make("div", "code good", mended));
}

/** @param {Session} session */
function drawFindings(session) {
  const { findings: all, findingCount } = session.plan.data;
  const findings = session.holding(all);
  const sections = [...new Set(findings.map(({ id }) => id))].map((id) => {
    const hits = findings.filter((finding) => finding.id === id);
    const [{ warning, title }] = hits;
    return make(
      "section",
      "card",
      make("h2", warning ? "bad" : "note", `${warning ? "warning" : "note"} ${id}: ${title}`),
      make("ul", "", ...hits.map((finding) => findingRow(session, finding))),
      ...[...new Set(hits.map((finding) => finding.advice))].map((advice) =>
        make("p", "good", `→ ${advice}`),
      ),
    );
  });
  const rest = findingCount - all.length;
  const mended = all.filter((each) => !each.latent && !findings.includes(each));
  const [gone, added] = [mended, findings.filter(({ latent }) => latent)].map((hits) =>
    [...new Set(hits.map(({ id }) => id))].join(", "),
  );
  const withHeap = session.heap ? ` with a heap of ${formatHeap(session.heap)}` : "";
  fill(
    byId("findings"),
    make("h1", "", `${findings.length + rest ? "Findings" : "No findings"}${withHeap}`),
    gone && make("p", "good", `This heap mends hits of ${gone}.`),
    added && make("p", "bad", `This heap adds hits of ${added}.`),
    withHeap &&
      make("p", "quiet", "Figures are as compiled. Compile with --heap for all its findings."),
    ...sections,
    rest > 0 && make("p", "quiet", `And ${formatCount(rest)} more: see explain summary --all.`),
  );
}

/** @param {Session} session */
export function startFindingsView(session) {
  session.store.watch(["heap"], () => drawFindings(session));
  session.store.keepScroll(byId("findings"));
}
