// The lists of games: the shelf, what the server has opened, and the last file of several games. One shows at a time.

import { arrange, find, make, reveal, write } from "./dom.js";
import { matcher } from "./search.js";
import { countVariations } from "./stored.js";
import { COLOURS, counted, listed } from "./words.js";

/** @import {List, Row} from "./api.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Entry} from "./stored.js" */
/** @import {Study} from "./study.js" */

/** @typedef {(typeof KINDS)[number]} Kind */
/** @typedef {{shown: Kind, file: string | undefined, search: string, chosen: number | undefined}} StoredLists */
/** @typedef {{item: HTMLElement, open: HTMLElement, heading: HTMLElement, about: HTMLElement}} RowElements */

/**
 * @typedef {object} Listeners
 * @property {(list: List, row: Row) => void} onGame
 * @property {(id: string) => void} onStudy
 * @property {(id: string) => void} onDelete
 */

const KINDS = /** @type {const} */ (["shelf", "served", "file"]);
/** More rows at once would make the page slow. */
const PAGE = 100;
const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

export class Lists {
  /** @type {List | null} */
  served = null;
  /** @type {List | null} */
  file = null;
  /** @type {number | undefined} The number of the game that was last chosen. A list may hold the same game twice. */
  chosen;
  /** @type {Kind} */
  #shown = "shelf";
  /** @type {Study | null} The one on the board. */
  #study = null;
  /** @type {{among: unknown, search: string, rows: Row[]}} What the search found. */
  #found = { among: null, search: "", rows: [] };
  /** Which of those rows are shown. */
  #range = { from: 0, to: PAGE };
  /** @type {Map<string, RowElements>} A row keeps its elements, and so its focus and a click under way. */
  #elements = new Map();
  /** @type {WeakMap<Entry, Row>} */
  #rowsOfShelf = new WeakMap();
  #search = find("search", HTMLInputElement);
  #shelf;
  #listeners;

  /**
   * @param {Shelf} shelf
   * @param {Listeners} listeners
   */
  constructor(shelf, listeners) {
    this.#shelf = shelf;
    this.#listeners = listeners;
  }

