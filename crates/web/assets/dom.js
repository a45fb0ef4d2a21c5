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
 * Shows a message where it can be seen, or takes the last one away.
 * @param {string} id
 * @param {string} message
 * @param {"alarm" | "notice"} kind Whether something could not be done, or was done with a remark.
 */
export function tell(id, message, kind) {
  const element = find(id, HTMLElement);
  if (element.textContent === message) return;
  Object.assign(element, { textContent: message, className: kind });
  if (message) element.scrollIntoView({ block: "nearest" });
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
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/**
 * If `draw` takes away the control that has the keyboard's focus, the focus goes to its part of the page.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const part = focused?.closest("#lists") ? "lists" : "panel";
  draw();
  const isGone = focused?.getClientRects().length === 0;
  const isTakenUp = document.activeElement !== focused && document.activeElement !== document.body;
  if (isGone && !isTakenUp) find(part, HTMLElement).focus({ preventScroll: true });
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
