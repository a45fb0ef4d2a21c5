// The page's sentences.

import { squareName } from "./board.js";

/** @import {Grade, Summary, Thought} from "./api.js" */
/** @import {Match} from "./match.js" */
/** @import {Node, Study} from "./study.js" */

export const COLOURS = /** @type {const} */ (["Black", "White"]);

const MOST_WARNINGS = 30;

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
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 * @returns {string} Such as `1 game` or `2 games`.
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * @param {string[]} warnings
 * @returns {string} A line each.
 */
export function listed(warnings) {
  const more = warnings.length > MOST_WARNINGS ? [`and ${warnings.length - MOST_WARNINGS} more`] : [];
  return [...warnings.slice(0, MOST_WARNINGS), ...more].join("\n");
}

/**
 * @param {number} score In an agent's own units, which may be hundreds or hundredths.
 * @returns {string}
 */
function ownScore(score) {
  if (Number.isInteger(score) || Math.abs(score) >= 1) return signed(score, Number.isInteger(score) ? 0 : 1);
  return (score > 0 ? "+" : "−") + Number(Math.abs(score).toPrecision(2));
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function duration(seconds) {
  const [micro, milli] = [Math.round(1e6 * seconds), Math.round(1e3 * seconds)];
  return micro < 1000 ? `${micro}\u00a0µs` : milli < 1000 ? `${milli}\u00a0ms` : `${seconds.toFixed(1)}\u00a0s`;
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
 * @param {Study} study
 * @param {Node} node
 * @param {Grade | undefined} grade
 * @param {boolean} lostTheGame
 * @returns {string} What the node's move cost.
 */
export function comment(study, node, grade, lostTheGame) {
  if (!node.parent) return "";
  const move = `${COLOURS[node.parent.frame.side]}'s ${named(node)}`;
  if (study.isGiven(node)) return `${move} is part of the opening that the players were given.`;
  if (node.parent.frame.legal.length === 1) return `${move} was the only move.`;
  if (!grade) return "";
  const loss = lossOf(grade);
  if (!loss) return `${move} ${grade.exact ? "was" : "looks like"} a best move.`;
  const discs = `${grade.exact ? "exactly" : "about"} ${loss} ${loss === "1" ? "disc" : "discs"}`;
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
    score !== null && `score ${ownScore(score)}${exact ? " (exact)" : ""}`,
    nodes !== null && `${nodes.toLocaleString("en")} nodes`,
    seconds !== null && duration(seconds),
  ];
  return { figures: figures.filter(Boolean).join(", "), line: line.map((square) => named(node, square)).join(" ") };
}

/**
 * @param {Node} node
 * @returns {string} The passes that led to this position. A pass is told for as long as the moves around it show.
 */
export function passes(node) {
  const { run, frame, mover } = node;
  const now = frame.passed ? `${COLOURS[frame.side === 0 ? 1 : 0]} must pass.` : "";
  if (mover === undefined || !node.parent?.frame.passed) return now;
  const moves = run.map((each) => named(each)).join(", then ");
  return `${COLOURS[mover === 0 ? 1 : 0]} had to pass, so ${COLOURS[mover]} played ${moves}. ${now}`.trim();
}

/**
 * @param {Study} study
 * @returns {Summary} Its main line, in the words of a file's list.
 */
export function summarise(study) {
  const { end } = study.root;
  const { names, result } = study.recorded(end);
  const lead = result ? (result.margin ?? (result.black_won ? 1 : -1)) : end.frame.result;
  const winner = lead ? (lead > 0 ? 0 : 1) : null;
  const unfinished = end.number > 0 ? counted(end.number, "move") : "a position";
  const onBoard = lead === null ? unfinished : winner === null ? "A draw" : `${COLOURS[winner]} won by ${Math.abs(lead)}`;
  return { names, discs: end.frame.discs, winner, about: `${study.size}x${study.size}, ${result?.text ?? onBoard}` };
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
  if (head.isOver) return "ended with";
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
