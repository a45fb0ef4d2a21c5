// The expert's values for the positions of a match, fetched one at a time in the background.

import * as api from "./api.js";

/** @typedef {import("./match.js").Match} Match */

const MOST_REMEMBERED = 5000;

export class Judge {
  /** @type {Map<string, api.Value[]>} By board string. */
  #known = new Map();
  #busy = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {api.Frame | undefined} frame
   * @returns {api.Value[]} Its moves, best first, or nothing yet.
   */
  values(frame) {
    return this.#known.get(frame?.cells ?? "") ?? [];
  }

  /**
   * @param {api.Frame} frame
   * @returns {number | undefined} Black's expected lead.
   */
  lead(frame) {
    const best = this.values(frame)[0];
    return frame.result ?? (best && (frame.side === 0 ? best.score : -best.score));
  }

  /**
   * @param {Match} match
   * @param {number} move From 1.
   * @returns {{best: api.Value, loss: number, exact: boolean} | undefined} How that move compares with the best.
   */
  grade(match, move) {
    const values = this.values(match.frames[move - 1]);
    const [best, played] = [values[0], values.find(({ square }) => square === match.game.moves[move - 1])];
    return best && played && { best, loss: best.score - played.score, exact: best.exact && played.exact };
  }

  /**
   * @param {Match} match
   * @returns {number} The move that lost most, from 1, or 0 if none is known to have lost anything.
   */
  costliest(match) {
    const losses = match.frames.map((_, move) => this.grade(match, move)?.loss ?? 0);
    return losses.indexOf(Math.max(...losses));
  }

  /**
   * Asks for the first of these positions that has no values. Each answer leads to `onChange`.
   * @param {Match} match
   * @param {number[]} wanted Numbers of frames.
   */
  async study(match, wanted) {
    const index = wanted.find((index) => match.frames[index]?.legal.length && !this.values(match.frames[index]).length);
    if (this.#busy || index === undefined) return;
    const cells = match.frames[index]?.cells ?? "";
    this.#busy = true;
    // If the server has gone, the next move says so. Asking again at once would only spin.
    const values = await api.values({ start: cells, moves: [] }).catch(() => []);
    this.#busy = false;
    if (values.length === 0) return;
    if (this.#known.size >= MOST_REMEMBERED) this.#known.clear();
    this.#known.set(cells, values);
    this.#onChange();
  }
}
