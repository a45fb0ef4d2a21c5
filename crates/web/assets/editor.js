// A position that is being set up. It is on the shelf from the first click, until the editing is called off.

import { newStudy } from "./stored.js";

/** @import {Hold} from "./match.js" */
/** @import {Shelf} from "./shelf.js" */

/**
 * @typedef {object} StoredEditor
 * @property {string} board A board string.
 * @property {string} brush What a click puts on a square: `X`, `O` or `-`.
 * @property {Hold} hold How the game stood, for when the editing is called off.
 * @property {string} original The board that the editing began with.
 * @property {string | null} id That of the position on the shelf, once it differs from the original.
 */

export class Editor {
  #shelf;

  /**
   * @param {Shelf} shelf
   * @param {StoredEditor} state
   */
  constructor(shelf, state) {
    this.#shelf = shelf;
    this.state = state;
  }

  /**
   * @param {Shelf} shelf
   * @param {string} board
   * @param {Hold} hold
   * @returns {Editor}
   */
  static begin(shelf, board, hold) {
    return new Editor(shelf, { board, brush: "X", hold, original: board, id: null });
  }

  /** @param {number} square A second click empties it. */
  paint(square) {
    const { board, brush } = this.state;
    this.set(board.slice(0, square) + (board[square] === brush ? "-" : brush) + board.slice(square + 1));
  }

  clear() {
    this.set(this.state.board.replace(/[XO](?!$)/g, "-"));
  }

  /** @param {string} side `X` or `O`. */
  setToMove(side) {
    this.set(this.state.board.slice(0, -1) + side);
  }

  /** @param {string} board */
  set(board) {
    if (board === this.state.board) return;
    this.discard();
    this.state.board = board;
    if (board === this.state.original) return;
    // Copies of a study are merged, so one with another start needs another id.
    const [study, size] = [newStudy(board), Math.floor(Math.sqrt(board.length))];
    const discs = ["X", "O"].map((disc) => board.slice(0, -1).split(disc).length - 1);
    const summary = { names: ["", ""], discs, winner: null, about: `${size}x${size}, a position` };
    this.#shelf.keep({ study, place: { cursor: [], head: null }, summary, changed: Date.now() });
    this.state.id = study.id;
  }

  /** Takes the position off the shelf, unless another tab has played from it. */
  discard() {
    const { id } = this.state;
    if (id && this.#shelf.get(id)?.study.steps.length === 0) this.#shelf.delete(id);
    this.state.id = null;
  }
}
