// What a reload keeps. Each tab has its own.

import { Study } from "./study.js";
import { summarise } from "./words.js";

/** @import {Frame, Result, Thought} from "./api.js" */
/** @import {StoredEditor} from "./editor.js" */
/** @import {StoredLists} from "./lists.js" */
/** @import {Hold, StoredMatch} from "./match.js" */
/** @import {Entry} from "./stored.js" */

/**
 * @typedef {object} Session
 * @property {StoredMatch} match
 * @property {StoredEditor} [editor]
 * @property {StoredLists} [lists]
 * @property {Entry[]} unstored Studies that have yet to get into the shelf's storage.
 * @property {string | null} opened The title of what the server had opened.
 * @property {boolean} showsHints
 * @property {boolean} showsEvaluation
 */

/** The number is the version of what is stored. */
const KEY = "reversi-lab-session-2";
const KEY_1 = "reversi-lab-session-1";

/**
 * @param {string[]} starts The usual starting positions.
 * @returns {Session | null}
 */
export function loadSession(starts) {
  try {
    const old = sessionStorage.getItem(KEY_1);
    return old ? fromVersion1(JSON.parse(old), starts) : JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Session} session */
export function saveSession(session) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(session));
    sessionStorage.removeItem(KEY_1);
  } catch {
    // A browser may be set to store nothing. The shelf says so, and the game goes on all the same.
  }
}

/**
 * @typedef {object} Match1 A game as version 1 has it. Its nodes have their boards, and the first is the start.
 * @property {{record: {names: string[], given: number, result: Result | null} | null, nodes: [Node1, ...Node1[]]}} study
 * @property {number} cursor
 * @property {number | null} head
 * @property {string[]} seats
 * @property {Hold} hold
 * @property {number} seed
 */
/** @typedef {{parent: number, frame: Frame, by: string, thought: Thought | null, isMain: boolean}} Node1 */

/**
 * Version 1 has no shelf, but the game on the board and the one before it. It knows a level by its title.
 * @param {Omit<Session, "match" | "unstored"> & {match: Match1, previous: Match1 | null}} session
 * @param {string[]} starts
 * @returns {Session}
 */
function fromVersion1({ match, previous, opened, showsHints, showsEvaluation }, starts) {
  const current = entryOf(match);
  const { start, steps, record } = current.study;
  const isOwnWork = steps.length > (record?.length ?? 0) || !(record || starts.includes(start));
  return {
    match: { study: current.study, place: current.place, hold: match.hold, seed: match.seed },
    unstored: [...(isOwnWork ? [current] : []), ...(previous ? [entryOf(previous)] : [])],
    opened,
    showsHints,
    showsEvaluation,
  };
}

/**
 * @param {Match1} match
 * @returns {Entry}
 */
function entryOf({ study: { record, nodes: [root, ...nodes] }, cursor, head, seats }) {
  const main = nodes.filter(({ isMain }) => isMain).map(({ frame }) => frame.last ?? 0);
  const stored = {
    id: crypto.randomUUID(),
    start: root.frame.cells,
    record: record && { ...record, length: main.length, source: "" },
    steps: nodes.map(({ parent, frame, by, thought }) => ({ parent, square: frame.last ?? 0, credit: { by, thought } })),
    main,
  };
  const study = new Study(stored, [root.frame, ...nodes.map(({ frame }) => frame)]);
  const agents = seats.map((name) => name.replace(/^Level (\d): .*/, "expert:level=$1"));
  const place = { cursor: study.nodes[cursor]?.squares ?? [], head: study.nodes[head ?? -1]?.squares ?? null, seats: agents };
  return { study: stored, place, summary: summarise(study), changed: Date.now() };
}
