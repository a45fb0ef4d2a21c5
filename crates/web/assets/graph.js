// The evaluation graph: Black's lead against the move number.

const [WIDTH, HEIGHT, LEFT, RIGHT, MARGIN] = [340, 130, 36, 8, 12];

export class Graph {
  #svg;
  #moves = 1;

  /**
   * @param {SVGSVGElement} svg
   * @param {(move: number) => void} onSelect
   */
  constructor(svg, onSelect) {
    this.#svg = svg;
    svg.addEventListener("click", (event) => {
      const box = svg.getBoundingClientRect();
      const x = ((event.clientX - box.left) / box.width) * WIDTH;
      onSelect(Math.round(((x - LEFT) / (WIDTH - LEFT - RIGHT)) * this.#moves));
    });
  }

  /**
   * @param {(number | undefined)[]} leads At the start and after each move, where known.
   * @param {number} moves How many moves the game can have.
   * @param {number} cursor
   */
  draw(leads, moves, cursor) {
    this.#moves = Math.max(moves, 1);
    const top = 10 * Math.ceil(Math.max(1, ...leads.map((lead) => Math.abs(lead ?? 0))) / 10);
    /** @param {number} move */
    const x = (move) => LEFT + (move / this.#moves) * (WIDTH - LEFT - RIGHT);
    /** @param {number} lead */
    const y = (lead) => HEIGHT / 2 - (lead / top) * (HEIGHT / 2 - MARGIN);
    const known = leads.flatMap((lead, move) => (lead === undefined ? [] : [{ move, lead }]));
    const points = known.map(({ move, lead }) => `${x(move)},${y(lead)}`).join(" ");

    this.#svg.replaceChildren();
    for (const lead of [top, 0, -top]) {
      this.#add("line", { class: "axis", x1: LEFT, x2: WIDTH - RIGHT, y1: y(lead), y2: y(lead) });
      this.#add("text", { x: LEFT - 4, y: y(lead) + 4, "text-anchor": "end" }).textContent = signed(lead);
    }
    this.#add("text", { x: WIDTH - RIGHT - 4, y: MARGIN + 13, "text-anchor": "end" }).textContent = "Black ahead";
    this.#add("text", { x: WIDTH - RIGHT - 4, y: HEIGHT - MARGIN - 5, "text-anchor": "end" }).textContent = "White ahead";
    const [first, last] = [known[0], known.at(-1)];
    if (first && last) {
      this.#add("polygon", { class: "area", points: `${x(first.move)},${y(0)} ${points} ${x(last.move)},${y(0)}` });
      this.#add("polyline", { class: "curve", points });
    }
    this.#add("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y1: MARGIN, y2: HEIGHT - MARGIN });
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @returns {Element}
   */
  #add(tag, attributes) {
    const element = document.createElementNS(this.#svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    return this.#svg.appendChild(element);
  }
}

/**
 * @param {number} discs
 * @returns {string} Such as `+4`, `0` or `−12`.
 */
export function signed(discs) {
  const whole = Math.round(discs);
  return whole > 0 ? `+${whole}` : whole < 0 ? `−${-whole}` : "0";
}