  /** @returns {StoredLists} */
  store() {
    return { shown: this.#shown, file: this.file?.id, search: this.#search.value, chosen: this.chosen };
  }

  /** @param {StoredLists} stored */
  restore({ shown, search, chosen }) {
    if (shown !== "shelf" && !this[shown]) return;
    this.#shown = shown;
    this.#search.value = search;
    this.chosen = chosen;
  }

  /** @param {Kind} kind */
  show(kind) {
    if (kind !== this.#shown || kind === "file") this.#search.value = "";
    this.#shown = kind;
    this.#findRows();
    this.#revealCurrent();
  }

  /** Starts at the top of what a new search finds. */
  search() {
    this.#range = { from: 0, to: PAGE };
    find("games-box", HTMLElement).scrollTop = 0;
  }

  /** @param {"earlier" | "later"} where */
  showMore(where) {
    if (where === "later") this.#range.to += PAGE;
    else this.#range.from -= PAGE;
  }

  /** @param {Study} study The one on the board. When it is another, the list that holds it comes to the front. */
  draw(study) {
    const [isFirst, isAnother] = [this.#study === null, study !== this.#study];
    this.#study = study;
    const holds = (/** @type {Kind} */ kind) => (kind === "shelf" ? this.#shelf.get(study.id) : this[kind]?.rows.some(({ id }) => id === study.id));
    if (isAnother && !isFirst && !holds(this.#shown)) this.show(KINDS.findLast(holds) ?? "shelf");
    this.#findRows();
    if (isAnother) this.#revealCurrent();
    else this.#drawRows();
    for (const kind of KINDS) {
      const [button, title] = [find(`list-${kind}`, HTMLElement), kind === "shelf" ? "My shelf" : this[kind]?.title];
      write(button, title ?? "");
      Object.assign(button, { hidden: title === undefined, ariaPressed: String(kind === this.#shown) });
    }
    const warnings = this.#list?.warnings ?? [];
    find("list-warnings", HTMLElement).hidden = warnings.length === 0;
    write("warning-count", counted(warnings.length, "warning"));
    write("warnings", listed(warnings));
  }

  /** @returns {List | null} Nothing for the shelf. */
  get #list() {
    return this.#shown === "shelf" ? null : this[this.#shown];
  }

  /** @returns {Row | undefined} The game on the board. */
  get #current() {
    const alike = (this.#list?.rows ?? this.#found.rows).filter(({ id }) => id === this.#study?.id);
    return alike.find(({ number }) => number === this.chosen) ?? alike[0];
  }

  #findRows() {
    const [among, search] = [this.#list?.rows ?? this.#shelf.entries, this.#search.value.trim()];
    if (among === this.#found.among && search === this.#found.search) return;
    const all = this.#list?.rows ?? this.#shelf.entries.map((entry) => this.#rowOf(entry));
    this.#found = { among, search, rows: search ? all.filter(matcher(search)) : all };
    const total = this.#list ? counted(all.length, "game") : counted(all.length, "study", "studies");
    write("found", search ? `${this.#found.rows.length} of ${total}` : total);
    find("bare-shelf", HTMLElement).hidden = all.length > 0;
  }

  #revealCurrent() {
    const current = this.#current;
    const place = current ? this.#found.rows.indexOf(current) : -1;
    if (place < this.#range.from || place >= this.#range.to) {
      const from = PAGE * Math.floor(Math.max(place, 0) / PAGE);
      this.#range = { from, to: from + PAGE };
    }
    this.#drawRows();
    const item = current && this.#elements.get(this.#keyOf(current))?.item;
    if (item) reveal(find("games-box", HTMLElement), item);
  }

  #drawRows() {
    const [{ rows }, { from, to }, current] = [this.#found, this.#range, this.#current];
    const shown = rows.slice(from, to).map((row) => {
      const elements = this.#elements.get(this.#keyOf(row)) ?? this.#makeElements(row);
      const [black, white] = COLOURS.map((colour, side) => row.names[side] || colour);
      write(elements.heading, `${row.number === undefined ? "" : `${row.number}. `}${black} ${row.discs.join("–")} ${white}`);
      write(elements.about, row.about + (this.#list && this.#shelf.get(row.id) ? " · on your shelf" : ""));
      elements.open.ariaCurrent = String(row === current);
      return /** @type {const} */ ([this.#keyOf(row), elements]);
    });
    this.#elements = new Map(shown);
    arrange(find("games", HTMLElement), shown.map(([, { item }]) => item));
    find("earlier", HTMLElement).hidden = from === 0;
    find("more", HTMLElement).hidden = rows.length <= to;
  }

  /**
   * @param {Row} row
   * @returns {string}
   */
  #keyOf({ id, number }) {
    return `${this.#list?.id} ${number} ${id}`;
  }

  /**
   * @param {Row} row
   * @returns {RowElements}
   */
  #makeElements(row) {
    const { onGame, onStudy, onDelete } = this.#listeners;
    const [list, heading, about] = [this.#list, make("span", ""), make("small", "")];
    const open = make("button", "game", heading, about);
    open.addEventListener("click", () => (list ? onGame(list, row) : onStudy(row.id)));
    const item = make("div", "", open);
    if (!list) item.appendChild(make("button", "delete", "Delete")).addEventListener("click", () => onDelete(row.id));
    return { item, open, heading, about };
  }

  /**
   * @param {Entry} entry
   * @returns {Row}
   */
  #rowOf(entry) {
    const known = this.#rowsOfShelf.get(entry);
    if (known) return known;
    const [{ study, summary, changed }, variations] = [entry, countVariations(entry.study)];
    const facts = [summary.about, variations > 0 && counted(variations, "variation"), study.record?.source];
    const row = { ...summary, id: study.id, about: `${facts.filter(Boolean).join(", ")} · ${DATES.format(Number(changed) || 0)}` };
    this.#rowsOfShelf.set(entry, row);
    return row;
  }
}
