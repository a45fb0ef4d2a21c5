// The page's state in one place, and what follows every change of it.

import { find, write } from "./dom.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { Match } from "./match.js";
import { Opinions } from "./opinions.js";
import { loadSession, saveSession } from "./session.js";
import { View } from "./view.js";

/** @import {Api, Setup} from "./api.js" */
/** @import {Hold, StoredMatch} from "./match.js" */
/** @import {Study} from "./study.js" */

/**
 * @param {string} id
 * @param {string} message
 */
function tell(id, message) {
  write(id, message);
  if (message) find(id, HTMLElement).scrollIntoView({ block: "nearest" });
}

export class Page {
  /** @type {Editor | null} */
  editor = null;
  showsHints = false;
  showsEvaluation = true;
  #setup;
  #view;

  /**
   * @param {Api} api
   * @param {Setup} setup
   * @param {Study} study
   */
  constructor(api, setup, study) {
    this.#setup = setup;
    this.match = new Match(api, study, () => this.#refresh());
    this.opinions = new Opinions(api, () => this.#refresh());
    this.files = new Files(api, this.match, (action) => this.perform(action));
    this.#view = new View({
      onSquare: (square) => this.perform(() => (this.editor ? this.editor.paint(square) : this.match.play(square))),
      onNumber: (number) => this.perform(() => this.goToMove(number)),
      onNode: (node) => this.perform(() => this.match.goTo(node)),
    });
  }

  /**
   * Takes up this tab's game, or else the first that the server opened, or else a new one.
   * @returns {Promise<string>}
   */
  async begin() {
    const { agents, levels, opened } = this.#setup;
    const session = loadSession();
    /** @type {(stored: StoredMatch) => StoredMatch} The server may have been started again with other agents. */
    const offered = (stored) => {
      const [black = "", white = ""] = stored.seats.map((name) => ([...agents, ...levels].includes(name) ? name : ""));
      return { ...stored, seats: [black, white] };
    };
    if (session) {
      ({ showsHints: this.showsHints, showsEvaluation: this.showsEvaluation } = session);
      find("evaluation", HTMLDetailsElement).open = this.showsEvaluation;
      this.match.previous = session.previous && offered(session.previous);
      this.match.restore(offered(session.match));
    } else {
      this.match.seats = ["", agents[0] ?? ""];
      if (!opened) this.match.playOn();
    }
    if (!opened) return "";
    const problems = await this.files.listOpened(opened);
    return session?.opened === opened ? "" : `${await this.files.choose(0)}\n${problems}`.trim();
  }

  /**
   * Does what the user asked for. The message that it returns or throws replaces the last one.
   * @param {() => unknown} action
   * @param {string} [id] Where to show the message.
   * @returns {Promise<boolean>} Whether it was done.
   */
  async perform(action, id = "message") {
    write(id, "");
    try {
      const message = await action();
      if (typeof message === "string") tell("message", message);
      return true;
    } catch (error) {
      const wasReplaced = error instanceof DOMException && error.name === "AbortError";
      if (!wasReplaced) tell(id, error instanceof Error ? error.message : String(error));
      return false;
    } finally {
      this.#refresh();
    }
  }

  /** @param {number} number A move of the line on the board, or one beyond an end of it. */
  goToMove(number) {
    const { line } = this.match;
    this.match.goTo(line[Math.max(0, Math.min(number, line.length - 1))]);
  }

  /**
   * @param {string} start A board string.
   * @param {"play" | "review"} mode
   * @param {Hold} [hold]
   * @returns {Promise<void>}
   */
  newGame(start, mode, hold) {
    return this.match.open(() => ({ game: { start, moves: [] }, names: [], given: 0, result: null }), mode, hold);
  }

  /**
   * Leaving the editor takes its position along.
   * @param {"play" | "review" | "edit"} mode
   */
  async switchTo(mode) {
    const { match, editor } = this;
    if (mode === "edit") {
      this.editor ??= new Editor(match.cursor.frame.cells, match.hold);
      match.setHold("editing");
    } else if (editor?.isChanged) {
      await this.newGame(editor.board, mode, match.seats[editor.toMove === "X" ? 0 : 1] ? "ready" : null);
    } else {
      this.cancelEditing();
      if (mode === "review") match.review();
      else if (!match.head) match.playOn();
    }
  }

  cancelEditing() {
    if (this.editor) this.match.setHold(this.editor.hold);
  }

  #refresh() {
    const { match, opinions, showsHints, showsEvaluation } = this;
    if (match.hold !== "editing") this.editor = null;
    const ends = showsEvaluation ? [match.study.root.end, match.line.at(-1) ?? match.cursor] : [];
    opinions.grade(match.study, ends);
    opinions.hint(showsHints ? match.cursor : null);
    this.#view.draw(this);
    this.files.draw();
    saveSession({ match: match.store(), previous: match.previous, opened: this.#setup.opened, showsHints, showsEvaluation });
  }
}
