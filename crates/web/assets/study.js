// A game as a tree: its main line with its record, and the variations that branch from it. It only grows.

/** @import {Frame, Recorded, Side} from "./api.js" */
/** @import {Credit, StoredStudy} from "./stored.js" */

export const SIDES = /** @type {const} */ ([0, 1]);

/** What stands between the names of those who shared a side. */
const AND = " / ";

/** A position in the tree, and the move that led to it. */
export class Node {
  /** @type {Node[]} The one that continues this node's own line comes first. */
  children = [];
  isMain = false;
  /** @type {Credit | undefined} Who last repeated it, if it is a move of the record. */
  again;

  /**
   * @param {Node | null} parent
   * @param {Frame} frame
   * @param {Credit} credit
   */
  constructor(parent, frame, credit) {
    this.parent = parent;
    this.frame = frame;
    this.credit = credit;
    /** @type {number} The move's number. Passes do not count. */
    this.number = parent ? parent.number + 1 : 0;
    parent?.children.push(this);
  }

  /** @returns {Side | undefined} */
  get mover() {
    return this.parent?.frame.side;
  }

  /** @returns {boolean} */
  get isOver() {
    return this.frame.result !== null;
  }

  /** @returns {Node | undefined} The next move of this node's own line. */
  get next() {
    return this.children[0]?.isMain === this.isMain ? this.children[0] : undefined;
  }

  /** @returns {Node} The last move of this node's own line. */
  get end() {
    return this.next?.end ?? this;
  }

  /** @returns {Node[]} The last move of every line through this node, its own line first. */
  get ends() {
    return this.children.length > 0 ? this.children.flatMap(({ ends }) => ends) : [this];
  }

  /** @returns {Node[]} From the start to this node. A node's number is its place. */
  get path() {
    const path = this.parent?.path ?? [];
    path.push(this);
    return path;
  }

  /** @returns {number[]} The moves that lead here. */
  get squares() {
    return this.path.flatMap(({ frame }) => frame.last ?? []);
  }

  /** @returns {Node[]} The moves that end here and that one side made in a row, since the other had to pass. */
  get run() {
    if (!this.parent) return [];
    return this.parent.mover === this.mover ? [...this.parent.run, this] : [this];
  }

  /**
   * @param {boolean} asRecorded Whether the file counts, even if the move was repeated since.
   * @returns {Credit}
   */
  creditFor(asRecorded) {
    return (asRecorded ? undefined : this.again) ?? this.credit;
  }

  /**
   * @param {Node} other
   * @returns {boolean} Whether `other` is this node, or comes after it.
   */
  leadsTo(other) {
    return other.path[this.number] === this;
  }

  /**
   * @param {number | null} square
   * @returns {Node | undefined}
   */
  after(square) {
    return this.children.find(({ frame }) => frame.last === square);
  }
}

export class Study {
  /** @type {Node[]} In the order in which they were made. */
  nodes;

  /**
   * @param {StoredStudy} stored
   * @param {[Frame, ...Frame[]]} frames The start, and the game after each step.
   */
  constructor({ id, start, record, steps, main }, [first, ...frames]) {
    this.id = id;
    this.start = start;
    this.record = record;
    this.root = new Node(null, first, { by: "", thought: null });
    this.nodes = [this.root];
    steps.forEach(({ parent, credit, again }, index) => {
      this.nodes.push(Object.assign(new Node(this.nodes[parent] ?? this.root, frames[index] ?? first, credit), { again }));
    });
    this.#endMainLineAt(this.find(main));
  }

  /** @returns {StoredStudy} */
  store() {
    const numbers = new Map(this.nodes.map((node, number) => [node, number]));
    const steps = this.nodes.slice(1).map(({ parent, frame, credit, again }) => {
      return { parent: numbers.get(parent ?? this.root) ?? 0, square: frame.last ?? 0, credit, again };
    });
    return { id: this.id, start: this.start, record: this.record, steps, main: this.root.end.squares };
  }

  /** @returns {number} */
  get size() {
    return Math.floor(Math.sqrt(this.start.length));
  }

  /**
   * @param {number[]} squares
   * @returns {Node} The position after these moves.
   */
  find(squares) {
    return squares.reduce((node, square) => node.after(square) ?? node, this.root);
  }

  /**
   * @param {Node} node
   * @returns {boolean} Whether its move is part of an opening that the players were given, as in a tournament.
   */
  isGiven(node) {
    return this.#isRecorded(node) && node.number <= (this.record?.given ?? 0);
  }

  /**
   * Adds a move that is tried in a review.
   * @param {Node} parent
   * @param {Frame} frame
   * @param {Credit} credit
   * @returns {Node} The node for this move, which is the old one if it was made before.
   */
  add(parent, frame, credit) {
    const known = parent.after(frame.last);
    if (known) return known;
    const node = new Node(parent, frame, credit);
    this.nodes.push(node);
    if (parent === this.root.end && this.canPromote(node)) this.promote(node);
    return node;
  }

  /**
   * Adds a move of the game that is being played. It belongs to whoever made it last, and its line becomes the main
   * line, though a finished game gives way only to another.
   * @param {Node} parent
   * @param {Frame} frame
   * @param {Credit} credit
   * @returns {Node}
   */
  play(parent, frame, credit) {
    const node = this.add(parent, frame, credit);
    if (this.#isRecorded(node)) node.again = credit;
    else node.credit = credit;
    if (this.canPromote(node) && (node.end.isOver || !this.root.end.isOver)) this.promote(node);
    return node;
  }

  /**
   * @param {Node} node
   * @returns {boolean} Whether its line may be the main line. A record can be continued if it has no result.
   */
  canPromote(node) {
    return !this.record?.result && node.path[this.record?.length ?? 0]?.isMain === true;
  }

  /**
   * Makes the line through `node` the main line, and the old one a variation.
   * @param {Node} node
   */
  promote(node) {
    this.#endMainLineAt(node.end);
  }

  /**
   * @param {Node} end
   * @returns {Recorded} The game up to `end`. Its names are those who made its moves, and only the whole main
   *   line has the recorded result.
   */
  recorded(end) {
    const moves = end.path.slice(1);
    const names = SIDES.map((side) => {
      const players = moves.filter(({ mover }) => mover === side).flatMap((move) => move.creditFor(end.isMain).by.split(AND));
      return [...new Set(players)].filter(Boolean).join(AND) || (this.record?.names[side] ?? "");
    });
    return {
      game: { start: this.start, moves: end.squares },
      names,
      given: moves.filter((move) => this.isGiven(move)).length,
      result: end === this.root.end ? (this.record?.result ?? null) : null,
      thoughts: moves.map((move) => move.creditFor(end.isMain).thought),
    };
  }

  /** @returns {Recorded} The main line, with all its variations. */
  whole() {
    const variations = this.root.ends.filter(({ isMain }) => !isMain).map(({ squares }) => squares);
    return { ...this.recorded(this.root.end), variations };
  }

  /**
   * @param {Node} node
   * @returns {boolean}
   */
  #isRecorded({ isMain, number }) {
    return isMain && number > 0 && number <= (this.record?.length ?? 0);
  }

  /** @param {Node} end */
  #endMainLineAt(end) {
    const line = end.path;
    for (const each of this.nodes) each.isMain = line[each.number] === each;
    for (const { children } of line) children.sort((a, b) => Number(b.isMain) - Number(a.isMain));
  }
}
