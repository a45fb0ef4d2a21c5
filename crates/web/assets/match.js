// What goes on at the board: which study it holds, which position it shows, and who moves next.

import { sleep } from "./api.js";
import { Study } from "./study.js";

/** @import {Api, Recorded, Side, Thought, Turn} from "./api.js" */
/** @import {Node, StoredStudy} from "./study.js" */

/**
 * Why the agents wait. `paused` was asked for. `ready` gives time to choose the players, and `editing` to set up
 * a position.
 * @typedef {"paused" | "ready" | "editing" | null} Hold
 */

/**
 * @typedef {object} StoredMatch
 * @property {StoredStudy} study
 * @property {number} cursor
 * @property {number | null} head
 * @property {[string, string]} seats
 * @property {Hold} hold
 * @property {number} seed
 */

/** Agents wait this many milliseconds, so that the eye can follow. */
const PACE = 350;
/** How often a thinking agent is asked what it has found, in milliseconds. */
const GLANCE = 200;

/** @returns {number} */
const newSeed = () => Math.floor(Math.random() * 2 ** 52);

export class Match {
  /** @type {Node} The position on the board. */
  cursor;
  /** @type {Node | null} Where play stands, which looking at other moves does not change. In a review there is none. */
  head = null;
  /** @type {[string, string]} Each side's agent, or nothing for a person. */
  seats = ["", ""];
  /** @type {Hold} */
  hold = null;
  /** What the agent at the head did in place of a move. */
  fault = "";
  /** @type {{node: Node, agent: string, thought: Thought | null, job: AbortController} | null} */
  thinking = null;
  /** @type {StoredMatch | null} The last game with moves of its own that was replaced. */
  previous = null;
  #seed = newSeed();
  /** @type {Node | null} Where one move is allowed in spite of a pause. */
  #step = null;
  /** @type {AbortController | null} A move or a game that the user has chosen, and that is on its way. */
  #change = null;
  #api;
  #onChange;

  /**
   * @param {Api} api
   * @param {Study} study
   * @param {() => void} onChange
   */
  constructor(api, study, onChange) {
    this.#api = api;
    this.study = study;
    this.cursor = study.root;
    this.#onChange = onChange;
  }

  /** @returns {boolean} */
  get isChanging() {
    return this.#change !== null;
  }

  /** @returns {Node[]} The line that the arrows step through: the one being played, if the cursor is on it. */
  get line() {
    return (this.head && this.cursor.leadsTo(this.head) ? this.head : this.cursor).end.path;
  }

  /** @returns {number[]} The moves that a click may make. Nobody moves for a seated agent. */
  get choices() {
    return this.agentAt(this.cursor) ? [] : this.cursor.frame.legal;
  }

  /** @returns {Node | undefined} A person's last turn before the cursor; between agents, the move before it. */
  get undoTarget() {
    const earlier = this.head ? this.cursor.path.slice(0, -1) : [];
    return earlier.findLast((node) => this.#hasNoPerson || !this.agentAt(node));
  }

  /** @returns {boolean} */
  get #hasNoPerson() {
    return this.seats.every(Boolean);
  }

  /**
   * @param {Node | null} node
   * @returns {string} The agent that would move there, if a game is being played.
   */
  agentAt(node) {
    return this.head && node?.frame.legal.length ? this.seats[node.frame.side] : "";
  }

