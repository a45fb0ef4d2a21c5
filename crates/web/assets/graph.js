// The evaluation graph: Black's lead against the move number. All its words stand outside the plot.

import { signed } from "./words.js";

const [WIDTH, HEIGHT] = [320, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 306, 22, 112];

/** @typedef {{lead: number | undefined, mark: string | undefined}} Point A position, and the mistake that led to it. */

export class Graph {
  #svg;
  #moves = 1;

  /**
   * @param {SVGSVGElement} svg
   * @param {(move: number) => void} onSelect
   */
  constructor(svg, onSelect) {
    this.#svg = svg;
    svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    svg.addEventListener("click", (event) => {
      const box = svg.getBoundingClientRect();
      const x = ((event.clientX - box.left) / box.width) * WIDTH;
      onSelect(Math.round(((x - LEFT) / (RIGHT - LEFT)) * this.#moves));
    });
  }

  /**
   * @param {Point[]} points The start, and each move.
   * @param {number} moves How many moves the game can have.
   * @param {number} cursor
   */
  draw(points, moves, cursor) {
    this.#moves = Math.max(moves, 1);
    const top = 10 * Math.ceil(Math.max(1, ...points.map(({ lead }) => Math.abs(lead ?? 0))) / 10);
    /** @param {number} move */
    const x = (move) => LEFT + (move / this.#moves) * (RIGHT - LEFT);
    /** @param {number} lead */
    const y = (lead) => (TOP + BOTTOM) / 2 - ((lead / top) * (BOTTOM - TOP)) / 2;

    this.#svg.replaceChildren();
    for (const lead of [top, 0, -top]) {
      this.#add("line", { class: "axis", x1: LEFT, x2: RIGHT, y1: y(lead), y2: y(lead) });
      this.#add("text", { x: LEFT - 6, y: y(lead) + 4, "text-anchor": "end" }, signed(lead));
    }
    const step = [1, 2, 5, 10, 20, 25].find((round) => this.#moves / round <= 7) ?? 50;
    for (let move = 0; move <= this.#moves; move += step) {
      this.#add("line", { class: "axis", x1: x(move), x2: x(move), y1: TOP, y2: BOTTOM + 3 });
      this.#add("text", { x: x(move), y: BOTTOM + 18, "text-anchor": "middle" }, String(move));
    }
    this.#add("text", { x: LEFT, y: TOP - 9 }, "Black's expected lead in discs");
    this.#add("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 5, "text-anchor": "middle" }, "Move");

    const known = points.flatMap(({ lead, mark }, move) => (lead === undefined ? [] : [{ cx: x(move), cy: y(lead), mark }]));
    const [first, last, curve] = [known[0], known.at(-1), known.map(({ cx, cy }) => `${cx},${cy}`).join(" ")];
    if (first && last) {
      this.#add("polygon", { class: "area", points: `${first.cx},${y(0)} ${curve} ${last.cx},${y(0)}` });
      this.#add("polyline", { class: "curve", points: curve });
    }
    this.#add("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y1: TOP, y2: BOTTOM });
    for (const { cx, cy, mark } of known) {
      if (mark) this.#add("circle", { "data-mark": mark, cx, cy, r: mark === "deciding" ? 4.5 : 2.5 });
    }
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {string} [text]
   */
  #add(tag, attributes, text = "") {
    const element = document.createElementNS(this.#svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.textContent = text;
    this.#svg.append(element);
  }
}
