/** Making elements, and bringing those on the page up to date. Text is never parsed as markup. */

/**
 * @typedef {Node | string | number | boolean | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 */

const SVG_TAGS = new Set(["svg", "path", "circle", "polyline", "polygon", "text", "title", "rect"]);

/**
 * Make an element. The tag may have classes, as in `p.faint`.
 * @param {string} tag
 * @param {Attributes} [attributes] One that is false or null is left out.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = SVG_TAGS.has(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : `${value}`);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(children.flat()));
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Give an element these children. Those that it has are changed in place, so that the focus, a
 * drag and what is being typed all stay, and a live region says only what is new.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function patch(parent, ...children) {
  const fresh = nodes(children.flat());
  for (const [place, node] of fresh.entries()) {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) update(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
}

/** @param {Element} old @param {Element} fresh */
function update(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    old.checked = fresh.checked;
    if (!old.matches("[type=text]:focus, :active")) old.value = fresh.value;
  }
  patch(old, [...fresh.childNodes]);
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .filter((child) => typeof child !== "boolean" && child != null && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(`${child}`)));
}

/**
 * Return the nearest element at or above an event's target that matches a selector.
 * @param {Event} event
 * @param {string} selector
 */
export function hit(event, selector) {
  const target = event.target instanceof Element ? event.target : null;
  return /** @type {?HTMLElement} */ (target?.closest(selector) ?? null);
}
