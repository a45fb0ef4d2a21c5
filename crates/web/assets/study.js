// A game as a tree: its main line with its record, and the variations that branch from it. It only grows.

/** @import {Frame, Recorded, Result, Side, Thought} from "./api.js" */

/**
 * @typedef {object} GameRecord What a file says about the main line, which later moves then leave alone.
 * @property {string[]} names
 * @property {number} given
 * @property {Result | null} result
 */

/** @typedef {{frame: Frame, by: string, thought: Thought | null}} Step A move, and who made it. */
/** @typedef {{record: GameRecord | null, nodes: (Step & {parent: number, isMain: boolean})[]}} StoredStudy */

export const SIDES = /** @type {const} */ ([0, 1]);

/** A position in the tree, and the move that led to it. */
export class Node {
  /** @type {Node[]} The one that continues this node's own line comes first. */
  children = [];

  /**
   * @param {Node | null} parent
   * @param {Step} step
   * @param {boolean} isMain
   */
  constructor(parent, { frame, by, thought }, isMain) {
    this.parent = parent;
    this.frame = frame;
    this.by = by;
    this.thought = thought;
    this.isMain = isMain;
    /** @type {number} The move's number. Passes do not count. */
    this.number = parent ? parent.number + 1 : 0;
    parent?.children.push(this);
  }

  /** @returns {Side | undefined} */
  get mover() {
    return this.parent?.frame.side;
  }

  /** @returns {Node | undefined} The next move of this node's own line. */
  get next() {
    return this.children[0]?.isMain === this.isMain ? this.children[0] : undefined;
  }

  /** @returns {Node} The last move of this node's own line. */
  get end() {
    return this.next?.end ?? this;
  }

  /** @returns {Node[]} From the start to this node. A node's number is its place. */
  get path() {
    const path = this.parent?.path ?? [];
    path.push(this);
    return path;
  }

  /** @returns {Node[]} The moves that end here and that one side made in a row, since the other had to pass. */
  get run() {
    if (!this.parent) return [];
    return this.parent.mover === this.mover ? [...this.parent.run, this] : [this];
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
   * @param {Frame} start
   * @param {GameRecord | null} record
   */
  constructor(start, record) {
    this.root = new Node(null, { frame: start, by: "", thought: null }, true);
    this.nodes = [this.root];
    this.record = record;
  }

  /**
   * @param {[Frame, ...Frame[]]} frames
   * @param {Recorded} recorded A bare position has no record, so the first game played from it is its main line.
   * @returns {Study}
   */
  static of([start, ...frames], { names, given, result, thoughts = [] }) {
    const study = new Study(start, frames.length > 0 || result ? { names, given, result } : null);
    frames.forEach((frame, index) => {
      const parent = study.nodes[index] ?? study.root;
      study.nodes.push(new Node(parent, { frame, by: names[parent.frame.side] ?? "", thought: thoughts[index] ?? null }, true));
    });
    return study;
  }

  /**
   * @param {StoredStudy} stored
   * @returns {Study}
   */
  static restore({ record, nodes: [root, ...others] }) {
    if (!root) throw new Error("the stored game has no start");
    const study = new Study(root.frame, record);
    for (const node of others) study.nodes.push(new Node(study.nodes[node.parent] ?? study.root, node, node.isMain));
    for (const { children } of study.nodes) children.sort((a, b) => Number(b.isMain) - Number(a.isMain));
    return study;
  }

  /** @returns {StoredStudy} */
  store() {
    const places = new Map(this.nodes.map((node, place) => [node, place]));
    const nodes = this.nodes.map(({ parent, frame, by, thought, isMain }) => {
      return { parent: places.get(parent ?? this.root) ?? 0, frame, by, thought, isMain };
    });
    return { record: this.record, nodes };
  }

  /** @returns {number} */
  get size() {
    return Math.floor(Math.sqrt(this.root.frame.cells.length));
  }

  /** @returns {boolean} Whether it has moves that were made here, and are in no file. */
  get hasOwnMoves() {
    return this.nodes.some(({ parent, isMain }) => parent && !(isMain && this.record));
  }

  /**
   * @param {Node} parent
   * @param {Step} step
   * @returns {Node} The node for this move, which is the old one if it was made before.
   */
  add(parent, step) {
    const known = parent.after(step.frame.last);
    if (known) return known;
    const node = new Node(parent, step, parent.isMain && !parent.next && !this.record);
    this.nodes.push(node);
    return node;
  }

  /**
   * Makes the line through `node` the main line, and the old one a variation.
   * @param {Node} node
   */
  promote(node) {
    const line = node.end.path;
    for (const each of this.nodes) each.isMain = line[each.number] === each;
    for (const { children } of line) children.sort((a, b) => Number(b.isMain) - Number(a.isMain));
  }

  /**
   * @param {Node} end
   * @returns {Recorded} The game up to `end`. Its names are those who made its moves, and only the whole main
   *   line has the recorded result.
   */
  recorded(end) {
    const moves = end.path.slice(1);
    const names = SIDES.map((side) => {
      const players = new Set(moves.filter(({ mover }) => mover === side).map(({ by }) => by));
      return [...players].join(" / ") || (this.record?.names[side] ?? "");
    });
    return {
      game: { start: this.root.frame.cells, moves: moves.map(({ frame }) => frame.last ?? 0) },
      names,
      given: Math.min(this.record?.given ?? 0, moves.filter(({ isMain }) => isMain).length),
      result: end === this.root.end ? (this.record?.result ?? null) : null,
      thoughts: moves.map(({ thought }) => thought),
    };
  }
}
