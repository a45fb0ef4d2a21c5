// What goes on at the board: which study it holds, which position it shows, and who moves next.

import { sleep } from "./api.js";
import { Study } from "./study.js";
import { summarise } from "./words.js";

/** @import {Api, Side, Thought, Turn} from "./api.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Credit, Place, StoredStudy} from "./stored.js" */
/** @import {Node} from "./study.js" */

/**
 * Why the agents wait. `paused` was asked for. `ready` gives time to choose the players, and `editing` to set up
 * a position.
 * @typedef {"paused" | "ready" | "editing" | null} Hold
 */

/** @typedef {{study: StoredStudy, place: Place, hold?: Hold, seed?: number}} StoredMatch */

/** Agents wait this many milliseconds, so that the eye can follow. */
const PACE = 350;
/** How often a thinking agent is asked what it has found, in milliseconds. */
const POLL = 200;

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
  #seed = newSeed();
  /** @type {Node | null} Where one move is allowed in spite of a pause. */
  #step = null;
  /** @type {AbortController | null} A move or a game that the user has chosen, and that is on its way. */
  #change = null;
  #api;
  #shelf;
  #offered;
  #onChange;

  /**
   * @param {Api} api
   * @param {Shelf} shelf
   * @param {string[]} offered The agents that may take a seat.
   * @param {Study} study
   * @param {() => void} onChange
   */
  constructor(api, shelf, offered, study, onChange) {
    this.#api = api;
    this.#shelf = shelf;
    this.#offered = offered;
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
    return earlier.findLast((node) => this.hasNoPerson || !this.agentAt(node));
  }

  /** @returns {boolean} */
  get hasNoPerson() {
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
   * @param {(signal: AbortSignal) => Promise<StoredMatch | null> | StoredMatch} fetchGame
   * @returns {Promise<void>}
   */
  open(fetchGame) {
    return this.#attempt(async (signal) => {
      const game = await fetchGame(signal);
      if (!game) return;
      const [stored, { cursor, head, seats }] = [this.#shelf.complete(game.study), game.place];
      this.study = new Study(stored, await this.#api.frames(stored, signal));
      this.cursor = this.study.find(cursor);
      this.#seed = game.seed ?? newSeed();
      // The server may have been started again with other agents.
      const [black = "", white = ""] = (seats ?? this.seats).map((name) => (this.#offered.includes(name) ? name : ""));
      this.seats = [black, white];
      this.#playFrom(head && this.study.find(head), game.hold);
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
      this.cursor = await this.#extend(from, square, { by: "person", thought: null }, signal);
      if (this.head) this.#playFrom(this.cursor, this.hold === "ready" ? null : this.hold);
      this.keep();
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
    this.#playFrom(target, this.hasNoPerson ? "paused" : this.hold);
    this.#update();
  }

  /**
   * Begins to play at the cursor.
   * @param {Hold} [hold] After a review an agent waits, since the players may be meant to change first.
   */
  playOn(hold = this.head ? null : "ready") {
    this.#playFrom(this.cursor, hold);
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
   * A choice is often only on the way to another, as when the arrow keys pass over a list, or when the players swap
   * colours. So an agent whose turn it is then waits for Start.
   * @param {Side} side
   * @param {string} agent
   */
  seat(side, agent) {
    this.seats[side] = agent;
    this.#playFrom(this.head, this.hold === "paused" ? "paused" : "ready");
    this.#update();
  }

  promote() {
    this.study.promote(this.line.at(-1) ?? this.cursor);
    this.keep();
    this.#update();
  }

  /** Puts the study on the shelf as it now stands. */
  keep() {
    const { study, place } = this.store();
    const seats = this.head ? place.seats : undefined;
    this.#shelf.keep({ study, place: { ...place, seats }, summary: summarise(this.study), changed: Date.now() });
  }

  /** @returns {StoredMatch} */
  store() {
    const place = { cursor: this.cursor.squares, head: this.head?.squares ?? null, seats: [...this.seats] };
    return { study: this.study.store(), place, hold: this.hold, seed: this.#seed };
  }

  /**
   * @param {Node | null} head
   * @param {Hold} [hold] A person needs no Start.
   */
  #playFrom(head, hold = null) {
    this.head = head;
    this.hold = hold === "ready" && !this.agentAt(head) ? null : hold;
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
      const next = await this.#extend(node, square, { by: agent, thought: thought ?? null }, signal);
      if (this.cursor === node) this.cursor = next;
      this.#playFrom(next, this.hold);
      // An agent's first move against a person is not yet anybody's work.
      if (this.hasNoPerson || this.#shelf.get(this.study.id)) this.keep();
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
    while (!(await Promise.race([answer, sleep(POLL)]))) {
      thinking.thought = (await this.#api.thought(turn, thinking.job.signal)) ?? thinking.thought;
      this.#onChange();
    }
  }

  /**
   * @param {Node} from
   * @param {number} square
   * @param {Credit} credit
   * @param {AbortSignal} signal
   * @returns {Promise<Node>}
   */
  async #extend(from, square, credit, signal) {
    const steps = [...from.squares, square].map((square, parent) => ({ parent, square }));
    const frames = await this.#api.frames({ start: this.study.start, steps }, signal);
    const frame = frames.at(-1) ?? frames[0];
    return this.head ? this.study.play(from, frame, credit) : this.study.add(from, frame, credit);
  }
}
