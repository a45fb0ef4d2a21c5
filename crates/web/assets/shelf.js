// The games of a file or a tournament, as a list that can be searched.

import { find, make, write } from "./dom.js";

/** @import {Recorded, Row} from "./api.js" */

/**
 * @typedef {object} Collection
 * @property {string} title
 * @property {Row[]} rows
 * @property {(index: number, signal: AbortSignal) => Promise<Recorded | null>} fetchGame
 */

/** More rows at once would make the page slow. */
const PAGE = 100;

export class Shelf {
  /** @type {Collection | null} */
  collection = null;
  /** @type {{index: number, text: string, words: string[]}[]} */
  #texts = [];
  #shown = PAGE;
  #current = -1;
  #search = find("search", HTMLInputElement);
  #list = find("games", HTMLElement);

  /** @param {(index: number) => void} onSelect */
  constructor(onSelect) {
    this.#search.addEventListener("input", () => this.#draw(PAGE));
    find("more", HTMLElement).addEventListener("click", () => this.#draw(this.#shown + PAGE));
    this.#list.addEventListener("click", ({ target }) => {
      const index = target instanceof Element ? target.closest("button")?.value : undefined;
      if (index) onSelect(Number(index));
    });
  }

  /** @param {Collection | null} collection */
  fill(collection) {
    this.collection = collection;
    this.#texts = (collection?.rows ?? []).map(({ number, names, discs, about }, index) => {
      const text = `${number} ${names.join(" ")} ${discs.join("-")} ${about}`.toLowerCase();
      return { index, text, words: text.split(/[\s,]+/) };
    });
    this.#search.value = "";
    this.#current = -1;
    find("shelf", HTMLElement).hidden = !collection;
    write("shelf-title", collection?.title ?? "");
    this.#draw(PAGE);
  }

  /** @param {number} index The game on the board, or −1. */
  mark(index) {
    this.#current = index;
    for (const button of this.#list.querySelectorAll("button")) button.ariaCurrent = String(Number(button.value) === index);
  }

  /** @param {number} shown */
  #draw(shown) {
    this.#shown = shown;
    const wanted = this.#search.value.toLowerCase().replaceAll("–", "-").replaceAll("×", "x").split(/\s+/).filter(Boolean);
    // A number must be a whole word, or `8` would find every game on 8x8.
    const found = this.#texts.filter(({ text, words }) =>
      wanted.every((word) => (/^\d+$/.test(word) ? words.includes(word) : text.includes(word))),
    );
    const buttons = found.slice(0, shown).flatMap(({ index }) => {
      const row = this.collection?.rows[index];
      if (!row) return [];
      const heading = `${row.number}. ${row.names[0]} ${row.discs.join("–")} ${row.names[1]}`;
      return Object.assign(make("button", "", make("span", "", heading), make("small", "", row.about)), { value: index });
    });
    this.#list.replaceChildren(...buttons);
    this.mark(this.#current);
    const all = this.#texts.length;
    write("found", `${wanted.length ? `${found.length} of ` : ""}${all} ${all === 1 ? "game" : "games"}`);
    find("more", HTMLElement).hidden = found.length <= shown;
  }
}
