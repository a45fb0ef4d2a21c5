// Small helpers for the page's elements.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * Leaves the same text alone, so that a screen reader does not repeat it and a selection stays.
 * @param {string | Element} target An element or its id.
 * @param {string} text
 */
export function write(target, text) {
  const element = target instanceof Element ? target : find(target, Element);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Writes a name such as `minimax:depth=3,ties=first` so that lines break after its punctuation.
 * @param {string} id
 * @param {string} name
 */
export function writeName(id, name) {
  const element = find(id, Element);
  if (element.textContent === name) return;
  element.replaceChildren(...name.split(/(?<=[:,_/])/).flatMap((part) => [part, document.createElement("wbr")]));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Like `replaceChildren`, but leaves in place what is there already, and so keeps its focus and a click under way.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/**
 * Scrolls `box`, and not the page as `scrollIntoView` would, until `element` can be seen.
 * @param {Element} box
 * @param {Element} element
 */
export function reveal(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  box.scrollTop += Math.min(inner.top - outer.top - 8, 0) + Math.max(inner.bottom - outer.bottom + 8, 0);
}
