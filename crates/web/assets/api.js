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

/** @typedef {{text: string, black_won: boolean, margin: number | null, ending: number}} Result How a game ended. */

/**
 * @typedef {object} Recorded A game with what a file can say about it.
 * @property {Moves} game
 * @property {string[]} names Empty for a player who has none.
 * @property {number} given How many of the first moves were not the players' choice.
 * @property {Result | null} result
 * @property {(Thought | null)[]} thoughts For each move.
 * @property {number[][]} [variations] Each is a whole line from the start.
 */

/**
 * @typedef {object} Summary What a list shows of a game.
 * @property {string[]} names
 * @property {number[]} discs
 * @property {Side | null} winner
 * @property {string} about Its size and result.
 */

/**
 * A game in a list. Its `id` is that of its study. Only the games of a file have the other fields.
 * @typedef {Summary & {id: string, number?: number, warnings?: string[], is_cut_short?: boolean}} Row
 */

/** @typedef {{id: string, title: string, rows: [Row, ...Row[]], warnings: string[]}} List The games of a file. */

/** @typedef {{square: number, score: number, exact: boolean}} Value What a move is worth to its maker. */
/** @typedef {{loss: number, best: number, score: number, exact: boolean}} Grade */

/**
 * @typedef {object} Progress How far the judging of a line has come.
 * @property {number} left How many positions have no value yet.
 * @property {(number | null)[]} leads Black's expected lead at the start and after each move.
 * @property {Review | null} review Once none is left.
 */

/** @typedef {{grades: Grade[], deciding_move: number | null, lost_the_game: boolean, verdict: string}} Review */

/** @typedef {{agent: string, seed: number, game: Moves}} Turn */

/**
 * @typedef {object} Setup
 * @property {string[]} agents
 * @property {[string, string][]} levels Those of them that are levels, each with its title.
 * @property {[number, string][]} boards Each size with its starting position.
 * @property {string | null} opened The id of the list of `--open`.
 */

/** @typedef {"silent" | "moved" | null} Trouble Whether the server does not answer, or no longer knows our token. */

const LARGEST_FILE_MIB = 16;
const RETRY_MILLISECONDS = 700;
const [OK, FORBIDDEN] = [200, 403];

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/**
 * A server has a new token whenever it starts. The first tab that is opened at the new address tells the others,
 * which go there too.
 */
export function shareAddress() {
  const channel = new BroadcastChannel("reversi-lab-address");
  channel.addEventListener("message", ({ data }) => {
    if (/^\/\w+\/$/.test(data) && data !== location.pathname) location.replace(data);
  });
  channel.postMessage(location.pathname);
}

/** Every question may safely be asked twice, so one that gets no answer is asked again until it does. */
export class Api {
  #unanswered = 0;
  #onTrouble;

  /** @param {(trouble: Trouble) => void} onTrouble Hears when the connection is lost or found. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
  }

  /** @returns {Promise<Setup>} */
  setup() {
    return this.#send("setup", {});
  }

  /**
   * @param {{start: string, steps: {parent: number, square: number}[]}} tree
   * @param {AbortSignal} [signal]
   * @returns {Promise<[Frame, ...Frame[]]>} The start, and the game after each step.
   */
  frames({ start, steps }, signal) {
    return this.#post("frames", { start, steps: steps.map(({ parent, square }) => [parent, square]) }, signal);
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
   * @param {string} title
   * @param {AbortSignal} signal
   * @returns {Promise<List>} If the file has no game, the reason is thrown.
   */
  async load(file, title, signal) {
    if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
      throw new Error(`${title} is larger than ${LARGEST_FILE_MIB} MiB; open it with \`reversi serve --open\``);
    }
    return this.#send(`load/${encodeURIComponent(title)}`, { method: "POST", body: await file.arrayBuffer(), signal });
  }

  /**
   * @param {string} id
   * @returns {Promise<List>}
   */
  list(id) {
    return this.#send(`lists/${id}`, {});
  }

  /**
   * @param {string} list
   * @param {number} index
   * @param {AbortSignal} signal
   * @returns {Promise<Recorded & {movers: Side[]}>} The game at this place, and who made each move.
   */
  listedGame(list, index, signal) {
    return this.#send(`lists/${list}/${index}`, { signal });
  }

  /**
   * @param {Recorded} game
   * @param {string} format
   * @returns {Promise<{text: string, left_out: string[]}>}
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
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => null);
    let answer = await attempt();
    const isOpen = () => (!answer || answer.status === FORBIDDEN) && !request.signal?.aborted;
    if (isOpen()) {
      this.#unanswered++;
      while (isOpen()) {
        this.#onTrouble(answer ? "moved" : "silent");
        answer = await sleep(RETRY_MILLISECONDS).then(attempt);
      }
      if (--this.#unanswered === 0) this.#onTrouble(null);
    }
    request.signal?.throwIfAborted();
    if (answer?.status !== OK) throw new Error(answer?.text);
    return JSON.parse(answer.text);
  }
}
