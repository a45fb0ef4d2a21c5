// A position that is being set up.

/** @import {Hold} from "./match.js" */

export class Editor {
  /** @type {string[]} `X`, `O` or `-` for each square. */
  cells = [];
  /** `X` or `O`. */
  toMove = "X";
  /** What a click puts on a square. */
  brush = "X";
  #original;

  /**
   * @param {string} board A board string.
   * @param {Hold} hold How the game stood, for when the editing is called off.
   */
  constructor(board, hold) {
    this.#original = board;
    this.hold = hold;
    this.set(board);
  }

  /** @returns {string} A board string. */
  get board() {
    return `${this.cells.join("")} ${this.toMove}`;
  }

  /** @returns {boolean} */
  get isChanged() {
    return this.board !== this.#original;
  }

  /** @param {string} board */
  set(board) {
    this.cells = [...board.slice(0, -2)];
    this.toMove = board.slice(-1);
  }

  /** @param {number} square A second click empties it. */
  paint(square) {
    this.cells[square] = this.cells[square] === this.brush ? "-" : this.brush;
  }
}
