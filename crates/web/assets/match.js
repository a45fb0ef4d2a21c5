// The game on the page: its moves, who plays them, and which of them is shown.

import * as api from "./api.js";

/** Agents wait this many milliseconds, so that the eye can follow. */
const PACE = 350;

export class Match {
  /** @type {api.Game} */
  game = { start: "", moves: [] };
  /** @type {api.Frame[]} */
  frames = [];
  /** How many moves of the game are shown. */
  cursor = 0;
  /** @type {[string, string]} Each side's agent, or nothing for a person. */
  agents = ["", ""];
  /** @type {[string, string] | null} The players of a game from a file. */
  names = null;
  paused = false;
  /** Whether the server has been asked for a move or a board. */
  busy = false;
  message = "";
  #seed = 0;
  #task = new AbortController();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @returns {api.Frame | undefined} */
  get frame() {
    return this.frames[this.cursor];
  }

  /** @returns {boolean} */
  get atEnd() {
    return this.cursor === this.game.moves.length;
  }

  /** @returns {string} The agent that owes the next move, if the board shows the game's last position. */
  get agentToMove() {
    return this.atEnd && this.frame?.legal.length ? this.agents[this.frame.side] : "";
  }

  /**
   * @param {api.Game} game
   * @param {[string, string] | null} names Given for a game from a file, which agents then leave alone.
   * @param {string} [message]
   */
  begin(game, names, message = "") {
    this.#seed = Math.floor(Math.random() * 2 ** 52);
    this.names = names;
    this.paused = names !== null;
    this.#run(async (signal) => {
      this.message = message;
      await this.#show(game, signal);
    });
  }

  /**
   * A person's move. In an earlier position, another move than the game's replaces the rest of it.
   * @param {number} square
   */
  play(square) {
    if (!this.frame?.legal.includes(square) || this.busy || (this.agentToMove && !this.paused)) return;
    if (this.game.moves[this.cursor] === square) this.goTo(this.cursor + 1);
    else this.#run((signal) => this.#show(this.#upTo(this.cursor, square), signal));
  }

  /** Takes back moves until a person is to move. With no such moment, takes back one and pauses. */
  undo() {
    if (this.cursor === 0) return;
    const own = this.frames.slice(0, this.cursor).findLastIndex(({ side }) => !this.agents[side]);
    if (own < 0) this.paused = true;
    this.#run((signal) => this.#show(this.#upTo(own < 0 ? this.cursor - 1 : own), signal));
  }

  /** Pauses, and goes one move further: in the record if there is one, else by asking the agent. */
  step() {
    if (this.busy && this.paused) return;
    this.paused = true;
    if (this.agentToMove) this.#run((signal) => this.#askAgent(0, signal));
    else this.goTo(this.cursor + 1);
  }

  togglePause() {
    this.paused = !this.paused;
    this.goTo(this.paused ? this.cursor : this.game.moves.length);
  }

  /**
   * @param {0 | 1} side
   * @param {string} agent
   */
  seat(side, agent) {
    this.agents[side] = agent;
    this.goTo(this.cursor);
  }

  /** @param {number} cursor */
  goTo(cursor) {
    this.cursor = Math.max(0, Math.min(cursor, this.game.moves.length));
    this.#run(null);
  }

  /** @param {unknown} error */
  complain(error) {
    this.message = error instanceof Error ? error.message : String(error);
    this.#onChange();
  }

  /**
   * Drops whatever was under way, does `change`, and lets the agents play on.
   * @param {((signal: AbortSignal) => Promise<void>) | null} change
   */
  async #run(change) {
    this.#task.abort();
    const { signal } = (this.#task = new AbortController());
    this.message = "";
    try {
      while (change || (this.agentToMove && !this.paused)) {
        this.busy = true;
        this.#onChange();
        await (change ? change(signal) : this.#askAgent(PACE, signal));
        change = null;
      }
    } catch (error) {
      if (signal.aborted) return;
      this.paused = true;
      this.complain(error);
    }
    this.busy = false;
    this.#onChange();
  }

  /**
   * @param {number} pace
   * @param {AbortSignal} signal
   */
  async #askAgent(pace, signal) {
    const question = { game: this.game, agent: this.agentToMove, seed: this.#seed };
    const [square] = await Promise.all([api.agentMove(question, signal), new Promise((done) => setTimeout(done, pace))]);
    await this.#show(this.#upTo(this.cursor, square), signal);
  }

  /**
   * @param {api.Game} game
   * @param {AbortSignal} signal
   */
  async #show(game, signal) {
    const frames = await api.frames(game, signal);
    signal.throwIfAborted();
    [this.game, this.frames, this.cursor] = [game, frames, game.moves.length];
  }

  /**
   * @param {number} length
   * @param {number[]} more
   * @returns {api.Game}
   */
  #upTo(length, ...more) {
    return { start: this.game.start, moves: [...this.game.moves.slice(0, length), ...more] };
  }
}
