// What a reload keeps. Each tab has its own.

/** @import {StoredMatch} from "./match.js" */

/**
 * @typedef {object} Session
 * @property {StoredMatch} match
 * @property {StoredMatch | null} previous
 * @property {string | null} opened What the server had opened.
 * @property {boolean} showsHints
 * @property {boolean} showsEvaluation
 */

/** The number is the version of what is stored. */
const KEY = "reversi-lab-session-1";

/** @returns {Session | null} */
export function loadSession() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Session} session */
export function saveSession(session) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(session));
  } catch {
    // A browser may be set to store nothing. The game goes on all the same.
  }
}
