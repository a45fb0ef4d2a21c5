// The server's questions and answers. A square is `row * size + column`; side 0 is Black and 1 is White.

/** @typedef {{start: string, moves: number[]}} Game */

/**
 * @typedef {object} Frame The game at one moment.
 * @property {string} cells A board string.
 * @property {0 | 1} side Who is to move.
 * @property {number[]} legal
 * @property {number | null} last
 * @property {number[]} flips
 * @property {boolean} passed Whether the other side has just had to pass.
 * @property {[number, number]} discs
 * @property {number | null} result Black's final lead, once the game is over.
 */

/** @typedef {{square: number, score: number, exact: boolean}} Value What a move is worth to its maker. */
/** @typedef {{number: number, names: [string, string], discs: [number, number], game: Game}} Entry */

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<T>}
 */
async function send(path, request) {
  const response = await fetch(`api/${path}`, request).catch((error) => {
    throw request?.signal?.aborted ? error : new Error("The server does not answer. Is `reversi serve` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @template T
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function post(path, question, signal) {
  return send(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question), signal });
}

/** @returns {Promise<{agents: string[], boards: [number, string][]}>} */
export function setup() {
  return send("setup");
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Frame[]>} The start, and the game after each move.
 */
export function frames(game, signal) {
  return post("frames", game, signal);
}

/**
 * @param {{game: Game, agent: string, seed: number}} question
 * @param {AbortSignal} signal
 * @returns {Promise<number>} The agent's move. Its fault is thrown.
 */
export async function agentMove(question, signal) {
  /** @type {{square: number} | {fault: string}} */
  const answer = await post("move", question, signal);
  if ("fault" in answer) throw new Error(answer.fault);
  return answer.square;
}

/**
 * @param {Game} game
 * @returns {Promise<Value[]>} Every legal move at the end of the game, best first.
 */
export function values(game) {
  return post("values", game);
}

const LARGEST_FILE_MIB = 16;

/**
 * @param {File} file
 * @returns {Promise<{games: Entry[], problems: string[]}>}
 */
export async function load(file) {
  if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
    return { games: [], problems: [`it is larger than ${LARGEST_FILE_MIB} MiB; open a part of it`] };
  }
  return send("load", { method: "POST", body: file });
}

/**
 * @param {{game: Game, names: string[], format: string}} question
 * @returns {Promise<string>} The file's text.
 */
export function save(question) {
  return post("save", question);
}
