// A study as plain data, which is how the browser stores it. It holds moves and no boards, so it is small.
// People's work is stored in this form: a change needs a new version in shelf.js and session.js, and a migration.

/** @import {Recorded, Result, Summary, Thought} from "./api.js" */

/** @typedef {{by: string, thought: Thought | null}} Credit Who made a move, and what they thought of it. */

/**
 * @typedef {object} Step A move of the tree.
 * @property {number} parent The step that it follows, from 1, or 0 for the start. That step comes earlier.
 * @property {number} square
 * @property {Credit} credit
 * @property {Credit} [again] Who last repeated it, if it is a move of the record.
 */

/**
 * @typedef {object} GameRecord What a file says about the main line, which later moves then leave alone.
 * @property {string[]} names
 * @property {number} length How many moves it has.
 * @property {number} given How many of the first were not the players' choice.
 * @property {Result | null} result
 * @property {string} source Such as `game 3 of league`.
 */

/**
 * @typedef {object} StoredStudy
 * @property {string} id
 * @property {string} start A board string.
 * @property {GameRecord | null} record
 * @property {Step[]} steps
 * @property {number[]} main The squares of the main line.
 */

/**
 * @typedef {object} Place Where a study was left. A position is given by the squares that lead to it.
 * @property {number[]} cursor The position on the board.
 * @property {number[] | null} head Where play stands. In a review there is none.
 * @property {string[]} [seats] Each side's agent, or nothing for a person.
 */

/** @typedef {{study: StoredStudy, place: Place, summary: Summary, changed: number}} Entry A study on the shelf. */

/**
 * @param {string} start A board string.
 * @returns {StoredStudy}
 */
export function newStudy(start) {
  return { id: crypto.randomUUID(), start, record: null, steps: [], main: [] };
}

/**
 * @param {string} id
 * @param {string} source
 * @param {Recorded} recorded A bare position has no record, so the first game played from it is its main line.
 * @param {(0 | 1)[]} movers Who made each move of the main line.
 * @returns {StoredStudy}
 */
export function studyOfFile(id, source, { game: { start, moves }, names, given, result, thoughts, variations = [] }, movers) {
  /** @type {Step[]} */
  const steps = moves.map((square, parent) => {
    return { parent, square, credit: { by: names[movers[parent] ?? 0] ?? "", thought: thoughts[parent] ?? null } };
  });
  const others = variations.map((line) => line.map((square, parent) => ({ parent, square, credit: { by: "", thought: null } })));
  const record = moves.length > 0 || result ? { names, length: moves.length, given, result, source } : null;
  return { id, start, record, steps: unite(steps, others), main: moves };
}

/**
 * Every move of two copies of a study. A study only grows, so nothing is lost whichever tab writes last.
 * @param {StoredStudy} mine Decides who made a move and which line is the main one, unless the other goes on from it.
 * @param {StoredStudy | undefined} theirs
 * @returns {StoredStudy}
 */
export function merge(mine, theirs) {
  if (!theirs) return mine;
  const goesOn = mine.main.every((square, index) => theirs.main[index] === square);
  return { ...mine, steps: unite(mine.steps, [theirs.steps]), main: goesOn ? theirs.main : mine.main };
}

/**
 * @param {StoredStudy} study
 * @returns {number}
 */
export function countVariations({ steps, main }) {
  const parents = new Set(steps.map(({ parent }) => parent));
  const mainEnd = main.reduce((at, square) => steps.findIndex((step) => step.parent === at && step.square === square) + 1, 0);
  return steps.filter((_, index) => !parents.has(index + 1) && index + 1 !== mainEnd).length;
}

/**
 * @param {Step[]} first
 * @param {Step[][]} others Trees from the same start.
 * @returns {Step[]} `first`, and then the moves that it lacks.
 */
function unite(first, others) {
  const steps = [...first];
  const numbers = new Map(steps.map(({ parent, square }, index) => [`${parent} ${square}`, index + 1]));
  for (const tree of others) {
    /** What each of this tree's steps is numbered in the result. */
    const renumbered = [0];
    for (const step of tree) {
      const parent = renumbered[step.parent] ?? 0;
      const key = `${parent} ${step.square}`;
      const number = numbers.get(key) ?? steps.push({ ...step, parent });
      numbers.set(key, number);
      renumbered.push(number);
    }
  }
  return steps;
}
