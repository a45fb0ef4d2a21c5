// The server's questions and answers. A square is `row * size + column`; side 0 is Black and 1 is White.

/** @typedef {0 | 1} Side */
/** @typedef {{start: string, moves: number[]}} Moves */

/**
 * @typedef {object} Frame The game at one moment.
 * @property {string} cells A board string.
 * @property {Side} side Who is to move.
 * @property {number[]} legal
 * @property {number | null} last
 * @property {number[]} flips
 * @property {boolean} passed Whether the other side has just had to pass.
 * @property {[number, number]} discs
 * @property {number | null} result Black's final lead, once the game is over.
 * @property {string | null} [opening] The opening's name.
 */

/**
 * @typedef {object} Thought What an agent said of its search.
 * @property {number | null} score
 * @property {boolean} exact
 * @property {number | null} depth
 * @property {number | null} nodes
 * @property {number | null} seconds
 * @property {number[]} line
 */

/** @typedef {{text: string}} Result A game's result in words. Its other fields only go back to the server. */

/**
 * @typedef {object} Recorded A game with what a file can say about it.
 * @property {Moves} game
 * @property {string[]} names
 * @property {number} given How many of the first moves were not the players' choice.
 * @property {Result | null} result
 * @property {(Thought | null)[]} [thoughts] For each move.
 */

/**
 * @typedef {object} Row A game in a list.
 * @property {number} number
 * @property {string[]} names
 * @property {number[]} discs
 * @property {string} about Its size and result.
 * @property {string[]} warnings
 */

/** @typedef {{square: number, score: number, exact: boolean}} Value What a move is worth to its maker. */
/** @typedef {{loss: number, best: number, score: number, exact: boolean}} Grade */

/**
 * @typedef {object} Progress How far the judging of a line has come.
 * @property {number} left How many positions have no value yet.
 * @property {(number | null)[]} leads Black's expected lead at the start and after each move.
 * @property {{grades: Grade[], deciding_move: number | null, verdict: string} | null} review Once none is left.
 */

/** @typedef {{agent: string, seed: number, game: Moves}} Turn */
/** @typedef {{agents: string[], levels: string[], boards: [number, string][], opened: string | null}} Setup */

const LARGEST_FILE_MIB = 16;
const RETRY_MILLISECONDS = 700;

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/** Every question may safely be asked twice, so one that gets no answer is asked again until it does. */
export class Api {
  #unanswered = 0;
  #onChange;

  /** @param {() => void} onChange Hears when the connection is lost or found. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @returns {boolean} */
  get isCut() {
    return this.#unanswered > 0;
  }

  /** @returns {Promise<Setup>} */
  setup() {
    return this.#send("setup", {});
  }

  /**
   * @param {Moves} game
   * @param {AbortSignal} signal
   * @returns {Promise<[Frame, ...Frame[]]>} The start, and the game after each move.
   */
  frames(game, signal) {
    return this.#post("frames", game, signal);
  }

  /**
   * @param {Turn} turn
   * @param {AbortSignal} signal
   * @returns {Promise<{square: number, thought?: Thought}>} The agent's move. Its fault is thrown.
   */
  async move(turn, signal) {
    /** @type {{square: number, thought?: Thought} | {fault: string}} */
    const answer = await this.#post("move", turn, signal);
    if ("fault" in answer) throw new Error(answer.fault);
    return answer;
  }

  /**
   * @param {Turn} turn
   * @param {AbortSignal} signal
   * @returns {Promise<Thought | null>} What the agent has found so far for a move that it was asked for.
   */
  thought(turn, signal) {
    return this.#post("thought", turn, signal);
  }

  /**
   * @param {string} start
   * @param {AbortSignal} signal
   * @returns {Promise<Value[]>} Every legal move, best first.
   */
  values(start, signal) {
    return this.#post("values", { start, moves: [] }, signal);
  }

  /**
   * @param {Recorded} game
   * @param {AbortSignal} signal
   * @returns {Promise<Progress>} Each call judges a few more positions.
   */
  review(game, signal) {
    return this.#post("review", { ...game, thoughts: [] }, signal);
  }

  /**
   * @param {Blob} file
   * @param {AbortSignal} signal
   * @returns {Promise<{games: (Row & Recorded & {is_cut_short: boolean})[], problems: string[]}>}
   */
  async load(file, signal) {
    if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
      return { games: [], problems: [`it is larger than ${LARGEST_FILE_MIB} MiB; open it with \`reversi serve --open\``] };
    }
    return this.#send("load", { method: "POST", body: await file.arrayBuffer(), signal });
  }

  /** @returns {Promise<{games: Row[], problems: string[]}>} The games of `--open`. */
  opened() {
    return this.#send("opened", {});
  }

  /**
   * @param {number} index
   * @param {AbortSignal} signal
   * @returns {Promise<Recorded>} The game at this place among those of `--open`.
   */
  openedGame(index, signal) {
    return this.#send(`opened/${index}`, { signal });
  }

  /**
   * @param {Recorded} game
   * @param {string} format
   * @returns {Promise<string>} The file's text.
   */
  save(game, format) {
    return this.#post("save", { ...game, format });
  }

  /**
   * @template T
   * @param {string} path
   * @param {object} question
   * @param {AbortSignal} [signal]
   * @returns {Promise<T>}
   */
  #post(path, question, signal) {
    const headers = { "Content-Type": "application/json" };
    return this.#send(path, { method: "POST", headers, body: JSON.stringify(question), signal });
  }

  /**
   * @template T
   * @param {string} path
   * @param {RequestInit} request
   * @returns {Promise<T>}
   */
  async #send(path, request) {
    const attempt = () =>
      fetch(`api/${path}`, request)
        .then(async (response) => ({ ok: response.ok, text: await response.text() }))
        .catch(() => null);
    let answer = await attempt();
    if (!answer && !request.signal?.aborted) {
      this.#unanswered++;
      this.#onChange();
      while (!answer && !request.signal?.aborted) answer = await sleep(RETRY_MILLISECONDS).then(attempt);
      this.#unanswered--;
      this.#onChange();
    }
    request.signal?.throwIfAborted();
    if (!answer?.ok) throw new Error(answer?.text);
    return JSON.parse(answer.text);
  }
}
