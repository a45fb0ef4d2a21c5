// The page's state in one place, and what follows every change of it.

import { find, keepingFocus, tell, write } from "./dom.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { Lists } from "./lists.js";
import { Match } from "./match.js";
import { Opinions } from "./opinions.js";
import { loadSession, saveSession } from "./session.js";
import { Shelf } from "./shelf.js";
import { newStudy } from "./stored.js";
import { View } from "./view.js";

/** @import {Api, Setup} from "./api.js" */
/** @import {Hold} from "./match.js" */
/** @import {Session} from "./session.js" */
/** @import {Node, Study} from "./study.js" */

export class Page {
  /** @type {Editor | null} */
  editor = null;
  showsHints = false;
  showsEvaluation = true;
  /** Until the tab's game is back on the board, nothing is drawn, and nothing is stored over it. */
  #hasBegun = false;
  /** @type {Node | null} The end of the game being played, once it is over. */
  #ending = null;
  #api;
  #setup;
  #view;

  /**
   * @param {Api} api
   * @param {Setup} setup
   * @param {Study} study
   */
  constructor(api, setup, study) {
    this.#api = api;
    this.#setup = setup;
    this.shelf = new Shelf(() => this.#refresh());
    this.match = new Match(api, this.shelf, setup.agents, study, () => this.#refresh());
    this.opinions = new Opinions(api, () => this.#refresh());
    this.lists = new Lists(this.shelf, {
      onGame: (list, row) => this.perform(() => this.files.choose(list, row)),
      onStudy: (id) => this.perform(() => this.files.resume(id)),
      onDelete: (id) => this.perform(() => this.files.delete(id, () => this.newGame(find("size", HTMLSelectElement).value, "ready"))),
    });
    this.files = new Files(api, this.match, this.shelf, this.lists);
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
    const { agents, boards, opened } = this.#setup;
    const session = loadSession(boards.map(([, start]) => start));
    this.match.seats = ["", agents[0] ?? ""];
    try {
      const served = (this.lists.served = opened ? await this.#api.list(opened) : null);
      if (session) await this.#restore(session);
      if (served && served.title !== session?.opened) return await this.files.startIn(served);
      if (!session) this.match.playOn();
      return "";
    } finally {
      this.#hasBegun = true;
      this.#refresh();
    }
  }

  /**
   * Does what the user asked for. The message that it returns or throws replaces the last one.
   * @param {() => unknown} action
   * @param {string} [id] Where to show an error.
   * @returns {Promise<boolean>} Whether it was done.
   */
  async perform(action, id = "message") {
    write(id, "");
    try {
      const message = await action();
      if (typeof message === "string") tell("message", message, "notice");
      return true;
    } catch (error) {
      const wasReplaced = error instanceof DOMException && error.name === "AbortError";
      if (!wasReplaced) tell(id, error instanceof Error ? error.message : String(error), "alarm");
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
   * @param {Hold} [hold]
   * @returns {Promise<void>}
   */
  newGame(start, hold) {
    return this.match.open(() => ({ study: newStudy(start), place: { cursor: [], head: [] }, hold }));
  }

  /** @param {string} start The usual start on a board of another size. What was on the board stays on the shelf. */
  async resize(start) {
    if (this.editor) this.editor = Editor.begin(this.shelf, start, this.editor.state.hold);
    else await this.newGame(start, this.match.hold);
  }

  /**
   * Leaving the editor takes its position along.
   * @param {"play" | "review" | "edit"} mode
   */
  async switchTo(mode) {
    const { match, editor } = this;
    if (mode === "edit") {
      this.editor ??= Editor.begin(this.shelf, match.cursor.frame.cells, match.hold);
      match.setHold("editing");
    } else if (editor && editor.state.board !== match.cursor.frame.cells) {
      await this.#openEdited(editor, mode);
    } else {
      this.cancelEditing();
      if (mode === "review") match.review();
      else if (!match.head) match.playOn();
    }
  }

  /** Plays from the editor's position. If that is the game's own, the game goes on from there at once. */
  async finishEditing() {
    const { match, editor } = this;
    if (!editor) return;
    if (editor.state.board !== match.cursor.frame.cells || match.cursor.isOver) return this.#openEdited(editor, "play");
    editor.discard();
    match.playOn(null);
  }

  cancelEditing() {
    this.editor?.discard();
    if (this.editor) this.match.setHold(this.editor.state.hold);
  }

  /**
   * @param {Editor} editor
   * @param {"play" | "review"} mode
   */
  async #openEdited({ state: { board, id } }, mode) {
    const study = { ...newStudy(board), ...(id && { id }) };
    await this.match.open(async (signal) => {
      const [{ result }] = await this.#api.frames(study, signal);
      if (mode === "play" && result !== null) throw new Error("Neither side can move in this position.");
      return { study, place: { cursor: [], head: mode === "play" ? [] : null }, hold: "ready" };
    });
    this.match.keep();
  }

  /** @param {Session} session */
  async #restore(session) {
    ({ showsHints: this.showsHints, showsEvaluation: this.showsEvaluation } = session);
    find("evaluation", HTMLDetailsElement).open = this.showsEvaluation;
    for (const entry of session.unstored) this.shelf.keep(entry);
    if (session.lists) {
      // A server that was started again no longer has the file.
      if (session.lists.file) this.lists.file = await this.#api.list(session.lists.file).catch(() => null);
      this.lists.restore(session.lists);
    }
    await this.match.open(() => session.match);
    if (session.editor) this.editor = new Editor(this.shelf, session.editor);
  }

  #refresh() {
    if (!this.#hasBegun) return;
    const { match, opinions, showsHints, showsEvaluation } = this;
    if (match.hold !== "editing") this.editor = null;
    // A message from during the game would seem to be about its result.
    const ending = match.head?.isOver ? match.head : null;
    if (ending && ending !== this.#ending) write("message", "");
    this.#ending = ending;
    const ends = showsEvaluation ? [match.study.root.end, match.line.at(-1) ?? match.cursor] : [];
    opinions.grade(match.study, ends);
    opinions.hint(showsHints ? match.cursor : null);
    keepingFocus(() => {
      this.#view.draw(this);
      this.lists.draw(match.study);
    });
    saveSession({
      match: match.store(),
      editor: this.editor?.state,
      lists: this.lists.store(),
      unstored: this.shelf.unstored,
      opened: this.lists.served?.title ?? null,
      showsHints,
      showsEvaluation,
    });
  }
}
