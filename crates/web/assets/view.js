// Shows a match on the page.

import { Board, squareName } from "./board.js";
import { Graph, signed } from "./graph.js";
import { Judge } from "./judge.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./api.js").Frame} Frame */

const COLOURS = /** @type {const} */ (["Black", "White"]);
export const SIDES = /** @type {const} */ ([0, 1]);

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
 * Leaves the same text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

export class View {
  showsHints = false;
  #match;
  #board;
  #graph;
  judge = new Judge(() => this.draw());

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    this.#board = new Board(find("board", HTMLElement), { onSelect: (square) => match.play(square) });
    this.#graph = new Graph(find("graph", SVGSVGElement), (move) => match.goTo(move));
  }

  draw() {
    const match = this.#match;
    const { frame, frames, cursor } = match;
    write("message", match.message);
    if (!frame) return;

    const hints = this.showsHints ? this.judge.values(frame) : [];
    const labels = Object.fromEntries(hints.map(({ square, score }) => [square, signed(score)]));
    this.#board.draw({ ...frame, legal: match.agentToMove && !match.paused ? [] : frame.legal, labels });
    find("board", HTMLElement).ariaBusy = String(match.busy);
    for (const side of SIDES) {
      write(`discs-${side}`, String(frame.discs[side]));
      write(`name-${side}`, match.names && match.names[side] !== COLOURS[side] ? `${COLOURS[side]}: ${match.names[side]}` : COLOURS[side]);
      find(`seat-${side}`, HTMLElement).classList.toggle("to-move", frame.result === null && frame.side === side);
    }
    write("status", status(match, frame));
    this.#drawControls();

    const showsGraph = find("evaluation", HTMLDetailsElement).open;
    const empties = (frames[0]?.cells ?? "").split("-").length - 1;
    this.#graph.draw(frames.map((each) => this.judge.lead(each)), empties, cursor);
    write("comment", this.#comment(frame));
    this.judge.study(match, showsGraph ? [cursor, cursor - 1, ...frames.keys()] : this.showsHints ? [cursor] : []);
  }

  #drawControls() {
    const match = this.#match;
    const length = match.game.moves.length;
    write("pause", match.paused ? "Resume" : "Pause");
    write("place", `move ${match.cursor} of ${length}`);
    Object.assign(find("slider", HTMLInputElement), { max: length, value: match.cursor });
    find("hints", HTMLElement).ariaPressed = String(this.showsHints);
    const usable = {
      undo: match.cursor > 0,
      back: match.cursor > 0,
      forward: !match.atEnd,
      step: !match.atEnd || match.agentToMove !== "",
      pause: match.agents.some(Boolean),
      worst: this.judge.costliest(match) > 0,
    };
    // A button that is truly disabled would drop the keyboard's focus.
    for (const [id, isUsable] of Object.entries(usable)) find(id, HTMLElement).ariaDisabled = String(!isUsable);
  }

  /**
   * @param {Frame} frame
   * @returns {string} What the last move cost.
   */
  #comment(frame) {
    const match = this.#match;
    const [before, grade] = [match.frames[match.cursor - 1], this.judge.grade(match, match.cursor)];
    if (!before || frame.last === null) return "";
    const size = Math.floor(Math.sqrt(frame.cells.length));
    const move = `${COLOURS[before.side]}'s ${squareName(frame.last, size)}`;
    if (before.legal.length === 1) return `${move} was the only move.`;
    if (!grade) return `Judging ${move}…`;
    const loss = Math.round(grade.loss);
    if (loss === 0) return `${move} ${grade.exact ? "was" : "looks like"} a best move.`;
    const discs = `${loss} ${loss === 1 ? "disc" : "discs"}`;
    return `${move} lost ${grade.exact ? "exactly" : "about"} ${discs}. The best move was ${squareName(grade.best.square, size)}.`;
  }
}

/**
 * @param {Match} match
 * @param {Frame} frame
 * @returns {string}
 */
function status(match, { side, passed, result, discs }) {
  const score = `${Math.max(...discs)}–${Math.min(...discs)}`;
  if (result !== null) return result === 0 ? `A draw, ${score}.` : `${COLOURS[result > 0 ? 0 : 1]} wins, ${score}.`;
  const pass = passed ? `${COLOURS[side === 0 ? 1 : 0]} must pass. ` : "";
  if (!match.agentToMove) return `${pass}${COLOURS[side]} to move.`;
  return match.busy ? `${pass}${match.agentToMove} is thinking…` : `${pass}${COLOURS[side]} to move (paused).`;
}
