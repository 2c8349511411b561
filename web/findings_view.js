// Every finding, each a way to its operation.

/** @import { Finding } from "./data.js" */
/** @import { Session } from "./session.js" */
import { byId, fill, make } from "./dom.js";
import { formatCount } from "./units.js";

/**
 * @param {Session} session
 * @param {Finding} finding
 */
function findingRow(session, { item, line, message }) {
  const about = item === undefined ? session.plan.itemAt(line) : session.plan.items[item];
  const place = !session.script?.data.exact && make("span", "at quiet", `@${line}`);
  return make("li", "", place, about ? session.linkTo(about, message) : message);
}

/** @param {Session} session */
export function startFindingsView(session) {
  const { findings, findingCount } = session.plan.data;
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
  const rest = findingCount - findings.length;
  fill(
    byId("findings"),
    make("h1", "", findingCount ? "Findings" : "No findings"),
    ...sections,
    rest > 0 && make("p", "quiet", `And ${formatCount(rest)} more: see explain summary --all.`),
  );
  session.store.keepScroll(byId("findings"));
}
