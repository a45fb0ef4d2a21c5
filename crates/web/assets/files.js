// Games that come to the board and leave it: files, pasted text, `--open`, the shelf and downloads.

import { find } from "./dom.js";
import { merge, studyOfFile } from "./stored.js";
import { listed } from "./words.js";

/** @import {Api, List, Recorded, Row} from "./api.js" */
/** @import {Lists} from "./lists.js" */
/** @import {Match, StoredMatch} from "./match.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Entry} from "./stored.js" */

/** @type {Readonly<Record<string, string>>} */
const FILE_NAMES = { ggf: "game.ggf", pgn: "game.pgn", transcript: "game.txt", results: "results.txt" };

/** Each action returns what the user should be told, and throws if it could do nothing. */
export class Files {
  /** @type {Entry[]} The studies that were deleted in this tab and can be put back, the latest last. */
  deleted = [];
  #api;
  #match;
  #shelf;
  #lists;

  /**
   * @param {Api} api
   * @param {Match} match
   * @param {Shelf} shelf
   * @param {Lists} lists
   */
  constructor(api, match, shelf, lists) {
    this.#api = api;
    this.#match = match;
    this.#shelf = shelf;
    this.#lists = lists;
  }

  /**
   * @param {List} list
   * @param {Row} row
   * @returns {Promise<string>}
   */
  async choose(list, row) {
    await this.#match.open((signal) => this.#fetch(list, row, signal));
    showBoard();
    return listed(row.warnings ?? []);
  }

  /**
   * @param {List} list The games of `--open`.
   * @returns {Promise<string>}
   */
  async startIn(list) {
    await this.#match.open((signal) => this.#fetch(list, list.rows[0], signal));
    this.#lists.show("served");
    return listed(list.warnings);
  }

  /**
   * Opens the first game in `file`, and lists them if there are more. One that seems cut short is only listed.
   * @param {Blob} file
   * @param {string} title
   * @returns {Promise<string>}
   */
  async open(file, title) {
    let message = "";
    await this.#match.open(async (signal) => {
      const list = await this.#api.load(file, title, signal);
      const keepsGame = list.rows[0].is_cut_short && this.#match.study.nodes.length > 1;
      const game = keepsGame ? null : await this.#fetch(list, list.rows[0], signal);
      message = listed(list.warnings);
      if (keepsGame) message += "\nYour game is kept. To open the other all the same, choose it in the list.";
      if (keepsGame || list.rows.length > 1) {
        this.#lists.file = list;
        this.#lists.show("file");
      }
      return game;
    });
    return message;
  }

  /**
   * Takes up a study of the shelf where it was left. An agent whose turn it is waits for Start.
   * @param {string} id
   */
  async resume(id) {
    const entry = this.#shelf.get(id);
    if (!entry) return;
    await this.#match.open(() => ({ study: entry.study, place: entry.place, hold: "ready" }));
    showBoard();
  }

  /**
   * @param {string} id
   * @param {() => Promise<void>} clearBoard Or the study's next move would put it back.
   */
  async delete(id, clearBoard) {
    if (id === this.#match.study.id) await clearBoard();
    const entry = this.#shelf.get(id);
    if (entry) this.deleted.push(entry);
    this.#shelf.delete(id);
  }

  undelete() {
    const entry = this.deleted.pop();
    if (entry) this.#shelf.keep(entry);
  }

  /**
   * @param {Recorded} game
   * @returns {Promise<string>} What the format left out.
   */
  async download(game) {
    const format = find("format", HTMLSelectElement).value;
    const { text, left_out: leftOut } = await this.#api.save(game, format);
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: FILE_NAMES[format] }).click();
    URL.revokeObjectURL(href);
    return leftOut.map((reason, index) => `${index === 0 ? `${FILE_NAMES[format]} is saved, but` : "Also,"} ${reason}.`).join("\n");
  }

  /**
   * @param {List} list
   * @param {Row} row
   * @param {AbortSignal} signal
   * @returns {Promise<StoredMatch>} The game at its end, with whatever was added to it before.
   */
  async #fetch(list, row, signal) {
    const { movers, ...recorded } = await this.#api.listedGame(list.id, list.rows.indexOf(row), signal);
    const source = list.rows.length > 1 ? `game ${row.number} of ${list.title}` : list.title;
    const filed = studyOfFile(row.id, source, recorded, movers);
    const study = merge(this.#shelf.get(row.id)?.study ?? filed, filed);
    this.#lists.chosen = row.number;
    return { study, place: { cursor: study.main, head: null } };
  }
}

/** On a phone, the lists are far below the board. */
function showBoard() {
  find("table", HTMLElement).scrollIntoView({ block: "nearest" });
}
