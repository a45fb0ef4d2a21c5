// The studies that the browser keeps until their owner deletes them. All tabs share them.

import { merge } from "./stored.js";

/** @import {Entry, StoredStudy} from "./stored.js" */

/** Each study has a key of its own, so that writing one cannot harm another. The number is the format's version. */
const PREFIX = "reversi-lab-study-1:";

/**
 * @param {string} id
 * @returns {Entry | undefined} Nothing if it is missing or damaged, or if the browser is set to store nothing.
 */
function read(id) {
  try {
    /** @type {Entry} */
    const entry = JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    const { study, place, summary } = entry;
    const isWhole = study.id === id && [study.steps, study.main, place.cursor, summary.names, summary.discs].every(Array.isArray);
    return isWhole ? entry : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {() => void} use
 * @returns {boolean} False if the storage is full, or if the browser allows none.
 */
function tryStorage(use) {
  try {
    use();
    return true;
  } catch {
    return false;
  }
}

export class Shelf {
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  /** @type {Set<string>} The studies for which the storage had no room. */
  #unstored = new Set();
  /** @type {Entry[] | null} */
  #sorted = null;

  /** @param {() => void} onChange Hears of what other tabs do. */
  constructor(onChange) {
    tryStorage(() => Object.keys(localStorage).forEach((key) => this.#notice(key, false)));
    addEventListener("storage", ({ key, newValue }) => {
      // There is no key if the whole storage was cleared.
      const keys = key === null ? [...this.#entries.keys()].map((id) => PREFIX + id) : [key];
      for (const each of keys) this.#notice(each, newValue === null);
      if (newValue === null) this.#storeTheRest();
      onChange();
    });
  }

  /** @returns {readonly Entry[]} The latest first. It is the same array for as long as nothing changes. */
  get entries() {
    return (this.#sorted ??= [...this.#entries.values()].sort((a, b) => b.changed - a.changed));
  }

  /** @returns {Entry[]} Those that only this tab holds. */
  get unstored() {
    return [...this.#unstored].flatMap((id) => this.get(id) ?? []);
  }

  /**
   * @param {string} id
   * @returns {Entry | undefined}
   */
  get(id) {
    return this.#entries.get(id);
  }

  /**
   * @param {StoredStudy} study
   * @returns {StoredStudy} The same with all else that is known of it, here or in the storage.
   */
  complete(study) {
    return merge(merge(study, this.get(study.id)?.study), read(study.id)?.study);
  }

  /** @param {Entry} entry */
  keep(entry) {
    const whole = { ...entry, study: this.complete(entry.study) };
    const { id } = whole.study;
    this.#set(id, whole);
    if (tryStorage(() => localStorage.setItem(PREFIX + id, JSON.stringify(whole)))) this.#unstored.delete(id);
    else this.#unstored.add(id);
  }

  /** @param {string} id */
  delete(id) {
    this.#set(id, undefined);
    this.#unstored.delete(id);
    tryStorage(() => localStorage.removeItem(PREFIX + id));
    this.#storeTheRest();
  }

  #storeTheRest() {
    for (const entry of this.unstored) this.keep(entry);
  }

  /**
   * Takes in what the storage has under a key.
   * @param {string} key
   * @param {boolean} isDeleted
   */
  #notice(key, isDeleted) {
    if (!key.startsWith(PREFIX)) return;
    const id = key.slice(PREFIX.length);
    const theirs = isDeleted ? undefined : read(id);
    // Tabs have no lock on the storage. If two wrote at the same moment, the one that lost puts its moves back.
    if (theirs && merge(theirs.study, this.get(id)?.study).steps.length > theirs.study.steps.length) this.keep(theirs);
    else if (!this.#unstored.has(id)) this.#set(id, theirs);
  }

  /**
   * @param {string} id
   * @param {Entry | undefined} entry
   */
  #set(id, entry) {
    if (entry) this.#entries.set(id, entry);
    else this.#entries.delete(id);
    this.#sorted = null;
  }
}
