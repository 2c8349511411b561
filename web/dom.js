// Building elements. Strings only ever become text nodes, so text from a dump stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} [classes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  return fill(element, ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return fill(element, ...children);
}

/**
 * @param {string} classes
 * @param {string} text
 * @param {() => void} action
 * @param {string} [label] for a button whose text is a symbol
 */
export function makeButton(classes, text, action, label) {
  const button = make("button", classes, text);
  if (label) button.title = button.ariaLabel = label;
  button.addEventListener("click", action);
  return button;
}

/**
 * A list whose rest a button opens; nothing if it is empty.
 * @param {string} classes
 * @param {HTMLElement[]} entries
 * @param {number} shown at first
 */
export function shortList(classes, entries, shown) {
  if (entries.length <= shown + 1) return entries.length > 0 && make("ul", classes, ...entries);
  const rest = entries.slice(shown);
  const opener = makeButton("plain", `and ${rest.length.toLocaleString("en-US")} more`, () => {
    opener.parentElement?.replaceWith(...rest);
    rest[0].querySelector("a")?.focus();
  });
  return make("ul", classes, ...entries.slice(0, shown), make("li", "", opener));
}

/**
 * An element of shell.html.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 */
export function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * A bar filled to `fraction`.
 * @param {number} fraction
 * @param {string} [classes]
 */
export function makeBar(fraction, classes = "") {
  const bar = make("span", `bar ${classes}`);
  bar.style.setProperty("--share", `${Math.min(1, fraction)}`);
  return bar;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
