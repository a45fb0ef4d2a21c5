// Shows the state of the page. It changes none.

import { Board } from "./board.js";
import { arrange, find, make, write, writeName } from "./dom.js";
import { Graph } from "./graph.js";
import { MoveList } from "./moves.js";
import { SIDES } from "./study.js";
import { COLOURS, comment, counted, describeThought, markOf, passes, signed, status, whereabouts } from "./words.js";

/** @import {Editor} from "./editor.js" */
/** @import {Files} from "./files.js" */
/** @import {Match} from "./match.js" */
/** @import {Opinions} from "./opinions.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Node} from "./study.js" */

/**
 * @typedef {object} State
 * @property {Match} match
 * @property {Opinions} opinions
 * @property {Shelf} shelf
 * @property {Files} files
 * @property {Editor | null} editor
 * @property {boolean} showsHints
 * @property {boolean} showsEvaluation
 */

/** What the button that holds the agents says. */
const HOLD_LABELS = /** @type {const} */ ({ ready: "Start", paused: "Resume", editing: "Pause" });

export class View {
  #board;
  #graph;
  #moves;

  /** @param {{onSquare: (square: number) => void, onNumber: (move: number) => void, onNode: (node: Node) => void}} listeners */
  constructor({ onSquare, onNumber, onNode }) {
    this.#board = new Board(find("board", HTMLElement), { onSelect: onSquare });
    this.#graph = new Graph(find("graph", SVGSVGElement), onNumber);
    this.#moves = new MoveList(find("moves", HTMLElement), onNode);
  }

  /** @param {State} state */
  draw(state) {
    const { match, editor } = state;
    const mode = editor ? "edit" : match.head ? "play" : "review";
    document.body.dataset.mode = mode;
    document.body.classList.toggle("changing", match.isChanging);
    document.body.classList.toggle("aside", !editor && match.cursor !== match.head);
    document.body.classList.toggle("in-variation", !editor && !match.cursor.isMain);
    for (const each of ["play", "review", "edit"]) find(`mode-${each}`, HTMLElement).ariaPressed = String(each === mode);
    find("board", HTMLElement).ariaBusy = String(match.isChanging || match.thinking !== null);
    const cells = editor ? editor.state.board : match.cursor.frame.cells;
    const sizes = find("size", HTMLSelectElement);
    sizes.selectedIndex = [...sizes.options].findIndex(({ value }) => value.length === cells.length);
    drawStorage(state);
    if (editor) return this.#drawEditor(editor);
    this.#drawBoard(state);
    drawPlayers(match);
    drawButtons(state);
    drawThoughts(state);
    this.#drawEvaluation(state);
  }

  /** @param {Editor} editor */
  #drawEditor({ state: { board, brush } }) {
    this.#board.draw({ cells: board });
    write("whereabouts", "Setting up a position");
    write("board-string", board);
    find(`brush-${brush}`, HTMLInputElement).checked = true;
    find(`to-move-${board.at(-1)}`, HTMLInputElement).checked = true;
  }

  /** @param {State} state */
  #drawBoard({ match, opinions, showsHints }) {
    const { cursor } = match;
    const values = showsHints ? (opinions.hints.get(cursor) ?? []) : [];
    // A move that was played has a grade, which saw how the game went on. The hint must not contradict it.
    const labels = values.map(({ square, score }) => {
      const played = cursor.after(square);
      const label = signed((played && opinions.grades.get(played)?.score) ?? score);
      // Where a square is too narrow for both, the sign goes above the digits.
      return [square, match.study.size > 10 ? label.replace(/^\D/, "$&\u200b") : label];
    });
    this.#board.draw({
      ...cursor.frame,
      earlier: cursor.run.slice(0, -1).map(({ frame }) => frame.last ?? 0),
      flips: cursor.run.flatMap(({ frame }) => frame.flips),
      legal: match.choices,
      labels: Object.fromEntries(labels),
    });
  }

  /** @param {State} state */
  #drawEvaluation({ match: { study, cursor, line }, opinions, showsEvaluation }) {
    const verdict = showsEvaluation ? opinions.verdicts.get(study) : undefined;
    const deciding = verdict?.deciding;
    /** @param {Node} node */
    const gradeOf = (node) => (showsEvaluation && !study.isGiven(node) ? opinions.grades.get(node) : undefined);
    this.#moves.draw({ study, cursor, deciding, gradeOf });
    const points = line.map((node) => {
      return { lead: opinions.leads.get(node), mark: node === deciding ? "deciding" : markOf(gradeOf(node), false)?.name };
    });
    this.#graph.draw(points, study.root.frame.cells.split("-").length - 1, cursor.number);
    write("comment", comment(study, cursor, gradeOf(cursor), cursor === deciding && verdict?.lostTheGame === true));
    const judging = `Judging the game…${verdict ? ` ${verdict.left} to go.` : ""}`;
    const subject = cursor.isMain ? "" : "In the main line: ";
    write("verdict", !study.root.next ? "" : !verdict || verdict.left > 0 ? judging : verdict.text && subject + verdict.text);
    find("evaluation", HTMLElement).ariaBusy = String(opinions.isGrading);
    find("deciding", HTMLElement).hidden = !deciding;
    write("deciding", `Go to move ${deciding?.number}`);
  }
}

