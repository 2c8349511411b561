// Lines of the dump and of the script in running text.

/** @import { Session } from "./session.js" */
import { make } from "./dom.js";
import { baseName } from "./script.js";

const REFERENCES = /(?<![^\s(])(?<!old )(@\d+|[^\s(]+\.dml:\d+(?:-\d+)?)\b/;

/**
 * @param {Session} session
 * @param {string} reference "@72" or "train.dml:12"
 */
function linkFor(session, reference) {
  if (reference.startsWith("@")) {
    const item = session.plan.itemAt(Number(reference.slice(1)));
    return item && session.linkTo(item, reference, "at");
  }
  const [, name, line] = /^(.*):(\d+)/.exec(reference) ?? [];
  const files = session.script?.files ?? [];
  const file = files.findIndex(({ path }) => path === name || baseName(path) === name);
  if (file < 0) return undefined;
  return session.store.link(make("a", "at", reference), () =>
    session.visitLine(file, Number(line)),
  );
}

/**
 * Makes "@72" and "train.dml:12" links, unless they are lines of a diff's old plan.
 * @param {HTMLElement} root
 * @param {Session} session
 */
export function linkLines(root, session) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    if (!REFERENCES.test(text.data) || text.parentElement?.closest("script, a")) continue;
    const parts = text.data.split(REFERENCES);
    text.replaceWith(...parts.map((part, at) => (at % 2 && linkFor(session, part)) || part));
  }
}
