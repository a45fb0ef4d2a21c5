// Games that come to the page and leave it: files, pasted text, `--open` and downloads.

import { find } from "./dom.js";
import { Shelf } from "./shelf.js";

/** @import {Api} from "./api.js" */
/** @import {Match} from "./match.js" */
/** @import {Collection} from "./shelf.js" */
/** @import {Node, Study} from "./study.js" */

/** @type {Readonly<Record<string, string>>} */
const FILE_NAMES = { ggf: "game.ggf", pgn: "game.pgn", transcript: "game.txt", results: "results.txt" };

/**
 * @param {string[]} problems
 * @param {string} [title] Where they are, unless they say so themselves.
 * @returns {string} The first few, a line each.
 */
function listed(problems, title) {
  const more = problems.length > 3 ? [`and ${problems.length - 3} more`] : [];
  return [...problems.slice(0, 3).map((problem) => (title ? `${title}: ${problem}` : problem)), ...more].join("\n");
}

/** Each action returns what the user should be told, and throws if it could do nothing. */
export class Files {
  /** @type {{study: Study, index: number} | null} The game that was last taken from the list. */
  #chosen = null;
  #shelf;
  #api;
  #match;

  /**
   * @param {Api} api
   * @param {Match} match
   * @param {(action: () => Promise<string>) => void} perform
   */
  constructor(api, match, perform) {
    this.#api = api;
    this.#match = match;
    this.#shelf = new Shelf((index) => perform(() => this.choose(index)));
  }

  /** Marks the game that is on the board. */
  draw() {
    this.#shelf.mark(this.#chosen?.study === this.#match.study ? this.#chosen.index : -1);
  }

  /**
   * Lists the games of `--open`.
   * @param {string} title
   * @returns {Promise<string>}
   */
  async listOpened(title) {
    const { games, problems } = await this.#api.opened();
    this.#list({ title, rows: games, fetchGame: (index, signal) => this.#api.openedGame(index, signal) });
    return listed(problems);
  }

  /**
   * @param {number} index
   * @returns {Promise<string>}
   */
  async choose(index) {
    const { collection } = this.#shelf;
    if (!collection) return "";
    await this.#match.open((signal) => collection.fetchGame(index, signal), "review");
    this.#chosen = { study: this.#match.study, index };
    // On a phone, the list is far below the board.
    find("table", HTMLElement).scrollIntoView({ block: "nearest" });
    return listed(collection.rows[index]?.warnings ?? [], collection.title);
  }

  /**
   * Opens the first game in `file`, and lists them if there are more. One that seems cut short is only listed.
   * @param {Blob} file
   * @param {string} title
   * @returns {Promise<string>}
   */
  async open(file, title) {
    const before = this.#match.study;
    let message = "";
    /** @type {Collection | null} */
    let collection = null;
    await this.#match.open(async (signal) => {
      const { games, problems } = await this.#api.load(file, signal);
      const [first] = games;
      message = listed([...(first?.warnings ?? []), ...problems], title);
      if (!first) throw new Error(message || `${title} holds no game.`);
      const keepsGame = first.is_cut_short && before.nodes.length > 1;
      if (keepsGame) message += "\nYour game is kept. To open the other all the same, choose it in the list.";
      if (keepsGame || games.length > 1) collection = { title, rows: games, fetchGame: async (index) => games[index] ?? null };
      return keepsGame ? null : first;
    }, "review");
    if (!collection) return message;
    this.#list(collection);
    if (this.#match.study !== before) this.#chosen = { study: this.#match.study, index: 0 };
    return message;
  }

  /**
   * @param {Node} end The last move to save.
   * @returns {Promise<string>}
   */
  async download(end) {
    const [format, game] = [find("format", HTMLSelectElement).value, this.#match.study.recorded(end)];
    const text = await this.#api.save(game, format);
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: FILE_NAMES[format] }).click();
    URL.revokeObjectURL(href);
    const losesRecord = this.#match.study.record && end.isMain && !["ggf", "pgn"].includes(format);
    return losesRecord ? "That format holds only the moves. GGF and PGN keep the players and the result too." : "";
  }

  /** @param {Collection} collection */
  #list(collection) {
    this.#chosen = null;
    this.#shelf.fill(collection);
  }
}