/** @param {Match} match */
function drawPlayers(match) {
  const { study, cursor, head, seats, line } = match;
  const { names } = study.recorded(line.at(-1) ?? cursor);
  for (const side of SIDES) {
    write(`discs-${side}`, String(cursor.frame.discs[side]));
    const list = find(`player-${side}`, HTMLSelectElement);
    list.value = seats[side];
    writeName(`name-${side}`, head ? (list.selectedOptions[0]?.text ?? "") : names[side] || COLOURS[side]);
    find(`seat-${side}`, HTMLElement).classList.toggle("to-move", !cursor.isOver && cursor.frame.side === side);
  }
  write("whereabouts", whereabouts(match));
  write("passes", passes(cursor));
  write("status", status(match));
  write("fault", match.fault);
  write("opening", cursor.frame.opening ?? "");
  const { record } = study;
  const players = record?.names.some(Boolean) ? `${COLOURS.map((colour, side) => record.names[side] || colour).join(" against ")}. ` : "";
  write("record", record ? `${players}${record.result?.text ?? "No result is recorded"}.` : "");
}

/** @param {State} state */
function drawStorage({ shelf, files }) {
  const { length } = shelf.unstored;
  const advice = "Delete some from your shelf, or download what you want to keep.";
  const loss = `${counted(length, "study", "studies")} will be lost when this tab is closed`;
  write("storage", length > 0 ? `The browser's storage is full or turned off, so changes to ${loss}. ${advice}` : "");
  find("undelete", HTMLElement).hidden = files.deleted.length === 0;
}

/** @param {State} state */
function drawButtons({ match, showsHints }) {
  const { cursor, head, line, study, hold } = match;
  const length = line.length - 1;
  write("pause", hold ? HOLD_LABELS[hold] : "Pause");
  find("pause", HTMLElement).classList.toggle("primary", hold !== null);
  write("place", `move ${cursor.number} of ${length}`);
  Object.assign(find("slider", HTMLInputElement), { max: length, value: cursor.number });
  find("hints", HTMLElement).ariaPressed = String(showsHints);
  const [isPastStart, isBeforeEnd] = [cursor.number > 0, cursor.number < length];
  const usable = {
    undo: match.undoTarget !== undefined,
    pause: head?.isOver === false && (match.seats.some(Boolean) || hold !== null),
    step: isBeforeEnd || (cursor === head && match.agentAt(head) !== ""),
    first: isPastStart,
    back: isPastStart,
    forward: isBeforeEnd,
    last: isBeforeEnd,
  };
  // A button that is truly disabled would drop the keyboard's focus.
  for (const [id, isUsable] of Object.entries(usable)) find(id, HTMLElement).ariaDisabled = String(!isUsable);
  const offered = {
    retry: match.fault !== "",
    "to-head": head !== null && cursor !== head,
    "play-on": cursor !== head && !cursor.isOver,
    "to-main": !cursor.isMain,
    promote: !cursor.isMain && study.canPromote(cursor),
    "save-variation": !line.at(-1)?.isMain,
  };
  for (const [id, isOffered] of Object.entries(offered)) find(id, HTMLElement).hidden = !isOffered;
}

/**
 * For each side, what its agent is finding now, or else what it found for its last move.
 * @param {State} state
 */
function drawThoughts({ match: { cursor, head, thinking, hasNoPerson }, showsEvaluation }) {
  // An opponent's score and line are help too. Who only watches two agents needs none.
  const sides = showsEvaluation || (head && hasNoPerson) ? SIDES : [];
  const entries = sides.flatMap((side) => {
    const live = thinking?.node === cursor && cursor.frame.side === side ? thinking.thought : null;
    const last = cursor.path.findLast(({ mover }) => mover === side);
    const thought = live ?? last?.creditFor(!head && cursor.isMain).thought;
    if (!thought) return [];
    const { figures, line } = describeThought(cursor, thought);
    const heading = `${COLOURS[side]}, ${live ? "thinking" : `move ${last?.number}`}: `;
    return make("p", live ? "live" : "", make("b", "", heading), figures, make("code", "", line));
  });
  const box = find("thoughts", HTMLElement);
  if (box.textContent !== entries.map((entry) => entry.textContent).join("")) arrange(box, entries);
}
