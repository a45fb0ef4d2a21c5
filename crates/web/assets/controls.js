// The page's entry: connects its buttons, lists and keys.

import { Api, shareAddress } from "./api.js";
import { find, tell, write } from "./dom.js";
import { Page } from "./page.js";
import { newStudy } from "./stored.js";
import { SIDES, Study } from "./study.js";

/** @import {Setup} from "./api.js" */

/** @type {Readonly<Record<string, string>>} The button that each key presses. */
const KEYS = { u: "undo", h: "hints", p: "pause", s: "step", arrowleft: "back", arrowright: "forward", home: "first", end: "last" };

const TROUBLES = {
  silent: "The server does not answer. Is “reversi serve” still running? Trying again…",
  moved: "The server was started again, at a new address. Open the address that it printed: this tab follows, with its game.",
};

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

/** @param {Setup} setup */
function fillChoices({ agents, levels, boards }) {
  const titles = new Map(levels);
  const groups = { Levels: [...titles.keys()], Agents: agents.filter((name) => !titles.has(name)) };
  for (const side of SIDES) {
    const list = find(`player-${side}`, HTMLSelectElement);
    list.append(new Option("A person", ""));
    for (const [label, names] of Object.entries(groups)) {
      const group = list.appendChild(Object.assign(document.createElement("optgroup"), { label }));
      group.append(...names.map((name) => new Option(titles.get(name) ?? name, name)));
    }
  }
  find("size", HTMLSelectElement).append(...boards.map(([size, start]) => new Option(`${size}×${size}`, start)));
}

/** @param {Page} page */
function connectPlay(page) {
  const [{ match }, sizes] = [page, find("size", HTMLSelectElement)];
  for (const side of SIDES) {
    const list = find(`player-${side}`, HTMLSelectElement);
    connect(page, "change", { [list.id]: () => match.seat(side, list.value) });
  }
  connect(page, "change", { size: () => page.resize(sizes.value) });
  connect(page, "click", {
    new: () => page.newGame(sizes.value),
    "mode-play": () => page.switchTo("play"),
    "mode-review": () => page.switchTo("review"),
    undo: () => match.undo(),
    pause: () => match.setHold(match.hold ? null : "paused"),
    step: () => match.step(),
    retry: () => match.setHold(null),
    "play-on": () => match.playOn(),
    "to-head": () => match.goTo(match.head ?? undefined),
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
    "edit-clear": () => page.editor?.clear(),
    "edit-start": () => page.editor?.set(find("size", HTMLSelectElement).value),
    "edit-done": () => page.finishEditing(),
    "edit-cancel": () => page.cancelEditing(),
  });
  const form = find("editor", HTMLFormElement);
  connect(page, "change", {
    editor: () => {
      if (!page.editor) return;
      const choices = new FormData(form);
      page.editor.state.brush = String(choices.get("brush"));
      page.editor.setToMove(String(choices.get("toMove")));
    },
  });
}

/** @param {Page} page */
function connectLists(page) {
  const { lists, files } = page;
  connect(page, "input", { search: () => lists.search() });
  connect(page, "click", {
    "list-shelf": () => lists.show("shelf"),
    "list-served": () => lists.show("served"),
    "list-file": () => lists.show("file"),
    earlier: () => lists.showMore("earlier"),
    more: () => lists.showMore("later"),
    undelete: () => files.undelete(),
  });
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
    save: () => files.download(match.study.whole()),
    "save-variation": () => files.download(match.study.recorded(match.line.at(-1) ?? match.cursor)),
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
  // And expects H to show hints after a choice from a list, which would take letters for the start of a name.
  let usesPointer = false;
  document.addEventListener("pointerdown", () => (usesPointer = true));
  document.addEventListener("change", ({ target }) => usesPointer && target instanceof HTMLSelectElement && target.blur());
  document.addEventListener("keydown", (event) => {
    usesPointer = false;
    const id = KEYS[event.key.toLowerCase()];
    const spellsName = event.target instanceof HTMLSelectElement && event.key.length === 1;
    const isTaken = spellsName || isForTyping(event.target) || document.body.dataset.mode === "edit";
    if (!id || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    // Or a list that has the focus would also jump to another entry.
    event.preventDefault();
    find(id, HTMLElement).click();
  });
}

async function start() {
  shareAddress();
  const api = new Api((trouble) => tell("connection", trouble ? TROUBLES[trouble] : "", "alarm"));
  const setup = await api.setup();
  fillChoices(setup);
  const usual = newStudy(setup.boards.find(([size]) => size === 8)?.[1] ?? "");
  const page = new Page(api, setup, new Study(usual, await api.frames(usual)));
  await page.perform(() => page.begin());
  for (const connectPart of [connectPlay, connectStudy, connectEditor, connectLists, connectFiles, connectKeys]) connectPart(page);
}

start().catch((error) => write("connection", String(error)));
