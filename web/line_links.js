// Dump lines in running text.

/** @import { Session } from "./session.js" */

/**
 * Makes "@72" a link, unless it is a line of a diff's old plan.
 * @param {HTMLElement} root
 * @param {Session} session
 */
export function linkLines(root, session) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    if (!text.data.includes("@") || text.parentElement?.closest("script")) continue;
    const parts = text.data.split(/(?<![^\s(])(?<!old )(@\d+)\b/).map((part, at) => {
      const item = at % 2 ? session.plan.itemAt(Number(part.slice(1))) : undefined;
      return item ? session.linkTo(item, part, "at") : part;
    });
    text.replaceWith(...parts);
  }
}
