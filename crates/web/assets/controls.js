// The page's entry: connects its buttons, lists and keys to a match.

import * as api from "./api.js";
import { Match } from "./match.js";
import { SIDES, View, find } from "./view.js";

/** @type {Readonly<Record<string, string>>} */
const FILE_NAMES = { ggf: "game.ggf", transcript: "game.txt", results: "results.txt" };

/** @type {Readonly<Record<string, string>>} The button that each key presses. */
const KEYS = { u: "undo", h: "hints", p: "pause", s: "step", arrowleft: "back", arrowright: "forward" };

/**
 * @param {Match} match
 * @param {string} id
 * @param {string} event
 * @param {() => unknown} action What it throws is shown.
 */
function on(match, id, event, action) {
  const element = find(id, HTMLElement);
  element.addEventListener(event, async () => {
    try {
      if (element.ariaDisabled !== "true") await action();
    } catch (error) {
      match.complain(error);
    }
  });
}

/** @param {Match} match */
async function connectPlayers(match) {
  const { agents, boards } = await api.setup();
  for (const side of SIDES) {
    const list = find(`player-${side}`, HTMLSelectElement);
    list.append(new Option("A person", ""), ...agents.map((name) => new Option(name, name)));
    list.value = match.agents[side] = side === 0 ? "" : (agents[0] ?? "");
    on(match, list.id, "change", () => match.seat(side, list.value));
  }
  const sizes = find("size", HTMLSelectElement);
  sizes.append(...boards.map(([size, start]) => new Option(`${size}×${size}`, start, false, size === 8)));
  const begin = () => {
    find("games", HTMLSelectElement).selectedIndex = -1;
    match.begin({ start: sizes.value, moves: [] }, null);
  };
  on(match, "size", "change", begin);
  on(match, "new", "click", begin);
  begin();
}

/**
 * @param {Match} match
 * @param {View} view
 */
function connectButtons(match, view) {
  const slider = find("slider", HTMLInputElement);
  on(match, "undo", "click", () => match.undo());
  on(match, "pause", "click", () => match.togglePause());
  on(match, "step", "click", () => match.step());
  on(match, "back", "click", () => match.goTo(match.cursor - 1));
  on(match, "forward", "click", () => match.goTo(match.cursor + 1));
  on(match, "slider", "input", () => match.goTo(slider.valueAsNumber));
  on(match, "worst", "click", () => match.goTo(view.judge.costliest(match)));
  on(match, "evaluation", "toggle", () => view.draw());
  on(match, "hints", "click", () => {
    view.showsHints = !view.showsHints;
    view.draw();
  });
  document.addEventListener("keydown", (event) => {
    const button = KEYS[event.key.toLowerCase()];
    const isTaken = event.target instanceof HTMLSelectElement || (event.target === slider && event.key.length > 1);
    if (button && !isTaken && !event.altKey && !event.ctrlKey && !event.metaKey) find(button, HTMLElement).click();
  });
}

/** @param {Match} match */
function connectFiles(match) {
  const [input, list] = [find("file", HTMLInputElement), find("games", HTMLSelectElement)];
  /** @type {api.Entry[]} */
  let entries = [];
  /** @param {string} message */
  const review = (message) => {
    const entry = entries[list.selectedIndex];
    if (!entry) return;
    const sizes = find("size", HTMLSelectElement);
    sizes.selectedIndex = [...sizes.options].findIndex(({ value }) => value.length === entry.game.start.length);
    match.begin(entry.game, entry.names, message);
  };
  on(match, "open", "click", () => input.click());
  on(match, "games", "change", () => review(""));
  on(match, "file", "change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const { games, problems } = await api.load(file).finally(() => (input.value = ""));
    const more = problems.length > 3 ? [`and ${problems.length - 3} more`] : [];
    const message = [...problems.slice(0, 3), ...more].map((problem) => `${file.name}: ${problem}`).join("\n");
    if (games.length === 0) throw new Error(message || `${file.name} holds no game.`);
    entries = games;
    list.replaceChildren(...games.map(({ number, names, discs }) => new Option(`${number}. ${names[0]} ${discs.join("–")} ${names[1]}`)));
    list.hidden = games.length === 1;
    review(message);
  });
  on(match, "save", "click", async () => {
    const format = find("format", HTMLSelectElement).value;
    const text = await api.save({ game: match.game, names: match.names ?? match.agents.map((name) => name || "person"), format });
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: FILE_NAMES[format] }).click();
    URL.revokeObjectURL(href);
  });
}

function start() {
  /** @type {Match} */
  const match = new Match(() => view.draw());
  const view = new View(match);
  connectButtons(match, view);
  connectFiles(match);
  connectPlayers(match).catch((error) => match.complain(error));
}

start();
