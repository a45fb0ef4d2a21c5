// The page's sentences.

import { squareName } from "./board.js";

/** @import {Grade, Thought} from "./api.js" */
/** @import {Match} from "./match.js" */
/** @import {Node} from "./study.js" */

export const COLOURS = /** @type {const} */ (["Black", "White"]);

/** The marks of mistakes, each with the discs lost from which it is given. */
const MARKS = /** @type {const} */ ([
  { from: 12, sign: "??", name: "blunder" },
  { from: 6, sign: "?", name: "mistake" },
  { from: 3, sign: "?!", name: "inaccuracy" },
]);

/**
 * @param {number} value
 * @param {number} [decimals]
 * @returns {string} Such as `+4`, `0` or `−12`.
 */
export function signed(value, decimals = 0) {
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) === 0 ? digits : (value > 0 ? "+" : "−") + digits;
}

/**
 * @param {Node} node
 * @param {number | null} [square]
 * @returns {string} The name of a square on the node's board: by default, of its move.
 */
export function named(node, square = node.frame.last) {
  return squareName(square ?? 0, Math.floor(Math.sqrt(node.frame.cells.length)));
}

/**
 * @param {Grade | undefined} grade
 * @returns {string} The discs lost, if any. As in `analyze`, an exact loss is whole and an estimate has a decimal.
 */
export function lossOf(grade) {
  return grade && grade.loss >= 0.05 ? grade.loss.toFixed(grade.exact ? 0 : 1) : "";
}

/**
 * @param {Grade | undefined} grade
 * @param {boolean} isDeciding However little that move lost, it is a blunder.
 * @returns {(typeof MARKS)[number] | undefined}
 */
export function markOf(grade, isDeciding) {
  return MARKS.find(({ from }) => grade && (isDeciding || grade.loss >= from));
}

/**
 * @param {Node} node
 * @param {Grade | undefined} grade
 * @param {boolean} isDeciding
 * @returns {string} What the node's move cost.
 */
export function comment(node, grade, isDeciding) {
  if (!node.parent) return "";
  const move = `${COLOURS[node.parent.frame.side]}'s ${named(node)}`;
  if (node.parent.frame.legal.length === 1) return `${move} was the only move.`;
  if (!grade) return "";
  const loss = lossOf(grade);
  if (!loss) return `${move} ${grade.exact ? "was" : "looks like"} a best move.`;
  const discs = `${grade.exact ? "exactly" : "about"} ${loss} ${loss === "1" ? "disc" : "discs"}`;
  const lostTheGame = isDeciding && grade.score < 0 && node.end.frame.result !== null;
  return `${move} lost ${lostTheGame ? "the game, by giving away " : ""}${discs}. The best move was ${named(node, grade.best)}.`;
}

/**
 * @param {Node} node A position on the board that the agent thought about.
 * @param {Thought} thought
 * @returns {{figures: string, line: string}}
 */
export function describeThought(node, { score, exact, depth, nodes, seconds, line }) {
  const figures = [
    depth !== null && `depth ${depth}`,
    score !== null && `score ${signed(score, Number.isInteger(score) ? 0 : 1)}${exact ? " (exact)" : ""}`,
    nodes !== null && `${nodes.toLocaleString("en")} nodes`,
    seconds !== null && (seconds < 1 ? `${Math.ceil(1000 * seconds)}\u00a0ms` : `${seconds.toFixed(1)}\u00a0s`),
  ];
  return { figures: figures.filter(Boolean).join(", "), line: line.map((square) => named(node, square)).join(" ") };
}

/**
 * @param {Node} node
 * @returns {string} The passes that led to this position. A pass is told for as long as the moves around it show.
 */
export function passes(node) {
  const { run, frame, mover } = node;
  if (mover === undefined) return "";
  const [own, other] = [COLOURS[mover], COLOURS[mover === 0 ? 1 : 0]];
  const earlier = run.length > 1 ? `${other} had to pass, so ${own} played ${run.map((each) => named(each)).join(", then ")}. ` : "";
  return `${earlier}${frame.passed ? `${other} must pass.` : ""}`.trim();
}

/**
 * @param {Match} match
 * @returns {string} Whose turn it is, or how the game ended.
 */
export function status(match) {
  const { cursor, head, study, hold } = match;
  const { side, result, discs } = cursor.frame;
  const recorded = cursor === study.root.end && study.record?.result;
  if (recorded && (cursor !== head || result !== null)) return `${recorded.text}. The discs stand at ${discs.join("–")}.`;
  const score = `${Math.max(...discs)}–${Math.min(...discs)}`;
  if (result !== null) return result === 0 ? `A draw, ${score}.` : `${COLOURS[result > 0 ? 0 : 1]} wins, ${score}.`;
  const turn = `${COLOURS[side]} to move.`;
  if (!head) return turn;
  if (cursor !== head) return `${turn} The game ${standing(match, head)} move ${head.number}.`;
  if (match.thinking) return `${match.thinking.agent} is thinking…`;
  if (match.fault) return `${COLOURS[side]}'s agent failed. Try again, or choose another player.`;
  if (hold === "ready") return `${turn} Choose the players, and press Start.`;
  return hold === "paused" ? `${turn} The agents are paused.` : turn;
}

/**
 * @param {Match} match
 * @param {Node} head
 * @returns {string}
 */
function standing({ hold, fault }, head) {
  if (head.frame.result !== null) return "ended with";
  return hold || fault ? "is paused after" : "goes on after";
}

/**
 * @param {Match} match
 * @returns {string} Where the cursor is.
 */
export function whereabouts({ cursor, head }) {
  if (head && cursor !== head) return cursor.leadsTo(head) ? "Looking back" : "Looking at another line";
  return `${head ? "Playing" : "Reviewing"}${cursor.isMain ? "" : " a variation"}`;
}
