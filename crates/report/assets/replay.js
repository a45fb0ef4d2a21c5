// Steps through the games of a report. The page brings every move's flips, so there are no rules here.

import { Board, squareName } from "./board.js";

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} black
 * @property {string} white
 * @property {string} result
 * @property {string} start A board string.
 * @property {string} moves For each move: `X` or `O`, then its square and its flips as two hexadecimal digits each.
 */

/** @typedef {{cells: string, mover: string, last: number | null, flips: number[]}} Step */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {Game} game
 * @returns {Step[]} The start, and the board after each move.
 */
function stepsOf(game) {
  const cells = [...game.start.slice(0, -2)];
  /** @type {Step[]} */
  const steps = [{ cells: cells.join(""), mover: "", last: null, flips: [] }];
  for (const [, mover = "", digits = ""] of game.moves.matchAll(/([XO])([0-9a-f]+)/g)) {
    const squares = (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
    for (const square of squares) cells[square] = mover;
    steps.push({ cells: cells.join(""), mover, last: squares[0] ?? null, flips: squares.slice(1) });
  }
  return steps;
}

/** @param {{notation: import("./board.js").Notation, games: Game[]}} data */
function startReplay({ notation, games }) {
  const replay = byId("replay");
  const slider = /** @type {HTMLInputElement} */ (byId("move"));
  const board = new Board(byId("board"), { notation });
  const rows = [...byId("game-list").children];
  /** @type {Step[]} */
  let steps = [];
  let result = "";
  let shown = 0;

  /** @param {number} wanted */
  function showMove(wanted) {
    const number = Math.max(0, Math.min(wanted, steps.length - 1));
    const step = steps[number];
    if (!step) return;
    board.draw(step);
    slider.valueAsNumber = shown = number;
    byId("black-discs").textContent = String(step.cells.split("X").length - 1);
    byId("white-discs").textContent = String(step.cells.split("O").length - 1);
    const [mover, other] = step.mover === "X" ? ["Black", "White"] : ["White", "Black"];
    const words = ["The start."];
    if (step.last !== null) {
      const square = squareName(step.last, Math.sqrt(step.cells.length), notation);
      words[0] = `Move ${number} of ${steps.length - 1}: ${mover} plays ${square} and flips ${step.flips.length}.`;
    }
    if (steps[number + 1]?.mover === step.mover) words.push(`${other} must pass.`);
    if (number === steps.length - 1) words.push(`${result}.`);
    byId("status").textContent = words.join(" ");
  }

  /** @param {number} index */
  function showGame(index) {
    const game = games[index];
    if (!game) return;
    steps = stepsOf(game);
    result = game.result;
    slider.max = String(steps.length - 1);
    byId("game-title").textContent = game.title;
    byId("black-name").textContent = game.black;
    byId("white-name").textContent = game.white;
    rows.forEach((row, at) => row.setAttribute("aria-current", String(at === index)));
    showMove(0);
  }

  /** Each button, its key, and how far it goes. */
  const actions = [
    { id: "first", key: "Home", by: -Infinity },
    { id: "back", key: "ArrowLeft", by: -1 },
    { id: "next", key: "ArrowRight", by: 1 },
    { id: "last", key: "End", by: Infinity },
  ];
  for (const { id, by } of actions) byId(id).addEventListener("click", () => showMove(shown + by));
  slider.addEventListener("input", () => showMove(slider.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const action = actions.find(({ key }) => key === event.key);
    const { top, bottom } = replay.getBoundingClientRect();
    // Home and End scroll the page, unless the replay has the focus. The arrows are free while nothing has it.
    const isFree = event.target === document.body && bottom > 0 && top < window.innerHeight;
    const isOurs = replay.contains(document.activeElement) || (isFree && event.key.startsWith("Arrow"));
    if (!action || !isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    showMove(shown + action.by);
  });
  rows.forEach((row, index) =>
    row.addEventListener("click", () => {
      showGame(index);
      replay.focus({ preventScroll: true });
      replay.scrollIntoView({ block: "nearest" });
    }),
  );
  replay.hidden = false;
  showGame(0);
}

startReplay(JSON.parse(byId("data").textContent ?? ""));
