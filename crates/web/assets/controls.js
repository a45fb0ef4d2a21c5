// The page's entry: connects its buttons, lists and keys.

import { Api } from "./api.js";
import { find, write } from "./dom.js";
import { Page } from "./page.js";
import { SIDES, Study } from "./study.js";

/** @import {Setup} from "./api.js" */

/** @type {Readonly<Record<string, string>>} The button that each key presses. */
const KEYS = { u: "undo", h: "hints", p: "pause", s: "step", arrowleft: "back", arrowright: "forward", home: "first", end: "last" };

/**
 * @param {Page} page
 * @param {string} event
 * @param {Record<string, () => unknown>} actions By the id of their element.
 */
function connect(page, event, actions) {
  for (const [id, action] of Object.entries(actions)) {
    const element = find(id, HTMLElement);
    element.addEventListener(event, () => element.ariaDisabled !== "true" && page.perform(action));
  }
}

/**
 * @param {Page} page
 * @param {Setup} setup
 */
function connectPlay(page, { agents, levels, boards }) {
  const { match } = page;
  for (const side of SIDES) {
    const list = find(`player-${side}`, HTMLSelectElement);
    list.append(new Option("A person", ""));
    for (const [label, names] of Object.entries({ Levels: levels, Agents: agents })) {
      const group = list.appendChild(Object.assign(document.createElement("optgroup"), { label }));
      group.append(...names.map((name) => new Option(name, name)));
    }
    connect(page, "change", { [list.id]: () => match.seat(side, list.value) });
  }
  const sizes = find("size", HTMLSelectElement);
  sizes.append(...boards.map(([size, start]) => new Option(`${size}×${size}`, start)));
  connect(page, "change", { size: () => (page.editor ? page.editor.set(sizes.value) : page.newGame(sizes.value, "play", match.hold)) });
  connect(page, "click", {
    new: () => page.newGame(sizes.value, "play"),
    "mode-play": () => page.switchTo("play"),
    "mode-review": () => page.switchTo("review"),
    undo: () => match.undo(),
    pause: () => match.setHold(match.hold ? null : "paused"),
    step: () => match.step(),
    retry: () => match.setHold(null),
    "play-on": () => match.playOn(),
    "to-head": () => match.goTo(match.head ?? undefined),
    "bring-back": () => match.bringBack(),
  });
}

/** @param {Page} page */
function connectStudy(page) {
  const { match } = page;
  const evaluation = find("evaluation", HTMLDetailsElement);
  connect(page, "input", { slider: () => page.goToMove(find("slider", HTMLInputElement).valueAsNumber) });
  evaluation.addEventListener("toggle", () => {
    if (page.showsEvaluation !== evaluation.open) page.perform(() => (page.showsEvaluation = evaluation.open));
  });
  connect(page, "click", {
    first: () => page.goToMove(0),
    back: () => page.goToMove(match.cursor.number - 1),
    forward: () => page.goToMove(match.cursor.number + 1),
    last: () => page.goToMove(Infinity),
    hints: () => (page.showsHints = !page.showsHints),
    deciding: () => match.goTo(page.opinions.verdicts.get(match.study)?.deciding),
    "to-main": () => {
      const fork = match.cursor.path.findLast(({ isMain }) => isMain);
      match.goTo(fork?.next ?? fork);
    },
    promote: () => match.promote(),
  });
}

/** @param {Page} page */
function connectEditor(page) {
  connect(page, "click", {
    "mode-edit": () => page.switchTo("edit"),
    "edit-clear": () => page.editor?.cells.fill("-"),
    "edit-start": () => page.editor?.set(find("size", HTMLSelectElement).value),
    "edit-done": () => page.switchTo("play"),
    "edit-cancel": () => page.cancelEditing(),
  });
  const form = find("editor", HTMLFormElement);
  connect(page, "change", { editor: () => page.editor && Object.assign(page.editor, Object.fromEntries(new FormData(form))) });
}

/** @param {Page} page */
function connectFiles(page) {
  const { match, files } = page;
  const [input, dialog, text] = [find("file", HTMLInputElement), find("pasting", HTMLDialogElement), find("pasted", HTMLTextAreaElement)];
  /** @param {string} pasted */
  const openText = (pasted) => files.open(new Blob([pasted]), "Pasted text");
  connect(page, "change", {
    file: () => {
      const file = input.files?.[0];
      // Emptied, so that choosing the same file again is a change too.
      return file && files.open(file, file.name).finally(() => (input.value = ""));
    },
  });
  connect(page, "click", {
    open: () => input.click(),
    paste: () => {
      write("paste-message", "");
      dialog.showModal();
      text.select();
    },
    "paste-cancel": () => dialog.close(),
    save: () => files.download(match.study.root.end),
    "save-variation": () => files.download(match.line.at(-1) ?? match.cursor),
  });
  find("paste-done", HTMLElement).addEventListener("click", async () => {
    if (await page.perform(() => openText(text.value), "paste-message")) dialog.close();
  });
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (pasted && !isForTyping(event.target)) page.perform(() => openText(pasted));
  });
}

/**
 * @param {EventTarget | null} target
 * @returns {boolean} Whether keys and pasted text belong to it.
 */
function isForTyping(target) {
  return target instanceof Element && target.closest("dialog, #search, #editor") !== null;
}

function connectKeys() {
  // Who plays with the mouse expects the arrows to step through the game, and not to move on the board.
  find("board", HTMLElement).addEventListener("click", ({ target }) => target instanceof HTMLElement && target.blur());
  document.addEventListener("keydown", (event) => {
    const id = KEYS[event.key.toLowerCase()];
    const isTaken = isForTyping(event.target) || document.body.dataset.mode === "edit";
    if (!id || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    // Or a list that has the focus would also jump to another entry.
    event.preventDefault();
    find(id, HTMLElement).click();
  });
}

async function start() {
  /** @type {Api} */
  const api = new Api(() => {
    write("connection", api.isCut ? "The server does not answer. Is “reversi serve” still running? Trying again…" : "");
  });
  const setup = await api.setup();
  const usual = setup.boards.find(([size]) => size === 8)?.[1] ?? "";
  const [frame] = await api.frames({ start: usual, moves: [] }, new AbortController().signal);
  const page = new Page(api, setup, new Study(frame, null));
  connectPlay(page, setup);
  connectStudy(page);
  connectEditor(page);
  connectFiles(page);
  connectKeys();
  await page.perform(() => page.begin());
}

start().catch((error) => write("connection", String(error)));