  /**
   * Replaces the game. Nothing changes until all of the new one has come.
   * @param {(signal: AbortSignal) => Promise<Recorded | null> | Recorded} fetchGame
   * @param {"play" | "review"} mode
   * @param {Hold} [hold]
   * @returns {Promise<void>}
   */
  open(fetchGame, mode, hold = null) {
    return this.#attempt(async (signal) => {
      const recorded = await fetchGame(signal);
      if (!recorded) return;
      const study = Study.of(await this.#api.frames(recorded.game, signal), recorded);
      if (mode === "play" && study.root.frame.result !== null) throw new Error("Neither side can move in this position.");
      if (this.study.hasOwnMoves) this.previous = this.store();
      this.study = study;
      this.cursor = study.root.end;
      this.#seed = newSeed();
      this.#playFrom(mode === "play" ? this.cursor : null, hold);
    });
  }

  /**
   * A person's move at the cursor. Play goes on from there.
   * @param {number} square
   * @returns {Promise<void>}
   */
  async play(square) {
    if (this.#change || !this.choices.includes(square)) return;
    const from = this.cursor;
    await this.#attempt(async (signal) => {
      this.cursor = await this.#extend(from, square, "person", null, signal);
      if (this.head) this.#playFrom(this.cursor, this.hold === "ready" ? null : this.hold);
    });
  }

  /** @param {Node | undefined} node */
  goTo(node) {
    if (!node) return;
    this.cursor = node;
    // Going to the end of what was taken back redoes it.
    if (this.head !== node && this.head?.end === node) this.#playFrom(node, this.hold);
    this.#update();
  }

  /** Play goes on from an earlier move. The later ones stay in the study. */
  undo() {
    const target = this.undoTarget;
    if (!target) return;
    this.cursor = target;
    this.#playFrom(target, this.#hasNoPerson ? "paused" : this.hold);
    this.#update();
  }

  /** Begins to play at the cursor. An agent waits there, since the players may be meant to change first. */
  playOn() {
    const isAgentsTurn = this.seats[this.cursor.frame.side] !== "";
    this.#playFrom(this.cursor, isAgentsTurn && !this.head ? "ready" : null);
    this.#update();
  }

  review() {
    this.#playFrom(null);
    this.#update();
  }

  /** @param {Hold} hold Lifting one also gives a failed agent another try. */
  setHold(hold) {
    this.hold = hold;
    this.fault = "";
    this.#step = null;
    this.#update();
  }

  /** Pauses, and goes one move further: by asking the agent at the head, and elsewhere along the line. */
  step() {
    if (this.cursor !== this.head || !this.agentAt(this.head)) return this.goTo(this.line[this.cursor.number + 1]);
    this.#playFrom(this.head, "paused");
    this.#step = this.head;
    this.#update();
  }

  /**
   * @param {Side} side
   * @param {string} agent
   */
  seat(side, agent) {
    const hadNoPerson = this.#hasNoPerson;
    this.seats[side] = agent;
    // Two agents are often only the way from one choice of colours to the other, so they wait to be started.
    if (this.hold !== "paused" && !(hadNoPerson && this.#hasNoPerson)) this.hold = this.#hasNoPerson ? "ready" : null;
    this.setHold(this.hold);
  }

  promote() {
    this.study.promote(this.line.at(-1) ?? this.cursor);
    this.#update();
  }

  /** Swaps this game with the one that it replaced. */
  bringBack() {
    const { previous } = this;
    if (!previous) return;
    this.previous = this.study.hasOwnMoves ? this.store() : null;
    this.restore(previous);
  }

  /** @returns {StoredMatch} */
  store() {
    const { nodes } = this.study;
    return {
      study: this.study.store(),
      cursor: nodes.indexOf(this.cursor),
      head: this.head && nodes.indexOf(this.head),
      seats: [...this.seats],
      hold: this.hold === "editing" ? null : this.hold,
      seed: this.#seed,
    };
  }

  /** @param {StoredMatch} stored */
  restore({ study, cursor, head, seats, hold, seed }) {
    this.#change?.abort();
    this.#change = null;
    this.study = Study.restore(study);
    this.cursor = this.study.nodes[cursor] ?? this.study.root;
    this.seats = seats;
    this.#seed = seed;
    this.#playFrom(this.study.nodes[head ?? -1] ?? null, hold);
    this.#update();
  }

  /**
   * @param {Node | null} head
   * @param {Hold} [hold]
   */
  #playFrom(head, hold = null) {
    this.head = head;
    this.hold = hold;
    this.fault = "";
    this.#step = null;
  }

  /**
   * Does `change` in place of any that is under way. It is rejected with an `AbortError` if it is replaced in turn.
   * @param {(signal: AbortSignal) => Promise<void>} change
   */
  async #attempt(change) {
    this.#change?.abort();
    const job = (this.#change = new AbortController());
    this.#onChange();
    try {
      await change(job.signal);
    } finally {
      if (this.#change === job) this.#change = null;
      this.#update();
    }
  }

  /** Has the agent think whose turn it is, and no other. Every change of state ends here. */
  #update() {
    const { head, thinking } = this;
    const agent = !this.fault && (!this.hold || this.#step === head) ? this.agentAt(head) : "";
    if (thinking?.node !== head || thinking.agent !== agent) {
      thinking?.job.abort();
      this.thinking = head && agent ? { node: head, agent, thought: null, job: new AbortController() } : null;
      if (this.thinking) this.#think(this.thinking);
    }
    this.#onChange();
  }

  /** @param {NonNullable<Match["thinking"]>} thinking */
  async #think(thinking) {
    const { node, agent, job: { signal } } = thinking;
    const turn = { agent, seed: this.#seed, game: this.study.recorded(node).game };
    try {
      const answer = this.#api.move(turn, signal);
      const [{ square, thought }] = await Promise.all([answer, sleep(PACE), this.#watch(thinking, turn, answer)]);
      const next = await this.#extend(node, square, agent, thought ?? null, signal);
      if (this.cursor === node) this.cursor = next;
      this.#playFrom(next, this.hold);
    } catch (error) {
      if (signal.aborted) return;
      this.fault = error instanceof Error ? error.message : String(error);
    }
    this.#update();
  }

  /**
   * Shows what the agent finds, until `answer` has come.
   * @param {NonNullable<Match["thinking"]>} thinking
   * @param {Turn} turn
   * @param {Promise<unknown>} answer
   */
  async #watch(thinking, turn, answer) {
    while (!(await Promise.race([answer, sleep(GLANCE)]))) {
      thinking.thought = (await this.#api.thought(turn, thinking.job.signal)) ?? thinking.thought;
      this.#onChange();
    }
  }

  /**
   * @param {Node} from
   * @param {number} square
   * @param {string} by
   * @param {Thought | null} thought
   * @param {AbortSignal} signal
   * @returns {Promise<Node>}
   */
  async #extend(from, square, by, thought, signal) {
    const { start, moves } = this.study.recorded(from).game;
    const frames = await this.#api.frames({ start, moves: [...moves, square] }, signal);
    return this.study.add(from, { frame: frames.at(-1) ?? frames[0], by, thought });
  }
}
