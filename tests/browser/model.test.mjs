// A careless user on the page of `reversi serve`: random actions, after which all their work must be on the shelf.
// `MODEL_SEEDS=3,4,5` tries other sequences.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SIX_GAMES } from "./games.mjs";
import { Tab, serve } from "./served.mjs";
import { cellsOn, scratch } from "./support.mjs";

const SEEDS = (process.env.MODEL_SEEDS ?? "1,2").split(",").map(Number);
const ACTIONS = 60;

/** Draws one of some things, by the Park-Miller generator. */
function dice(seed) {
  let state = seed * 7919;
  return (things) => things[(state = (state * 48271) % 2147483647) % things.length];
}

/** The page's actions, and a model of what each must leave on the shelf. */
class User {
  /** For each study, its start and the moves that the user made in it, each as the board before it and a square. */
  work = new Map();

  constructor(tab, pick) {
    Object.assign(this, { tab, page: tab.page, pick });
  }

  /** Tells the studies apart. It is all that the model takes from the page's storage. */
  studyId() {
    return this.page.evaluate(() => JSON.parse(sessionStorage.getItem("reversi-lab-session-2")).match.study.id);
  }

  async note(fact) {
    const id = await this.studyId();
    this.work.set(id, new Set(this.work.get(id)).add(fact));
  }

  async pressIfOffered(selector) {
    const isOffered = (await this.page.isVisible(selector)) && (await this.page.getAttribute(selector, "aria-disabled")) !== "true";
    if (isOffered) await this.tab.press(selector);
  }

  async play() {
    const square = this.pick(await this.tab.marked("legal"));
    if (!square) return this.pressIfOffered("#pause");
    await this.note(`${await cellsOn(this.page)} ${square}`);
    await this.tab.play(square);
  }

  async setUp() {
    await this.page.click("#mode-edit");
    const before = await cellsOn(this.page);
    await this.page.check(this.pick(["#brush-X", "#brush-O"]));
    await this.tab.play(this.pick(["a1", "a2", "b1", "c2", "d4"]));
    const cells = await cellsOn(this.page);
    assert.notEqual(cells, before);
    if (this.pick([true, false])) await this.tab.reload();
    await this.tab.press("#mode-review");
    await this.note(cells);
    await this.pressIfOffered("#play-on");
  }

  async chooseRow() {
    await this.pressIfOffered(this.pick(["#list-shelf", "#list-file"]));
    const rows = await this.tab.rows();
    if (rows.length > 0) await this.tab.choose(this.pick([...rows.keys()]));
  }

  actions = {
    play: () => this.play(),
    undo: () => this.pressIfOffered("#undo"),
    back: () => this.pressIfOffered("#back"),
    open: () => this.tab.openFile("six.pgn", SIX_GAMES),
    choose: () => this.chooseRow(),
    setUp: () => this.setUp(),
    size: () => this.tab.size(this.pick([4, 6])),
    newGame: () => this.tab.press("#new"),
    mode: () => this.tab.press(this.pick(["#mode-play", "#mode-review"])),
    seat: async () => (await this.page.isVisible("#undo")) && this.tab.seat(this.pick([0, 1]), this.pick(["", "", "greedy-flip:ties=first"])),
    reload: () => this.tab.reload().then(() => this.tab.settled()),
  };

  /** Opens each study of the shelf, and clicks through its list of moves. */
  async readShelf() {
    const found = new Map();
    for (const place of (await this.tab.rows()).keys()) {
      await this.tab.choose(place);
      await this.page.click("#mode-review");
      const facts = await this.page.evaluate(() => {
        const cells = () => [...document.querySelectorAll(".square")].map(({ dataset }) => ({ black: "X", white: "O" })[dataset.disc] ?? "-").join("");
        const moves = [...document.querySelectorAll(".move")].map((move) => {
          move.click();
          document.querySelector("#back").click();
          return `${cells()} ${move.querySelector("b").textContent}`;
        });
        document.querySelector("#first").click();
        return [cells(), ...moves];
      });
      found.set(await this.studyId(), new Set(facts));
    }
    return found;
  }
}

for (const seed of SEEDS) {
  test(`every move and position of a careless user is still on the shelf (seed ${seed})`, async (t) => {
    const tab = await Tab.open(t, (await serve(t, scratch(t), "greedy-flip:ties=first")).address);
    const [pick, done] = [dice(seed), []];
    const user = new User(tab, pick);
    await tab.page.click("#evaluation summary");
    await tab.size(4);
    await tab.seat(1, "");
    while (done.length < ACTIONS) {
      done.push(pick([...Object.keys(user.actions), ...Array(8).fill("play")]));
      await user.actions[done.at(-1)]();
      assert.equal(await tab.page.isVisible("#message.alarm"), false, `${await tab.text("#message")} after ${done}`);
    }
    assert.ok(user.work.size >= 4, `too little was done: ${done}`);

    // A new tab has the shelf, and nothing else.
    const reader = await tab.another();
    await tab.page.close();
    await reader.page.click("#evaluation summary");
    const found = await new User(reader, pick).readShelf();
    const lost = [...user.work].flatMap(([id, facts]) => [...facts].filter((fact) => !found.get(id)?.has(fact)));
    assert.deepEqual(lost, [], `after ${done}`);
  });
}
