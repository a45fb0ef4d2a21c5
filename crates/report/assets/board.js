// A Reversi board for a web page. It draws what it is told and knows no rules.

/**
 * What a board shows. A square is `row * size + column`, with row and column counted from 0 at the top left.
 * @typedef {object} View
 * @property {string} cells One character a square: `X` for Black, `O` for White and `-` for empty. A board
 *   string's side to move may follow.
 * @property {number | null} [last] The disc that was just placed.
 * @property {readonly number[]} [earlier] Discs placed just before it by the same side, which are marked alike.
 * @property {readonly number[]} [flips] The discs that it flipped.
 * @property {readonly number[]} [legal] The squares to mark as legal moves.
 * @property {Readonly<Record<number, string>>} [labels] A short text for each square that has one, such as `+4`.
 */

/** @typedef {"algebraic" | "row-column"} Notation Whether a square is called `d3` or `r2c3`. */

/**
 * @typedef {object} Settings
 * @property {(square: number) => void} [onSelect] Called for a click, Enter or Space on any square. Without it
 *   the board is a picture and takes no focus.
 * @property {Notation} [notation] `algebraic` unless given.
 */

/** @type {Readonly<Record<string, string>>} */
const DISCS = { X: "black", O: "white" };

/**
 * @param {number} row
 * @param {number} column
 * @param {Notation} notation
 * @returns {{row: string, column: string}}
 */
function headings(row, column, notation) {
  return notation === "algebraic"
    ? { row: String(row + 1), column: String.fromCharCode(97 + column) }
    : { row: `r${row}`, column: `c${column}` };
}

/**
 * The name of a square, such as `d3` or `r2c3`.
 * @param {number} square
 * @param {number} size
 * @param {Notation} [notation]
 * @returns {string}
 */
export function squareName(square, size, notation = "algebraic") {
  const { row, column } = headings(Math.floor(square / size), square % size, notation);
  return notation === "algebraic" ? column + row : row + column;
}

/**
 * @param {HTMLElement} parent
 * @param {string} className
 * @returns {HTMLElement}
 */
function addChild(parent, className) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className }));
}

/** A board that fills the width of its element. Each square is a `.square` with `data-square` and `data-disc`. */
export class Board {
  /** @type {HTMLElement} */
  #element;
  /** @type {Settings["onSelect"]} */
  #onSelect;
  /** @type {Notation} */
  #notation;
  /** @type {HTMLElement[]} */
  #squares = [];
  #size = 0;
  /** The one square that Tab reaches. */
  #cursor = 0;

  /**
   * @param {HTMLElement} element
   * @param {Settings} [settings]
   */
  constructor(element, { onSelect, notation = "algebraic" } = {}) {
    this.#element = element;
    this.#onSelect = onSelect;
    this.#notation = notation;
    element.classList.add("board");
    element.classList.toggle("playable", Boolean(onSelect));
  }

  /**
   * Shows a position. The size follows from the number of cells.
   * @param {View} view
   */
  draw({ cells, last = null, earlier = [], flips = [], legal = [], labels = {} }) {
    const size = Math.floor(Math.sqrt(cells.length));
    if (size !== this.#size) this.#build(size);
    this.#squares.forEach((element, square) => {
      const disc = DISCS[cells.charAt(square)] ?? "empty";
      const isLast = square === last || earlier.includes(square);
      const marks = { last: isLast, flipped: flips.includes(square), legal: legal.includes(square) };
      const words = [squareName(square, size, this.#notation), disc];
      for (const [mark, isSet] of Object.entries(marks)) {
        element.classList.toggle(mark, isSet);
        if (isSet) words.push(mark === "flipped" ? mark : `${mark} move`);
      }
      const label = labels[square] ?? "";
      element.dataset.disc = disc;
      element.classList.toggle("crowded", label.length > 3);
      element.textContent = label;
      element.setAttribute("aria-label", [...words, label].filter(Boolean).join(", "));
    });
  }

  /** Gives the keyboard to the board. */
  focus() {
    this.#squares[this.#cursor]?.focus();
  }

  /** @param {number} size */
  #build(size) {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#size = size;
    this.#squares = [];
    this.#element.replaceChildren();
    this.#element.style.setProperty("--size", String(size));
    const columns = addChild(this.#element, "columns");
    const rows = addChild(this.#element, "rows");
    const grid = addChild(this.#element, "squares");
    columns.ariaHidden = rows.ariaHidden = "true";
    grid.role = this.#onSelect ? "grid" : "table";
    grid.ariaLabel = `Board, ${size} by ${size}`;
    for (let index = 0; index < size; index++) {
      const names = headings(index, index, this.#notation);
      addChild(columns, "").textContent = names.column;
      addChild(rows, "").textContent = names.row;
      const row = Object.assign(addChild(grid, "row"), { role: "row" });
      for (let column = 0; column < size; column++) this.#addSquare(row);
    }
    if (this.#onSelect) this.#moveCursor((size / 2 - 1) * (size + 1), hadFocus);
  }

  /** @param {HTMLElement} row */
  #addSquare(row) {
    const square = this.#squares.length;
    const element = addChild(row, "square");
    this.#squares.push(element);
    element.dataset.square = String(square);
    element.role = this.#onSelect ? "gridcell" : "cell";
    if (!this.#onSelect) return;
    element.tabIndex = -1;
    element.addEventListener("click", () => this.#select(square));
    element.addEventListener("keydown", (event) => this.#press(event, square));
  }

  /** @param {number} square */
  #select(square) {
    this.#moveCursor(square, true);
    this.#onSelect?.(square);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} square
   */
  #press(event, square) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const size = this.#size;
    const column = square % size;
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: square - Number(column > 0),
      ArrowRight: square + Number(column < size - 1),
      ArrowUp: square < size ? square : square - size,
      ArrowDown: square + size < size * size ? square + size : square,
      Home: square - column,
      End: square - column + size - 1,
    };
    const target = targets[event.key];
    if (target !== undefined) this.#moveCursor(target, true);
    else if (event.key === "Enter" || event.key === " ") this.#select(square);
    else return;
    // The page may use the same keys to step through a game.
    event.stopPropagation();
    event.preventDefault();
  }

  /**
   * @param {number} square
   * @param {boolean} takesFocus
   */
  #moveCursor(square, takesFocus) {
    this.#squares[this.#cursor]?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.#squares[square]?.setAttribute("tabindex", "0");
    if (takesFocus) this.focus();
  }
}
