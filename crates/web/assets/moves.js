// The list of moves: the main line in a column for each side, and each variation under the move that it replaces.

import { arrange, make, reveal, write } from "./dom.js";
import { COLOURS, lossOf, markOf, named } from "./words.js";

/** @import {Grade} from "./api.js" */
/** @import {Node, Study} from "./study.js" */

/** @typedef {{study: Study, cursor: Node, deciding: Node | undefined, gradeOf: (node: Node) => Grade | undefined}} Marks */

export class MoveList {
  /** @type {WeakMap<Node, {move: HTMLElement, pass: HTMLElement, variation: HTMLElement}>} */
  #elements = new WeakMap();
  /** @type {Node | null} */
  #revealed = null;
  #box;
  #onSelect;

  /**
   * @param {HTMLElement} box
   * @param {(node: Node) => void} onSelect
   */
  constructor(box, onSelect) {
    this.#box = box;
    this.#onSelect = onSelect;
    // On a wide screen the list has the room that is left, which shrinks when a verdict or a comment comes.
    new ResizeObserver(() => {
      const current = box.querySelector('[aria-current="true"]');
      if (current) reveal(box, current);
    }).observe(box);
  }

  /** @param {Marks} marks */
  draw(marks) {
    const { root } = marks.study;
    const hadFocus = this.#box.contains(document.activeElement);
    arrange(this.#box, this.#following(root, marks));
    if (this.#revealed === marks.cursor) return;
    this.#revealed = marks.cursor;
    const { move } = this.#elementsOf(marks.cursor.parent ? marks.cursor : (root.next ?? root));
    reveal(this.#box, move);
    if (hadFocus) move.focus({ preventScroll: true });
  }

  /**
   * @param {Node} start
   * @param {Marks} marks
   * @returns {HTMLElement[]} The rest of the node's line, with what branches from it.
   */
  #following(start, marks) {
    return start.end.path.slice(start.number).flatMap((node) => {
      const { next } = node;
      const variations = node.children.filter((child) => child !== next).map((first) => {
        const { variation } = this.#elementsOf(first);
        arrange(variation, [this.#move(first, marks), ...this.#following(first, marks)]);
        return variation;
      });
      const pass = node.frame.passed ? [this.#elementsOf(node).pass] : [];
      return [...pass, ...(next ? [this.#move(next, marks)] : []), ...variations];
    });
  }

  /**
   * @param {Node} node
   * @param {Marks} marks
   * @returns {HTMLElement}
   */
  #move(node, { study, cursor, deciding, gradeOf }) {
    const [{ move }, grade] = [this.#elementsOf(node), gradeOf(node)];
    const [mark, loss] = [markOf(grade, node === deciding), lossOf(grade)];
    const [sign, lost] = move.querySelectorAll(".sign, .loss");
    if (sign) write(sign, mark?.sign ?? "");
    if (lost) write(lost, study.isGiven(node) ? "given" : loss && `−${loss}`);
    move.dataset.mark = mark?.name ?? "";
    move.classList.toggle("given", study.isGiven(node));
    move.classList.toggle("deciding", node === deciding);
    move.ariaCurrent = String(node === cursor);
    // Tab stops at one move, and the arrow keys go on from there.
    move.tabIndex = node === (cursor.parent ? cursor : cursor.children[0]) ? 0 : -1;
    const words = [COLOURS[node.mover ?? 0], mark?.name, node === deciding && "the deciding move"];
    move.title = words.filter(Boolean).join(", ");
    return move;
  }

  /**
   * @param {Node} node
   * @returns {{move: HTMLElement, pass: HTMLElement, variation: HTMLElement}} Its button, the pass that may follow
   *   it, and the box of the variation that it may begin.
   */
  #elementsOf(node) {
    const known = this.#elements.get(node);
    if (known) return known;
    const parts = [make("span", "number", String(node.number)), make("b", "", named(node)), make("b", "sign"), make("span", "loss")];
    const made = {
      move: make("button", `move side-${node.mover}`, ...parts.flatMap((part) => [" ", part])),
      pass: make("span", `pass side-${1 - node.frame.side}`, "pass"),
      variation: Object.assign(make("div", "variation"), { role: "group", ariaLabel: "Variation" }),
    };
    made.move.addEventListener("click", () => this.#onSelect(node));
    this.#elements.set(node, made);
    return made;
  }
}
